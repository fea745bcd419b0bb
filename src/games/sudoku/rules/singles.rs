//! A cell with one digit left, and a digit with one cell left in a box, a row or a column.

use crate::explain::{Kind, Position, Step};
use crate::games::sudoku::symbol;
use crate::words::sentence;

pub(super) fn naked(position: &Position) -> Option<Step> {
    let (need, entry) = position.single(&[Kind::Cell])?;
    let digit = symbol(super::digit_of(position.entries[entry]));
    let text = sentence(format!("every other digit is ruled out of {}, so it is {digit}", position.name(need)));
    Some(position.placing("naked-single", text, need, entry))
}

pub(super) fn hidden(position: &Position) -> Option<Step> {
    let (need, entry) = position.single(&[Kind::Block, Kind::Row, Kind::Column])?;
    let (name, digit, cell) = (position.name(need), super::digits(position, &[need]), position.entries[entry].cell);
    let text = sentence(format!("{name} has only one place left for {digit}, so it goes in {cell}"));
    Some(position.placing("hidden-single", text, need, entry))
}
