//! What there is to draw.

use super::colours::{PAPER, answer_ink_on};
use super::{ink_on, region_colours};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Puzzle, queens, sudoku};
use crate::vision::{Content, Mark, Reading};

/// A board, its colours, and what has been played on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub puzzle: Puzzle,
    /// Each Queens region's fill.
    pub colours: Vec<Rgb>,
    /// What each cell shows, row by row, givens included.
    pub marks: Vec<Mark>,
}

impl Figure {
    /// A puzzle that nobody has started, in the default colours.
    pub fn new(puzzle: Puzzle) -> Self {
        let (colours, marks) = match &puzzle {
            Puzzle::Queens(board) => (region_colours(board.size(), &[]), vec![Mark::Empty; board.size().pow(2)]),
            Puzzle::Sudoku(board) => (Vec::new(), Mark::of_digits(board)),
        };
        Self { puzzle, colours, marks }
    }

    /// A board as it was seen.
    pub fn of_reading(reading: &Reading) -> Self {
        let (puzzle, colours) = match &reading.content {
            Content::Queens(read) => (Puzzle::Queens(read.board.clone()), read.colours.clone()),
            Content::Sudoku(read) => (Puzzle::Sudoku(read.puzzle.clone()), Vec::new()),
        };
        Self { puzzle, colours, marks: reading.marks.clone() }
    }

    /// The same board with only these queens on it.
    pub fn with_queens(&self, solution: &queens::Solution) -> Self {
        let mark = |cell| if solution.queens().contains(&cell) { Mark::Queen } else { Mark::Empty };
        self.with_marks(self.cells().map(mark).collect())
    }

    /// The same board with these digits on it.
    pub fn with_digits(&self, digits: &sudoku::Board) -> Self {
        self.with_marks(Mark::of_digits(digits))
    }

    pub fn with_marks(&self, marks: Vec<Mark>) -> Self {
        Self { puzzle: self.puzzle.clone(), colours: self.colours.clone(), marks }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.puzzle.size())
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        self.marks[cell.index(self.puzzle.size())]
    }

    /// The cells that show `mark`.
    pub fn cells_with(&self, mark: Mark) -> Vec<Cell> {
        self.cells().filter(|&cell| self.mark(cell) == mark).collect()
    }

    /// A cell's fill. Sudoku is on white.
    pub(super) fn fill(&self, cell: Cell) -> Rgb {
        self.colours.get(self.puzzle.block(cell)).copied().unwrap_or(PAPER)
    }

    pub(super) fn ink(&self, cell: Cell) -> Rgb {
        if self.is_answer(cell) { answer_ink_on(self.fill(cell)) } else { ink_on(self.fill(cell)) }
    }

    /// The sides between cells of different regions or boxes, each from one lattice point to another.
    pub(super) fn borders(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(move |cell| {
            let later = cell.neighbours(self.puzzle.size()).filter(move |&beside| beside > cell);
            let across = later.filter(move |&beside| self.puzzle.block(beside) != self.puzzle.block(cell));
            across.map(move |beside| [beside, Cell::new(cell.row + 1, cell.col + 1)])
        })
    }

    /// Whether a cell holds a digit that the puzzle did not give.
    pub(super) fn is_answer(&self, cell: Cell) -> bool {
        matches!(&self.puzzle, Puzzle::Sudoku(board) if board.digit(cell) == 0)
    }
}
