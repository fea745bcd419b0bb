//! An answer drawn into the picture that it was read from, in that picture's perspective.

use image::RgbImage;

use super::colours::answer_ink_on;
use super::symbols::Spot;
use super::{Canvas, Figure, ink_on};
use crate::pixels::Rgb;
use crate::vision::{Grid, Mark};

/// How far from a cell's middle a mark is painted out, in cells: past any crown or digit, short of the thickest line.
const ERASE_REACH: f32 = 0.43;
/// Where a cell's background is sampled: around its mark, and inside its lines.
const SAMPLE_REACH: f32 = 0.36;

/// Makes the board at `grid`, whose cells show `seen`, show `wanted`. Marks that are right already stay as they are.
pub fn overlay(frame: &mut RgbImage, grid: &Grid, seen: &[Mark], wanted: &Figure) {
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
        spot.draw(canvas, mark, if mark == Mark::Queen { ink_on(fill) } else { answer_ink_on(fill) });
    }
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
