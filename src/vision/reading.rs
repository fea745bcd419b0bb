//! What the reader reports.

use std::sync::Arc;

use super::sides::Stroke;
use super::sudoku::glyph::{Print, Shape};
use super::{Grid, Reason, Refusal};
use crate::config::theme::Theme;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Game, queens, sudoku};

/// The message for [`Sight::NoBoard`].
pub const NO_BOARD: &str = "no Queens or Sudoku board was found; bring one into view, and if it is there, see what \
     was tried with `queensbot solve --debug DIR`";

/// With fewer pixels a cell than this, size is the likeliest cause of any doubt.
const SMALL_PITCH: f32 = 17.0;

/// What a picture shows.
#[derive(Clone, Debug)]
pub enum Sight {
    /// A board that was read safely. It may still have no solution.
    Board(Reading),
    Unsure(Doubt),
    NoBoard,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    pub content: Content,
    /// What each cell shows, row by row.
    pub marks: Vec<Mark>,
    /// The theme that read the board.
    pub theme: Arc<Theme>,
    pub look: Look,
}

impl Reading {
    pub fn game(&self) -> Game {
        match self.content {
            Content::Queens(_) => Game::Queens,
            Content::Sudoku(_) => Game::Sudoku,
        }
    }

    /// The Queens board, if that is what this is and it has exactly one solution.
    pub(super) fn uniquely_solved_queens(&self) -> Option<&queens::Board> {
        let Content::Queens(QueensReading { board, .. }) = &self.content else { return None };
        board.solve().is_ok_and(|found| found.is_unique()).then_some(board)
    }

    /// Whether both show one puzzle, wherever it is and however far it has been played.
    pub fn same_puzzle(&self, other: &Self) -> bool {
        match (&self.content, &other.content) {
            (Content::Queens(a), Content::Queens(b)) => a.board == b.board,
            (Content::Sudoku(a), Content::Sudoku(b)) => {
                let answer = |reading: &SudokuReading| reading.puzzle.solve().ok()?.into_first();
                a.puzzle == b.puzzle || answer(a).is_some_and(|first| Some(first) == answer(b))
            }
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Content {
    Queens(QueensReading),
    Sudoku(SudokuReading),
}

#[derive(Clone, Debug)]
pub struct QueensReading {
    pub board: queens::Board,
    /// Each region's fill.
    pub colours: Vec<Rgb>,
}

#[derive(Clone, Debug)]
pub struct SudokuReading {
    /// Every large digit on the board.
    pub seen: sudoku::Board,
    /// The digits to solve from: `seen`, less the player's wrong ones.
    pub puzzle: sudoku::Board,
    /// Digits that the solution overrules: the player's mistakes, and misreads that the solver mended.
    pub corrected: Vec<(Cell, u8)>,
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Empty,
    Cross,
    Queen,
    /// Small candidate digits.
    Pencil,
    Digit(u8),
    /// Something is there, but it is none of the others.
    Unclear,
}

impl Mark {
    /// What each cell of a Sudoku shows, row by row.
    pub fn of_digits(board: &sudoku::Board) -> Vec<Self> {
        board.digits().iter().map(|&digit| if digit == 0 { Self::Empty } else { Self::Digit(digit) }).collect()
    }
}

/// How a board looked when it was read, so that a glance can tell whether it is still there.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// Each cell's fill, row by row.
    pub(super) fills: Vec<Rgb>,
    /// The line on each side between two cells, in the order of `sides::all`.
    pub(super) lines: Vec<Stroke>,
    /// How a Sudoku's digits are printed.
    pub(super) print: Print,
    /// Each glyph that was read, and its digit.
    pub(super) digits: Vec<(Shape, u8)>,
}

/// A board whose reading is not safe to act on.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub game: Game,
    pub grid: Grid,
    pub refusal: Refusal,
    /// For a Sudoku, the likeliest digits.
    pub digits: Option<sudoku::Board>,
    /// Whether other digits are nearly as likely, and have a solution of their own.
    pub is_torn: bool,
}

impl Doubt {
    pub(super) fn new(game: Game, grid: &Grid, refusal: Refusal) -> Self {
        let may_be_size = matches!(refusal.reason, Reason::Colours | Reason::Conflict | Reason::Ambiguous);
        let reason = if may_be_size && grid.pitch() < SMALL_PITCH { Reason::Small } else { refusal.reason };
        Self { game, grid: grid.clone(), refusal: Refusal { reason, ..refusal }, digits: None, is_torn: false }
    }

    /// Whether a grid is only an example beside this board, or a part of it, and must not be taken for it.
    pub(super) fn hides(&self, other: &Grid) -> bool {
        let board = &self.grid;
        if self.refusal.is_certain() && other.bbox().area() < 2 * board.bbox().area() {
            // Finding the same board another way would only lose the evidence against it.
            return other.bbox().area() < board.bbox().area() || other.overlaps(board);
        }
        let is_smaller =
            other.size() <= board.size() && other.bbox().area() < board.bbox().area() && !other.overlaps(board);
        // A part of a Sudoku is never a Sudoku, but a Sudoku with the print around it may look like a larger one.
        is_smaller && (self.game == Game::Queens || other.is_apart_from(board))
    }
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.refusal.fmt(f)
    }
}

/// Something on the machine keeps a picture from being read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    #[error("reading Sudoku needs Tesseract, and {cause}; install it with `{install}`")]
    Tesseract { cause: String, install: &'static str },
}
