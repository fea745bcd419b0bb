//! The games: one folder each, and the one list of them.

pub mod patches;
pub mod queens;
pub mod sudoku;
pub mod tango;
pub mod text;
pub mod wend;
pub mod zip;

use crate::game::AnyGame;
use crate::words;

/// In the order in which they judge a grid: the cheapest first.
pub static ALL: &[AnyGame] =
    &[&queens::Queens, &tango::Tango, &zip::Zip, &patches::Patches, &sudoku::Sudoku, &wend::Wend];

/// The game with this name, in any case.
pub fn named(name: &str) -> Option<AnyGame> {
    ALL.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name))
}

/// All their names, as a list that ends with "and" or "or".
pub fn names(conjunction: &str) -> String {
    words::list(ALL.iter().map(|game| game.name()), conjunction)
}
