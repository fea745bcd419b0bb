//! Requests that use the live desktop.

pub use crate::desktop::Clip;
use crate::desktop::{self, Clipboard, DesktopError};
use crate::pixels::Picture;

/// A picture of each monitor.
pub fn capture_screens() -> Result<Vec<Picture>, DesktopError> {
    Ok(desktop::open()?.capture.screens()?.into_iter().map(|shot| shot.picture).collect())
}

/// What is on the clipboard.
pub fn clipboard() -> Result<Clip, DesktopError> {
    Clipboard::open()?.paste()
}
