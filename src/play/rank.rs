//! What there is to do on a board, and so which of several monitors deserves attention.

use super::{Move, Stop, player_for};
use crate::game::{Reading, Verdict};
use crate::puzzle::Cell;
use crate::puzzle::Mark;

/// Tutorials and examples are 5 a side, and in most games no daily board is under 6.
pub const SMALLEST_REAL_BOARD: usize = 6;

/// Least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interest {
    Nothing,
    Small,
    Unsure,
    Unsolvable,
    /// Such as a solution picture on the other monitor.
    Won,
    Open,
}

/// How much a monitor's picture deserves attention. Every command that looks at the screen takes the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub(super) interest: Interest,
    area: i64,
}

impl Rank {
    /// Boards with fewer than `min_size` cells a side come after all others.
    pub fn of(verdict: &Verdict, min_size: usize) -> Self {
        let (interest, grid) = match verdict {
            Verdict::NoBoard(_) => return Self { interest: Interest::Nothing, area: 0 },
            Verdict::Unsure(doubt) => (Interest::Unsure, &doubt.grid),
            Verdict::Sure(reading) if is_example(reading, min_size) => (Interest::Small, &reading.grid),
            Verdict::Sure(reading) => match moves_to_win(reading) {
                Err(Stop::Unsolvable) => (Interest::Unsolvable, &reading.grid),
                Ok(moves) if moves.is_empty() => (Interest::Won, &reading.grid),
                _ => (Interest::Open, &reading.grid),
            },
        };
        Self { interest, area: grid.bbox().area() }
    }
}

/// Whether a board has fewer than `min_size` cells a side, and fewer than any daily board of its game.
pub fn is_example(reading: &Reading, min_size: usize) -> bool {
    reading.grid.size() < min_size && !reading.board.game().is_daily_size(reading.grid.size())
}

/// The moves that win on a page that takes them all. There is no such list if it would depend on an unclear cell.
pub fn moves_to_win(reading: &Reading) -> Result<Vec<Move>, Stop> {
    let moves = player_for(reading)?.plan(&reading.marks, true);
    let size = reading.grid.size();
    let mut unclear = Cell::all(size).filter(|cell| reading.marks[cell.index(size)] == Mark::Unclear);
    match unclear.find(|&cell| moves.is_empty() || moves.iter().any(|each| each.changes(cell))) {
        Some(cell) => Err(Stop::Unreadable(cell)),
        None => Ok(moves),
    }
}
