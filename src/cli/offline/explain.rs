//! `queensbot explain`

use std::path::{Path, PathBuf};

use super::console::{Console, heading};
use super::inputs::InputArgs;
use crate::app::coach::{self, Lesson};
use crate::app::solve::{Case, Destination, Report};
use crate::cli::Outcome;
use crate::output::OutputError;
use crate::puzzle::deduce::{Difficulty, Step};
use crate::puzzle::queens;
use crate::render::{self, Colouring};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An animation
    Gif,
    /// One page to step through
    Html,
}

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
    format: Option<Format>,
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
        let (batch, inputs) = self.inputs.prepare()?;
        let mut destination = self.output.as_ref().map(|path| Destination::new(path, &inputs));
        let named = destination.as_ref().and_then(Destination::file).map_or(Ok(Format::Html), Format::of_name);
        let format = self.format.map_or(named, Ok)?;
        let teach = |Case { report, solved }: Case, _: Option<&_>| {
            let lesson = solved.as_ref().map(coach::explain);
            let file = self.output.as_ref().and(lesson.as_ref()).map(|lesson| format.encode(&report.input, lesson));
            (report, lesson, file)
        };
        let mut console = Console::new(inputs.count());
        batch.run(inputs, teach, &mut |event| {
            console.follow(event, |console, (mut report, lesson, file), number| {
                if let (Some(destination), Some(file)) = (&mut destination, file) {
                    let written =
                        file.and_then(|bytes| destination.write(&report.input, number, format.suffix(), &bytes));
                    report.facts.output = console.written(written);
                }
                match &lesson {
                    _ if self.inputs.json => console.json(&Json::new(&report, lesson.as_ref())),
                    Some(lesson) => {
                        let (game, size) = (lesson.start.puzzle.game(), lesson.start.puzzle.size());
                        let heading = heading(&report, number, format_args!("{game} {size}×{size}"));
                        let path = if self.output.is_some() { String::new() } else { path(lesson, console.colouring) };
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

impl Format {
    fn of_name(path: &Path) -> Result<Self, String> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("gif") => Ok(Self::Gif),
            Some("html" | "htm") | None => Ok(Self::Html),
            Some(_) => Err(format!("cannot tell what {path:?} should be; end the name in .gif or .html")),
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Gif => "-steps.gif",
            Self::Html => "-steps.html",
        }
    }

    fn encode(
        self,
        input: &str,
        Lesson { start, explanation, conclusion, .. }: &Lesson,
    ) -> Result<Vec<u8>, OutputError> {
        // The page is for sharing, so it does not say where the file was kept.
        let title = Path::new(input).file_name().unwrap_or_default().to_string_lossy();
        match self {
            Self::Gif => Ok(render::animation(start, &explanation.steps, conclusion)?),
            Self::Html => Ok(render::page(&title, start, &explanation.steps, conclusion).into_bytes()),
        }
    }
}

/// The board, a key to its letters where it has no colours, and the numbered steps.
fn path(lesson: &Lesson, colouring: Colouring) -> String {
    let mut text = render::terminal(&lesson.start, colouring);
    if colouring == Colouring::Plain && !lesson.names.is_empty() {
        let key =
            lesson.names.iter().enumerate().map(|(region, name)| format!("{}: {name}", queens::Board::letter(region)));
        text += &format!("# {}\n", key.collect::<Vec<_>>().join(", "));
    }
    text.extend(lesson.explanation.steps.iter().zip(1..).map(|(step, number)| format!("{number:3}. {}\n", step.text)));
    text
}
