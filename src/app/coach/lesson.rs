//! A puzzle from its start, and every step of the way: as text, as an animation or as a page.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{FINISHED, why_stuck};
use crate::app::solve::Solved;
use crate::explain::{self, Deduction, Difficulty, Entry, Explanation, Step};
use crate::game::AnyBoard;
use crate::output::OutputError;
use crate::render::{self, Colouring, Scene, pen};

/// An animation of small steps has this many groups of them, each shown for at most this long, and so lasts under a minute.
const MOST_GROUPS: usize = 10;
const GROUP_TIME: Duration = Duration::from_millis(4900);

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

    /// The bytes of a file.
    pub fn encode(&self, format: LessonFormat) -> Result<Vec<u8>, OutputError> {
        let is_grouped = matches!(format, LessonFormat::Gif) && self.start().has_small_steps();
        let group = if is_grouped { self.explanation.steps.len().div_ceil(MOST_GROUPS).max(1) } else { 1 };
        let groups = self.explanation.steps.chunks(group).zip((1..).step_by(group));
        let steps: Vec<Step> = groups.map(|(steps, number)| together(steps, number)).collect();
        let (size, title) = (self.board.size(), format!("{}, step by step", self.board.title()));
        let sentences = steps.iter().map(|step| step.text.clone());
        let captions: Vec<String> =
            [format!("{title}.")].into_iter().chain(sentences).chain([self.conclusion.replace('`', "")]).collect();
        let longest = if is_grouped { GROUP_TIME } else { Duration::MAX };
        match format {
            LessonFormat::Gif => Ok(render::animation(size, &captions, self.scenes(&steps), longest)?),
            LessonFormat::Html => Ok(render::page(&title, size, &captions, self.scenes(&steps)).into_bytes()),
        }
    }

    /// One step, counted from 0, with its sentence. After the last comes the end.
    pub fn frame(&self, number: usize) -> (String, Scene) {
        let (mut deduction, step) = (self.start(), self.explanation.steps.get(number));
        self.explanation.steps.iter().take(number).for_each(|step| deduction.apply(step));
        (step.map_or(&self.conclusion, |step| &step.text).clone(), self.scene(&*deduction, step))
    }

    fn scene(&self, deduction: &dyn Deduction, step: Option<&Step>) -> Scene {
        let mut scene = Scene::new(self.board.size());
        deduction.draw(step, &mut scene);
        pen::numbers(&mut scene);
        scene
    }

    fn start(&self) -> Box<dyn Deduction> {
        self.board.deduction(&self.board.givens())
    }

    /// The start, every step, and the end.
    fn scenes(&self, steps: &[Step]) -> impl Iterator<Item = Scene> {
        let mut deduction = self.start();
        [None].into_iter().chain(steps.iter().map(Some)).chain([None]).map(move |step| {
            let scene = self.scene(&*deduction, step);
            step.into_iter().for_each(|step| deduction.apply(step));
            scene
        })
    }
}

/// Some steps as one, under the reason of the first, which has this number.
fn together(steps: &[Step], number: usize) -> Step {
    let text = match steps.len() - 1 {
        0 => format!("{number}. {}", steps[0].text),
        more => format!("{number} to {}. {} The rest follow.", number + more, steps[0].text),
    };
    let all = |entries: fn(&Step) -> &Vec<Entry>| steps.iter().flat_map(entries).copied().collect();
    Step { text, place: all(|step| &step.place), cross: all(|step| &step.cross), ..steps[0].clone() }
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
