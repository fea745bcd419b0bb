//! What the daemon keeps in mind from one hotkey to the next. None of it is stored.

use crate::app::coach::{self, Hint};
use crate::app::solve::Solved;
use crate::explain::{Help, Step};
use crate::game::{Reading, Verdict};
use crate::puzzle::Mark;

#[derive(Default)]
pub struct Memory {
    /// The latest puzzle, as it was first read. Its givens are then known, even where they look like the player's marks.
    pub board: Option<Reading>,
    /// The hints on it that only ruled something out, which a player need not enter, and the marks at the latest.
    steps: Vec<Step>,
    marks: Vec<Mark>,
    /// What has been said of how a hint is drawn.
    pub explained: Vec<&'static str>,
}

impl Memory {
    pub fn note(&mut self, verdict: &Verdict) {
        if let Verdict::Sure(new) = verdict
            && !self.board.as_ref().is_some_and(|old| old.board.is_same(new.board.as_ref()))
        {
            (self.board, self.steps) = (Some(new.clone()), Vec::new());
        }
    }

    pub fn hint(&mut self, solved: &Solved, help: Help) -> Hint {
        // A step may rest on a mark that has gone since.
        if self.marks.iter().zip(&solved.marks).any(|(&was, &is)| was != Mark::Empty && was != is) {
            self.steps.clear();
        }
        self.marks.clone_from(&solved.marks);
        let hint = coach::help(solved, help, &self.steps);
        if hint.step.rule != Step::MISTAKE && hint.step.place.is_empty() && !hint.step.cross.is_empty() {
            self.steps.push(hint.step.clone());
        }
        hint
    }
}
