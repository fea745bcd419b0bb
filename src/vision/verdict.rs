//! A game's judgement of one candidate grid.

use super::{Doubt, Reading};

pub enum Verdict {
    Sure(Box<Reading>),
    /// It is this game's board, but not safely read.
    Unsure(Doubt),
    /// It is not this game's board, for this reason.
    Dropped(String),
}
