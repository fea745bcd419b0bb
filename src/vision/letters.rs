//! What a board of letters has in each cell. A small encoder of its own reads these, so that no other game pays for it.
//!
//! `training/letters.py` writes its weights.

use super::classes::Choice;
use super::{Grid, network};
use crate::pixels::Picture;
use crate::puzzle::Cell;

/// No letter, A to Z, and then whether a drawn word starts in the cell.
const OUTPUTS: usize = 1 + 26 + 2;

pub struct Letters {
    size: usize,
    outputs: Vec<f32>,
}

impl Letters {
    pub fn of(picture: &Picture, grid: &Grid) -> Self {
        Self { size: grid.size(), outputs: network::letters(picture, grid) }
    }

    fn of_cell(&self, cell: Cell) -> &[f32] {
        &self.outputs[cell.index(self.size) * OUTPUTS..][..OUTPUTS]
    }

    /// A capital, or none.
    pub fn letter(&self, cell: Cell) -> Choice<Option<u8>> {
        Choice::of_logits([None].into_iter().chain((b'A'..=b'Z').map(Some)), &self.of_cell(cell)[..OUTPUTS - 2])
    }

    /// The log odds that a cell has the ring of a word's first letter.
    pub fn start(&self, cell: Cell) -> f32 {
        self.of_cell(cell)[OUTPUTS - 1] - self.of_cell(cell)[OUTPUTS - 2]
    }
}
