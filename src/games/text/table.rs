//! The square of cells under a game's name.

use std::ops::RangeInclusive;

use super::is_padding;
use crate::game::Line;

/// Every cell of `lines`, row by row, each with its line's number.
///
/// `split` reads one line of a board of some size. A spreadsheet's empty columns after the last are left off first.
pub fn square<T>(
    game: &str,
    sizes: RangeInclusive<usize>,
    lines: &[Line],
    split: impl Fn(&str, usize) -> Result<Vec<T>, String>,
) -> Result<Vec<(usize, T)>, (usize, String)> {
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

pub fn check_size(game: &str, sizes: RangeInclusive<usize>, size: usize) -> Result<(), String> {
    let (least, most) = (sizes.start(), sizes.end());
    sizes
        .contains(&size)
        .then_some(())
        .ok_or_else(|| format!("a {game} board has {least} to {most} cells a side, and this one has {size}; check it"))
}

fn without_spare_columns(mut line: &str, size: usize) -> &str {
    for _ in size..super::fields(line).len() {
        let Some(shorter) = line.trim_end_matches(' ').strip_suffix(['\t', ';', ',']) else { break };
        line = shorter;
    }
    line
}

/// Rows of `size` cells as lines, with each column as wide as its widest cell.
pub fn aligned(size: usize, cells: &[String]) -> Vec<String> {
    let widest = |col: usize| cells.iter().skip(col).step_by(size).map(|cell| cell.chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..size).map(widest).collect();
    let padded = cells.chunks(size).map(|row| row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$} ")));
    padded.map(|row| row.collect::<String>().trim_end().to_owned()).collect()
}
