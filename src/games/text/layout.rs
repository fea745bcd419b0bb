//! Which rows make a puzzle. Rows are read through a short window, so a list of any length costs little memory.

use std::collections::VecDeque;

use super::line::{self, Kind, LARGEST, SMALLEST, Text, is_filler};
use super::{Found, Problem, TextError, codes, drawing, found, meaning};
use crate::game::{AnyGame, Line, Read, Row};
use crate::games;

/// The rows in view: a title and two of the largest boards.
const WINDOW: usize = 2 * LARGEST + 2;
/// After this many lines without a puzzle, the file is some other file.
const MAX_LINES: usize = 200_000;
/// A shorter line was not meant as a whole puzzle: this is the smallest, with one cell dropped.
const SHORTEST_PUZZLE: usize = SMALLEST * SMALLEST - 1;

struct Puzzles<'a, Lines> {
    lines: Option<Lines>,
    game: Option<AnyGame>,
    /// A row with no cells stands for the next of `settled`, so that it is reported in its place.
    window: VecDeque<Row<'a>>,
    settled: VecDeque<Found>,
    /// The fillers that this text uses for an empty cell, each with the width of a row that does.
    blanks: Vec<(&'a str, usize)>,
    last_puzzle_line: usize,
    after_gap: bool,
}

pub(super) fn puzzles(text: Text<'_>, game: Option<AnyGame>) -> impl Iterator<Item = Found> {
    let (mut blanks, mut shapes) = (Vec::new(), Vec::<Vec<bool>>::new());
    for (_, line) in text.lines().take(WINDOW).filter(|line| line.1.len() <= line::MAX_LINE_BYTES) {
        if let Kind::Cells(row) = line::read(line)
            && !is_filler(&row)
        {
            let is_owned = games::ALL.iter().any(|game| game.notation().owns(&row));
            // Fields that are empty in every row are a spreadsheet's margin.
            shapes.insert(0, row.cells.iter().map(|cell| cell.is_empty()).collect());
            let has_holes = shapes.iter().any(|other| other.len() == row.width() && *other != shapes[0]);
            let is_blank = |blank: &&str| is_owned && row.cells.contains(blank) || blank.is_empty() && has_holes;
            blanks.extend(line::FILLERS.into_iter().filter(is_blank).map(|blank| (blank, row.width())));
        }
    }
    let (lines, last_puzzle_line, (window, settled, after_gap)) = (Some(text.lines()), text.first, Default::default());
    let mut puzzles = Puzzles { lines, game, window, settled, blanks, last_puzzle_line, after_gap };
    let taken = std::iter::from_fn(move || {
        while puzzles.window.len() < WINDOW && puzzles.read_line().is_some() {}
        (!puzzles.window.is_empty()).then(|| puzzles.take())
    });
    taken.flatten()
}

impl<'a, Lines: Iterator<Item = Line<'a>> + Clone> Puzzles<'a, Lines> {
    fn read_line(&mut self) -> Option<()> {
        let lines = self.lines.as_mut()?;
        let (line, text) = lines.next()?;
        let kept = line::uncommented(text).unwrap_or("");
        if line - self.last_puzzle_line > MAX_LINES {
            self.lines = None;
            self.settle(Err(Problem::GaveUp.at(line)));
        } else if kept.len() > line::MAX_LINE_BYTES {
            self.settle(Err(Problem::LongLine.at(line)));
        } else if let Some(rows) = drawing::rows(text, lines.clone()) {
            lines.nth(2 * rows.len() - 1);
            self.settle(meaning::of_square(&rows, self.game));
        } else if let Some(found) = codes::read((line, kept), self.game) {
            self.settle(found);
        } else {
            match line::read(text) {
                Kind::Cells(row) if is_filler(&row) && !self.blanks.contains(&(row.cells[0], row.width())) => {
                    self.after_gap |= row.cells[0].is_empty();
                }
                Kind::Cells(row) => {
                    self.window.push_back(Row { line, after_gap: std::mem::take(&mut self.after_gap), ..row })
                }
                Kind::Gap => self.after_gap = true,
                Kind::Link => self.settle(Err(Problem::Link.at(line))),
                Kind::Ignored => {}
            }
        }
        Some(())
    }

    fn settle(&mut self, found: Found) {
        self.window.push_back(Row { after_gap: true, ..Row::default() });
        self.settled.push_back(found);
        self.after_gap = true;
    }

    /// Takes the next puzzle, or the rows of a broken one, from the window. `None` if it only dropped a title.
    fn take(&mut self) -> Option<Found> {
        let rows = self.window.make_contiguous();
        drop_empty_columns(rows);
        let width = rows[0].width();
        let (count, taken) = if width == 0 {
            (1, self.settled.pop_front())
        } else if let Some(read) = one_line(rows, self.game) {
            (1, Some(found(rows[0].line, read, None)))
        } else if is_title(rows) {
            (1, None)
        } else if starts_with_square(rows) {
            (width, Some(meaning::of_square(&rows[..width], self.game)))
        } else {
            (0, Some(Err(self.take_broken())))
        };
        self.window.drain(..count);
        self.last_puzzle_line = taken.iter().flatten().next().map_or(self.last_puzzle_line, |parsed| parsed.line);
        taken
    }

    /// Takes the rows up to the next gap or one-line puzzle, and says why they are no board.
    fn take_broken(&mut self) -> TextError {
        let mut widths: Vec<(usize, usize)> = Vec::new();
        while let Some(row) = self.window.pop_front() {
            widths.push((row.line, row.width()));
            while self.window.len() < WINDOW && self.read_line().is_some() {}
            let rest = self.window.make_contiguous();
            if rest.first().is_none_or(|next| next.after_gap) || one_line(rest, self.game).is_some() {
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
            None if rows == expected => Problem::Size(rows).at(line),
            None => Problem::NotSquare { rows, columns: expected }.at(line),
        }
    }
}

fn one_line(rows: &[Row], game: Option<AnyGame>) -> Option<Read> {
    let mut games = games::ALL.iter().filter(|&&each| game.is_none_or(|game| game == each));
    games.find_map(|game| game.notation().one_line(rows))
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
    if !(2..=LARGEST).contains(&size) || run(rows) < size {
        return false;
    }
    let after = &rows[size..run(rows)];
    after.first().is_none_or(|next| next.after_gap || is_filler(next) || reads_as_word(next))
        || unbroken_run(after) >= size
}

/// Whether the first row is a heading or a footer, although it could be split into cells.
fn is_title(rows: &[Row]) -> bool {
    let (first, rest) = (&rows[0], &rows[1..]);
    let width = first.width();
    if is_filler(first) {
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

/// Spreadsheets pad a board with empty columns, and some programs end every row with a separator.
fn drop_empty_columns(rows: &mut [Row]) {
    if !rows[0].cells.contains(&"") {
        return;
    }
    let height = unbroken_run(rows);
    let rows = &mut rows[..height];
    while height >= SMALLEST && rows[0].width() > height {
        let ends = [rows[0].width() - 1, 0];
        let Some(empty) = ends.into_iter().find(|&end| rows.iter().all(|row| row.cells[end].is_empty())) else {
            return;
        };
        for row in rows.iter_mut() {
            row.cells.remove(empty);
        }
    }
}
