//! Tesseract, loaded at run time so that nothing else needs it or waits for it.

mod engine;
mod glyph;
mod library;
mod strips;

pub use engine::{Engine, Symbol};
pub use glyph::Glyph;
use image::GrayImage;

use super::classes::Choice;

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
    /// The built-in reader, and Tesseract, where it is installed, for digits that are in doubt
    #[default]
    Auto,
    /// The built-in reader alone
    Builtin,
    /// Tesseract alone
    Tesseract,
}

/// The choice of reader, and Tesseract's engine once a picture has needed it.
#[derive(Default)]
pub struct Ocr {
    pub reader: DigitReader,
    engine: Option<Engine>,
    /// The glyphs that were last read, each with its highest digit and its reading.
    known: Vec<(Glyph, usize, Choice<u8>)>,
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

    /// Tesseract, if it is in use and installed. Its absence is an error only where nothing else may read.
    pub fn tesseract(&mut self) -> Result<Option<Tesseract<'_>>, ReadError> {
        match self.reader {
            DigitReader::Builtin => Ok(None),
            DigitReader::Auto => Ok(self.load().ok()),
            DigitReader::Tesseract => self.load().map(Some),
        }
    }

    /// The digit up to `size` that Tesseract takes each glyph for, or 0. There are none without Tesseract.
    pub fn read_digits(&mut self, glyphs: &[Glyph], size: usize) -> Result<Vec<Choice<u8>>, ReadError> {
        let mut known = std::mem::take(&mut self.known);
        let is_known = |glyph: &Glyph, known: &[(Glyph, usize, Choice<u8>)]| {
            known.iter().position(|own| own.0 == *glyph && own.1 == size)
        };
        // Between two moves nearly every glyph is as it was. Those that have gone are forgotten.
        known.retain(|own| glyphs.contains(&own.0));
        let new: Vec<Glyph> = glyphs.iter().filter(|glyph| is_known(glyph, &known).is_none()).cloned().collect();
        if !new.is_empty() {
            let Some(tesseract) = self.tesseract()? else { return Ok(Vec::new()) };
            let digits = strips::read(tesseract, &new, size);
            known.extend(new.into_iter().zip(digits).map(|(glyph, digit)| (glyph, size, digit)));
        }
        self.known = known;
        Ok(glyphs.iter().filter_map(|glyph| Some(self.known[is_known(glyph, &self.known)?].2.clone())).collect())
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
