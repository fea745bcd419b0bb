//! Tesseract, loaded at run time so that Queens neither needs it nor waits for it.

mod engine;
mod library;

pub use engine::{Engine, Symbol};

use super::ReadError;

/// Loads Tesseract and its English data, and says which version it is.
pub fn check_tesseract() -> Result<String, ReadError> {
    Engine::new().map(|engine| engine.version())
}
