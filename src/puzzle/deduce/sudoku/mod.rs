//! The rules of thumb of Sudoku.

mod locked;
mod singles;
mod subsets;
mod x_wing;

use super::Difficulty::{Easy, Hard, Medium};
use super::{Technique, chain};

/// Simplest first.
pub(super) const TECHNIQUES: [Technique; 7] = [
    (singles::naked, Easy),
    (singles::hidden, Easy),
    (locked::find, Medium),
    (subsets::pair, Medium),
    (subsets::triple, Medium),
    (x_wing::find, Hard),
    (chain::find, Hard),
];
