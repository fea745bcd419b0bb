//! Rules: boards, text forms, solvers, deductions and generators. No pixels, no I/O.

mod cells;
pub mod deduce;
mod generate;
pub mod queens;
mod random;
mod search;
pub mod sudoku;
pub mod text;

pub use generate::{GenerateError, Generator};
pub use random::Random;
pub use search::{SearchLimit, Solutions};

/// A cell of any board, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub col: usize,
}

impl Cell {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell at `index` in row-major order, on a board of `size` a side.
    pub const fn at(index: usize, size: usize) -> Self {
        Self::new(index / size, index % size)
    }

    /// This cell's place in row-major order.
    pub const fn index(self, size: usize) -> usize {
        self.row * size + self.col
    }

    /// The cells that share a side with this one.
    pub fn neighbours(self, size: usize) -> impl Iterator<Item = Self> {
        let Self { row, col } = self;
        let around = [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)];
        around.into_iter().filter(move |&(row, col)| row < size && col < size).map(|(row, col)| Self::new(row, col))
    }

    /// Every cell of a board, row by row.
    pub fn all(size: usize) -> impl Iterator<Item = Self> + Clone {
        (0..size * size).map(move |index| Self::at(index, size))
    }
}

/// People count from 1.
impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

/// As `[row, column]`.
impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}

/// The games that are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    Queens,
    Sudoku,
}

impl std::fmt::Display for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Queens => "Queens",
            Self::Sudoku => "Sudoku",
        })
    }
}

/// A board of any game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    Queens(queens::Board),
    Sudoku(sudoku::Board),
}

impl Puzzle {
    pub fn game(&self) -> Game {
        match self {
            Self::Queens(_) => Game::Queens,
            Self::Sudoku(_) => Game::Sudoku,
        }
    }

    /// Cells a side.
    pub fn size(&self) -> usize {
        match self {
            Self::Queens(board) => board.size(),
            Self::Sudoku(board) => board.size(),
        }
    }

    /// The region or box of a cell: what thick lines enclose.
    pub fn block(&self, cell: Cell) -> usize {
        match self {
            Self::Queens(board) => board.region(cell),
            Self::Sudoku(board) => board.shape().box_of(cell),
        }
    }

    /// The text form: a string a row.
    pub fn rows(&self) -> Vec<String> {
        match self {
            Self::Queens(board) => board.rows(),
            Self::Sudoku(board) => board.rows(),
        }
    }
}
