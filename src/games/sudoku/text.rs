//! Sudoku as text: a digit or a blank a cell, and which way the boxes lie.

use std::sync::Arc;

use super::{Board, Shape, SudokuBoard, marks_of};
use crate::game::{Keys, Started};
use crate::games::text::{Problem, Row, TextError, number};
use crate::puzzle::Solutions;

pub const BLANKS: [&str; 15] = ["", ".", "_", "-", "*", "?", "·", "•", "□", "–", "-1", "null", "None", "nil", "nan"];
/// A smaller board lacks its highest digit too often for that to show that 0 is one.
const SMALLEST_WITH_ZERO: usize = 9;
/// Enough for any real puzzle. A search that needs more says nothing about the boxes.
const SHAPE_STEPS: u64 = 20_000;

/// The digit that a cell stands for in a Sudoku of this side, with 0 for a blank.
pub fn digit(cell: &str, size: usize) -> Option<u8> {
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
pub fn parse(rows: &[Row], size: usize) -> Result<Board, TextError> {
    let wrong_size = Problem::SudokuSize(size).at(rows.first().map_or(1, |row| row.line));
    let mut shapes: Vec<Shape> = Shape::of_size(size).collect();
    if shapes.is_empty() {
        return Err(wrong_size);
    }
    let mut digits = Vec::with_capacity(size * size);
    for row in rows {
        for (column, &cell) in (1..).zip(&row.cells) {
            let no_digit = || Problem::Digit { column, found: cell.into(), size }.at(row.line);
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
    boards.into_iter().next().ok_or(wrong_size)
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
    let mut seen = parse(&rows, size).map_err(|error| format!("in `cells`, {}", error.problem))?;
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
