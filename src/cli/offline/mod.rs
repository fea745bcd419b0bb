//! The subcommands that touch neither the pointer nor the keys.

mod calibrate;
mod console;
mod explain;
mod generate;
mod hint;
mod inputs;
mod manual;
mod pictures;
mod solve;
mod themes;
mod watch;

use super::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Hint(hint::Args),
    Explain(explain::Args),
    Generate(generate::Args),
    Watch(watch::Args),
    Calibrate(calibrate::Args),
    Themes(themes::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => args.run(),
            Self::Hint(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Watch(args) => args.run(),
            Self::Calibrate(args) => args.run(),
            Self::Themes(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
