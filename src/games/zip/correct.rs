//! Correcting a cell's number, the walls around it, and how far the path goes.

use std::sync::Arc;

use super::board::Board;
use crate::game::{Field, Started};
use crate::puzzle::{Cell, Mark};

pub fn fields(board: &Board, marks: &[Mark], cell: Cell) -> Vec<Field> {
    let own = board.number_at(cell);
    let number = Field::optional("Number", 1..=board.numbers.len() + usize::from(own.is_none()), own.unwrap_or(0));
    let walls = Field::sides(cell, board.size).map(|(side, way)| {
        Field::optional(format!("Side {way}"), ["wall"], board.has_wall(side.first, side.second).into())
    });
    let step = board.path(marks).iter().position(|&own| own == cell);
    let path = step.map(|step| Field::optional("Path", [format!("step {}", step + 1)], 1));
    [number].into_iter().chain(walls).chain(path).collect()
}

/// The other discs keep their order, and make room for a new number.
pub fn set(board: &Board, marks: &[Mark], cell: Cell, field: usize, value: usize) -> Result<Started, String> {
    let (Board { size, mut numbers, mut walls }, mut path) = (board.clone(), board.path(marks));
    match field.checked_sub(1).map(|nth| Field::sides(cell, size).nth(nth)) {
        None => {
            numbers.retain(|&disc| disc != cell);
            value.checked_sub(1).into_iter().for_each(|place| numbers.insert(place, cell));
        }
        Some(Some((side, _))) => {
            walls.retain(|&wall| wall != side);
            walls.extend((value > 0).then_some(side));
        }
        Some(None) => path = path.into_iter().take_while(|&own| value > 0 || own != cell).collect(),
    }
    let board = Board::new(size, numbers, walls)?;
    let marks = board.marks(if board.check_path(&path).is_ok() { &path } else { &[] });
    Ok((Arc::new(board), marks))
}
