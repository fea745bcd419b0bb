//! Wend as text and as JSON.
//!
//! A cell is a letter, or `#` or `.` for a wall. An arrow after a letter is a drawn word's way on. A line of numbers
//! gives the lengths.

use std::sync::Arc;

use super::Wend;
use super::board::{self, Board, Path, SIZES};
use crate::game::{AnyBoard, BLANKS, Claim, Keys, Line, Notation, Read, Row, Started, TextParser, check_size};
use crate::games::text::line::{BARS, is_rule};
use crate::games::text::{fields, is_padding, table};
use crate::puzzle::{Cell, links};

#[derive(Clone, Copy, Default)]
struct Written {
    letter: Option<u8>,
    onward: Option<(isize, isize)>,
}

impl Notation for Wend {
    fn table(&self, rows: &[Row]) -> Read {
        let one =
            |token: &str| match row(if BLANKS.contains(&token) || token == "0" { "." } else { token }, 1).as_deref() {
                Ok(&[cell]) => Some(cell),
                _ => None,
            };
        check_size("Wend", SIZES, rows.len()).map_err(|mistake| (rows[0].line, mistake))?;
        of_cells(&table::cells(rows, one, "write a letter, or `#` for a wall")?, None)
    }

    fn claim(&self, _rows: &[Row], read: &Read) -> Option<Claim> {
        self.is_unmistakable(&read.as_ref().ok()?.0).then_some(Claim::Fits)
    }

    /// Regions have no more labels than a board has rows, and no walls.
    fn is_unmistakable(&self, board: &AnyBoard) -> bool {
        board.downcast::<Board>().is_some_and(|Board { letters, size, .. }| {
            let kinds = (b'A'..=b'Z').filter(|&letter| letters.contains(&Some(letter))).count();
            letters.contains(&None) && kinds > size + 1
        })
    }

    fn parser(&self) -> Option<TextParser> {
        Some(parse)
    }

    /// A comment has a word after a space.
    fn is_row(&self, line: &str) -> bool {
        let is_one = |field: &&str| field.matches(char::is_alphanumeric).count() <= 1;
        let fields = fields(line);
        line.contains('#') && (fields.len() == 1 || fields.iter().all(is_one))
    }
}

fn parse(lines: &[Line]) -> Read {
    let is_bars = |line: &str| line.chars().all(|letter| is_padding(letter) || BARS.contains(&letter));
    let is_drawn =
        |line: &str| is_rule(&line.replace(BARS, "+")) && !line.contains('#') || is_bars(line) && line.contains(BARS);
    let (numbers, rows): (Vec<Line>, Vec<Line>) = lines
        .iter()
        .filter(|line| !is_drawn(line.1))
        .partition(|line| line.1.contains(|letter| matches!(letter, '1'..='9')));
    let lengths = |line: &Line| {
        line.1.split(|letter: char| !letter.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
    };
    let written = table::square("Wend", SIZES, &rows, row)?;
    // A line before the rows may give the board's size instead.
    let is_size = |line: &Line, all: &[usize]| {
        line.0 < written[0].0 && all.len() <= 2 && all.iter().all(|&side| side == written.len().isqrt())
    };
    let lengths =
        numbers.iter().rev().find_map(|line| Some(lengths(line)).filter(|all: &Vec<usize>| !is_size(line, all)));
    of_cells(&written, lengths)
}

fn row(line: &str, size: usize) -> Result<Vec<Written>, String> {
    let (fields, mut cells) = (fields(line), Vec::<Written>::new());
    for field in &fields {
        cells.extend(field.is_empty().then(Written::default));
        for (at, symbol) in field.chars().filter(|&symbol| !is_padding(symbol) && !BARS.contains(&symbol)).enumerate() {
            // `v` is an arrow only where it cannot be a letter.
            let arrow =
                links::arrow(symbol).filter(|_| at > 0 && (symbol != 'v' && symbol != 'V' || fields.len() == size));
            match (symbol, arrow, cells.last_mut()) {
                (_, Some(way), Some(last)) => last.onward = Some(way),
                ('#' | '.' | '·' | '-' | '_' | '*' | '0' | '■' | '⬛', ..) => cells.push(Written::default()),
                ('A'..='Z' | 'a'..='z', ..) => {
                    cells.push(Written { letter: Some(symbol.to_ascii_uppercase() as u8), onward: None })
                }
                _ => {
                    return Err(format!(
                        "{symbol:?} is no part of a Wend board; write a letter from A to Z, or `#` for a wall"
                    ));
                }
            }
        }
    }
    Ok(cells)
}

/// Each cell comes with its line.
fn of_cells(written: &[(usize, Written)], lengths: Option<Vec<usize>>) -> Read {
    let (size, line) = (written.len().isqrt(), written[0].0);
    let board = Board::new(written.iter().map(|(_, cell)| cell.letter).collect(), lengths)
        .map_err(|mistake| (line, mistake))?;
    let next = |cell: &Cell| {
        let (rows, cols) = written[cell.index(size)].1.onward?;
        Some(Cell::new(cell.row.wrapping_add_signed(rows), cell.col.wrapping_add_signed(cols)))
            .filter(|next| next.row < size && next.col < size)
    };
    let starts = Cell::all(size)
        .filter(|&cell| next(&cell).is_some() && cell.neighbours(size).all(|other| next(&other) != Some(cell)));
    let drawn: Vec<Path> =
        starts.map(|start| std::iter::successors(Some(start), next).take(written.len() + 1).collect()).collect();
    let is_stray = |cell: &Cell| {
        written[cell.index(size)].1.onward.is_some() && (next(cell).is_none() || !drawn.concat().contains(cell))
    };
    if let Some(cell) = Cell::all(size).find(is_stray) {
        return Err((
            written[cell.index(size)].0,
            format!("the arrow at {cell} leads off the board or round in a ring; correct it"),
        ));
    }
    started(board, &drawn).map_err(|mistake| (line, mistake))
}

fn started(board: Board, drawn: &[Path]) -> Result<Started, String> {
    board.check_paths(drawn)?;
    let marks = board::marks(board.size, drawn);
    Ok((Arc::new(board), marks))
}

/// A string a row, and a character a cell.
pub fn cells(board: &Board) -> Vec<String> {
    board
        .letters
        .chunks(board.size)
        .map(|row| row.iter().map(|letter| letter.map_or('#', char::from)).collect())
        .collect()
}

/// The board with some words, a string a row, and then its lengths.
pub fn rows(board: &Board, drawn: &[Path]) -> Vec<String> {
    let cell = |cell: Cell| {
        let step = drawn.iter().flat_map(|path| path.windows(2)).find(|pair| pair[0] == cell);
        [board.letter(cell).map_or('#', char::from)]
            .into_iter()
            .chain(step.map(|pair| links::arrow_between(cell, pair[1])))
            .collect()
    };
    let rows = crate::render::aligned(board.size, &Cell::all(board.size).map(cell).collect::<Vec<String>>());
    rows.into_iter().chain(lengths(board)).collect()
}

pub fn lengths(board: &Board) -> Option<String> {
    Some(format!("lengths {}", board.lengths.as_ref()?.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")))
}

pub fn from_json(size: usize, json: &Keys) -> Result<Started, String> {
    check_size("Wend", SIZES, size)?;
    let mut letters = Vec::new();
    for (cell, symbol) in Cell::all(size).zip(json.rows("cells", size)?.concat().chars()) {
        letters.push(match symbol {
            '#' | '.' => None,
            'A'..='Z' | 'a'..='z' => Some(symbol.to_ascii_uppercase() as u8),
            _ => return Err(format!("`cells` has {symbol:?} at {cell}; write a letter, or # for a wall")),
        });
    }
    let lengths: Option<Vec<usize>> = json.optional("lengths", "a list of numbers")?;
    let drawn: Option<Vec<Vec<[usize; 2]>>> =
        json.optional("drawn", "a list of words, each a list of [row, column]")?;
    let path =
        |cells: Vec<[usize; 2]>| cells.into_iter().map(|[row, col]| Keys::cell("drawn", size, row, col)).collect();
    let drawn: Vec<Path> = drawn.into_iter().flatten().map(path).collect::<Result<_, _>>()?;
    started(Board::new(letters, lengths.filter(|all| !all.is_empty()))?, &drawn)
}
