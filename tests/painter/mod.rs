//! Paints boards of every game, for the tests, the simulated desktop and the benchmarks.
#![allow(dead_code, unused_imports, reason = "each of those uses a part of it")]

mod camera;
mod dailies;
mod queens;
mod sudoku;

pub use camera::{Pose, compressed, photograph, pose, projection};
pub use dailies::{CLUE_COLOURS, Daily, half_played};
use image::{RgbImage, imageops};
pub use queens::{Colour, Lines, PASTELS, Scene, hex, lab, random_palette};
use queensbot::unstable::pixels::{ImagePoint, Rgb};
use queensbot::unstable::puzzle::Random;
use queensbot::unstable::render::{Canvas, text_width};
pub use sudoku::{Sheet, puzzle};

pub fn between(random: &mut Random, low: f32, high: f32) -> f32 {
    low + (high - low) * random.below(10_000) as f32 / 10_000.0
}

/// Pastes one picture into another.
pub fn paste(onto: &mut RgbImage, image: &RgbImage, x: i64, y: i64) {
    imageops::replace(onto, image, x, y);
}

pub fn write(canvas: &mut Canvas, centre: ImagePoint, size: f32, text: &str, ink: Rgb) {
    canvas.text(ImagePoint::new(centre.x - text_width(text, size) / 2.0, centre.y + 0.365 * size), size, text, ink);
}
