//! What a game says of text. Shared code finds tables of tokens, and each game says what a token means.

use std::collections::HashMap;

use super::{AnyBoard, Started};
use crate::puzzle::Side;

/// A line of a text, and its number from 1.
pub type Line<'a> = (usize, &'a str);
/// A puzzle, or a mistake: its line's number, and words that say the cause and the next step.
pub type Read = Result<Started, (usize, String)>;
/// Reads the lines under a game's name.
pub type TextParser = fn(&[Line]) -> Read;
/// Takes the next puzzle from a file's elements, and gives its line too.
pub type XmlReader = fn(&mut dyn Iterator<Item = Element>) -> Option<(usize, Result<Started, String>)>;

/// What people and programs write for an empty cell.
pub const BLANKS: [&str; 15] = ["", ".", "_", "-", "*", "?", "·", "•", "□", "–", "-1", "null", "None", "nil", "nan"];

/// How well a table that names no game suits one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    LastResort,
    Weak,
    /// Its tokens are this game's, though it may have a slip.
    Likely,
    /// It keeps this game's notation throughout.
    Fits,
}

pub trait Notation: Sync {
    /// Reads as many rows as each has cells.
    fn table(&self, rows: &[Row]) -> Read;

    /// `read` is what [`table`](Self::table) made of the rows.
    fn claim(&self, rows: &[Row], read: &Read) -> Option<Claim>;

    /// The reader of a form of its own, which starts with a line that names the game.
    fn parser(&self) -> Option<TextParser> {
        None
    }

    /// Whether a line with a `#` is a row of that form, and has no comment.
    fn is_row(&self, _line: &str) -> bool {
        false
    }

    /// Whether a board in that form can be no other game's, so that the line with the name may be left out.
    fn is_unmistakable(&self, _board: &AnyBoard) -> bool {
        false
    }

    /// Whether a board has no clue on any side, in a game that may have some. A table cannot hold them.
    fn lacks_sides(&self, _board: &AnyBoard) -> bool {
        false
    }

    /// The puzzle that the first of some rows is by itself, if it is meant as one.
    fn one_line(&self, _rows: &[Row]) -> Option<Read> {
        None
    }

    /// Whether a row is so surely this game's that its blanks show how the text writes an empty row.
    fn owns(&self, _row: &Row) -> bool {
        false
    }

    /// The boards whose empty cells are spaces, each with its line.
    fn spaced(&self, _lines: &[Line]) -> Vec<(usize, Read)> {
        Vec::new()
    }

    /// The puzzle in a link or a line of another tool, if that is about this game.
    fn code(&self, _code: &str) -> Option<Result<Started, String>> {
        None
    }

    fn xml_reader(&self, _root: &str) -> Option<XmlReader> {
        None
    }
}

#[derive(Default)]
pub struct Row<'a> {
    pub cells: Vec<&'a str>,
    /// In a boxed drawing, what is drawn to the right of each cell, and below it.
    pub sides: Vec<[&'a str; 2]>,
    /// The cells between one drawn bar and the next, if there are bars.
    pub box_width: Option<usize>,
    pub line: usize,
    pub after_gap: bool,
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The rows of a square.
    pub fn square(cells: &'a [impl AsRef<str>], line: usize) -> Vec<Self> {
        let rows = cells.chunks(cells.len().isqrt().max(1));
        rows.map(|row| Self { cells: row.iter().map(AsRef::as_ref).collect(), line, ..Self::default() }).collect()
    }

    pub fn tokens(rows: &[Self]) -> impl Iterator<Item = &'a str> + Clone {
        rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    /// What a boxed drawing has on each inner side.
    pub fn drawn(rows: &[Self]) -> impl Iterator<Item = (Side, &'a str)> + Clone {
        Side::all(rows.len()).filter_map(|side| {
            Some((side, rows[side.first.row].sides.get(side.first.col)?[usize::from(!side.is_vertical())]))
        })
    }

    /// The heavy sides of a boxed drawing. Where some sides are left open, any that is drawn is heavy.
    pub fn walls(rows: &[Self]) -> Vec<Side> {
        let thin =
            if Self::drawn(rows).any(|(_, mark)| mark.is_empty()) { ":·.┄┆" } else { ":·.┄┆|│-─ " };
        let heavy = Self::drawn(rows).filter(|(_, mark)| mark.chars().any(|stroke| !thin.contains(stroke)));
        heavy.map(|(side, _)| side).collect()
    }
}

/// The start of an XML element. An end is an element too, whose name starts with `/`.
pub struct Element {
    pub name: String,
    pub attributes: HashMap<String, String>,
    pub line: usize,
}

/// A puzzle on which nothing has been played.
pub fn unstarted(board: AnyBoard) -> Started {
    let marks = board.givens();
    (board, marks)
}
