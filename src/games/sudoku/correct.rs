//! Correcting a cell's digit.

use std::sync::Arc;

use super::SudokuBoard;
use crate::game::{Field, Started};
use crate::puzzle::{Cell, Mark};

pub fn fields(board: &SudokuBoard, marks: &[Mark], cell: Cell) -> Vec<Field> {
    let shape = board.puzzle.shape();
    let digits = (1..=shape.size() as u8).map(|digit| shape.symbol(digit));
    vec![Field::optional("Digit", digits, marks[cell.index(shape.size())].number().into())]
}

/// The digit becomes a clue.
pub fn set(board: &SudokuBoard, marks: &[Mark], cell: Cell, digit: u8) -> Started {
    let mut marks = marks.to_vec();
    marks[cell.index(board.puzzle.size())] = Mark::numbered(digit);
    let corrected = board.corrected.iter().copied().filter(|&(other, _)| other != cell).collect();
    (Arc::new(SudokuBoard { puzzle: board.puzzle.with(cell, digit), corrected }), marks)
}
