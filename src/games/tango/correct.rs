//! Correcting a cell's symbol, and the signs around it.

use std::sync::Arc;

use super::board::{Board, MOON, SUN, Sign};
use crate::game::{Field, Started};
use crate::puzzle::{Cell, Mark};

/// What the puzzle gives in a cell, and what the cell shows.
const STATES: [(Mark, Mark); 5] =
    [(Mark::Empty, Mark::Empty), (Mark::Empty, SUN), (Mark::Empty, MOON), (SUN, SUN), (MOON, MOON)];

pub fn fields(board: &Board, marks: &[Mark], cell: Cell) -> Vec<Field> {
    let index = cell.index(board.size);
    let state = STATES.iter().position(|&state| state == (board.givens[index], marks[index]));
    let symbol = Field::optional("Symbol", ["sun", "moon", "given sun", "given moon"], state.unwrap_or(0));
    let signs = Field::sides(cell, board.size).map(|(side, way)| {
        let sign = board.sign_between(side.first, side.second).map_or(0, |sign| if sign.is_equal { 1 } else { 2 });
        Field::optional(format!("Sign {way}"), ["=", "×"], sign)
    });
    [symbol].into_iter().chain(signs).collect()
}

pub fn set(board: &Board, marks: &[Mark], cell: Cell, field: usize, value: usize) -> Result<Started, String> {
    let (Board { size, mut givens, mut signs }, mut marks) = (board.clone(), marks.to_vec());
    match field.checked_sub(1).and_then(|nth| Field::sides(cell, size).nth(nth)) {
        None => (givens[cell.index(size)], marks[cell.index(size)]) = STATES[value],
        Some((side, _)) => {
            signs.retain(|sign| sign.side != side);
            signs.extend((value > 0).then_some(Sign { side, is_equal: value == 1 }));
        }
    }
    Ok((Arc::new(Board::new(size, givens, signs)?), marks))
}
