//! A puzzle from its start, and every step of the way: as text, as an animation or as a page.

use std::path::{Path, PathBuf};

use super::{FINISHED, region_names, why_stuck};
use crate::app::solve::Solved;
use crate::output::OutputError;
use crate::puzzle::deduce::{Explanation, Position};
use crate::puzzle::queens;
use crate::render::{self, Colouring, Figure};

pub struct Lesson {
    pub start: Figure,
    /// What the steps call each Queens region.
    pub names: Vec<String>,
    pub explanation: Explanation,
    /// How it ends, in a sentence.
    pub conclusion: String,
}

/// The kinds of file that a lesson is written as.
#[derive(Clone, Copy, Default)]
pub enum LessonFormat {
    Gif,
    #[default]
    Html,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot tell what {0:?} should be; end the name in .gif or .html")]
pub struct UnknownFormat(PathBuf);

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

impl Lesson {
    /// The board, a key to its letters where it has no colours, and the numbered steps.
    pub fn text(&self, colouring: Colouring) -> String {
        let mut text = render::terminal(&self.start, colouring);
        if colouring == Colouring::Plain && !self.names.is_empty() {
            let entry = |(region, name): (usize, &String)| format!("{}: {name}", queens::Board::letter(region));
            text += &format!("# {}\n", self.names.iter().enumerate().map(entry).collect::<Vec<_>>().join(", "));
        }
        text.extend(
            self.explanation.steps.iter().zip(1..).map(|(step, number)| format!("{number:3}. {}\n", step.text)),
        );
        text
    }

    /// The bytes of a file, for the puzzle that came from `input`.
    pub fn encode(&self, format: LessonFormat, input: &str) -> Result<Vec<u8>, OutputError> {
        let Self { start, explanation, conclusion, .. } = self;
        // The page is for sharing, so it does not say where the file was kept.
        let title = Path::new(input).file_name().unwrap_or_default().to_string_lossy();
        match format {
            LessonFormat::Gif => Ok(render::animation(start, &explanation.steps, conclusion)?),
            LessonFormat::Html => Ok(render::page(&title, start, &explanation.steps, conclusion).into_bytes()),
        }
    }
}

impl LessonFormat {
    pub fn of_name(path: &Path) -> Result<Self, UnknownFormat> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("gif") => Ok(Self::Gif),
            Some("html" | "htm") | None => Ok(Self::Html),
            Some(_) => Err(UnknownFormat(path.into())),
        }
    }

    /// How the name of such a file ends, in a folder of them.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Gif => "-steps.gif",
            Self::Html => "-steps.html",
        }
    }
}
