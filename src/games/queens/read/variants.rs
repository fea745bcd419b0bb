//! Tells Star Battle from Queens. The picture is the same, so the solver has to.

use super::stars;
use crate::games::queens::{Board, QUEEN};
use crate::puzzle::{Cell, Mark, Solutions};
use crate::vision::{Reason, Refusal};

/// Each number of stars, its name, and the smallest board that has room for it.
const STAR_BATTLES: [(usize, &str, usize); 3] = [(2, "two", 8), (3, "three", 12), (4, "four", 16)];

/// Refuses a board with several solutions as Queens, if it has just one with more stars or is being played so.
/// Some Queens levels were made from such boards, and only `has_crowns` tells them apart.
pub fn check(board: &Board, marks: &[Mark], has_crowns: bool) -> Result<(), Refusal> {
    let size = board.size();
    let placed: Vec<Cell> = Cell::all(size).filter(|cell| marks[cell.index(size)] == QUEEN).collect();
    let doubled = (0..size).filter(|&row| placed.iter().filter(|cell| cell.row == row).count() > 1).count();
    for (count, name, _) in STAR_BATTLES.into_iter().filter(|&(.., smallest)| size >= smallest) {
        let is_star_battle = match stars::solve(board, count) {
            Ok(Solutions::None) => false,
            Ok(Solutions::Several(())) => doubled > 1,
            // Most Queens boards are refuted in a few steps, so a long search speaks for stars too.
            Ok(Solutions::One(())) | Err(_) => doubled > 1 || !has_crowns,
        };
        if is_star_battle {
            return Err(Refusal::new(Reason::Variant, format!("this is a {name}-star Star Battle board")));
        }
    }
    Ok(())
}
