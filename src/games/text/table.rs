//! What the games' own readers share: a square of cells, from lines or from a table.

use std::ops::RangeInclusive;

use super::is_padding;
use crate::game::{Line, Row, check_size};

/// Every cell, row by row, each with its line's number; or a mistake and its line.
type Cells<T> = Result<Vec<(usize, T)>, (usize, String)>;

/// `split` reads one line of a board of some size. A spreadsheet's empty columns after the last are left off first.
pub fn square<T>(
    game: &str,
    sizes: RangeInclusive<usize>,
    lines: &[Line],
    split: impl Fn(&str, usize) -> Result<Vec<T>, String>,
) -> Cells<T> {
    let is_separators = |line: &Line| line.1.chars().all(|letter| is_padding(letter) || ",;".contains(letter));
    let mut rows = Vec::new();
    let width = lines.first().map_or(0, |first| super::fields(first.1).len());
    let spare = lines.iter().skip(width).rev().take_while(|line| is_separators(line)).count();
    let size = lines.len() - spare;
    for &(number, line) in &lines[..size] {
        rows.push((number, split(without_spare_columns(line, size), size).map_err(|mistake| (number, mistake))?));
    }
    let first = lines.first().map_or(1, |line| line.0);
    if let Some((number, row)) = rows.iter().find(|(_, row)| row.len() != size) {
        let found = row.len();
        return Err(if rows.iter().all(|(_, row)| row.len() == found) {
            (first, format!("the board is not square: it is {size} high and {found} wide; add or remove rows"))
        } else {
            let advice = "put spaces between cells, and write `.` for an empty one";
            (*number, format!("this row has {found} cells and the board has {size} rows; {advice}"))
        });
    }
    check_size(game, sizes, size).map_err(|mistake| (first, mistake))?;
    Ok(rows.into_iter().flat_map(|(number, row)| row.into_iter().map(move |cell| (number, cell))).collect())
}

/// `advice` is for a token that `meaning` does not know.
pub fn cells<T>(rows: &[Row], meaning: impl Fn(&str) -> Option<T>, advice: &str) -> Cells<T> {
    let tokens = rows.iter().flat_map(|row| (1..).zip(&row.cells).map(|(column, token)| (row.line, column, token)));
    let unknown = |column: usize, token: &str| {
        format!("cell {column} is {:?}; {advice}", &token[..token.floor_char_boundary(20)])
    };
    tokens
        .map(|(line, column, token)| Ok((line, meaning(token).ok_or_else(|| (line, unknown(column, token)))?)))
        .collect()
}

fn without_spare_columns(mut line: &str, size: usize) -> &str {
    for _ in size..super::fields(line).len() {
        let Some(shorter) = line.trim_end_matches(' ').strip_suffix(['\t', ';', ',']) else { break };
        line = shorter;
    }
    line
}
