//! `queensbot doctor`.

use std::io::Write;

use anstyle::AnsiColor;

use super::Outcome;
use crate::app::Exit;
use crate::app::live::doctor::{self, Check, Health};
use crate::daemon;
use crate::settings::Settings;

pub fn run() -> Outcome {
    let settings = Settings::load(None);
    let bindings = daemon::bindings(settings.as_ref().map(|settings| settings.hotkeys).unwrap_or_default());
    let checks = doctor::examine(settings.as_ref(), &bindings);
    for Check { subject, health, detail } in &checks {
        let (word, colour) = match health {
            Health::Works => ("ok", AnsiColor::Green),
            Health::Limited => ("limited", AnsiColor::Yellow),
            Health::Broken => ("FAILED", AnsiColor::Red),
        };
        let style = colour.on_default();
        writeln!(anstream::stdout(), "{subject:<10} {style}{word:<8}{style:#} {detail}")?;
    }
    Ok(if checks.iter().any(|check| check.health == Health::Broken) { Exit::Failed } else { Exit::Done })
}
