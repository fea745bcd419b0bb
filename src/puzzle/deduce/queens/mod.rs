//! The rules of thumb of Queens.

mod confined;
mod last_cell;
mod wipe_out;

use super::Difficulty::{Easy, Hard, Medium};
use super::{Technique, chain};

/// Simplest first.
pub(super) const TECHNIQUES: [Technique; 6] = [
    (last_cell::find, Easy),
    (confined::one, Easy),
    (confined::two, Medium),
    (wipe_out::find, Medium),
    (confined::more, Medium),
    (chain::find, Hard),
];
