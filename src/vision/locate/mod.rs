//! Finds regular lattices at any scale, and proposes them. No colour, frame, position or resolution is assumed.

mod bands;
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
pub use faint::{faint, unruled};
pub use tiles::tiles;
pub use tilted::tilted;
pub use upright::{Upright, in_black, upright};

/// The smallest cell that is looked for, in pixels.
const MIN_PITCH: f32 = 11.0;
/// The fewest cells a side.
pub const MIN_CELLS: usize = 4;
/// The most cells a side: a 9×9 Sudoku whose cells are ruled into thirds.
pub const MAX_CELLS: usize = 27;
/// In a photo, a line is darker than the paper on both sides by this share.
const DEPTH: f32 = 0.012;

/// A square lattice that may be a board.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub grid: Grid,
    /// False if the lattice goes on beyond this square, or stops short of it.
    pub whole: bool,
    /// True if no lines were looked for: a theme said where it is, or its tiles show it.
    pub placed: bool,
    /// True if its lines are too few or too faint for a game that is known by them.
    pub faint: bool,
}

impl Candidate {
    pub fn new(grid: Grid, whole: bool) -> Self {
        Self { grid, whole, placed: false, faint: false }
    }
}

/// Whether the smallest board would fit. A picture that is one long row must cost no memory.
fn has_room(picture: &Picture) -> bool {
    picture.width().min(picture.height()) as f32 >= MIN_CELLS as f32 * MIN_PITCH
}

/// The largest first, and of equals the finest.
fn rank(candidates: &mut [Candidate]) {
    candidates.sort_by_key(|candidate| std::cmp::Reverse((candidate.grid.bbox().area(), candidate.grid.size())));
}
