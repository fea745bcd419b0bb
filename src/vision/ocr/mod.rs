//! Tesseract, loaded at run time so that a game without digits neither needs it nor waits for it.

mod engine;
mod library;

pub use engine::{Engine, Symbol};
use image::GrayImage;

/// The strips that Tesseract was given, each with what it read.
pub type StripLog = Vec<(GrayImage, String)>;

/// Something on the machine keeps a picture from being read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    #[error("reading this board's digits needs Tesseract, and {cause}; install it with `{install}`")]
    Tesseract { cause: String, install: &'static str },
}

/// The engine, once a picture has needed it.
#[derive(Default)]
pub struct Ocr {
    engine: Option<Engine>,
    /// Every strip that is read, if they are wanted.
    pub log: Option<StripLog>,
}

impl Ocr {
    pub fn engine(&mut self) -> Result<(&mut Engine, Option<&mut StripLog>), ReadError> {
        let loaded = self.engine.take().map_or_else(Engine::new, Ok)?;
        Ok((self.engine.insert(loaded), self.log.as_mut()))
    }
}

/// Loads Tesseract and its English data, and says which version it is.
pub fn check_tesseract() -> Result<String, ReadError> {
    Engine::new().map(|engine| engine.version())
}
