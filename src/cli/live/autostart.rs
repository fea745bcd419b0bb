//! `queensbot autostart`.

use std::io::Write;

use super::{Outcome, conclude};
use crate::app::{Exit, live};
use crate::desktop;

#[derive(Clone, Copy, clap::ValueEnum)]
enum State {
    On,
    Off,
    /// Say whether it is on; the exit status is 1 if not
    Status,
}

/// Start the daemon at login, or no longer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queensbot autostart on")]
pub struct Args {
    state: State,
}

impl Args {
    pub fn run(self) -> Outcome {
        let text = match self.state {
            State::On => format!("the daemon will start at your next login, through {}", live::set_autostart(true)?),
            State::Off => format!("the daemon will not start at login; nothing is in {}", live::set_autostart(false)?),
            State::Status => {
                let (place, is_on) = desktop::autostart_entry()?;
                let text = match is_on {
                    true => "on: the daemon starts at login, through",
                    false => "off: the entry is missing or switched off in",
                };
                writeln!(std::io::stdout(), "{text} {place}")?;
                return Ok(if is_on { Exit::Done } else { Exit::NoAnswer });
            }
        };
        conclude(Exit::Done, &text)
    }
}
