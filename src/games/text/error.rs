//! What can be wrong with a text puzzle.

use crate::game::AnyGame;
use crate::words;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct TextError {
    /// Counted from 1.
    pub line: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    #[error(
        "this is not an image, and no puzzle was found in its text; write a row a line, with `.` for an empty cell. \
         `queensbot generate` prints each game's form"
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
    #[error("this board has {0} cells a side, and the game with the widest range has 4 to 26; check the rows")]
    Size(usize),
    #[error("this is ambiguous: it may be {}; choose with {}", words::list(.0.iter().map(|game| game.name()), "or"),
        words::list(.0.iter().map(|game| format!("--game {}", game.id())), "or"))]
    Ambiguous(Vec<AnyGame>),
    #[error("this is a {0:?} puzzle, and --game asks for {1:?}; leave --game out")]
    OtherGame(AnyGame, AnyGame),
    #[error(
        "no puzzle could be read from this link, and links are never opened; take a screenshot of the page instead"
    )]
    Link,
    #[error("this is in the code of {0}, and of a kind that is not read; open it there, and take a screenshot")]
    Code(&'static str),
    #[error(
        "these {0:?} cells have several solutions, and the walls or signs beside them cannot be read in this form; \
         write the board as `queensbot generate` prints one, or take those out"
    )]
    Sides(AnyGame),
    #[error("too much of this file is not a puzzle, so the rest was not read; check that it is the right file")]
    GaveUp,
    /// What a game says of its own text.
    #[error("{0}")]
    Other(String),
}

impl Problem {
    pub fn at(self, line: usize) -> TextError {
        TextError { line, problem: self }
    }
}
