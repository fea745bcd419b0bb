//! Hints and explanations.

mod hint;
mod lesson;

pub use hint::{Hint, hint};
pub use lesson::{Lesson, LessonFormat, explain};

use crate::app::solve::Solved;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::render;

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
        Some(label) => format!("{colour} ({})", printable(label)),
        None => colour,
    };
    render::colour_names(&solved.start.colours).into_iter().enumerate().map(labelled).collect()
}
