//! Text to puzzles, as people type them and as editors, spreadsheets and programs save them.
//!
//! A text is JSON, XML or a program's lists, or has sections that start with a game's name, or does not say what it is.
//! In the last, `line` splits a line into cells, `layout` finds which rows make a puzzle, and `meaning` decides between
//! Queens and Sudoku.

mod error;
mod json;
mod layout;
mod line;
mod meaning;
mod named;
mod nested;
mod program;
mod spaced;
pub mod table;
mod xml;

pub use error::{Problem, TextError};
pub use line::{Row, fields, is_padding, number};

use crate::game::{AnyBoard, AnyGame};
use crate::games::queens::Queens;
use crate::puzzle::Mark;

#[derive(Clone, Debug)]
pub struct Parsed {
    pub board: AnyBoard,
    /// The givens, and whatever else the text says has been played.
    pub marks: Vec<Mark>,
    /// The line that it starts on, from 1.
    pub line: usize,
}

type Found = Result<Parsed, TextError>;

impl Parsed {
    fn unstarted(board: AnyBoard, line: usize) -> Self {
        Self { marks: board.givens(), board, line }
    }
}

/// The puzzles in a text, one at a time. A broken one does not stop the rest, and a text with none gives one error.
pub fn parse(text: &str, game: Option<AnyGame>) -> Box<dyn Iterator<Item = Found> + '_> {
    if json::starts_with_object(text) {
        return Box::new(json::puzzles(text, game));
    } else if xml::applies(text) {
        return Box::new(xml::puzzles(text, game).into_iter());
    } else if let Some(found) = json::array(text, game) {
        return Box::new(found.into_iter());
    } else if named::applies(text, game) {
        return Box::new(named::puzzles(text, game).into_iter());
    }
    let (listed, mut plain) = (program::puzzles(text, game), layout::Puzzles::new(text, game).peekable());
    if !listed.iter().any(Result::is_ok) && plain.peek().is_some_and(Result::is_ok) {
        return Box::new(plain);
    }
    match if listed.is_empty() && game != Some(&Queens) { spaced::puzzles(text) } else { listed } {
        found if !found.is_empty() => Box::new(found.into_iter()),
        _ if json::after_remarks(text).starts_with('{') => Box::new(json::puzzles(text, game)),
        _ => Box::new(plain),
    }
}

/// Refuses a puzzle of another game than the one that was asked for.
fn check_game(found: AnyGame, wanted: Option<AnyGame>) -> Result<(), String> {
    match wanted.filter(|&wanted| wanted != found) {
        Some(wanted) => Err(format!("this is a {found:?} puzzle, and --game asks for {wanted:?}; leave --game out")),
        None => Ok(()),
    }
}
