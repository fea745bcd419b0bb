//! Text to puzzles, as people type them and as editors, spreadsheets and programs save them.
//!
//! A text is JSON or XML, or is cut into sections by lines that name a game. What no game's own form reads is searched
//! for tables of tokens: in `lists`, or row by row in `layout`. Then `meaning` asks the games whose each table is.

pub mod codes;
mod drawing;
mod error;
mod json;
mod layout;
pub mod line;
mod lists;
pub mod meaning;
mod named;
pub mod table;
mod xml;

pub use error::{Problem, TextError};
use line::Text;
pub use line::{fields, is_padding, number};

use crate::game::{AnyBoard, AnyGame, Read};
use crate::puzzle::Mark;

/// After this many errors in a row, the file is some other file.
const MAX_ERRORS: usize = 100;

#[derive(Clone, Debug)]
pub struct Parsed {
    pub board: AnyBoard,
    /// The givens, and whatever else the text says has been played.
    pub marks: Vec<Mark>,
    /// The line that it starts on, from 1.
    pub line: usize,
}

type Found = Result<Parsed, TextError>;
type Puzzles<'a> = Box<dyn Iterator<Item = Found> + 'a>;

/// What a game has read from `line` on, unless it is another game than the one that was asked for.
fn found(line: usize, read: Read, wanted: Option<AnyGame>) -> Found {
    let (board, marks) = read.map_err(|(line, mistake)| Problem::Other(mistake).at(line))?;
    match wanted.filter(|&wanted| wanted != board.game()) {
        Some(wanted) => Err(Problem::OtherGame(board.game(), wanted).at(line)),
        None => Ok(Parsed { board, marks, line }),
    }
}

/// Whether a whole table was found, even if no puzzle could be made of it.
fn has_table(found: &Found) -> bool {
    found.as_ref().err().is_none_or(|error| matches!(error.problem, Problem::Ambiguous(_) | Problem::Sides(_)))
}

fn line_of(found: &Found) -> usize {
    found.as_ref().map_or_else(|error| error.line, |parsed| parsed.line)
}

/// The puzzles in a text, one at a time. A broken one does not stop the rest, and a text with none gives one error.
pub fn parse(text: &str, game: Option<AnyGame>) -> Puzzles<'_> {
    let mut all = match json::applies(text) {
        true => json::puzzles(Text { text, first: 1 }, game),
        false => xml::puzzles(text, game).unwrap_or_else(|| named::puzzles(Text { text, first: 1 }, game)),
    };
    let (mut if_empty, mut errors) = (Some(Problem::NoPuzzle.at(1)), 0);
    Box::new(std::iter::from_fn(move || {
        while errors <= MAX_ERRORS {
            match all.next() {
                None => return if_empty.take().map(Err),
                // A link beside a board only says where that came from.
                Some(Err(error)) if error.problem == Problem::Link => if_empty = if_empty.take().and(Some(error)),
                Some(next) => {
                    (if_empty, errors) = (None, if next.is_ok() { 0 } else { errors + 1 });
                    return Some(if errors > MAX_ERRORS { Err(Problem::GaveUp.at(line_of(&next))) } else { next });
                }
            }
        }
        None
    }))
}
