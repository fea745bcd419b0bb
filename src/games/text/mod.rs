//! Text to puzzles, as people type them and as editors and spreadsheets save them.
//!
//! `line` splits a line into cells, `layout` finds which rows make a puzzle, and `meaning` decides which game it is.

mod error;
mod layout;
mod line;
mod meaning;

pub use error::{Problem, TextError};

pub use line::{Row, number};

use crate::game::{AnyBoard, AnyGame};

#[derive(Clone, Debug)]
pub struct Parsed {
    pub board: AnyBoard,
    /// The line that it starts on, from 1.
    pub line: usize,
}

/// The puzzles in a text, one at a time. A broken one does not stop the rest, and a text with none gives one error.
pub fn parse(text: &str, game: Option<AnyGame>) -> impl Iterator<Item = Result<Parsed, TextError>> {
    layout::Puzzles::new(text, game)
}
