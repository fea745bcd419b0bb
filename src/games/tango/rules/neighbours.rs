//! What a cell's neighbours decide: a sign, or three alike in a run.

use super::{State, placing};
use crate::explain::Step;
use crate::games::tango::board::{Line, name, opposite};
use crate::puzzle::{Cell, Side};

/// A sign beside a known cell.
pub fn sign(state: &State) -> Option<Step> {
    state.board.signs.iter().find_map(|sign| {
        let Side { first, second } = sign.side;
        let (known, mark, open) = match (state.symbol(first), state.symbol(second)) {
            (Some(mark), None) => (first, mark, second),
            (None, Some(mark)) => (second, mark, first),
            _ => return None,
        };
        let because = format!("the {} at {known} has an {} beside it", name(mark), sign.symbol());
        Some(placing("sign", because, open, sign.demands(mark), vec![first, second]))
    })
}

/// Two alike side by side have the other symbol at both ends.
pub fn pair(state: &State) -> Option<Step> {
    in_threes(state, |line, [a, b, open]| {
        let mark = state.symbol(a).filter(|&mark| state.symbol(b) == Some(mark) && state.symbol(open).is_none())?;
        Some(placing(
            "pair",
            format!("{line} has two {}s together and may not have three", name(mark)),
            open,
            opposite(mark),
            vec![a, b],
        ))
    })
}

/// A gap between two alike holds the other symbol.
pub fn sandwich(state: &State) -> Option<Step> {
    in_threes(state, |line, [a, open, b]| {
        let mark = state.symbol(a).filter(|&mark| state.symbol(b) == Some(mark) && state.symbol(open).is_none())?;
        Some(placing(
            "sandwich",
            format!("{line} has a gap of one between two {}s", name(mark)),
            open,
            opposite(mark),
            vec![a, b],
        ))
    })
}

/// An `=` pair differs from both of its flanks.
pub fn equal_pair(state: &State) -> Option<Step> {
    in_threes(state, |line, [flank, near, far]| {
        let mark = state.symbol(flank).filter(|_| state.symbol(near).is_none())?;
        state.board.sign_between(near, far).filter(|sign| sign.is_equal)?;
        let because =
            format!("an = pair next to the {} at {flank} cannot match it without making three in {line}", name(mark));
        Some(placing("equal-pair", because, near, opposite(mark), vec![flank, near, far]))
    })
}

/// The first step that `find` makes of three cells in a run, read either way.
fn in_threes(state: &State, find: impl Fn(Line, [Cell; 3]) -> Option<Step>) -> Option<Step> {
    state.open_lines().find_map(|(line, cells)| {
        cells
            .windows(3)
            .find_map(|run| find(line, [run[0], run[1], run[2]]).or_else(|| find(line, [run[2], run[1], run[0]])))
    })
}
