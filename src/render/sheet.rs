//! Captioned close-ups, for pictures that explain themselves.

use image::RgbImage;

use super::{Canvas, text_width, wrap};
use crate::pixels::{ImagePoint, ImageRect, Rgb};
use crate::vision::Grid;

/// A close-up of a board is this many pixels wide, within this border.
pub const SIDE: i32 = 620;
pub const BORDER: i32 = 10;
pub const TEXT_SIZE: f32 = 15.0;
const LINE_HEIGHT: f32 = 21.0;
pub const MARGIN: f32 = 14.0;
/// Narrow pictures are widened to this, so that their captions fit.
pub const MIN_WIDTH: u32 = 640;
pub const INK: Rgb = [0x20, 0x22, 0x28];
pub const ALARM: Rgb = [0xE0, 0x10, 0x50];

/// A blank close-up, and the board's place in it.
pub fn close_up(size: usize) -> (RgbImage, Grid) {
    let side = (SIDE + 2 * BORDER) as u32;
    (blank(side, side), Grid::filling(size, ImageRect { x: BORDER, y: BORDER, width: SIDE, height: SIDE }))
}

pub fn centred(canvas: &mut Canvas, centre: ImagePoint, size: f32, text: &str, colour: Rgb) {
    canvas.text(ImagePoint::new(centre.x - text_width(text, size) / 2.0, centre.y + 0.36 * size), size, text, colour);
}

pub fn blank(width: u32, height: u32) -> RgbImage {
    RgbImage::from_pixel(width, height, [0xFF; 3].into())
}

/// `image` with paragraphs of text below it, each in its own colour.
pub fn captioned(image: &RgbImage, paragraphs: &[(Rgb, String)]) -> RgbImage {
    let width = image.width().max(MIN_WIDTH);
    let lines: Vec<(Rgb, String)> = paragraphs
        .iter()
        .flat_map(|(colour, text)| {
            wrap(text, TEXT_SIZE, width as f32 - 2.0 * MARGIN).into_iter().map(|line| (*colour, line))
        })
        .collect();
    let mut sheet = blank(width, image.height() + (lines.len() as f32 * LINE_HEIGHT + 1.5 * MARGIN) as u32);
    image::imageops::replace(&mut sheet, image, i64::from(width - image.width()) / 2, 0);
    let mut canvas = Canvas::new(&mut sheet);
    for (row, (colour, line)) in (1..).zip(&lines) {
        canvas.text(
            ImagePoint::new(MARGIN, image.height() as f32 + row as f32 * LINE_HEIGHT + MARGIN / 4.0),
            TEXT_SIZE,
            line,
            *colour,
        );
    }
    sheet
}
