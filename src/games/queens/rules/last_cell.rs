//! The only cell left in a region, a row or a column holds its queen.

use crate::explain::{Kind, Position, Step};
use crate::words::sentence;

pub(super) fn find(position: &Position) -> Option<Step> {
    let (need, entry) = position.single(&[Kind::Block, Kind::Row, Kind::Column])?;
    let (name, cell) = (position.name(need), position.entries[entry].cell);
    let text = sentence(format!("{name} has only one cell left, so its queen goes in {cell}"));
    let attacked = position.rivals[entry].iter().filter(|&&rival| position.open[rival]);
    let cross = attacked.map(|&rival| position.entries[rival]).collect();
    Some(Step { cross, ..position.placing("last-cell", text, need, entry) })
}
