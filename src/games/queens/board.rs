//! A Queens board and its solution.

use super::solver::{Goal, Problem};
use crate::puzzle::{Cell, SearchLimit, Solutions};

/// The smallest side on which queens can avoid touching.
pub const MIN_SIZE: usize = 4;
/// The largest side: one letter a region.
pub const MAX_SIZE: usize = 26;

/// A few seconds' worth on the largest board.
const SEARCH_STEPS: u64 = 500_000;

/// Why some labels are not a Queens board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The side is out of range.
    #[error("a Queens board has {MIN_SIZE} to {MAX_SIZE} cells a side, and this one has {0}")]
    Size(usize),
    /// There is not one label a cell.
    #[error("a board of {size} a side needs {} cells, and this one has {found}", size * size)]
    CellCount {
        /// Cells a side.
        size: usize,
        /// Labels given.
        found: usize,
    },
    /// There is not one region a row.
    #[error("a Queens board of {size} a side needs {size} regions, and this one has {found}")]
    RegionCount {
        /// Cells a side.
        size: usize,
        /// Different labels given.
        found: usize,
    },
}

/// A square of cells in as many regions as it has rows. Regions need not be connected.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    regions: Vec<u8>,
}

/// Where the queens go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) queens: Vec<Cell>,
}

impl Solution {
    /// The queens, top row first.
    pub fn queens(&self) -> &[Cell] {
        &self.queens
    }
}

impl Board {
    /// A board from one label a cell, row by row. Regions are renumbered in order of first appearance.
    pub fn new(size: usize, labels: &[usize]) -> Result<Self, BoardError> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return Err(BoardError::Size(size));
        }
        if labels.len() != size * size {
            return Err(BoardError::CellCount { size, found: labels.len() });
        }
        let mut seen = Vec::with_capacity(size);
        let number = |label: &usize| {
            seen.iter().position(|known| known == label).unwrap_or_else(|| {
                seen.push(*label);
                seen.len() - 1
            }) as u8
        };
        let regions = labels.iter().map(number).collect();
        if seen.len() != size {
            return Err(BoardError::RegionCount { size, found: seen.len() });
        }
        Ok(Self { size, regions })
    }

    /// Cells a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The region of a cell, from 0.
    pub fn region(&self, cell: Cell) -> usize {
        usize::from(self.regions[cell.index(self.size)])
    }

    /// Whether a cell is a region by itself.
    pub(crate) fn is_alone(&self, cell: Cell) -> bool {
        Cell::all(self.size()).all(|other| other == cell || self.region(other) != self.region(cell))
    }

    /// Whether some region lies in several pieces.
    pub fn has_pieces(&self) -> bool {
        let (size, mut pieces) = (self.size(), 0);
        let mut is_seen = vec![false; size * size];
        for start in Cell::all(size) {
            pieces += usize::from(!is_seen[start.index(size)]);
            let mut open = vec![start];
            while let Some(cell) = open.pop() {
                if !std::mem::replace(&mut is_seen[cell.index(size)], true) {
                    open.extend(cell.neighbours(size).filter(|&other| self.region(other) == self.region(cell)));
                }
            }
        }
        pieces > size
    }

    /// The letter that stands for a region in the text form.
    pub fn letter(region: usize) -> char {
        char::from(b'A' + region as u8)
    }

    /// The text form: a string a row, a letter a cell.
    pub fn rows(&self) -> Vec<String> {
        let letters = |row: &[u8]| row.iter().map(|&region| Self::letter(region.into())).collect();
        self.regions.chunks(self.size).map(letters).collect()
    }

    /// Whether queens on two different cells would break a rule.
    pub fn attacks(&self, a: Cell, b: Cell) -> bool {
        let touch = a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1;
        a != b && (touch || a.row == b.row || a.col == b.col || self.region(a) == self.region(b))
    }

    /// Finds a solution, and whether it is the only one.
    pub fn solve(&self) -> Result<Solutions<Solution>, SearchLimit> {
        self.solve_within(SEARCH_STEPS)
    }

    /// [`solve`](Self::solve), given up after `steps` steps of search.
    pub fn solve_within(&self, steps: u64) -> Result<Solutions<Solution>, SearchLimit> {
        self.problem().solve(Goal::Keeping(&[]), steps)
    }

    /// [`solve`](Self::solve), choosing among several solutions one that keeps the most of `queens`.
    pub fn solve_keeping(&self, queens: &[Cell]) -> Result<Solutions<Solution>, SearchLimit> {
        self.problem().solve(Goal::Keeping(queens), SEARCH_STEPS)
    }

    /// Whether some solution has all of `queens`, and none of `crosses`.
    pub fn can_be_finished(&self, queens: &[Cell], crosses: &[Cell]) -> Result<bool, SearchLimit> {
        let is_out = |cell: Cell| crosses.contains(&cell) || queens.iter().any(|&queen| self.attacks(queen, cell));
        let rest = Problem { size: self.size, region: |cell| (!is_out(cell)).then(|| self.region(cell)) };
        Ok(rest.solve(Goal::Keeping(&[]), SEARCH_STEPS)?.first().is_some())
    }

    fn problem(&self) -> Problem<impl Fn(Cell) -> Option<usize>> {
        Problem { size: self.size, region: |cell| Some(self.region(cell)) }
    }
}
