//! The system clipboard.

use image::RgbImage;
use image::buffer::ConvertBuffer;

use super::error::Blame;
use super::{DesktopError, Result};
use crate::pixels::{Layout, Picture};

/// What was on the clipboard.
pub enum Clip {
    Picture(Picture),
    Text(String),
}

/// On Linux a program serves what it copied, so that stays available only while this lives.
pub struct Clipboard(arboard::Clipboard);

impl Clipboard {
    pub fn open() -> Result<Self> {
        arboard::Clipboard::new().map(Self).blame(DesktopError::Clipboard)
    }

    /// The picture if there is one, otherwise the text.
    pub fn paste(&mut self) -> Result<Clip> {
        let no_picture = match self.0.get_image() {
            Ok(image) => return on_white(image).map(Clip::Picture).ok_or(DesktopError::EmptyClipboard),
            Err(error) => error,
        };
        match (self.0.get_text(), no_picture) {
            (Ok(text), _) if !text.is_empty() => Ok(Clip::Text(text)),
            (_, arboard::Error::ContentNotAvailable) => Err(DesktopError::EmptyClipboard),
            (_, error) => Err(DesktopError::Clipboard(error.to_string())),
        }
    }

    pub fn copy(&mut self, image: &RgbImage) -> Result<()> {
        let rgba: image::RgbaImage = image.convert();
        let (width, height) = (image.width() as usize, image.height() as usize);
        let data = arboard::ImageData { width, height, bytes: rgba.into_raw().into() };
        self.0.set_image(data).blame(DesktopError::Clipboard)
    }
}

/// A copied window has a transparent shadow, whose hidden colours are arbitrary.
fn on_white(image: arboard::ImageData) -> Option<Picture> {
    let mut bytes = image.bytes.into_owned();
    for pixel in bytes.chunks_exact_mut(4).filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u16::from(pixel[3]);
        for channel in &mut pixel[..3] {
            *channel = u8::MAX - (u16::from(u8::MAX - *channel) * alpha / 255) as u8;
        }
    }
    Picture::new(image.width, image.height, Layout::Rgba, bytes)
}
