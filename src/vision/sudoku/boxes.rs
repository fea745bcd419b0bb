//! The shape of the boxes, read from the lines.

use crate::pixels::Picture;
use crate::puzzle::sudoku::Shape;
use crate::vision::stats::median;
use crate::vision::{Grid, sides};

/// A box's line stands out this many times more than a cell's.
const HEAVIER: f32 = 1.2;

/// The shapes whose box lines stand out from the others, if any do.
pub fn shapes(picture: &Picture, grid: &Grid) -> Vec<Shape> {
    let size = grid.size();
    let weights = |vertical: bool| -> Vec<f32> {
        let of_line = |line: usize| {
            let on_it = |side: &sides::Side| {
                side.is_vertical() == vertical && line == if vertical { side.second.col } else { side.second.row }
            };
            median(
                sides::all(size)
                    .filter(on_it)
                    .map(|side| side.measure(picture, grid, |profile, step| [weight(profile, step)])[0]),
            )
        };
        (1..size).map(of_line).collect()
    };
    let (rows, columns) = (weights(false), weights(true));
    let fits = |shape: &Shape| stand_out(&rows, shape.box_rows()) && stand_out(&columns, shape.box_cols());
    Shape::of_size(size).filter(fits).collect()
}

/// How much a line departs from the fills beside it, dark or light, summed across it.
fn weight(profile: &[f32], step: f32) -> f32 {
    let (first, last) = (profile[0], profile[profile.len() - 1]);
    step * profile.iter().map(|value| (value - first).abs().min((value - last).abs())).sum::<f32>()
}

fn stand_out(weights: &[f32], every: usize) -> bool {
    let lines = |of_box: bool| {
        (1..).zip(weights).filter(move |(line, _)| (line % every == 0) == of_box).map(|(_, &weight)| weight)
    };
    lines(true).fold(f32::MAX, f32::min) > HEAVIER * median(lines(false))
}
