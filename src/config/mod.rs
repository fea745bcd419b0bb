//! Themes, and what they share with the settings: the user's folder, and versioned TOML.

mod file;
pub mod theme;

pub use file::{FileError, folder, parse_versioned, read_text};
