//! The shape of the boxes, read from the lines.

use crate::games::sudoku::Shape;
use crate::pixels::Picture;
use crate::puzzle::Side;
use crate::vision::Grid;
use crate::vision::stats::{median, quantile, two_levels};

/// A box's line stands out this many times more than a cell's.
const HEAVIER: f32 = 1.2;

/// Lines of two weights are this many times apart, clear of any noise.
const CLEARLY_HEAVIER: f32 = 1.8;

/// This share of a line is all of it, but for a highlight or a pointer.
const END_TO_END: f32 = 0.8;

/// How much the line on each side stands out, in the order of `Side::all`.
pub fn weights(picture: &Picture, grid: &Grid) -> Vec<f32> {
    Side::all(grid.size()).map(|side| side.measure(picture, grid, |profile, step| [weight(profile, step)])[0]).collect()
}

/// The weights along each inner line: the level ones, and the upright ones.
fn lines(size: usize, weights: &[f32]) -> [Vec<Vec<f32>>; 2] {
    let mut lines = [vec![Vec::new(); size - 1], vec![Vec::new(); size - 1]];
    for (side, &weight) in Side::all(size).zip(weights) {
        let (is_upright, line) = side.line();
        lines[usize::from(is_upright)][line].push(weight);
    }
    lines
}

/// The shapes whose box lines stand out from the others, if any do.
pub fn shapes(size: usize, weights: &[f32]) -> Vec<Shape> {
    let [rows, columns] = lines(size, weights).map(|lines| lines.into_iter().map(median).collect::<Vec<_>>());
    let fits = |shape: &Shape| stand_out(&rows, shape.box_rows()) && stand_out(&columns, shape.box_cols());
    Shape::of_size(size).filter(fits).collect()
}

/// Whether some lines on both axes are clearly heavy for most of their length.
pub fn has_heavy_lines(size: usize, weights: &[f32]) -> bool {
    are_heavy_along(size, weights, 0.5)
}

/// The same from end to end, as the lines of boxes are, and another game's walls and outlines are not.
pub fn has_long_heavy_lines(size: usize, weights: &[f32]) -> bool {
    are_heavy_along(size, weights, END_TO_END)
}

fn are_heavy_along(size: usize, weights: &[f32], share: f32) -> bool {
    lines(size, weights).into_iter().all(|mut lines| {
        let heaviest = lines.iter_mut().map(|line| quantile(line, 1.0 - share)).fold(0.0, f32::max);
        heaviest > CLEARLY_HEAVIER * quantile(&mut lines.into_iter().map(median).collect::<Vec<_>>(), 0.2)
    })
}

/// Whether most lines are heavy for a part of their length only, as a jigsaw's are.
pub fn are_broken(size: usize, weights: &[f32]) -> bool {
    let Some((light, heavy)) = two_levels(weights).filter(|&(light, heavy)| heavy > CLEARLY_HEAVIER * light) else {
        return false;
    };
    let is_near = |weight: f32, level: f32| (weight - level).abs() < 0.2 * (heavy - light);
    let is_broken = |line: &&Vec<f32>| {
        [light, heavy].iter().all(|&level| line.iter().filter(|&&weight| is_near(weight, level)).count() >= 2)
    };
    let are_two_weights = weights.iter().filter(|&&weight| is_near(weight, light) || is_near(weight, heavy)).count();
    10 * are_two_weights >= 9 * weights.len() && lines(size, weights).concat().iter().filter(is_broken).count() >= size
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
