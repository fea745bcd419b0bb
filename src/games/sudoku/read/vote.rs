//! The puzzle that several frames' doubtful readings agree on.

use crate::games::sudoku::Board;
use crate::puzzle::Cell;

/// The readings that a vote needs.
const QUORUM: usize = 3;

/// The board whose every digit two thirds of the readings share, if it has one solution.
pub fn vote(boards: &[&Board]) -> Option<Board> {
    let shape = boards.last()?.shape();
    let boards: Vec<&Board> = boards.iter().copied().filter(|board| board.shape() == shape).collect();
    let digits = Cell::all(shape.size()).map(|cell| {
        let read: Vec<u8> = boards.iter().map(|board| board.digit(cell)).collect();
        read.iter().copied().find(|digit| 3 * read.iter().filter(|&other| other == digit).count() >= 2 * read.len())
    });
    let board = Board::new(shape, digits.collect::<Option<_>>()?).ok()?;
    (boards.len() >= QUORUM && board.solve().is_ok_and(|found| found.is_unique())).then_some(board)
}
