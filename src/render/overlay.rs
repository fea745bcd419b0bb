//! An answer drawn into the picture that it was read from, in that picture's perspective.

use image::RgbImage;

use super::colours::answer_ink_on;
use super::symbols::Spot;
use super::{Canvas, Figure, ink_on};
use crate::pixels::{ImagePoint, Rgb};
use crate::vision::{Grid, Mark};

/// How far from a cell's middle a mark is painted out, in cells: past any crown or digit, short of the thickest line.
const ERASE_REACH: f32 = 0.43;
/// Where a cell's background is sampled: around its mark, and inside its lines.
const SAMPLE_REACH: f32 = 0.36;
/// A digit's height is measured along this many lines through its cell, in this many of the board's digits.
const SCAN_LINES: usize = 48;
const DIGITS_MEASURED: usize = 7;
/// Summed over the channels: more than noise and highlights, and less than the faintest grey digit.
const INK_CONTRAST: u32 = 150;
/// A measurement outside this, in cells, has met a grid line or missed the digit.
const LIKELY_HEIGHTS: std::ops::Range<f32> = 0.2..0.72;

/// Makes the board at `grid`, whose cells show `seen`, show `wanted`. Marks that are right already stay as they are.
pub fn overlay(frame: &mut RgbImage, grid: &Grid, seen: &[Mark], wanted: &Figure) {
    let height = digit_height(frame, grid, seen, wanted);
    for (cell, &seen) in wanted.cells().zip(seen) {
        let (spot, mark) = (Spot { grid, cell }, wanted.mark(cell));
        if seen == mark {
            continue;
        }
        let Some(fill) = background(frame, spot) else { continue };
        let canvas = &mut Canvas::new(frame);
        if seen != Mark::Empty {
            canvas.polygon(&spot.square(ERASE_REACH), fill);
        }
        match (mark, height) {
            // Beside larger answers, the givens would look like pencil marks.
            (Mark::Digit(digit), Some(height)) => spot.digit(canvas, digit, (0.0, 0.0), height, answer_ink_on(fill)),
            (Mark::Digit(_), None) => spot.draw(canvas, mark, answer_ink_on(fill)),
            _ => spot.draw(canvas, mark, ink_on(fill)),
        }
    }
}

/// How tall the digits in the picture are, in cells.
fn digit_height(frame: &RgbImage, grid: &Grid, seen: &[Mark], wanted: &Figure) -> Option<f32> {
    let step = 2.0 * SAMPLE_REACH / SCAN_LINES as f32;
    let offset = |line: usize| line as f32 * step - SAMPLE_REACH;
    let measure = |spot: Spot| {
        let fill = background(frame, spot)?;
        let is_ink = |place: ImagePoint| {
            let contrast = |pixel: Rgb| (0..3).map(|at| u32::from(pixel[at].abs_diff(fill[at]))).sum::<u32>();
            frame
                .get_pixel_checked(place.x as u32, place.y as u32)
                .is_some_and(|pixel| contrast(pixel.0) > INK_CONTRAST)
        };
        let middle = SCAN_LINES / 4..3 * SCAN_LINES / 4;
        let inked = |&line: &usize| middle.clone().any(|across| is_ink(spot.at(offset(across), offset(line))));
        Some((0..SCAN_LINES).filter(inked).count() as f32 * step).filter(|height| LIKELY_HEIGHTS.contains(height))
    };
    let digits = wanted.cells().zip(seen).filter(|(_, mark)| matches!(mark, Mark::Digit(_)));
    let mut heights: Vec<f32> =
        digits.take(DIGITS_MEASURED).filter_map(|(cell, _)| measure(Spot { grid, cell })).collect();
    heights.sort_by(f32::total_cmp);
    heights.get(heights.len() / 2).copied()
}

/// The middle one in brightness of some pixels around a cell's mark. `None` if the cell is outside the frame.
fn background(frame: &RgbImage, spot: Spot) -> Option<Rgb> {
    let corners = spot.square(SAMPLE_REACH);
    let side =
        |from: usize| [0.0, 0.2, 0.4, 0.6, 0.8].map(|share| corners[from].towards(corners[(from + 1) % 4], share));
    let places = (0..4).flat_map(side).filter(|place| place.x >= 0.0 && place.y >= 0.0);
    let mut samples: Vec<Rgb> =
        places.filter_map(|place| Some(frame.get_pixel_checked(place.x as u32, place.y as u32)?.0)).collect();
    samples.sort_by_key(|colour| colour.iter().map(|&channel| u32::from(channel)).sum::<u32>());
    samples.get(samples.len() / 2).copied()
}
