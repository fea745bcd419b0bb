//! What can be wrong with a text puzzle.

use crate::games::queens;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct TextError {
    /// Counted from 1.
    pub line: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    #[error(
        "this is not an image, and no puzzle was found in its text; write Queens as a letter a cell and a row a line, \
         Sudoku as digits with `.` for an empty cell, or another game under a line that names it"
    )]
    NoPuzzle,
    #[error("the line is too long to be a row or a puzzle; write a row or a puzzle a line")]
    LongLine,
    #[error(
        "the board is ragged: this row has {found} cells and the others have {expected}; make them equal, with `.` for an empty cell"
    )]
    Ragged { found: usize, expected: usize },
    #[error(
        "the board is not square: it is {rows} high and {columns} wide; add or remove rows, and leave a blank line \
         between boards"
    )]
    NotSquare { rows: usize, columns: usize },
    #[error("this line has {0} cells, and a Sudoku on one line has 16, 36, 64, 81, 144 or 256; count them again")]
    Length(usize),
    #[error("a Sudoku has 4, 6, 8, 9, 12 or 16 cells a side, and this one has {0}; check the rows")]
    SudokuSize(usize),
    #[error("cell {column} is {found:?}, which is no digit of a Sudoku of {size} a side; write `.` for an empty cell")]
    Digit { column: usize, found: String, size: usize },
    #[error("cell {column} is empty, and every cell of a Queens board belongs to a region; fill it in")]
    NoRegion { column: usize },
    #[error("{0}; check the board, or name the game with --game")]
    Queens(#[from] queens::BoardError),
    #[error(
        "this is ambiguous: it may be a Sudoku with repeated digits, or a Queens board with a region 0; choose with \
         --game sudoku or --game queens"
    )]
    Ambiguous,
    #[error("this link holds no puzzle itself, and links are never opened; take a screenshot of the page instead")]
    Link,
    #[error("spaces seem to stand for empty cells, but do not show which columns these are; write `.` for each")]
    Spaces,
    #[error("too much of this file is not a puzzle, so the rest was not read; check that it is the right file")]
    GaveUp,
    /// What a game says of its own text form, or of its JSON.
    #[error("{0}")]
    Other(String),
}

impl Problem {
    pub fn at(self, line: usize) -> TextError {
        TextError { line, problem: self }
    }
}
