//! Rules that take placements away from a clue.

use super::{State, patch_of, reach};
use crate::explain::{EntryId, Kind, Step};
use crate::puzzle::Cell;
use crate::words::{first_few, sentence};

/// A sentence names this many placements, and counts the rest.
const NAMED: usize = 3;

fn crossing(state: &State, rule: &'static str, text: String, evidence: Vec<Cell>, out: &[EntryId]) -> Step {
    Step { evidence, ..state.position.crossing(rule, sentence(text), &[], out) }
}

/// A cell that one clue alone can reach is in that clue's patch.
pub(super) fn one_clue_reaches(state: &State) -> Option<Step> {
    let position = &state.position;
    position.unmet(Kind::Cell).find_map(|need| {
        let (cell, clue) = (state.cell(need), state.clue_of(position.places(need).next()?));
        if position.places(need).any(|entry| state.clue_of(entry) != clue) {
            return None;
        }
        let out: Vec<EntryId> = position.places(clue).filter(|&e| !patch_of(position, e).contains(cell)).collect();
        let text = format!("only {} reaches {}, so it must cover that cell", position.name(clue), position.name(need));
        (!out.is_empty()).then(|| crossing(state, "one-clue", text, vec![state.cell(clue), cell], &out))
    })
}

/// The cells that all of a clue's placements cover are closed to other clues.
pub(super) fn common_cells(state: &State) -> Option<Step> {
    let position = &state.position;
    position.unmet(Kind::Block).find_map(|clue| {
        let first = position.places(clue).next()?;
        let is_common = |need: &usize| position.places(clue).all(|entry| position.meets[entry].contains(need));
        let common: Vec<usize> = position.meets[first].iter().copied().filter(is_common).collect();
        let mut out: Vec<EntryId> =
            common.iter().flat_map(|&need| position.places(need)).filter(|&e| state.clue_of(e) != clue).collect();
        out.sort_unstable();
        out.dedup();
        let cells: Vec<Cell> = common.iter().map(|&need| state.cell(need)).collect();
        let core = super::Patch::spanning(*cells.iter().min()?, *cells.iter().max()?);
        let text = format!("however {} lies, it covers {core}, so no other patch can go there", position.name(clue));
        (!out.is_empty()).then(|| crossing(state, "common-cells", text, cells, &out))
    })
}

/// A placement that leaves a cell or another clue with no patch is out.
pub(super) fn stranding(state: &State) -> Option<Step> {
    let position = &state.position;
    let mut needs: Vec<_> = position.unmet(Kind::Block).chain(position.unmet(Kind::Cell)).collect();
    // The fewer placements there are to check, the easier it is to see.
    needs.sort_by_key(|&need| position.places(need).count());
    needs.into_iter().find_map(|need| {
        let mut out = position.common_rivals(need, &position.open);
        let clue = state.clue_of(*out.first()?);
        out.retain(|&entry| state.clue_of(entry) == clue);
        let (owner, stranded) = (position.name(clue), position.name(need));
        let ways = first_few(out.iter().map(|&entry| reach(position, entry)), NAMED);
        let text = format!("{owner} must not leave {stranded} without a patch, so it cannot go {ways}");
        Some(crossing(state, "stranding", text, vec![state.cell(clue), state.cell(need)], &out))
    })
}
