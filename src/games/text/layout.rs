//! Which rows make a puzzle. Rows are read through a short window, so a list of any length costs little memory.

use std::collections::VecDeque;

use super::line::{self, Line, Row, side_of};
use super::{Found, Problem, TextError, meaning};
use crate::game::AnyGame;
use crate::games::queens::{BoardError, MAX_SIZE, MIN_SIZE, Queens};
use crate::games::sudoku::text::digit;
use crate::games::sudoku::{SIZES, Sudoku, SudokuBoard};

/// The rows in view: a title and two of the largest boards.
const WINDOW: usize = 2 * MAX_SIZE + 2;
/// After this many lines without a puzzle, or this many errors in a row, the file is some other file.
const MAX_LINES: usize = 200_000;
const MAX_ERRORS: usize = 100;
/// The one width that is both a row and a whole Sudoku.
const ROW_OR_PUZZLE: usize = 16;
/// A shorter line was not meant as a whole Sudoku: this is the smallest, with one cell dropped.
const SHORTEST_PUZZLE: usize = ROW_OR_PUZZLE - 1;

pub(super) struct Puzzles<'a> {
    lines: Box<dyn Iterator<Item = &'a str> + 'a>,
    game: Option<AnyGame>,
    window: VecDeque<Row<'a>>,
    /// Which of the fillers this text uses for an empty Sudoku cell.
    blanks: Vec<&'static str>,
    lines_read: usize,
    last_puzzle_line: usize,
    errors_in_a_row: usize,
    /// An error that ends the reading, to be given after the rows before it.
    ending: Option<TextError>,
    /// The error for a text that has given nothing else.
    if_empty: Option<TextError>,
}

impl<'a> Puzzles<'a> {
    pub fn new(text: &'a str, game: Option<AnyGame>) -> Self {
        let writes = |blank: &&str| {
            line::lines(text).take(WINDOW).any(|text| match line::read(text) {
                Line::Cells(row) if SIZES.contains(&row.width()) && !row.is_filler() => {
                    row.cells.contains(blank) && all_digits(&row, row.width())
                }
                _ => false,
            })
        };
        Self {
            lines: Box::new(line::lines(text)),
            game,
            window: VecDeque::new(),
            blanks: line::FILLERS.into_iter().filter(writes).collect(),
            lines_read: 0,
            last_puzzle_line: 0,
            errors_in_a_row: 0,
            ending: None,
            if_empty: Some(Problem::NoPuzzle.at(1)),
        }
    }

    fn fill_window(&mut self) {
        let mut after_gap = false;
        while self.window.len() < WINDOW
            && let Some(text) = self.lines.next()
        {
            self.lines_read += 1;
            match line::read(text) {
                _ if self.lines_read - self.last_puzzle_line > MAX_LINES => self.end(Problem::GaveUp),
                Line::Cells(row) if row.is_filler() && !self.is_empty_row(&row) => after_gap |= row.cells[0].is_empty(),
                Line::Cells(row) => {
                    self.window.push_back(Row {
                        line: self.lines_read,
                        after_gap: std::mem::take(&mut after_gap),
                        ..row
                    });
                }
                Line::Gap => after_gap = true,
                Line::Link => {
                    after_gap = true;
                    self.if_empty = self.if_empty.take().and(Some(Problem::Link.at(self.lines_read)));
                }
                Line::Ignored => {}
                // An empty row stands for it, so that it is reported in its place.
                Line::TooLong => self.window.push_back(Row { line: self.lines_read, after_gap, ..Row::default() }),
            }
        }
    }

    fn is_empty_row(&self, filler: &Row) -> bool {
        self.blanks.contains(&filler.cells[0]) && SIZES.contains(&filler.width())
    }

    fn end(&mut self, problem: Problem) {
        self.lines = Box::new(std::iter::empty());
        self.ending = Some(problem.at(self.lines_read));
    }

    /// Takes the next puzzle, or the rows of a broken one, from the window. `None` if it only dropped a title.
    fn take(&mut self) -> Option<Found> {
        let rows = self.window.make_contiguous();
        drop_empty_columns(rows);
        let (first, width) = (&rows[0], rows[0].width());
        let (count, found) = if width == 0 {
            (1, Some(Err(Problem::LongLine.at(first.line))))
        } else if self.game != Some(&Queens) && is_one_line_sudoku(rows) {
            (1, Some(meaning::of_line(first)))
        } else if is_title(rows) {
            (1, None)
        } else if starts_with_square(rows) {
            (width, Some(meaning::of_square(&rows[..width], self.game)))
        } else {
            return Some(Err(self.take_broken()));
        };
        self.window.drain(..count);
        found
    }

    /// Takes the rows up to the next gap or one-line puzzle, and says why they are no board.
    fn take_broken(&mut self) -> TextError {
        let mut widths: Vec<(usize, usize)> = Vec::new();
        while let Some(row) = self.window.pop_front() {
            widths.push((row.line, row.width()));
            self.fill_window();
            let rest = self.window.make_contiguous();
            let miscounted_line = row.width() > MAX_SIZE && row.cells.iter().any(|cell| [".", "0"].contains(cell));
            if miscounted_line || rest.first().is_none_or(|next| next.after_gap) || is_one_line_sudoku(rest) {
                break;
            }
        }
        let sample = &widths[..widths.len().min(WINDOW)];
        let votes = |&&(_, width): &&(usize, usize)| {
            (sample.iter().filter(|other| other.1 == width).count(), width == widths.len())
        };
        let (line, rows) = (widths[0].0, widths.len());
        let expected = sample.iter().max_by_key(votes).map_or(0, |usual| usual.1);
        match widths.iter().find(|row| row.1 != expected) {
            Some(&(line, found)) => Problem::Ragged { found, expected }.at(line),
            None if rows == expected && self.game == Some(&Sudoku) => Problem::SudokuSize(rows).at(line),
            None if rows == expected => Problem::from(BoardError::Size(rows)).at(line),
            None if rows > 1 || expected < SHORTEST_PUZZLE => Problem::NotSquare { rows, columns: expected }.at(line),
            None if self.game == Some(&Queens) => Problem::NotSquare { rows, columns: expected }.at(line),
            None if expected.isqrt().pow(2) == expected => Problem::SudokuSize(expected.isqrt()).at(line),
            None => Problem::Length(expected).at(line),
        }
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        if self.errors_in_a_row == MAX_ERRORS
            && let Some(next) = std::mem::take(&mut self.window).front()
        {
            self.lines_read = next.line;
            self.end(Problem::GaveUp);
        }
        let found = loop {
            self.fill_window();
            if self.window.is_empty() {
                break Err(self.ending.take().or(self.if_empty.take())?);
            }
            if let Some(found) = self.take() {
                break found;
            }
        };
        self.if_empty = None;
        match &found {
            Ok(parsed) => (self.errors_in_a_row, self.last_puzzle_line) = (0, parsed.line),
            Err(_) => self.errors_in_a_row += 1,
        }
        Some(found)
    }
}

/// How many rows from the first have its width.
fn run(rows: &[Row]) -> usize {
    rows.iter().take_while(|row| row.width() == rows[0].width()).count()
}

/// [`run`], stopping at a gap too.
fn unbroken_run(rows: &[Row]) -> usize {
    rows[..run(rows)].iter().enumerate().take_while(|(at, row)| *at == 0 || !row.after_gap).count()
}

/// Whether the rows start with a board that leaves no stray rows behind it. Gaps may stand between its bands.
fn starts_with_square(rows: &[Row]) -> bool {
    let Some(size) = rows.first().map(Row::width) else { return false };
    if !(2..=MAX_SIZE).contains(&size) || run(rows) < size {
        return false;
    }
    let after = &rows[size..run(rows)];
    after.first().is_none_or(|next| next.after_gap || next.is_filler() || reads_as_word(next))
        || unbroken_run(after) >= size
}

fn is_one_line_sudoku(rows: &[Row]) -> bool {
    let Some(size) = side_of(rows[0].width()) else { return false };
    if rows[0].width() != ROW_OR_PUZZLE {
        // One wrong symbol does not make it something else: the message should name that symbol.
        let digits = rows[0].cells.iter().filter(|cell| digit(cell, size).is_some()).count();
        return 2 * digits > rows[0].width();
    }
    let square = &rows[..run(rows).min(ROW_OR_PUZZLE)];
    let can_be_one = || {
        let parsed = meaning::of_square(square, None);
        parsed.is_ok_and(|parsed| {
            parsed.board.downcast::<SudokuBoard>().is_none_or(|board| board.puzzle.conflicts().is_empty())
        })
    };
    let small = square.iter().filter(|row| all_digits(row, size)).count();
    2 * small >= square.len() && !(square.len() == ROW_OR_PUZZLE && can_be_one())
}

/// Whether the first row is a heading or a footer, although it could be split into cells.
fn is_title(rows: &[Row]) -> bool {
    let (first, rest) = (&rows[0], &rows[1..]);
    let width = first.width();
    if first.is_filler() {
        return !unbroken_run(rows).is_multiple_of(width) && unbroken_run(rows) < WINDOW;
    }
    if run(rows) == 1 {
        return reads_as_word(first) || (width < SHORTEST_PUZZLE && starts_with_square(rest));
    }
    // As wide as the board below it: only its letters can tell.
    let is_foreign =
        |cell: &&str| !rest[..width].iter().flat_map(|row| &row.cells).any(|known| known.eq_ignore_ascii_case(cell));
    let valid_with_it = || rest[0].after_gap && meaning::of_square(&rows[..width], None).is_ok();
    reads_as_word(first)
        && starts_with_square(rest)
        && unbroken_run(rows) % width == 1
        && first.cells.iter().any(is_foreign)
        && !valid_with_it()
}

/// Rows repeat their letters and take them from the start of the alphabet; words do neither.
fn reads_as_word(row: &Row) -> bool {
    let beyond =
        |letter: char| letter.is_alphabetic() && letter.to_digit(36).is_none_or(|at| at as usize > 9 + row.width());
    let is_word = |cell: &str| cell.len() > 1 && cell.contains(|letter: char| letter.is_ascii_alphabetic());
    let stretches = row.cells.chunk_by(|a, b| a == b).count();
    3 * stretches > 2 * row.width() && row.cells.iter().any(|cell| is_word(cell) || cell.contains(beyond))
}

fn all_digits(row: &Row, size: usize) -> bool {
    row.cells.iter().all(|cell| digit(cell, size).is_some())
}

/// Spreadsheets pad a board with empty columns, and some programs end every row with a separator.
fn drop_empty_columns(rows: &mut [Row]) {
    if !rows[0].cells.contains(&"") {
        return;
    }
    let height = unbroken_run(rows);
    let rows = &mut rows[..height];
    while height >= MIN_SIZE && rows[0].width() > height {
        let ends = [rows[0].width() - 1, 0];
        let Some(empty) = ends.into_iter().find(|&end| rows.iter().all(|row| row.cells[end].is_empty())) else {
            return;
        };
        for row in rows.iter_mut() {
            row.cells.remove(empty);
        }
    }
}
