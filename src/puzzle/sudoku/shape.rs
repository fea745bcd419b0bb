//! The shape of a Sudoku's boxes, which fixes its side.

use crate::puzzle::Cell;

/// The sides that a Sudoku may have.
pub const SIZES: [usize; 6] = [4, 6, 8, 9, 12, 16];

/// The rows and columns of one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: usize,
    box_cols: usize,
}

impl Shape {
    /// `None` unless the box is 2×2, 2×3, 2×4, 3×3, 3×4 or 4×4, either way up.
    pub fn new(box_rows: usize, box_cols: usize) -> Option<Self> {
        let known = (2..=4).contains(&box_rows) && (2..=4).contains(&box_cols);
        known.then_some(Self { box_rows, box_cols })
    }

    /// The shapes that a board of this side can have, the usual one (wide boxes) first.
    pub fn of_size(size: usize) -> impl Iterator<Item = Self> {
        (2..=4).filter(move |&rows| size.is_multiple_of(rows)).filter_map(move |rows| Self::new(rows, size / rows))
    }

    /// Cells a side, which is also the highest digit.
    pub fn size(self) -> usize {
        self.box_rows * self.box_cols
    }

    /// The height of a box.
    pub fn box_rows(self) -> usize {
        self.box_rows
    }

    /// The width of a box.
    pub fn box_cols(self) -> usize {
        self.box_cols
    }

    /// The box of a cell, numbered row by row from 0.
    pub fn box_of(self, cell: Cell) -> usize {
        cell.row / self.box_rows * self.box_rows + cell.col / self.box_cols
    }

    /// Whether two different cells share a row, a column or a box.
    pub fn are_peers(self, a: Cell, b: Cell) -> bool {
        a != b && (a.row == b.row || a.col == b.col || self.box_of(a) == self.box_of(b))
    }
}
