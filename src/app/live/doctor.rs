//! Tries each thing that the program needs from the machine, and says how to mend what fails.

use std::fmt::Display;
use std::time::Instant;

use crate::desktop::{self, Binding, Desktop, DesktopError, ScreenPoint, instance};
use crate::game::Halt;
use crate::input::video;
use crate::play::{Cancel, Guard, RealClock};
use crate::settings::{Settings, SettingsError};
use crate::vision::ocr::{self, ReadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Works,
    /// This desktop lacks something, and there is a workaround.
    Limited,
    Broken,
}

pub struct Check {
    pub subject: &'static str,
    pub health: Health,
    pub detail: String,
}

fn check(subject: &'static str, result: Result<String, impl Display>) -> Check {
    match result {
        Ok(detail) => Check { subject, health: Health::Works, detail },
        Err(error) => Check { subject, health: Health::Broken, detail: error.to_string() },
    }
}

/// A check of something that the rest can do without.
fn optional(subject: &'static str, result: Result<String, impl Display>, instead: &str) -> Check {
    match result {
        Ok(detail) => Check { subject, health: Health::Works, detail },
        Err(error) => Check { subject, health: Health::Limited, detail: format!("{error}{instead}") },
    }
}

fn capture(desktop: &mut Desktop) -> Result<(String, ScreenPoint), DesktopError> {
    let started = Instant::now();
    let shots = desktop.capture.screens()?;
    let time = started.elapsed().as_millis();
    let area = shots.first().map(|shot| shot.screen.area).unwrap_or_default();
    let sizes: Vec<_> = shots.iter().map(|shot| format!("{}×{}", shot.screen.width, shot.screen.height)).collect();
    let middle = ScreenPoint::new(area.x + area.width / 2, area.y + area.height / 2);
    Ok((format!("{}: {} in {time} ms", desktop.name, sizes.join(" and ")), middle))
}

/// Moves the pointer to `middle`, and back where the desktop allows. It clicks and types nothing.
fn input(desktop: &Desktop, middle: ScreenPoint) -> Result<String, Halt> {
    let mut input = (desktop.take_input)()?;
    let visible = input.controls()?.is_some();
    Guard::new(input, &mut RealClock::new(&Cancel::default())).try_pointer(middle)?;
    Ok(if visible { "the pointer goes where it is sent" } else { "the desktop accepts pointer moves" }.into())
}

fn hotkeys(bindings: &[Binding]) -> Check {
    if let Ok(Some(_)) = instance::connect() {
        return check("hotkey", Ok::<_, &str>("the daemon is running; `queensbot status` lists its hotkeys".into()));
    }
    match desktop::register_hotkeys(bindings) {
        Ok(hotkeys) => {
            let health = if hotkeys.refused.is_empty() { Health::Works } else { Health::Limited };
            Check { subject: "hotkey", health, detail: format!("free for the daemon: {}", hotkeys.describe()) }
        }
        Err(error @ DesktopError::NoHotkeys(_)) => optional("hotkey", Err(error), ""),
        Err(error) => check("hotkey", Err(error)),
    }
}

fn overlay(desktop: &Desktop) -> Check {
    let opened = match desktop.capture.flashes() {
        true => Err(DesktopError::Overlay("there is no video stream to follow the board by".into())),
        false => (desktop.open_overlay)().map(|_| "the answer and hints can be drawn over the board".into()),
    };
    optional("overlay", opened, ". Instead, hints and answers come as notifications")
}

fn tesseract() -> Check {
    match ocr::check_tesseract() {
        Ok(version) => Check { subject: "Tesseract", health: Health::Works, detail: version },
        Err(ReadError::Tesseract { cause, install }) => {
            let detail =
                format!("{cause}, so the built-in reader alone reads digits; for a second one, run `{install}`");
            Check { subject: "Tesseract", health: Health::Limited, detail }
        }
        Err(error) => check("Tesseract", Err(error)),
    }
}

/// Every check, given the user's settings and the hotkeys that they ask for.
pub fn examine(settings: Result<&Settings, &SettingsError>, bindings: &[Binding]) -> Vec<Check> {
    let mut checks = Vec::new();
    match desktop::open().and_then(|mut desktop| Ok((capture(&mut desktop)?, desktop))) {
        Ok(((detail, middle), desktop)) => {
            checks.push(Check { subject: "capture", health: Health::Works, detail });
            checks.push(check("input", input(&desktop, middle)));
            checks.push(overlay(&desktop));
            let limit = |&detail: &&str| Check { subject: "desktop", health: Health::Limited, detail: detail.into() };
            checks.extend(desktop.limits.iter().map(limit));
        }
        Err(error) => {
            checks.push(check("capture", Err(error)));
            checks.push(check("input", Err("not tried, since play must see the screen first; mend capture")));
        }
    }
    checks.push(hotkeys(bindings));
    checks.push(optional("tray", desktop::check_tray().map(|()| "the daemon's icon can be shown".into()), ""));
    checks.push(tesseract());
    checks.push(optional("video", video::check_programs(), ". Only `watch` needs it"));
    let place = match Settings::usual_path() {
        Some(path) if path.exists() => format!("{path:?}"),
        Some(path) => format!("the defaults; to change them, write {path:?}"),
        None => "the defaults".into(),
    };
    checks.push(check("settings", settings.map(|_| place)));
    checks
}
