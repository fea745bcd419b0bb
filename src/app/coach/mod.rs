//! Hints and explanations.

mod lesson;

pub use lesson::{Lesson, LessonFormat, explain};

use crate::app::solve::Solved;
use crate::explain::{self, Difficulty, Step};
use crate::puzzle::Cell;
use crate::render::{self, Scene, pen};

const FINISHED: &str = "The board is already solved.";

#[derive(Clone, Debug)]
pub struct Hint {
    pub step: Step,
    /// What to show: the step's sentence and, for a step that cannot be marked on the board, where it leads.
    pub text: String,
    /// The cell to point at.
    pub cell: Option<Cell>,
    /// Whether the player can mark the step on the board, so that the next hint is another.
    pub is_markable: bool,
}

impl Hint {
    /// The player's position with the step drawn on it, and the sentence below.
    pub fn image(&self, solved: &Solved) -> image::RgbImage {
        let mut scene = Scene::new(solved.board.size());
        if self.step.rule == Step::MISTAKE {
            solved.board.draw(&solved.marks, &mut scene);
            self.step.evidence.iter().for_each(|&cell| pen::wrong(&mut scene, cell));
        } else {
            solved.board.deduction(&solved.marks).draw(Some(&self.step), &mut scene);
        }
        render::captioned(&scene, &self.text.replace('`', ""), 0)
    }
}

/// The next step from the player's own position, or first the player's mistake.
pub fn hint(solved: &Solved) -> Hint {
    hint_after(solved, &[])
}

/// The same for a player who has these steps in mind, which the board does not show.
pub fn hint_after(solved: &Solved, known: &[Step]) -> Hint {
    let said = |step: Step| Hint { cell: step.focus(), text: step.text.clone(), step, is_markable: true };
    if let Some(mistake) = solved.board.mistake(&solved.marks, &solved.answer) {
        return said(mistake);
    }
    let mut deduction = solved.board.deduction(&solved.marks);
    known.iter().for_each(|step| deduction.apply(step));
    let Some((step, _)) = deduction.next_step(Difficulty::Hard) else {
        let (rule, text) =
            if deduction.is_finished() { (Step::FINISHED, FINISHED) } else { (Step::STUCK, why_stuck(solved)) };
        return said(Step::new(rule, text.into()));
    };
    let mut hint = said(step);
    // Otherwise the same step would come again and again, and the player would not learn how to get past it.
    if let Some((cell, clause)) = deduction.way_on(&hint.step) {
        hint.text += &format!(" {clause}; `queensbot explain` shows the way.");
        hint.cell = Some(cell);
    } else if let Some(sought) = deduction.sought_instead(&hint.step)
        && let Some(next) = explain::run(deduction, Difficulty::Hard).steps.iter().find_map(|step| step.place.first())
    {
        hint.text += &format!(" The next {sought} to be found is at {}; `queensbot explain` shows the way.", next.cell);
    }
    Hint { is_markable: hint.text == hint.step.text, ..hint }
}

fn why_stuck(solved: &Solved) -> &'static str {
    match solved.unique {
        true => "The rules run out here: the next step needs a longer search, and `queensbot solve` gives the answer.",
        false => "The rules run out here: the board has several solutions, and `queensbot solve` gives one of them.",
    }
}
