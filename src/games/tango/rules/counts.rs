//! What follows from each line being half suns and half moons.

use super::{State, placing};
use crate::explain::Step;
use crate::games::tango::board::{MOON, SUN, name, opposite};
use crate::games::tango::solver;
use crate::puzzle::{Cell, Mark};

/// A line that has all of one symbol is filled up with the other.
pub fn full(state: &State) -> Option<Step> {
    state.open_lines().find_map(|(line, cells)| {
        let mark = [SUN, MOON].into_iter().find(|&mark| lacking(state, &cells, mark) == 0)?;
        let open = cells.iter().copied().find(|&cell| state.symbol(cell).is_none())?;
        Some(placing("full-count", format!("{line} has all of its {}s", name(mark)), open, opposite(mark), cells))
    })
}

/// An open `x` pair holds one of each, so it counts once for both symbols.
pub fn with_opposite_pairs(state: &State) -> Option<Step> {
    state.open_lines().find_map(|(line, cells)| {
        let paired = open_pairs(state, &cells, false);
        let mark = [SUN, MOON].into_iter().find(|&mark| lacking(state, &cells, mark) == paired.len() / 2)?;
        let open = cells.iter().copied().find(|cell| state.symbol(*cell).is_none() && !paired.contains(cell))?;
        let because = format!("{line} has all of its {}s once each x pair counts as one of them", name(mark));
        Some(placing("opposite-pair", because, open, opposite(mark), cells))
    })
}

/// An `=` pair cannot be of a symbol that its line lacks only once.
pub fn no_room_for_equal_pair(state: &State) -> Option<Step> {
    state.open_lines().find_map(|(line, cells)| {
        let mark = [SUN, MOON].into_iter().find(|&mark| lacking(state, &cells, mark) == 1)?;
        let open = *open_pairs(state, &cells, true).first()?;
        let because = format!("{line} has room for only one more {}, and its = pair would need two", name(mark));
        Some(placing("equal-count", because, open, opposite(mark), cells))
    })
}

/// A cell that is the same in every way of filling its line.
pub fn only_filling(state: &State) -> Option<Step> {
    let mut lines: Vec<_> = state.open_lines().collect();
    // The fewer cells there are to try, the easier it is to see.
    lines.sort_by_key(|(_, cells)| cells.iter().filter(|&&cell| state.symbol(cell).is_none()).count());
    lines.into_iter().find_map(|(line, cells)| {
        let fillings = solver::fillings(&state.board, line, &state.marks);
        let first = *fillings.first()?;
        let at = (0..cells.len()).find(|&at| {
            state.symbol(cells[at]).is_none() && fillings.iter().all(|other| (other ^ first) >> at & 1 == 0)
        })?;
        let mark = solver::mark_at(first, at);
        let because =
            format!("{line} could not be finished with a {} in its {} cell", name(opposite(mark)), ordinal(at + 1));
        Some(placing("line", because, cells[at], mark, cells))
    })
}

/// How many more of a symbol a line takes.
fn lacking(state: &State, cells: &[Cell], mark: Mark) -> usize {
    (cells.len() / 2).saturating_sub(cells.iter().filter(|&&cell| state.symbol(cell) == Some(mark)).count())
}

/// The cells of empty pairs with one kind of sign between them. No cell is in two.
fn open_pairs(state: &State, cells: &[Cell], is_equal: bool) -> Vec<Cell> {
    let mut paired = Vec::new();
    for pair in cells.windows(2).filter(|pair| pair.iter().all(|&cell| state.symbol(cell).is_none())) {
        if !paired.contains(&pair[0])
            && state.board.sign_between(pair[0], pair[1]).is_some_and(|sign| sign.is_equal == is_equal)
        {
            paired.extend(pair);
        }
    }
    paired
}

fn ordinal(number: usize) -> String {
    format!("{number}{}", ["st", "nd", "rd"].get(number - 1).unwrap_or(&"th"))
}
