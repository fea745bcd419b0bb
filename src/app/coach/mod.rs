//! Hints and explanations.

mod hint;

pub use hint::{Hint, hint};

use crate::app::solve::Solved;
use crate::puzzle::Puzzle;
use crate::puzzle::deduce::{Explanation, Position};
use crate::render::{self, Figure};

/// A puzzle from its start, and every step of the way.
pub struct Lesson {
    pub start: Figure,
    /// What the steps call each Queens region.
    pub names: Vec<String>,
    pub explanation: Explanation,
    /// How it ends, in a sentence.
    pub conclusion: String,
}

/// The whole path, from the board without the player's queens and crosses.
pub fn explain(solved: &Solved) -> Lesson {
    let start = Figure { colours: solved.start.colours.clone(), ..Figure::new(solved.start.puzzle.clone()) };
    let names = region_names(solved);
    let explanation = Position::of(&start.puzzle, names.clone()).explain();
    let conclusion = match (explanation.difficulty, explanation.steps.len()) {
        (None, _) => why_stuck(solved).into(),
        (Some(_), 0) => FINISHED.into(),
        (Some(difficulty), 1) => format!("Solved in 1 step. Difficulty: {difficulty}."),
        (Some(difficulty), steps) => format!("Solved in {steps} steps. Difficulty: {difficulty}."),
    };
    Lesson { start, names, explanation, conclusion }
}

const FINISHED: &str = "The board is already solved.";

fn why_stuck(solved: &Solved) -> &'static str {
    match solved.unique {
        true => "The rules run out here: the next step needs a longer search, and `queensbot solve` gives the answer.",
        false => "The rules run out here: the board has several solutions, and `queensbot solve` gives one of them.",
    }
}

/// Regions go by their colours. A text's own labels are added, since its author has never seen those colours.
fn region_names(solved: &Solved) -> Vec<String> {
    let Puzzle::Queens(_) = solved.start.puzzle else { return Vec::new() };
    let labelled = |(region, colour): (usize, String)| match solved.labels.get(region) {
        Some(label) => format!("{colour} ({})", render::printable(label)),
        None => colour,
    };
    render::colour_names(&solved.start.colours).into_iter().enumerate().map(labelled).collect()
}
