//! Boxed drawings, which have a corner at every crossing, and so can show what is on each side of a cell.

use super::line::{LARGEST, MAX_LINE_BYTES};
use crate::game::{Line, Row};

const CORNERS: &str = "+┌┬┐╔╦╗╤┏┳┓┯╭╮├╠╟┣┠└╚┗╰";

/// The rows under the line `top`, if that starts such a drawing. They take two of the lines that follow each.
pub fn rows<'a>(top: &str, mut lines: impl Iterator<Item = Line<'a>>) -> Option<Vec<Row<'a>>> {
    let is_corner = |letter: char| CORNERS.contains(letter);
    let top = Some(top).filter(|top| top.len() <= MAX_LINE_BYTES && top.trim_start().starts_with(is_corner))?;
    let corners: Vec<usize> = (0..).zip(top.chars()).filter(|corner| is_corner(corner.1)).map(|(at, _)| at).collect();
    let part = |line: &'a str, from: usize, to: usize| {
        let byte = |column: usize| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
        line[byte(from)..byte(to)].trim()
    };
    let row = |_| {
        let ((line, cells), (_, rule)) = (lines.next()?, lines.next()?);
        part(rule, corners[0], corners[0] + 1).contains(is_corner).then_some(())?;
        let spans = corners.windows(2).map(|pair| (pair[0] + 1, pair[1]));
        let sides = spans.clone().map(|(from, to)| [part(cells, to, to + 1), part(rule, from, to)]).collect();
        Some(Row { cells: spans.map(|(from, to)| part(cells, from, to)).collect(), sides, line, ..Row::default() })
    };
    (3..=LARGEST).contains(&(corners.len() - 1)).then(|| (1..corners.len()).map(row).collect())?
}
