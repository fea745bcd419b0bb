//! The strips of glyphs that Tesseract was given, and what it read.

use image::{DynamicImage, GrayImage, RgbImage};

use crate::pixels::ImagePoint;
use crate::render::Canvas;
use crate::render::sheet::{ALARM, INK, MARGIN, MIN_WIDTH, blank, captioned};

const ROW: u32 = 52;
const SHOWN: usize = 24;

pub fn draw(strips: &[(GrayImage, String)]) -> RgbImage {
    let shown = &strips[..strips.len().min(SHOWN)];
    let widest = shown.iter().map(|(strip, _)| strip.width()).max().unwrap_or(0);
    let mut image = blank(MIN_WIDTH.max(widest + 240), shown.len() as u32 * ROW + MARGIN as u32);
    for (row, (strip, text)) in (0..).zip(shown) {
        let top = MARGIN as u32 + row * ROW;
        image::imageops::replace(&mut image, &DynamicImage::from(strip.clone()).into_rgb8(), MARGIN as i64, top.into());
        Canvas::new(&mut image).text(
            ImagePoint::new(widest as f32 + 3.0 * MARGIN, top as f32 + 32.0),
            22.0,
            text,
            ALARM,
        );
    }
    let caption = format!(
        "Left: {} of the {} strips that Tesseract was given. Right: what it read. A glyph is read again in other sizes until the \
         reading is clear.",
        shown.len(),
        strips.len()
    );
    captioned(&image, &[(INK, caption)])
}
