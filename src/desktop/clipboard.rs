//! The system clipboard.

use image::RgbImage;
use image::buffer::ConvertBuffer;

use super::error::Blame;
use super::{DesktopError, Result};
use crate::pixels::Picture;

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
            Ok(image) => {
                let picture = Picture::on_white(image.width, image.height, image.bytes.into_owned());
                return picture.map(Clip::Picture).ok_or(DesktopError::EmptyClipboard);
            }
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
