//! Tesseract, loaded at run time so that nothing else needs it or waits for it.

mod engine;
mod library;

pub use engine::{Engine, Symbol};
use image::GrayImage;

/// The strips that Tesseract was given, each with what it read.
pub type StripLog = Vec<(GrayImage, String)>;

/// Something on the machine, or in the request, keeps a picture from being read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    #[error("reading this board's digits needs Tesseract, and {cause}; install it with `{install}`")]
    Tesseract { cause: String, install: &'static str },
    #[error("--region lies outside the picture, which is {width}×{height} pixels; give X,Y,W,H within it")]
    Region { width: usize, height: usize },
}

/// Who reads printed digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum DigitReader {
    /// Tesseract where it is installed, with the built-in reader as a second opinion; or else the built-in one
    #[default]
    Auto,
    /// The built-in reader alone, which is much quicker
    Builtin,
    /// Tesseract alone
    Tesseract,
}

/// The choice of reader, and Tesseract's engine once a picture has needed it.
#[derive(Default)]
pub struct Ocr {
    pub reader: DigitReader,
    engine: Option<Engine>,
    /// Every strip that is read, if they are wanted.
    pub log: Option<StripLog>,
}

/// Tesseract, ready for use.
pub struct Tesseract<'a> {
    pub engine: &'a mut Engine,
    pub log: Option<&'a mut StripLog>,
}

impl Ocr {
    pub fn new(reader: DigitReader) -> Self {
        Self { reader, ..Self::default() }
    }

    /// Tesseract, if `reader` uses it and it is installed. Its absence is an error only where nothing else may read.
    pub fn tesseract_for(&mut self, reader: DigitReader) -> Result<Option<Tesseract<'_>>, ReadError> {
        match reader {
            DigitReader::Builtin => Ok(None),
            DigitReader::Auto => Ok(self.load().ok()),
            DigitReader::Tesseract => self.load().map(Some),
        }
    }

    fn load(&mut self) -> Result<Tesseract<'_>, ReadError> {
        let engine = self.engine.take().map_or_else(Engine::new, Ok)?;
        Ok(Tesseract { engine: self.engine.insert(engine), log: self.log.as_mut() })
    }
}

/// Loads Tesseract and its English data, and says which version it is.
pub fn check_tesseract() -> Result<String, ReadError> {
    Engine::new().map(|engine| engine.version())
}
