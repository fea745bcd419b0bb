//! Which game a square of cells is, when its text does not say.

use super::line::{Row, number, side_of};
use super::{Parsed, Problem, TextError};
use crate::game::AnyGame;
use crate::games::queens::{self, Queens};
use crate::games::sudoku::text::BLANKS;
use crate::games::sudoku::{self, Sudoku, SudokuBoard};

/// A whole Sudoku on one line.
pub(super) fn of_line(row: &Row) -> Result<Parsed, TextError> {
    let size = side_of(row.width()).ok_or(Problem::Length(row.width()).at(row.line))?;
    Ok(Parsed::unstarted(SudokuBoard::of(sudoku::text::parse(std::slice::from_ref(row), size)?), row.line))
}

/// As many rows as each has cells.
pub(super) fn of_square(rows: &[Row], game: Option<AnyGame>) -> Result<Parsed, TextError> {
    let (size, line) = (rows.len(), rows[0].line);
    let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
    let numbers = cells().filter(|cell| number(cell).is_some()).count();
    let blanks = cells().filter(|cell| BLANKS.contains(cell)).count();
    let zeros = cells().filter(|cell| number(cell) == Some(0)).count();
    // These may be empty cells, or name a region.
    let may_have_gaps = zeros > 0 || cells().any(|cell| cell.eq_ignore_ascii_case("x"));
    let board = match (sudoku::text::parse(rows, size), queens::text::parse(rows)) {
        (_, queens) if game == Some(&Queens) => queens,
        (sudoku, _) if game == Some(&Sudoku) => sudoku.map(SudokuBoard::of),
        (Ok(sudoku), _) if blanks > 0 || sudoku.conflicts().is_empty() => Ok(SudokuBoard::of(sudoku)),
        // A slip makes a conflict or two, and regions make dozens.
        (Ok(sudoku), Ok(_)) if may_have_gaps && sudoku.conflicts().len() < size => Err(Problem::Ambiguous.at(line)),
        (Ok(sudoku), Err(_)) if may_have_gaps => Ok(SudokuBoard::of(sudoku)),
        (Err(error), _) if blanks > 0 && (numbers > 0 || blanks > size) => Err(error),
        // Few regions cover a third of a board, and a Sudoku's gaps nearly always do.
        (Err(error), Err(_)) if zeros > size * size / 3 => Err(error),
        (_, queens) => queens,
    };
    Ok(Parsed::unstarted(board?, line))
}
