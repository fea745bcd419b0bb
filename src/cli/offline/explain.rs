//! `queensbot explain`

use std::path::PathBuf;

use super::console::{Console, heading};
use super::inputs::InputArgs;
use crate::app::coach::{self, Lesson, LessonFormat};
use crate::app::solve::{Case, Destination, Report};
use crate::cli::Outcome;
use crate::explain::{Difficulty, Step};

/// Show every step of the way to the solution, as a person would find it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot explain screenshot.png
  queensbot explain screenshot.png -o steps.gif
  queensbot explain puzzle.txt -o steps.html")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Write the steps as a .gif or an .html file; with several puzzles, a folder of them
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// What to write [default: as the name of the file says; in a folder, html]
    #[arg(long, value_enum, requires = "output")]
    format: Option<LessonFormat>,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    steps: &'a [Step],
    /// Whether the steps reach the solution.
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conclusion: Option<&'a str>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (batch, mut inputs) = self.inputs.prepare()?;
        let suffix = self.format.unwrap_or_default().suffix();
        let mut destination = self.output.as_ref().map(|path| Destination::for_results(path, &mut inputs, suffix));
        let format = match self.format {
            Some(format) => Ok(format),
            None => {
                destination.as_ref().and_then(Destination::file).map_or(Ok(LessonFormat::Html), LessonFormat::of_name)
            }
        };
        let used = format.as_ref().copied().unwrap_or_default();
        let teach = |Case { report, solved, .. }: Case, _: Option<&_>| {
            let lesson = solved.as_ref().map(coach::explain);
            let file = self.output.as_ref().and(lesson.as_ref()).map(|lesson| lesson.encode(used));
            (report, lesson, file)
        };
        let mut console = Console::new(inputs.count());
        batch.run(inputs, teach, &mut |event| {
            console.follow(event, |console, (mut report, lesson, file), number| {
                if let (Some(destination), Some(file)) = (&mut destination, file) {
                    let write = || destination.write(&report.input, number, used.suffix(), &file?);
                    report.facts.output = console.write_file(format.as_ref().err(), number, write);
                }
                match &lesson {
                    _ if self.inputs.json => console.json(&Json::new(&report, lesson.as_ref())),
                    Some(lesson) => {
                        let heading = heading(&report, number, lesson.board.title());
                        let path = if self.output.is_some() { String::new() } else { lesson.text(console.colouring) };
                        console.paragraph(&format!("{heading}{path}{}\n", lesson.conclusion));
                    }
                    None => {}
                }
                console.account(&report);
            })
        });
        console.finish()
    }
}

impl<'a> Json<'a> {
    fn new(report: &'a Report, lesson: Option<&'a Lesson>) -> Self {
        let difficulty = lesson.and_then(|lesson| lesson.explanation.difficulty);
        let steps = lesson.map_or(&[][..], |lesson| &lesson.explanation.steps);
        let conclusion = lesson.map(|lesson| lesson.conclusion.as_str());
        Self { report, steps, finished: difficulty.is_some(), difficulty, conclusion }
    }
}
