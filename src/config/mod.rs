//! Themes and settings, and their file formats.

mod file;
#[cfg(feature = "desktop")]
pub mod settings;
pub mod theme;

pub use file::{FileError, folder, parse_versioned, read_text};
