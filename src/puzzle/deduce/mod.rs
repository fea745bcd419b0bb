//! The explaining solver. It works as a person does, simplest rule first, and says why each step is true.
//!
//! Both games are the same problem here: a set of needs (a queen in this row, a 5 in that box), each met by exactly
//! one entry. `position` keeps that account, `cover` and `chain` search it, and each rule's file says it in words.

mod chain;
mod cover;
mod position;
mod queens;
mod step;
mod sudoku;
mod words;

pub use position::Position;
pub use step::{Difficulty, Entry, Rule, Step};

use super::Game;

/// One way to find a step, and how hard a puzzle is that needs it.
type Technique = (fn(&Position) -> Option<Step>, Difficulty);

/// Every step from a position to the end, or to where the rules run out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub steps: Vec<Step>,
    /// The grade of the hardest rule used. `None` if the rules ran out.
    pub difficulty: Option<Difficulty>,
}

impl Position {
    /// The simplest step that follows, unless the board is finished or the rules have run out.
    pub fn next_step(&self) -> Option<Step> {
        self.step_within(Difficulty::Hard).map(|(step, _)| step)
    }

    pub fn explain(self) -> Explanation {
        self.explain_within(Difficulty::Hard)
    }

    /// [`explain`](Self::explain), with no rule harder than `limit`.
    pub fn explain_within(mut self, limit: Difficulty) -> Explanation {
        let (mut steps, mut hardest) = (Vec::new(), Difficulty::Easy);
        while let Some((step, difficulty)) = self.step_within(limit) {
            self.apply(&step);
            steps.push(step);
            hardest = hardest.max(difficulty);
        }
        Explanation { steps, difficulty: self.is_finished().then_some(hardest) }
    }

    fn step_within(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        let techniques: &[Technique] = match self.game() {
            Game::Queens => &queens::TECHNIQUES,
            Game::Sudoku => &sudoku::TECHNIQUES,
        };
        let mut allowed = techniques.iter().filter(|&&(_, difficulty)| difficulty <= limit);
        allowed.find_map(|&(find, difficulty)| Some((find(self)?, difficulty)))
    }
}
