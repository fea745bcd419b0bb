//! Sudoku as text: a digit or a blank a cell, and which way the boxes lie.

mod codes;
mod spaced;

use std::sync::Arc;

use super::{Board, SIZES, Shape, Sudoku, SudokuBoard, marks_of};
use crate::game::{BLANKS, Claim, Keys, Line, Notation, Read, Row, Started, XmlReader, unstarted};
use crate::games::text::line::LARGEST;
use crate::games::text::{meaning, number};
use crate::puzzle::Solutions;

/// The one width that is both a row and a whole puzzle.
const ROW_OR_PUZZLE: usize = 16;
/// A smaller board lacks its highest digit too often for that to show that 0 is one.
const SMALLEST_WITH_ZERO: usize = 9;
/// Enough for any real puzzle. A search that needs more says nothing about the boxes.
const SHAPE_STEPS: u64 = 20_000;

impl Notation for Sudoku {
    fn table(&self, rows: &[Row]) -> Read {
        parse(rows, rows.len()).map(|board| unstarted(SudokuBoard::of(board)))
    }

    fn claim(&self, rows: &[Row], read: &Read) -> Option<Claim> {
        let (size, count) = (rows.len(), |test: fn(&str) -> bool| Row::tokens(rows).filter(|cell| test(cell)).count());
        let (blanks, zeros) = (count(|cell| BLANKS.contains(&cell)), count(|cell| number(cell) == Some(0)));
        // These may be empty cells, or name a region.
        let may_have_gaps = zeros + count(|cell| cell.eq_ignore_ascii_case("x")) > 0;
        match conflicts(read) {
            Some(0) => Some(Claim::Fits),
            // A slip makes a conflict or two, and regions make dozens.
            Some(conflicts) if blanks > 0 || may_have_gaps && conflicts < size => Some(Claim::Likely),
            Some(_) => may_have_gaps.then_some(Claim::Weak),
            None if blanks > size || blanks > 0 && count(|cell| number(cell).is_some()) > 0 => Some(Claim::Likely),
            // Few regions cover a third of a board, and a Sudoku's gaps nearly always do.
            None => (zeros > size * size / 3).then_some(Claim::Weak),
        }
    }

    fn one_line(&self, rows: &[Row]) -> Option<Read> {
        let (row, size) = (&rows[0], rows[0].width().isqrt());
        let is_square = size * size == row.width();
        // One wrong symbol does not make it something else: the message should name that symbol.
        let is_digits = || 2 * row.cells.iter().filter(|cell| digit(cell, size + 1).is_some()).count() > row.width();
        let is_alone = row.width() > LARGEST
            || row.width() >= ROW_OR_PUZZLE - 1
                && rows.get(1).is_none_or(|next| next.after_gap && next.width() != row.width());
        let is_meant = match row.width() {
            ROW_OR_PUZZLE => are_small_puzzles(rows),
            _ if is_square && SIZES.contains(&size) => is_digits(),
            _ => is_alone && is_digits() && row.cells.iter().any(|cell| [".", "0"].contains(cell)),
        };
        let length = || {
            format!(
                "this line has {} cells, and a Sudoku on one line has 16, 36, 64, 81, 144 or 256; count them again",
                row.width()
            )
        };
        let board = || if is_square { parse(&rows[..1], size) } else { Err((row.line, length())) };
        is_meant.then(|| board().map(|board| unstarted(SudokuBoard::of(board))))
    }

    fn owns(&self, row: &Row) -> bool {
        SIZES.contains(&row.width()) && all_digits(row, row.width())
    }

    fn spaced(&self, lines: &[Line]) -> Vec<(usize, Read)> {
        spaced::puzzles(lines)
    }

    fn code(&self, code: &str) -> Option<Result<Started, String>> {
        codes::read(code)
    }

    fn xml_reader(&self, root: &str) -> Option<XmlReader> {
        (root == "opensudoku").then_some(codes::open_sudoku)
    }
}

/// `None` if it is no Sudoku at all.
fn conflicts(read: &Read) -> Option<usize> {
    Some(read.as_ref().ok()?.0.downcast::<SudokuBoard>()?.puzzle.conflicts().len())
}

fn all_digits(row: &Row, size: usize) -> bool {
    row.cells.iter().all(|cell| digit(cell, size).is_some())
}

/// Whether lines of sixteen are a puzzle each. Sixteen of them are one board if they can be.
fn are_small_puzzles(rows: &[Row]) -> bool {
    let square = &rows[..rows.iter().take(ROW_OR_PUZZLE).take_while(|row| row.width() == ROW_OR_PUZZLE).count()];
    let can_be_one = || {
        let parsed = meaning::of_square(square, None);
        parsed.is_ok_and(|parsed| conflicts(&Ok((parsed.board, parsed.marks))).is_none_or(|count| count == 0))
    };
    let small = square.iter().filter(|row| all_digits(row, ROW_OR_PUZZLE.isqrt())).count();
    2 * small >= square.len() && !(square.len() == ROW_OR_PUZZLE && can_be_one())
}

/// The digit that a cell stands for in a Sudoku of this side, with 0 for a blank.
fn digit(cell: &str, size: usize) -> Option<u8> {
    let value = match cell.as_bytes() {
        [b'.' | b'x' | b'X'] => 0,
        [symbol @ b'0'..=b'9'] => (symbol - b'0').into(),
        [symbol] if symbol.is_ascii_alphabetic() => char::from(*symbol).to_digit(36)?,
        _ if BLANKS.contains(&cell) => 0,
        _ => number(cell)?,
    };
    (value as usize <= size).then_some(value as u8)
}

/// One row of all the cells, or as many rows as each has cells.
fn parse(rows: &[Row], size: usize) -> Result<Board, (usize, String)> {
    let wrong_size = || {
        let mistake =
            format!("a Sudoku has 4, 6, 8, 9, 12 or 16 cells a side, and this one has {size}; check the rows");
        (rows.first().map_or(1, |row| row.line), mistake)
    };
    let mut shapes: Vec<Shape> = Shape::of_size(size).collect();
    if shapes.is_empty() {
        return Err(wrong_size());
    }
    let mut digits = Vec::with_capacity(size * size);
    for row in rows {
        for (column, &cell) in (1..).zip(&row.cells) {
            let no_digit = || {
                let shown: String = cell.chars().take(20).collect();
                (
                    row.line,
                    format!(
                        "cell {column} is {shown:?}, which is no digit of a Sudoku of {size} a side; write `.` for an empty cell"
                    ),
                )
            };
            digits.push(digit(cell, size).ok_or_else(no_digit)?);
        }
    }
    if let Some(&drawn) = shapes.iter().find(|shape| rows.len() > 1 && Some(shape.box_cols()) == rows[0].box_width) {
        shapes = vec![drawn];
    }
    let board = |&shape: &Shape| with_zero(rows, shape, &digits).or_else(|| Board::new(shape, digits.clone()).ok());
    let mut boards: Vec<_> = shapes.iter().filter_map(board).collect();
    // The sort is stable, so the usual shape wins a tie. A single board is never solved here.
    boards.sort_by_cached_key(|board| match board.solve_within(SHAPE_STEPS) {
        Ok(Solutions::One(_)) => 0,
        Ok(Solutions::Several(_)) | Err(_) => 1,
        Ok(Solutions::None) => 2,
    });
    boards.into_iter().next().ok_or_else(wrong_size)
}

/// The board in which 0 is a digit, if the highest is missing and something else, or nothing, marks the empty cells.
fn with_zero(rows: &[Row], shape: Shape, digits: &[u8]) -> Option<Board> {
    let size = Some(shape.size()).filter(|&size| size >= SMALLEST_WITH_ZERO && !digits.contains(&(size as u8)))?;
    let cells = rows.iter().flat_map(|row| &row.cells).zip(digits);
    let read: Vec<u8> = cells.map(|(cell, &digit)| if number(cell) == Some(0) { size as u8 } else { digit }).collect();
    let (zeros, is_full) = (read.iter().filter(|&&digit| digit == size as u8).count(), !read.contains(&0));
    let board = Board::new(shape.with_zero(true), read).ok().filter(|_| (1..=size).contains(&zeros))?;
    // On a 9×9 a few zeros are likelier to be empty cells, so they must fit as digits, and not be all that is missing.
    let fits = || !is_full && board.solve_within(SHAPE_STEPS).is_ok_and(|found| found.is_unique());
    (size > SMALLEST_WITH_ZERO && (!is_full || zeros == size) || fits()).then_some(board)
}

pub fn from_json(size: usize, json: &Keys) -> Result<Started, String> {
    let lines = json.rows("cells", size)?;
    let rows: Vec<Row> =
        lines.iter().map(|line| Row { cells: line.matches(|_| true).collect(), ..Row::default() }).collect();
    let mut seen = parse(&rows, size).map_err(|error| format!("in `cells`, {}", error.1))?;
    if let Some([high, wide]) = json.optional::<[usize; 2]>("box", "[rows, columns]")? {
        let boxed = Shape::new(high, wide)
            .and_then(|shape| Board::new(shape.with_zero(seen.shape().has_zero), seen.digits().to_vec()).ok());
        seen = boxed
            .ok_or_else(|| format!("a Sudoku of {size} a side has no boxes of {high} by {wide}; correct `box`"))?;
    }
    let mut board = SudokuBoard { puzzle: seen.clone(), corrected: Vec::new() };
    for (row, col, digit) in
        json.optional::<Vec<(usize, usize, u8)>>("corrected", "a list of [row, column, digit]")?.unwrap_or_default()
    {
        let (cell, digit) = (Keys::cell("corrected", size, row, col)?, seen.shape().digit(digit));
        // A misread digit is mended in `cells` already. A player's wrong one still stands there.
        if seen.digit(cell) == digit {
            board.puzzle = board.puzzle.with(cell, 0);
            board.corrected.push((cell, digit));
        }
    }
    Ok((Arc::new(board), marks_of(&seen)))
}
