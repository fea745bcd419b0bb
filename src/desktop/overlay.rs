//! A window over all others, which shows a picture and lets every click and key through.

use image::RgbaImage;

use super::{Result, Screen, ScreenRect};

/// A picture with see-through parts, and its place.
pub struct Sheet {
    pub screen: Screen,
    /// In pointer coordinates. The image has the pixels that a capture of this area has.
    pub area: ScreenRect,
    pub image: RgbaImage,
}

/// Dropping it takes the picture away.
pub trait Overlay {
    /// Shows a sheet, in place of any other.
    fn show(&mut self, sheet: &Sheet) -> Result<()>;

    /// The screen follows a moment later.
    fn hide(&mut self);

    /// Answers the desktop. It is called several times a second while a sheet shows.
    fn attend(&mut self) {}
}

/// Blue, green, red and alpha, with the colour multiplied by alpha, as display servers take it.
#[cfg(any(not(target_os = "macos"), test))]
pub(super) fn premultiplied(image: &RgbaImage) -> Vec<u8> {
    let pixel = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<u8>| {
        [blue, green, red, u8::MAX].map(|channel| (u16::from(channel) * u16::from(alpha) / 255) as u8)
    };
    image.pixels().flat_map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_clear_pixel_is_half_as_bright() {
        assert_eq!(premultiplied(&RgbaImage::from_pixel(1, 1, [200, 100, 0, 128].into())), [0, 50, 100, 128]);
    }
}
