//! `queensbot hint`

use std::path::PathBuf;

use super::console::{Console, heading};
use super::inputs::InputArgs;
use super::pictures::Pictures;
use crate::app::coach;
use crate::app::solve::{Case, Report};
use crate::cli::Outcome;
use crate::explain::{Help, Step};

/// Give the next step from where you are, or point out your mistake
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot hint --screen -o hint.png
  queensbot hint --screen --check
  queensbot hint screenshot.png --json")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Write a picture of the step, with its sentence; with several puzzles, a folder of them
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Only say whether you are right so far, or how many entries are wrong
    #[arg(long)]
    check: bool,
    /// Only say where to look
    #[arg(long, conflicts_with = "check")]
    nudge: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    steps: Vec<&'a Step>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (batch, mut inputs) = self.inputs.prepare()?;
        let mut files = self.output.as_ref().map(|path| Pictures::new(path, &mut inputs, "hint"));
        let encode = files.as_ref().map(Pictures::encoder);
        let (mut console, several) = (Console::new(inputs.count()), inputs.count() > 1);
        let help = match (self.check, self.nudge) {
            (true, _) => Help::Check,
            (_, true) => Help::Nudge,
            _ => Help::Step,
        };
        let think = |Case { report, solved, .. }: Case, _: Option<&_>| {
            let hint = solved.as_ref().map(|solved| coach::help(solved, help, &[]));
            let bytes = encode
                .as_ref()
                .zip(hint.as_ref().zip(solved))
                .map(|(encode, (hint, solved))| encode(&hint.image(&solved)));
            (hint, report, bytes)
        };
        batch.run(inputs, think, &mut |event| {
            console.follow(event, |console, (hint, mut report, bytes), number| {
                if let (Some(files), Some(bytes)) = (&mut files, bytes) {
                    files.write(console, &mut report, number, bytes);
                }
                match &hint {
                    _ if self.inputs.json => {
                        console.json(&Json { report: &report, steps: hint.iter().map(|hint| &hint.step).collect() });
                    }
                    Some(hint) if several || number.is_some() => {
                        console.paragraph(&format!("{}{}\n", heading(&report, number, "hint"), hint.text));
                    }
                    Some(hint) => console.print(format!("{}\n", hint.text)),
                    None => {}
                }
                // The notes on corrected digits would give away more than was asked for.
                console.account(&Report { notes: Vec::new(), ..report });
            })
        });
        console.finish()
    }
}
