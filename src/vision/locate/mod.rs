//! Finds regular lattices at any scale, and proposes them. No colour, frame, position or resolution is assumed.

mod bands;
mod blocks;
mod comb;
mod faint;
mod lines;
mod outline;
mod seeds;
pub mod snap;
mod squares;
mod streaks;
mod tiles;
mod tilted;
mod upright;
mod view;

use super::Grid;
use crate::pixels::Picture;
pub use blocks::{MAX_BLOCKS, in_blocks};
pub use faint::faint;
pub use tiles::tiles;
pub use tilted::tilted;
pub use upright::{Upright, in_black, upright};

/// The smallest cell that is looked for, in pixels.
const MIN_PITCH: f32 = 11.0;
/// The fewest cells a side.
pub const MIN_CELLS: usize = 4;
/// The most cells a side: a 9×9 Sudoku whose cells are ruled into thirds.
pub const MAX_CELLS: usize = 27;
/// How far a line may be from its even place, in cells. Thick box borders push Sudoku's lines this far.
const SLACK: f32 = 0.15;
/// No more grids than this are judged for each locator.
pub const MAX_GRIDS: usize = 8;
/// In a photo, a line is darker than the paper on both sides by this share.
const DEPTH: f32 = 0.012;

/// A square lattice that may be a board.
#[derive(Clone, Debug)]
struct Candidate {
    grid: Grid,
    /// False if the lattice goes on beyond this square, or stops short of it.
    whole: bool,
}

impl Candidate {
    fn new(grid: Grid, whole: bool) -> Self {
        Self { grid, whole }
    }
}

/// Whether the smallest board would fit. A picture that is one long row must cost no memory.
fn has_room(picture: &Picture) -> bool {
    picture.width().min(picture.height()) as f32 >= MIN_CELLS as f32 * MIN_PITCH
}

/// The largest first, and of equals the finest.
pub fn rank(grids: &mut [Grid]) {
    grids.sort_by_key(|grid| std::cmp::Reverse((grid.bbox().area(), grid.size())));
}

/// A grid, and before it the 9×9 that it may be if that one's cells are ruled into halves or thirds.
pub fn with_coarser(grid: Grid) -> impl Iterator<Item = Grid> {
    let step = grid.size() / 9;
    let coarser =
        [18, 27].contains(&grid.size()).then(|| Grid::from_fn(9, |row, col| grid.corner(step * row, step * col)));
    coarser.into_iter().chain([grid])
}
