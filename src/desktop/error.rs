//! What can go wrong between the program and the desktop.

use std::fmt::Display;

use super::Hotkey;

#[derive(Debug, thiserror::Error)]
pub enum DesktopError {
    #[error("no display: {0}. Run this inside a desktop session, or give `queensbot solve` a screenshot")]
    NoDisplay(String),
    #[error("cannot capture the screen: {0}. `queensbot doctor` checks the set-up")]
    Capture(String),
    #[error("there is no monitor {number}: the desktop has {count}, which `queensbot doctor` lists in order")]
    NoMonitor { number: usize, count: usize },
    #[error("cannot use the pointer and keys: {0}. `queensbot doctor` checks the set-up")]
    Input(String),
    #[error("{0}")]
    Permission(String),
    #[error(
        "the board cannot be followed without flashing the screen at every look, since {0}. For a picture of the \
         solution, press the image hotkey or run `queensbot solve --screen -o solution.png`"
    )]
    NoStream(String),
    #[error("cannot draw over the screen: {0}")]
    Overlay(String),
    #[error("there is no tray icon: {0}")]
    Tray(String),
    #[error(
        "the hotkey {0} is taken by another program. Choose another in the settings or with a flag (see `queensbot daemon --help`)"
    )]
    HotkeyTaken(Hotkey),
    #[error("cannot set up hotkeys: {0}")]
    Hotkeys(String),
    /// Not fatal: the daemon still answers `trigger`.
    #[error(
        "this desktop gives programs no hotkeys ({0}). Bind a key to `queensbot trigger play` in its own settings; in \
         sway: bindsym --release Ctrl+Alt+q exec queensbot trigger play"
    )]
    NoHotkeys(String),
    #[error("cannot use the clipboard: {0}")]
    Clipboard(String),
    #[error("the clipboard holds neither a picture nor text. Copy a screenshot first")]
    EmptyClipboard,
    #[error("cannot show a notification: {0}")]
    Notification(String),
    #[error("cannot change what starts at login: {0}")]
    Autostart(String),
    #[error("cannot use the daemon's socket: {0}")]
    Socket(String),
}

impl DesktopError {
    /// Whether it may come right while the program runs, as when a permission is given or the screen is unlocked.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Permission(_) | Self::Capture(_))
    }
}

/// Wraps a library's error in one of these variants.
pub(super) trait Blame<T> {
    fn blame(self, kind: fn(String) -> DesktopError) -> Result<T, DesktopError>;
}

impl<T, E: Display> Blame<T> for Result<T, E> {
    fn blame(self, kind: fn(String) -> DesktopError) -> Result<T, DesktopError> {
        self.map_err(|error| kind(error.to_string()))
    }
}
