//! Plays a board on screen as a closed loop: look, make one move, see it land, look again.
//!
//! A game supplies a [`Player`](player::Player), which turns the marks seen into [`Move`]s. Everything else (the
//! [`Finder`], the [`Guard`], the pace and the loop) is the same for every game.

mod buttons;
mod changes;
mod clock;
mod finder;
mod guard;
mod pace;
mod place;
mod rank;
mod run;
mod stillness;
mod tracker;

pub use clock::{Cancel, Clock, RealClock};
pub use finder::{Finder, Found, Search};
pub use guard::Guard;
pub use place::Place;
pub use rank::{Rank, SMALLEST_REAL_BOARD, is_example, moves_to_win};
pub use run::{Ending, Played, play};
pub use stillness::at_rest;

use crate::game::{Control, Gesture, Halt, Move, Reading, Stop, player};

type Result<T> = std::result::Result<T, Halt>;

/// The player for a board's game.
fn player_for(reading: &Reading) -> std::result::Result<Box<dyn player::Player>, Stop> {
    reading.board.player(&reading.marks, &reading.theme).ok_or(Stop::Unsolvable)
}
