//! The regions that a refused board most likely has, for a person to correct. Nothing is ever solved from them unasked.

use std::cmp::Reverse;

use super::Measurements;
use crate::games::queens::Board;
use crate::puzzle::Cell;

/// The largest shades are the regions. Every other cell, and each that is `hidden`, joins the nearest.
pub fn regions(measured: &Measurements, hidden: &[Cell]) -> Option<Board> {
    let size = measured.size;
    let in_view =
        |cells: &[usize]| cells.iter().map(|&at| Cell::at(at, size)).filter(|cell| !hidden.contains(cell)).collect();
    let mut regions: Vec<Vec<Cell>> = measured.shades.iter().map(|shade| in_view(&shade.cells)).collect();
    regions.retain(|cells| !cells.is_empty());
    regions.sort_by_key(|cells| Reverse(cells.len()));
    // A region that does not show at all lies under what hides the board.
    regions.extend(hidden.iter().map(|&cell| vec![cell]));
    regions.truncate(size);
    let nearest = |cell: Cell| {
        let distance = |other: &Cell| other.row.abs_diff(cell.row) + other.col.abs_diff(cell.col);
        (0..regions.len()).min_by_key(|&region| regions[region].iter().map(distance).min())
    };
    Board::new(size, &Cell::all(size).map(nearest).collect::<Option<Vec<usize>>>()?).ok()
}
