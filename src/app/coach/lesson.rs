//! A puzzle from its start, and every step of the way: as text, as an animation or as a page.

use std::path::{Path, PathBuf};

use super::{FINISHED, why_stuck};
use crate::app::solve::Solved;
use crate::explain::{self, Difficulty, Explanation};
use crate::game::AnyBoard;
use crate::output::OutputError;
use crate::render::{self, Colouring, Scene};

pub struct Lesson {
    pub board: AnyBoard,
    pub explanation: Explanation,
    /// How it ends, in a sentence.
    pub conclusion: String,
}

/// The kinds of file that a lesson is written as.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum LessonFormat {
    /// An animation
    Gif,
    /// One page to step through
    #[default]
    Html,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot tell what {0:?} should be; end the name in .gif or .html")]
pub struct UnknownFormat(PathBuf);

/// The whole path, from the puzzle's givens.
pub fn explain(solved: &Solved) -> Lesson {
    let board = solved.board.clone();
    let explanation = explain::run(board.deduction(&board.givens()), Difficulty::Hard);
    let conclusion = match (explanation.difficulty, explanation.steps.len()) {
        (None, _) => why_stuck(solved).into(),
        (Some(_), 0) => FINISHED.into(),
        (Some(difficulty), 1) => format!("Solved in 1 step. Difficulty: {difficulty}."),
        (Some(difficulty), steps) => format!("Solved in {steps} steps. Difficulty: {difficulty}."),
    };
    Lesson { board, explanation, conclusion }
}

impl Lesson {
    /// The board, a key to its letters where it has no colours, and the numbered steps.
    pub fn text(&self, colouring: Colouring) -> String {
        let mut text = self.board.terminal(&self.board.givens(), colouring);
        text.extend(
            self.board.legend().filter(|_| colouring == Colouring::Plain).map(|legend| format!("# {legend}\n")),
        );
        text.extend(
            self.explanation.steps.iter().zip(1..).map(|(step, number)| format!("{number:3}. {}\n", step.text)),
        );
        text
    }

    /// The bytes of a file, for the puzzle that came from `input`.
    pub fn encode(&self, format: LessonFormat, input: &str) -> Result<Vec<u8>, OutputError> {
        let numbered = self.explanation.steps.iter().zip(1..).map(|(step, number)| format!("{number}. {}", step.text));
        let first = format!("{}, step by step.", self.board.title());
        let captions: Vec<String> =
            [first].into_iter().chain(numbered).chain([self.conclusion.replace('`', "")]).collect();
        // The page is for sharing, so it does not say where the file was kept.
        let title = Path::new(input).file_name().unwrap_or_default().to_string_lossy();
        match format {
            LessonFormat::Gif => Ok(render::animation(self.board.size(), &captions, self.scenes())?),
            LessonFormat::Html => Ok(render::page(&title, self.board.size(), &captions, self.scenes()).into_bytes()),
        }
    }

    /// The start, every step, and the end.
    fn scenes(&self) -> impl Iterator<Item = Scene> {
        let mut deduction = self.board.deduction(&self.board.givens());
        [None].into_iter().chain(self.explanation.steps.iter().map(Some)).chain([None]).map(move |step| {
            let mut scene = Scene::new(self.board.size());
            deduction.draw(step, &mut scene);
            step.into_iter().for_each(|step| deduction.apply(step));
            scene
        })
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

    /// The suffix of such a file in an output folder.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Gif => "-steps.gif",
            Self::Html => "-steps.html",
        }
    }
}
