//! What every puzzle is made of: cells, the sides between them, marks, and the tools of a search.

mod cells;
pub mod links;
mod random;
mod search;

pub use cells::CellSet;
pub use random::Random;
pub use search::{Budget, SearchLimit, Solutions};

/// A cell of any board, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// The side between a cell and its neighbour to the right or below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side {
    pub first: Cell,
    pub second: Cell,
}

impl Side {
    /// The side that two cells share, if they are neighbours.
    pub fn between(a: Cell, b: Cell) -> Option<Self> {
        (a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1).then_some(Self { first: a.min(b), second: a.max(b) })
    }

    /// Every inner side of a board.
    pub fn all(size: usize) -> impl Iterator<Item = Self> + Clone {
        let sides = Cell::all(size).flat_map(|first| {
            [Cell::new(first.row, first.col + 1), Cell::new(first.row + 1, first.col)]
                .map(|second| Self { first, second })
        });
        sides.filter(move |side| side.second.row < size && side.second.col < size)
    }

    /// A number for each cell, the same for cells that `open` sides connect.
    pub fn components(size: usize, open: impl Iterator<Item = Self>) -> Vec<usize> {
        let mut labels: Vec<usize> = (0..size * size).collect();
        for side in open {
            let (kept, gone) = (labels[side.first.index(size)], labels[side.second.index(size)]);
            if kept != gone {
                labels.iter_mut().filter(|label| **label == gone).for_each(|label| *label = kept);
            }
        }
        labels
    }

    pub fn is_vertical(self) -> bool {
        self.first.row == self.second.row
    }

    /// Whether its line is upright, and which of those lines it is, from 0.
    pub fn line(self) -> (bool, usize) {
        (self.is_vertical(), if self.is_vertical() { self.first.col } else { self.first.row })
    }

    /// The places of its two cells in row-major order.
    pub fn indices(self, size: usize) -> [usize; 2] {
        [self.first.index(size), self.second.index(size)]
    }

    /// Whether its two cells have different `labels`, which has one a cell, row by row.
    pub fn divides(self, size: usize, labels: &[usize]) -> bool {
        labels[self.first.index(size)] != labels[self.second.index(size)]
    }
}

/// What a cell shows. Each game says what its symbols and notes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    #[default]
    Empty,
    /// A player's reminder that is no part of a solution, such as a cross or pencil marks.
    Note,
    Symbol(u8),
    /// Something is there, but it is none of the others.
    Unclear,
}

impl Mark {
    /// The cells of a board that show this mark. `marks` has one a cell, row by row.
    pub fn cells_in(self, marks: &[Self]) -> Vec<Cell> {
        Cell::all(marks.len().isqrt()).zip(marks).filter(|&(_, &mark)| mark == self).map(|(cell, _)| cell).collect()
    }

    /// The symbol's number, or 0.
    pub fn number(self) -> u8 {
        if let Self::Symbol(number) = self { number } else { 0 }
    }

    /// The symbol of this number, where 0 is an empty cell.
    pub fn numbered(number: u8) -> Self {
        if number == 0 { Self::Empty } else { Self::Symbol(number) }
    }
}
