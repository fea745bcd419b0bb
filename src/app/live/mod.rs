//! Requests that use the live desktop.

mod autostart;
pub mod doctor;
mod memory;
mod overlay;
mod play;
mod show;
mod why;

pub use autostart::set_autostart;
pub use play::{Conclusion, PlayOptions, PlayOutcome, PlayReport, Refusal};
pub use show::{Reply, ShowOptions};

pub use crate::desktop::Clip;
use crate::desktop::{self, Clipboard, Desktop, DesktopError};
use crate::guide::Guide;
use crate::pixels::Picture;
pub use crate::play::{Cancel, RealClock};
pub use crate::reader::ReadOptions;
use crate::reader::Reader;

/// What a report calls the screen.
pub const SCREEN: &str = "screen";

/// A picture of each monitor, or of one.
pub fn capture_screens(monitor: Option<std::num::NonZeroUsize>) -> Result<Vec<Picture>, DesktopError> {
    Ok(desktop::open()?.on_monitor(monitor).capture.screens()?.into_iter().map(|shot| shot.picture).collect())
}

/// What is on the clipboard.
pub fn clipboard() -> Result<Clip, DesktopError> {
    Clipboard::open()?.paste()
}

/// A desktop and a reader, kept ready from one request to the next.
pub struct Live {
    pub desktop: Desktop,
    pub reader: Reader,
    /// Opened at the first copy, and kept, since on Linux what was copied lives only as long as this.
    clipboard: Option<Clipboard>,
    /// What is drawn over the board.
    guide: Option<Guide>,
    memory: memory::Memory,
    /// What the latest request saw, if it failed. It is kept in memory only.
    failed_on: Option<Picture>,
}

impl Live {
    pub fn open(options: ReadOptions) -> Result<Self, DesktopError> {
        Ok(Self::on(desktop::open()?, options))
    }

    pub fn on(desktop: Desktop, options: ReadOptions) -> Self {
        Self {
            desktop,
            reader: Reader::new(options),
            clipboard: None,
            guide: None,
            memory: Default::default(),
            failed_on: None,
        }
    }
}
