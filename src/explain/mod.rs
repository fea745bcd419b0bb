//! The explaining solver. It works as a person does, simplest rule first, and says why each step is true.
//!
//! Each game has its own rules and its own [`Deduction`]. A game in which every need is met by exactly one entry can
//! keep its account in a [`Position`], and search that with `cover` and `chain`.

pub mod chain;
pub mod cover;
mod position;
mod step;
pub mod trial;

pub use position::{EntryId, Kind, Need, NeedId, Position};
pub use step::{Detail, Difficulty, Entry, Help, Step};

use crate::render::Scene;

/// One way to find a step in a state, and how hard a puzzle is that needs it.
pub type Rule<State> = (fn(&State) -> Option<Step>, Difficulty);

/// How far the reasoning about one puzzle has come.
pub trait Deduction {
    /// The simplest step that follows with no rule harder than `limit`, and the grade of its rule.
    fn next_step(&self, limit: Difficulty) -> Option<(Step, Difficulty)>;

    fn apply(&mut self, step: &Step);

    fn is_finished(&self) -> bool;

    /// Draws the board as it stands, with the evidence and the conclusion of the step that is about to be applied.
    fn draw(&self, step: Option<&Step>, scene: &mut Scene);

    /// If a player could not mark this step on the board: what they are looking for instead, such as "digit".
    fn sought_instead(&self, _step: &Step) -> Option<&'static str> {
        None
    }

    /// Whether an entry is neither made nor ruled out.
    fn is_open(&self, entry: Entry) -> bool;

    /// The step to give a player. A board that takes entries only in an order gives the one that is due.
    fn hint(&self) -> Option<Step> {
        Some(self.next_step(Difficulty::Hard)?.0)
    }

    /// How many of a step's crosses to draw, where all of them would be a tangle.
    fn crosses_shown(&self, step: &Step) -> usize {
        step.cross.len()
    }

    /// Whether the steps are so many and so small that an animation shows several at once.
    fn has_small_steps(&self) -> bool {
        false
    }
}

/// Every step from a position to the end, or to where the rules run out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub steps: Vec<Step>,
    /// The grade of the hardest rule used. `None` if the rules ran out.
    pub difficulty: Option<Difficulty>,
}

/// The step of the first of `rules` that applies.
pub fn first_step<State>(rules: &[Rule<State>], state: &State, limit: Difficulty) -> Option<(Step, Difficulty)> {
    let mut allowed = rules.iter().filter(|&&(_, difficulty)| difficulty <= limit);
    allowed.find_map(|&(find, difficulty)| Some((find(state)?, difficulty)))
}

/// Applies rules no harder than `limit` for as long as any applies.
pub fn run(mut deduction: Box<dyn Deduction>, limit: Difficulty) -> Explanation {
    let (mut steps, mut hardest) = (Vec::new(), Difficulty::Easy);
    while let Some((step, difficulty)) = deduction.next_step(limit) {
        deduction.apply(&step);
        steps.push(step);
        hardest = hardest.max(difficulty);
    }
    Explanation { steps, difficulty: deduction.is_finished().then_some(hardest) }
}
