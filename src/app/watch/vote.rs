//! Several frames' readings, and the puzzle that they agree on.

use crate::game::{AnyBoard, Board, Verdict};
use crate::vision::Reason;

/// The readings that are kept.
const KEPT: usize = 5;

#[derive(Default)]
pub struct Vote {
    /// Each with whether it was sure.
    readings: Vec<(AnyBoard, bool)>,
}

impl Vote {
    /// Adds a frame's reading. Gives the board once two sure readings agree, or its game accepts a majority.
    pub fn add(&mut self, verdict: &Verdict) -> Option<AnyBoard> {
        let (board, sure) = match verdict {
            Verdict::Sure(reading) => (reading.board.clone(), true),
            // Digits that can be read in two ways would be read the same wrong way in every frame.
            Verdict::Unsure(doubt) => {
                (doubt.guess.clone().filter(|_| doubt.refusal.reason != Reason::Digits)?.0, false)
            }
            Verdict::NoBoard(_) => return None,
        };
        let is_repeated = sure && self.readings.iter().any(|(other, sure)| *sure && other.rows() == board.rows());
        self.readings.drain(..self.readings.len().saturating_sub(KEPT - 1));
        self.readings.push((board.clone(), sure));
        let all: Vec<&dyn Board> = self.readings.iter().map(|(board, _)| board.as_ref()).collect();
        let decided = if is_repeated { Some(board) } else { board.game().vote(&all) };
        decided.inspect(|_| self.readings.clear())
    }
}
