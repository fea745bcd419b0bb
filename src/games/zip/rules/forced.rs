//! What can be seen at one cell or one side.

use super::{State, way};
use crate::explain::Step;
use crate::games::zip::solver::Ban;
use crate::words::{list, sentence};

/// A cell with no exit to spare uses them all.
pub(super) fn exits(state: &State) -> Option<Step> {
    let pieces = &state.pieces;
    let index = state.ends().find(|&cell| pieces.spare(cell) == 0)?;
    let cell = state.cell(index);
    let ways = list(pieces.exits(index).map(|exit| way(cell, state.cell(exit))), "and");
    let text = match pieces.wanted[index] {
        1 => format!("{cell} needs one more link and has only one exit left, so it links {ways}"),
        _ => format!("{cell} has only two exits, so it links {ways}"),
    };
    let place = pieces.exits(index).map(|exit| state.entry(index, exit)).collect();
    Some(Step { place, evidence: vec![cell], ..Step::new("exits", sentence(text)) })
}

/// No link makes a loop, joins discs out of order, or ends the path early.
pub(super) fn banned(state: &State) -> Option<Step> {
    let pieces = &state.pieces;
    let bans = state.open_sides().filter_map(|(a, b)| Some((a, b, pieces.ban(a, b)?)));
    // The fewer exits a cell has to spare, the sooner closing one leads to a link.
    let (a, b, ban) = bans.min_by_key(|&(a, b, _)| pieces.spare(a).min(pieces.spare(b)))?;
    let (rule, result) = match ban {
        Ban::Loop => ("loop", "close a loop".into()),
        Ban::Order(low, high) => ("order", format!("lead from the {low} straight to the {high}")),
        Ban::Early => ("early-end", "finish the path with cells left over".into()),
    };
    let (from, to) = (state.cell(a), state.cell(b));
    let text = sentence(format!("a link {} from {from} would {result}, so that side is closed", way(from, to)));
    let mut evidence = [pieces.piece(a), pieces.piece(b)].concat();
    evidence.sort_unstable();
    evidence.dedup();
    Some(Step { cross: vec![state.entry(a, b)], evidence, ..Step::new(rule, text) })
}
