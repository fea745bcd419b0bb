//! A Sudoku board, empty, part filled or solved.

use super::solver;
use crate::puzzle::{Cell, SearchLimit, Solutions};

/// A few seconds' worth on the largest board.
const SEARCH_STEPS: u64 = 500_000;

/// The sides that a Sudoku may have.
pub const SIZES: [usize; 6] = [4, 6, 8, 9, 12, 16];

/// The rows and columns of one box, and how the digits are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: usize,
    box_cols: usize,
    /// The highest digit is written 0, as on a board of 0 to F.
    pub has_zero: bool,
}

impl Shape {
    /// `None` unless the box is 2×2, 2×3, 2×4, 3×3, 3×4 or 4×4, either way up.
    pub fn new(box_rows: usize, box_cols: usize) -> Option<Self> {
        let known = (2..=4).contains(&box_rows) && (2..=4).contains(&box_cols);
        known.then_some(Self { box_rows, box_cols, has_zero: false })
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

    /// The same boxes, with the highest digit written 0 or not.
    #[must_use]
    pub fn with_zero(self, has_zero: bool) -> Self {
        Self { has_zero, ..self }
    }

    /// The number that a digit is written as.
    pub fn value(self, digit: u8) -> u8 {
        if self.has_zero { digit % self.size() as u8 } else { digit }
    }

    /// The digit that is written as this number.
    pub fn digit(self, value: u8) -> u8 {
        if self.has_zero && value == 0 { self.size() as u8 } else { value }
    }

    /// The character for a digit, with `.` for empty.
    pub fn symbol(self, digit: u8) -> char {
        if digit == 0 { '.' } else { symbol(self.value(digit)) }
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

/// Why some digits are not a Sudoku board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There is not one digit a cell.
    #[error("a Sudoku of {size} a side needs {} cells, and this one has {found}", size * size)]
    CellCount {
        /// Cells a side.
        size: usize,
        /// Digits given.
        found: usize,
    },
    /// A digit is above the side.
    #[error("{cell} holds {digit}, and a Sudoku of {size} a side stops at {size}")]
    Digit {
        /// Cells a side.
        size: usize,
        /// Where the digit is.
        cell: Cell,
        /// The digit.
        digit: u8,
    },
}

/// The character for a number: `A` to `G` above 9.
pub fn symbol(value: u8) -> char {
    b"0123456789ABCDEFG".get(usize::from(value)).map_or('?', |&symbol| symbol.into())
}

/// A digit a cell, with 0 for empty. The digits may break the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    digits: Vec<u8>,
}

impl Board {
    /// A board from its digits, row by row.
    pub fn new(shape: Shape, digits: Vec<u8>) -> Result<Self, BoardError> {
        let size = shape.size();
        if digits.len() != size * size {
            return Err(BoardError::CellCount { size, found: digits.len() });
        }
        match digits.iter().position(|&digit| usize::from(digit) > size) {
            Some(index) => Err(BoardError::Digit { size, cell: Cell::at(index, size), digit: digits[index] }),
            None => Ok(Self { shape, digits }),
        }
    }

    /// A board with no digits.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, digits: vec![0; shape.size() * shape.size()] }
    }

    /// The shape of the boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Cells a side.
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// The digit in a cell, or 0.
    pub fn digit(&self, cell: Cell) -> u8 {
        self.digits[cell.index(self.size())]
    }

    /// Every digit, row by row.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// A copy with one cell changed. A digit that this board cannot hold empties the cell, as 0 does.
    #[must_use]
    pub fn with(&self, cell: Cell, digit: u8) -> Self {
        let mut board = self.clone();
        board.digits[cell.index(self.size())] = if usize::from(digit) <= self.size() { digit } else { 0 };
        board
    }

    /// The text form: a string a row.
    pub fn rows(&self) -> Vec<String> {
        self.digits.chunks(self.size()).map(|row| row.iter().map(|&digit| self.shape.symbol(digit)).collect()).collect()
    }

    /// Every pair of equal digits that share a row, a column or a box.
    pub fn conflicts(&self) -> Vec<(Cell, Cell)> {
        let filled: Vec<Cell> = Cell::all(self.size()).filter(|&cell| self.digit(cell) != 0).collect();
        let pairs = filled.iter().enumerate().flat_map(|(at, &a)| filled[at + 1..].iter().map(move |&b| (a, b)));
        pairs.filter(|&(a, b)| self.digit(a) == self.digit(b) && self.shape.are_peers(a, b)).collect()
    }

    /// Finds a solution, and whether it is the only one.
    pub fn solve(&self) -> Result<Solutions<Self>, SearchLimit> {
        self.solve_within(SEARCH_STEPS)
    }

    /// [`solve`](Self::solve), given up after `steps` steps of search.
    pub fn solve_within(&self, steps: u64) -> Result<Solutions<Self>, SearchLimit> {
        Ok(solver::solve(self, steps)?.map(|digits| Self { shape: self.shape, digits }))
    }
}
