//! Sudoku whose empty cells are spaces, so that only a digit's place in its line tells its column.

use std::collections::BTreeSet;

use crate::game::{Line, Notation, Read, Row};
use crate::games::sudoku::{SIZES, Sudoku};
use crate::games::text::line::{self, BARS};

/// A line's number, and its characters.
type Drawn<'a> = (usize, Vec<&'a str>);

/// Empty unless the text looks like such boards.
pub fn puzzles(lines: &[Line]) -> Vec<(usize, Read)> {
    let (mut found, mut rows) = (Vec::new(), Vec::<Drawn>::new());
    for (number, line) in
        lines.iter().chain(&[(0, "")]).filter_map(|&(number, line)| Some((number, line::uncommented(line)?)))
    {
        let is_row = line.chars().all(|letter| matches!(letter, ' ' | '\u{a0}' | '1'..='9') || BARS.contains(&letter));
        if is_row && !line.is_empty() {
            rows.push((number, line.matches(|_| true).collect()));
        } else if !(line::is_rule(line) || line.contains("--"))
            && let Some(board) = board(&rows)
        {
            found.push(board);
            rows.clear();
        }
    }
    let has_gaps = |(_, row): &&Drawn| row.concat().trim().contains("  ");
    if rows.iter().filter(has_gaps).count() > 2 {
        let mistake =
            "spaces seem to stand for empty cells, but do not show which columns these are; write `.` for each";
        found.push((rows[0].0, Err((rows[0].0, mistake.into()))));
    }
    found
}

fn board(rows: &[Drawn]) -> Option<(usize, Read)> {
    let size = Some(rows.len()).filter(|size| SIZES.contains(size))?;
    let columns = columns(rows, size).filter(|columns| columns.len() == size)?;
    let rows: Vec<Row> = rows
        .iter()
        .map(|(line, row)| Row {
            cells: columns.iter().map(|&at| row.get(at).map_or("", |cell| cell.trim())).collect(),
            box_width: box_width(row, &columns),
            line: *line,
            ..Row::default()
        })
        .collect();
    // A few gaps are slips in a board of some other kind.
    let empty = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_empty()).count();
    (empty > size).then(|| (rows[0].line, Sudoku.table(&rows)))
}

fn is_bar(cell: &str) -> bool {
    cell.starts_with(BARS)
}

fn box_width(row: &[&str], columns: &[usize]) -> Option<usize> {
    let bar = (columns[0]..row.len()).find(|&at| is_bar(row[at]))?;
    Some(columns.iter().filter(|&&at| at < bar).count())
}

/// The places that hold a digit in some row. If they are too few, those in step with them inside their boxes count too.
fn columns(rows: &[Drawn], size: usize) -> Option<Vec<usize>> {
    let places = |test: fn(&str) -> bool| -> BTreeSet<usize> {
        rows.iter().flat_map(|(_, row)| (0..row.len()).filter(move |&at| test(row[at]))).collect()
    };
    let (used, bars) = (places(|cell| !is_bar(cell) && !cell.trim().is_empty()), places(is_bar));
    if used.len() >= size {
        return used.is_disjoint(&bars).then(|| used.into_iter().collect());
    }
    let pitch = used.iter().zip(used.iter().skip(1)).map(|(a, b)| b - a).min()?;
    let is_in_step = |&at: &usize| {
        let is_peer = |&other: &usize| {
            at.abs_diff(other) % pitch == 0 && bars.range(at.min(other)..=at.max(other)).next().is_none()
        };
        used.iter().any(is_peer)
    };
    let all = used.union(&bars);
    Some((*all.clone().min()?..=*all.max()?).filter(is_in_step).collect())
}
