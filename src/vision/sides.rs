//! The sides between neighbouring cells, and how the line on each one looks.

use super::Grid;
use super::colour::luma;
use super::stats::quantile;
use crate::pixels::Picture;
use crate::puzzle::Cell;

/// How far a profile reaches to either side of a line, in cells: past the thickest border, short of any mark.
const REACH: f32 = 0.15;
/// Longer profiles are thinned to this many samples.
const MAX_SAMPLES: usize = 41;
/// Where a side is crossed: thrice, so that a pointer or a stripe on one place is outvoted.
const CROSSINGS: [f32; 3] = [0.27, 0.5, 0.73];
/// A line that has lost this much of its contrast is gone; shading a cell costs it less.
const FADED: f32 = 0.3;
/// Fainter lines than this, in grey levels, vanish under a mere highlight.
const FAINT: f32 = 12.0;

type Measure<'a> = &'a dyn Fn(&[f32], f32) -> f32;

/// The side between a cell and its neighbour to the right or below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub first: Cell,
    pub second: Cell,
}

/// Every inner side of a board.
pub fn all(size: usize) -> impl Iterator<Item = Side> + Clone {
    let of = |first: Cell| {
        [Cell::new(first.row, first.col + 1), Cell::new(first.row + 1, first.col)].map(|second| Side { first, second })
    };
    Cell::all(size).flat_map(of).filter(move |side| side.second.row < size && side.second.col < size)
}

/// A number for each cell, the same for cells that `open` sides connect.
pub fn patches(size: usize, open: impl Iterator<Item = Side>) -> Vec<usize> {
    let mut patches: Vec<usize> = (0..size * size).collect();
    for side in open {
        let (kept, gone) = (patches[side.first.index(size)], patches[side.second.index(size)]);
        if kept != gone {
            patches.iter_mut().filter(|patch| **patch == gone).for_each(|patch| *patch = kept);
        }
    }
    patches
}

impl Side {
    pub fn is_vertical(self) -> bool {
        self.first.row == self.second.row
    }

    /// The median of `measure` over brightness profiles that run from the first cell into the second.
    /// It is given each profile, and the pixels from one sample to the next.
    pub fn measure(self, picture: &Picture, grid: &Grid, measure: impl Fn(&[f32], f32) -> f32) -> f32 {
        self.measure_each(picture, grid, [&measure])[0]
    }

    fn measure_each<const N: usize>(self, picture: &Picture, grid: &Grid, measures: [Measure; N]) -> [f32; N] {
        let (row, col) = (self.second.row as f32, self.second.col as f32);
        let results = CROSSINGS.map(|along| {
            let at = |across: f32| match self.is_vertical() {
                true => grid.point(row + along, col + across),
                false => grid.point(row + across, col + along),
            };
            let (from, middle, to) = (at(-REACH), at(0.0), at(REACH));
            let length = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1.0);
            let step = (length / (MAX_SAMPLES - 1) as f32).max(1.0);
            let half = ((length / step / 2.0).round() as usize).clamp(3, MAX_SAMPLES / 2);
            let (dx, dy) = ((to.x - from.x) / length * step, (to.y - from.y) / length * step);
            let mut profile = [0.0; MAX_SAMPLES];
            for (i, value) in profile[..=2 * half].iter_mut().enumerate() {
                let t = i as f32 - half as f32;
                *value = luma(picture.pixel((middle.x + dx * t) as i32, (middle.y + dy * t) as i32));
            }
            measures.map(|measure| measure(&profile[..=2 * half], step))
        });
        std::array::from_fn(|index| quantile(&mut results.map(|result| result[index]), 0.5))
    }
}

/// How the line on one side looks, in grey levels.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// The range of brightness across it.
    pub contrast: f32,
    /// The brightness at its middle.
    level: f32,
}

fn contrast(profile: &[f32], _step: f32) -> f32 {
    let (low, high) =
        profile.iter().fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)));
    high - low
}

/// The line's own brightness: of the three middle samples, the one that is least like the fills.
fn level(profile: &[f32], _step: f32) -> f32 {
    let (middle, fill) = (profile.len() / 2, profile[0].midpoint(profile[profile.len() - 1]));
    profile[middle - 1..=middle + 1]
        .iter()
        .fold(fill, |own, &value| if (value - fill).abs() > (own - fill).abs() { value } else { own })
}

/// The line on every inner side.
pub fn strokes(picture: &Picture, grid: &Grid) -> Vec<Stroke> {
    let stroke = |side: Side| {
        let [contrast, level] = side.measure_each(picture, grid, [&contrast, &level]);
        Stroke { contrast, level }
    };
    all(grid.size()).map(stroke).collect()
}

/// The sides whose line showed `before`, and is gone. One that only has highlights of its own shade beside it is not.
pub fn vanished(picture: &Picture, grid: &Grid, before: &[Stroke]) -> Vec<Side> {
    let gone = |(_, (was, now)): &(Side, (&Stroke, Stroke))| {
        was.contrast >= FAINT
            && now.contrast < FADED * was.contrast
            && (now.level - was.level).abs() > FADED * was.contrast
    };
    all(grid.size()).zip(before.iter().zip(strokes(picture, grid))).filter(gone).map(|(side, _)| side).collect()
}
