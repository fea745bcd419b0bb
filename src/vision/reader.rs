//! The pipeline.
use super::*;
use crate::config::theme::{Theme, Tolerance};
use crate::pixels::{ImagePoint, Picture};
use crate::puzzle::Game;

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Without one, both games are looked for.
    pub game: Option<Game>,
    /// Without one, the adaptive theme is tried, and then the user's saved ones.
    pub theme: Option<Theme>,
    pub tolerance: Option<Tolerance>,
}
pub struct Reader;
impl Reader {
    pub fn new(_: ReadOptions) -> Self {
        Self
    }
    pub fn read(&mut self, _: &Picture) -> Result<Sight, ReadError> {
        Ok(Sight::NoBoard)
    }
    pub fn glance(&mut self, _: &Reading, _: &Grid, _: &Picture) -> Option<Vec<Mark>> {
        None
    }
    pub fn number_pad(&mut self, _: &Reading, _: &Picture) -> Option<Vec<ImagePoint>> {
        None
    }
    pub fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
    pub fn read_debug(&mut self, picture: &Picture) -> Result<(Sight, Vec<(String, image::RgbImage)>), ReadError> {
        Ok((self.read(picture)?, Vec::new()))
    }
}
pub fn check_tesseract() -> Result<String, ReadError> {
    Err(ReadError::Tesseract {
        cause: "this build cannot load it yet".into(),
        install: "sudo apt install tesseract-ocr",
    })
}
