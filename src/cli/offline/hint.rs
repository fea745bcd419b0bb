//! `queensbot hint`

use super::console::{Console, heading};
use super::inputs::InputArgs;
use crate::app::coach::{self, Hint};
use crate::app::solve::{Case, Report};
use crate::cli::Outcome;
use crate::explain::Step;

/// Give the next step from where you are, or point out your mistake
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot hint --screen
  queensbot hint screenshot.png --json")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    steps: Vec<&'a Step>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (batch, inputs) = self.inputs.prepare()?;
        let (mut console, several) = (Console::new(inputs.count()), inputs.count() > 1);
        let think = |case: Case, _: Option<&_>| (case.solved.as_ref().map(coach::hint), case.report);
        batch.run(inputs, think, &mut |event| {
            console.follow(event, |console, (hint, report): (Option<Hint>, Report), number| {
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
