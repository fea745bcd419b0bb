//! The subcommands that touch neither the pointer nor the keys.

mod console;
mod inputs;
mod solve;

use super::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => args.run(),
        }
    }
}
