//! A cell with one digit left, and a digit with one cell left in a box, a row or a column.

use crate::puzzle::deduce::position::Kind;
use crate::puzzle::deduce::words::sentence;
use crate::puzzle::deduce::{Position, Rule, Step};
use crate::puzzle::sudoku::symbol;

pub(super) fn naked(position: &Position) -> Option<Step> {
    let (need, entry) = position.single(&[Kind::Cell])?;
    let digit = symbol(position.entries[entry].digit?);
    let text = sentence(format!("every other digit is ruled out of {}, so it is {digit}", position.name(need)));
    Some(position.placing(Rule::NakedSingle, text, need, entry))
}

pub(super) fn hidden(position: &Position) -> Option<Step> {
    let (need, entry) = position.single(&[Kind::Block, Kind::Row, Kind::Column])?;
    let (name, digit, cell) = (position.name(need), position.digits(&[need]), position.entries[entry].cell);
    let text = sentence(format!("{name} has only one place left for {digit}, so it goes in {cell}"));
    Some(position.placing(Rule::HiddenSingle, text, need, entry))
}
