//! What the reader saw, as pictures that explain themselves.

mod board;
mod candidates;
mod glyphs;
mod plot;

use image::RgbImage;

use super::Canvas;
use super::lettering::wrap;
use crate::config::theme::Theme;
use crate::pixels::{ImagePoint, Picture, Rgb};
use crate::puzzle::Game;
use crate::vision::{Inspection, Sight, Trace};

const TEXT_SIZE: f32 = 15.0;
const LINE_HEIGHT: f32 = 21.0;
const MARGIN: f32 = 14.0;
/// Narrow pictures are widened to this, so that their captions fit.
const MIN_WIDTH: u32 = 640;
const INK: Rgb = [0x20, 0x22, 0x28];
const ALARM: Rgb = [0xE0, 0x10, 0x50];

/// The pictures, each with a name, in the order of the pipeline. `theme` is the one that was tried first.
pub fn pictures(picture: &Picture, sight: &Sight, trace: &Trace, theme: &Theme) -> Vec<(String, RgbImage)> {
    let mut pictures = vec![("1-grids", candidates::draw(picture, trace))];
    let (game, grid, theme) = match sight {
        Sight::Board(reading) => (Some(reading.game()), Some(&reading.grid), &*reading.theme),
        Sight::Unsure(doubt) => (Some(doubt.game), Some(&doubt.grid), theme),
        Sight::NoBoard => (None, trace.attempts.first().map(|attempt| &attempt.grid), theme),
    };
    if let Some(grid) = grid.filter(|_| game != Some(Game::Sudoku)) {
        let inspection = Inspection::of(picture, grid, theme);
        pictures.push(("2-samples", board::samples(picture, &inspection)));
        pictures.push(("3-regions", board::regions(&inspection, sight)));
        pictures.push(("4-colours", plot::draw(&inspection)));
    } else if let Some(grid) = grid {
        pictures.push(("3-digits", board::digits(picture, grid, sight)));
    }
    if !trace.strips.is_empty() {
        pictures.push(("5-glyphs", glyphs::draw(&trace.strips)));
    }
    pictures.into_iter().map(|(name, image)| (name.into(), image)).collect()
}

fn blank(width: u32, height: u32) -> RgbImage {
    RgbImage::from_pixel(width, height, [0xFF; 3].into())
}

/// `image` with paragraphs of text below it, each in its own colour.
fn captioned(image: &RgbImage, paragraphs: &[(Rgb, String)]) -> RgbImage {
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
