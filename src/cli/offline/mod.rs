//! The subcommands that touch neither the pointer nor the keys.

mod console;
mod explain;
mod generate;
mod hint;
mod inputs;
mod manual;
mod solve;

use super::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Hint(hint::Args),
    Explain(explain::Args),
    Generate(generate::Args),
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
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
