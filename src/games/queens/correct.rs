//! Correcting a cell's region and its mark.

use std::sync::Arc;

use super::{Board, CROSS, QUEEN, QueensBoard};
use crate::game::{Field, Started};
use crate::puzzle::{Cell, Mark};

const MARKS: [Mark; 3] = [Mark::Empty, QUEEN, CROSS];

pub fn fields(board: &QueensBoard, marks: &[Mark], cell: Cell) -> Vec<Field> {
    let mut region = Field::new("Region", board.region_names(), board.regions.region(cell));
    region.colours.clone_from(&board.colours);
    let mark = MARKS.iter().position(|&mark| mark == marks[cell.index(board.regions.size())]);
    vec![region, Field::optional("Mark", ["queen", "cross"], mark.unwrap_or(0))]
}

pub fn set(board: &QueensBoard, marks: &[Mark], cell: Cell, field: usize, value: usize) -> Result<Started, String> {
    let (size, mut marks) = (board.regions.size(), marks.to_vec());
    let mut old: Vec<usize> = Cell::all(size).map(|cell| board.regions.region(cell)).collect();
    match field {
        0 => old[cell.index(size)] = value,
        _ => marks[cell.index(size)] = MARKS[value],
    }
    let regions = Board::new(size, &old)
        .map_err(|_| "that is the last cell of its region; first give its colour to a cell that should have it")?;
    // The regions have been numbered afresh.
    let mut new = QueensBoard { regions, ..board.clone() };
    for (cell, old) in Cell::all(size).zip(old) {
        let region = new.regions.region(cell);
        new.colours[region] = board.colours[old];
        new.labels.get_mut(region).into_iter().zip(board.labels.get(old)).for_each(|(new, old)| new.clone_from(old));
    }
    Ok((Arc::new(new), marks))
}
