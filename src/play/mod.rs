//! Plays a board on screen as a closed loop: look, make one move, see it land, look again.
//!
//! A game supplies a [`Goal`](moves::Goal), which turns the marks seen into [`Move`]s. Everything else (the
//! [`Lookout`], the [`Hand`], the pace and the loop) is the same for every game.

mod clock;
mod hand;
mod lookout;
mod moves;
mod pace;
mod place;
mod queens;
mod run;
mod stillness;
mod stop;
mod sudoku;
mod switchboard;
mod tracker;

pub use clock::{Cancel, Clock, RealClock};
pub use hand::Hand;
pub use lookout::{Found, Lookout, Search};
pub use moves::{Action, Control, Move, moves_to_win};
pub use run::{Ending, Played, play};
pub use stop::{Halt, Stop};

type Result<T> = std::result::Result<T, Halt>;
