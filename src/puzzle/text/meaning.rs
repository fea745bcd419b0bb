//! A square of cells to a puzzle: which game it is, and for Sudoku which way its boxes lie.

use super::line::{Row, side_of};
use super::{Parsed, Problem, TextError};
use crate::puzzle::sudoku::Shape;
use crate::puzzle::{Game, Puzzle, Solutions, queens, sudoku};

const BLANKS: [&str; 10] = ["", ".", "_", "-", "*", "?", "·", "•", "□", "–"];
/// Enough for any real puzzle. A search that needs more says nothing about the boxes.
const SHAPE_STEPS: u64 = 20_000;

/// A whole Sudoku on one line.
pub(super) fn of_line(row: &Row) -> Result<Parsed, TextError> {
    let size = side_of(row.width()).ok_or(Problem::Length(row.width()).at(row.line))?;
    Ok(parsed_sudoku(as_sudoku(std::slice::from_ref(row), size)?, row))
}

/// As many rows as each has cells.
pub(super) fn of_square(rows: &[Row], game: Option<Game>) -> Result<Parsed, TextError> {
    let size = rows.len();
    let sudoku = || as_sudoku(rows, size).map(|board| parsed_sudoku(board, &rows[0]));
    match game {
        Some(Game::Queens) => return as_queens(rows),
        Some(Game::Sudoku) => return sudoku(),
        None => {}
    }
    let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
    let conflicts = |parsed: &Parsed| match &parsed.puzzle {
        Puzzle::Sudoku(board) => board.conflicts().len(),
        Puzzle::Queens(_) => 0,
    };
    let numbers = cells().filter(|cell| number(cell).is_some()).count();
    let blanks = cells().filter(|cell| BLANKS.contains(cell)).count();
    let zeros = cells().filter(|cell| number(cell) == Some(0)).count();
    // These may be empty cells, or name a region.
    let may_have_gaps = zeros > 0 || cells().any(|cell| cell.eq_ignore_ascii_case("x"));
    match (sudoku(), as_queens(rows)) {
        (Ok(sudoku), _) if blanks > 0 || conflicts(&sudoku) == 0 => Ok(sudoku),
        // A slip makes a conflict or two, and regions make dozens.
        (Ok(sudoku), Ok(_)) if may_have_gaps && conflicts(&sudoku) < size => Err(Problem::Ambiguous.at(rows[0].line)),
        (Ok(sudoku), Err(_)) if may_have_gaps => Ok(sudoku),
        (Err(error), _) if blanks > 0 && (numbers > 0 || blanks > size) => Err(error),
        // Few regions cover a third of a board, and a Sudoku's gaps nearly always do.
        (Err(error), Err(_)) if zeros > size * size / 3 => Err(error),
        (_, queens) => queens,
    }
}

/// Whether a cell could be part of a Sudoku of this side.
pub(super) fn digit(cell: &str, size: usize) -> Option<u8> {
    let value = match cell.as_bytes() {
        [b'.' | b'x' | b'X'] => 0,
        [symbol @ b'0'..=b'9'] => (symbol - b'0').into(),
        [symbol] if symbol.is_ascii_alphabetic() => char::from(*symbol).to_digit(36)?,
        _ if BLANKS.contains(&cell) => 0,
        _ => number(cell)?,
    };
    (value as usize <= size).then_some(value as u8)
}

/// A whole number, also as a spreadsheet or a Japanese keyboard writes it.
fn number(cell: &str) -> Option<u32> {
    match cell.chars().next()? {
        wide @ '０'..='９' if cell.len() == wide.len_utf8() => Some(u32::from(wide) - u32::from('０')),
        '0'..='9' => {
            cell.parse().ok().filter(|&value: &f64| value == f64::from(value as u32)).map(|value| value as u32)
        }
        _ => None,
    }
}

fn as_queens(rows: &[Row]) -> Result<Parsed, TextError> {
    let line = rows[0].line;
    let mut labels: Vec<String> = Vec::new();
    let mut regions = Vec::new();
    for row in rows {
        for (column, cell) in (1..).zip(&row.cells) {
            if ["", "."].contains(cell) {
                return Err(Problem::NoRegion { column }.at(row.line));
            }
            let label = number(cell).map_or_else(|| cell.to_uppercase(), |number| number.to_string());
            regions.push(labels.iter().position(|known| *known == label).unwrap_or_else(|| {
                labels.push(label);
                labels.len() - 1
            }));
        }
    }
    let board = queens::Board::new(rows.len(), &regions).map_err(|error| Problem::from(error).at(line))?;
    Ok(Parsed { puzzle: Puzzle::Queens(board), line, labels })
}

fn as_sudoku(rows: &[Row], size: usize) -> Result<sudoku::Board, TextError> {
    let wrong_size = Problem::SudokuSize(size).at(rows[0].line);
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
    let mut boards: Vec<_> =
        shapes.iter().filter_map(|&shape| sudoku::Board::new(shape, digits.clone()).ok()).collect();
    // The sort is stable, so the usual shape wins a tie. A single board is never solved here.
    boards.sort_by_cached_key(|board| match board.solve_within(SHAPE_STEPS) {
        Ok(Solutions::One(_)) => 0,
        Ok(Solutions::Several(_)) | Err(_) => 1,
        Ok(Solutions::None) => 2,
    });
    boards.into_iter().next().ok_or(wrong_size)
}

fn parsed_sudoku(board: sudoku::Board, first: &Row) -> Parsed {
    Parsed { puzzle: Puzzle::Sudoku(board), line: first.line, labels: Vec::new() }
}
