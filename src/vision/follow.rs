//! Follows a board from frame to frame of a video, without reading it again.

use super::colour::luma;
use super::locate::snap;
use super::{Grid, homography};
use crate::pixels::{ImagePoint, Picture};
use crate::puzzle::Cell;

/// How far from where it was expected a line is looked for, in cells: roughly, and then finely.
const REACHES: [f32; 2] = [0.42, 0.12];
/// The share of the lines that must show. A hand may hide the rest.
const MIN_SUPPORT: f32 = 0.5;
/// Cells that correlate less than this with how they first looked hold another puzzle, or the grid has slipped a cell.
const SAME_PUZZLE: f32 = 0.62;
/// One cell of 81 that changes lowers the correlation by more than this.
const SUDDEN: f32 = 0.012;
/// A cell's middle is compared on a square of this many samples a side.
const SAMPLES: usize = 6;
/// That square is this wide, in cells.
const MIDDLE: f32 = 0.64;
/// Lines are dark if this share of them show so, however many light ones do.
const PLAINLY_DARK: f32 = 0.9;

/// Gives numbers that tell one puzzle from another.
pub type Fingerprint = Box<dyn Fn(&Picture, &Grid) -> Vec<f32>>;

pub struct Follower {
    fingerprint: Fingerprint,
    /// The grid as it was read. Frames move it in perspective, so the paper's curve is kept.
    first: Grid,
    signature: Vec<f32>,
    /// Whether the lines are lighter than the cells.
    light: bool,
    /// Where it was in the last frame, and in the one before.
    last: [Grid; 2],
    /// How like its first look the board was in the last frame, and in the frames before that.
    likeness: [f32; 2],
}

impl Follower {
    pub fn new(fingerprint: Fingerprint, grid: Grid, picture: &Picture) -> Self {
        let support = |light: bool| snap::support(&snap::offsets(&grid, REACHES[1], &brightness(picture, light)));
        let light = support(true) > support(false) && support(false) < PLAINLY_DARK;
        Self {
            signature: signature(&fingerprint, &grid, picture),
            fingerprint,
            light,
            last: [grid.clone(), grid.clone()],
            likeness: [1.0; 2],
            first: grid,
        }
    }

    /// Where the board is now, or `None` if it has left or changed.
    pub fn follow(&mut self, picture: &Picture) -> Option<&Grid> {
        let [last, before] = &self.last;
        let onward = Grid::from_fn(last.size(), |row, col| before.corner(row, col).towards(last.corner(row, col), 2.0));
        let found = [onward, last.clone()].into_iter().find_map(|expected| self.find_near(expected, picture));
        let (next, likeness) = found.clone().unwrap_or_else(|| (last.clone(), self.likeness[0]));
        self.likeness = [likeness, self.likeness[0].midpoint(self.likeness[1])];
        self.last = [next, last.clone()];
        found.map(|_| &self.last[0])
    }

    /// Whether the board has just changed more than light and blur would change it.
    pub fn has_changed(&self) -> bool {
        self.likeness[0] < self.likeness[1] - SUDDEN
    }

    fn find_near(&self, mut grid: Grid, picture: &Picture) -> Option<(Grid, f32)> {
        for reach in REACHES {
            let offsets = snap::offsets(&grid, reach, &brightness(picture, self.light));
            if snap::support(&offsets) < MIN_SUPPORT {
                return None;
            }
            let crossings = Cell::all(grid.size() + 1).zip(&offsets).filter_map(|(at, &[down, right])| {
                Some((self.first.corner(at.row, at.col), grid.point(at.row as f32 + down?, at.col as f32 + right?)))
            });
            let pairs: Vec<(ImagePoint, ImagePoint)> = crossings.collect();
            grid = self.first.mapped(homography::fit(&pairs)?);
        }
        let likeness: f32 =
            signature(&self.fingerprint, &grid, picture).iter().zip(&self.signature).map(|(a, b)| a * b).sum();
        (likeness >= SAME_PUZZLE).then_some((grid, likeness))
    }
}

fn brightness(picture: &Picture, light: bool) -> impl Fn(ImagePoint) -> f32 {
    move |point| {
        let value = luma(picture.pixel(point.x as i32, point.y as i32));
        if light { 255.0 - value } else { value }
    }
}

/// A game's numbers for a puzzle, as a vector of length 1, which light and shade do not change.
fn signature(fingerprint: &Fingerprint, grid: &Grid, picture: &Picture) -> Vec<f32> {
    let mut values = fingerprint(picture, grid);
    let length = values.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
    values.iter_mut().for_each(|value| *value /= length);
    values
}

/// The fingerprint of a puzzle whose clues are drawn in its cells.
pub fn ink(picture: &Picture, grid: &Grid) -> Vec<f32> {
    Cell::all(grid.size()).flat_map(|cell| ink_of_cell(grid, cell, picture)).collect()
}

/// The middle of a cell, coarsely, less its own mean.
fn ink_of_cell(grid: &Grid, cell: Cell, picture: &Picture) -> [f32; SAMPLES * SAMPLES] {
    let frame = grid.frame(cell);
    let place = |index: usize| ((index as f32 + 0.5) / (2 * SAMPLES) as f32 - 0.5) * MIDDLE;
    let blocks: [f32; SAMPLES * SAMPLES] = std::array::from_fn(|block| {
        let (x, y) = (2 * (block % SAMPLES), 2 * (block / SAMPLES));
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .iter()
            .map(|&(x, y)| luma(frame.pixel(picture, place(x), place(y))))
            .sum()
    });
    let mean = blocks.iter().sum::<f32>() / blocks.len() as f32;
    blocks.map(|block| block - mean)
}
