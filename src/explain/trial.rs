//! The last resort of a game with a state of its own: suppose an entry, and apply simple rules until one is broken.

use super::{Deduction, Difficulty, Step};
use crate::puzzle::Cell;

/// More steps than this cannot be followed in one sentence.
const MAX_STEPS: usize = 12;

pub trait Trial: Deduction + Clone {
    /// What is impossible in this state, as a clause such as "row 2 has four suns", and the cells that show it.
    fn contradiction(&self) -> Option<(String, Vec<Cell>)>;
}

/// A supposition that leads to a contradiction.
pub struct Refutation {
    pub supposed: Step,
    /// What it forces, in order.
    pub steps: Vec<Step>,
    pub contradiction: String,
    pub evidence: Vec<Cell>,
}

/// Of some suppositions, the one that rules no harder than `limit` refute in the fewest steps.
pub fn shortest<State: Trial>(
    state: &State,
    suppositions: impl Iterator<Item = Step>,
    limit: Difficulty,
) -> Option<Refutation> {
    let mut best: Option<Refutation> = None;
    for supposed in suppositions {
        let most = best.as_ref().map_or(MAX_STEPS + 1, |best| best.steps.len());
        best = refute(state.clone(), supposed, limit, most).or(best);
    }
    best
}

/// The refutation, if there is one in fewer than `most` steps.
fn refute<State: Trial>(mut state: State, supposed: Step, limit: Difficulty, most: usize) -> Option<Refutation> {
    state.apply(&supposed);
    let mut steps: Vec<Step> = Vec::new();
    while steps.len() < most {
        if let Some((contradiction, mut evidence)) = state.contradiction() {
            evidence.extend(steps.iter().chain([&supposed]).filter_map(Step::focus));
            evidence.sort_unstable();
            evidence.dedup();
            return Some(Refutation { supposed, steps, contradiction, evidence });
        }
        let (step, _) = state.next_step(limit)?;
        state.apply(&step);
        steps.push(step);
    }
    None
}
