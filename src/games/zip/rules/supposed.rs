//! Suppose that a side is linked, or that it is not, and find that the path can no longer be finished.

use super::{State, side, way};
use crate::explain::trial::{self, Refutation, Trial};
use crate::explain::{Deduction, Difficulty, Step};
use crate::games::zip::solver::Flaw;
use crate::puzzle::Cell;
use crate::words::{list, sentence};

impl Trial for State {
    fn contradiction(&self) -> Option<(String, Vec<Cell>)> {
        Some(match self.pieces.flaw()? {
            Flaw::DeadEnd(cell) => (format!("leave {} a dead end", self.cell(cell)), vec![self.cell(cell)]),
            Flaw::Pocket(area) => {
                let cells: Vec<Cell> = area.iter().map(|cell| self.cell(cell)).collect();
                (format!("leave a pocket at {} that lies between no two numbers in a row", cells[0]), cells)
            }
            Flaw::Parted(disc) => {
                let discs = self.board.numbers[usize::from(disc) - 1..][..2].to_vec();
                (format!("cut the {disc} off from the {}", disc + 1), discs)
            }
        })
    }
}

fn supposing(state: &State) -> State {
    State { is_supposing: true, ..state.clone() }
}

/// A link across each open side, and then each of them closed.
fn suppositions(state: &State) -> impl Iterator<Item = Step> {
    let entries = || state.open_sides().map(|(a, b)| vec![state.entry(a, b)]);
    let links = entries().map(|place| Step { place, ..Step::new("", String::new()) });
    links.chain(entries().map(|cross| Step { cross, ..Step::new("", String::new()) }))
}

/// A supposition that makes a dead end or a pocket, or parts two discs, with no link in between.
pub(super) fn at_once(state: &State) -> Option<Step> {
    suppositions(state).find_map(|supposed| {
        let mut after = supposing(state);
        after.apply(&supposed);
        let (contradiction, evidence) = after.contradiction()?;
        let rule = if let Flaw::DeadEnd(_) = after.pieces.flaw()? { "dead-end" } else { "pocket" };
        conclude(rule, Refutation { supposed, steps: Vec::new(), contradiction, evidence })
    })
}

pub(super) fn chain(state: &State) -> Option<Step> {
    conclude("chain", trial::shortest(&supposing(state), suppositions(state), Difficulty::Easy)?)
}

fn conclude(rule: &'static str, refutation: Refutation) -> Option<Step> {
    let Refutation { supposed, steps, contradiction, evidence } = refutation;
    let side = side(supposed.place.first().or(supposed.cross.first())?)?;
    let link = format!("link {} from {}", way(side.first, side.second), side.first);
    let forced = match list(steps.iter().flat_map(|step| step.evidence.first()), "and") {
        cells if cells.is_empty() => cells,
        cells => format!("force the links of {cells}, and then "),
    };
    let text = match supposed.place.is_empty() {
        true => format!("having no {link} would {forced}{contradiction}, so that link is made"),
        false => format!("a {link} would {forced}{contradiction}, so that side is closed"),
    };
    Some(Step { place: supposed.cross, cross: supposed.place, evidence, ..Step::new(rule, sentence(text)) })
}
