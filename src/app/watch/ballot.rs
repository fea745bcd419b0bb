//! Several frames' readings, and the puzzle that they agree on.

use crate::puzzle::sudoku::Board;
use crate::puzzle::{Cell, Puzzle};
use crate::render::Figure;
use crate::vision::Sight;

/// The readings that are kept.
const KEPT: usize = 5;
/// Doubtful readings of a Sudoku are put to a vote, cell by cell, once there are this many.
const QUORUM: usize = 3;

#[derive(Default)]
pub struct Ballot {
    /// Each with whether it was sure.
    readings: Vec<(Figure, bool)>,
}

impl Ballot {
    /// Adds a frame's reading. Gives the board once two sure readings agree, or most readings do on every digit.
    pub fn cast(&mut self, sight: &Sight) -> Option<Figure> {
        let (figure, sure) = match sight {
            Sight::Board(reading) => (Figure::of_reading(reading), true),
            Sight::Unsure(doubt) => {
                (Figure::new(Puzzle::Sudoku(doubt.digits.clone().filter(|_| !doubt.is_torn)?)), false)
            }
            Sight::NoBoard => return None,
        };
        let seconded = sure && self.readings.iter().any(|(other, sure)| *sure && other.puzzle == figure.puzzle);
        self.readings.drain(..self.readings.len().saturating_sub(KEPT - 1));
        self.readings.push((figure.clone(), sure));
        let decided = if seconded { Some(figure) } else { self.majority() };
        decided.inspect(|_| self.readings.clear())
    }

    fn majority(&self) -> Option<Figure> {
        let boards = self
            .readings
            .iter()
            .filter_map(|(figure, _)| if let Puzzle::Sudoku(board) = &figure.puzzle { Some(board) } else { None });
        let shape = boards.clone().next_back()?.shape();
        let boards: Vec<&Board> = boards.filter(|board| board.shape() == shape).collect();
        let digit = |cell: Cell| {
            let votes = |digit: u8| boards.iter().filter(|board| board.digit(cell) == digit).count();
            boards.iter().map(|board| board.digit(cell)).find(|&digit| 3 * votes(digit) >= 2 * boards.len())
        };
        let board = Board::new(shape, Cell::all(shape.size()).map(digit).collect::<Option<_>>()?).ok()?;
        (boards.len() >= QUORUM && board.solve().is_ok_and(|found| found.is_unique()))
            .then(|| Figure::new(Puzzle::Sudoku(board)))
    }
}
