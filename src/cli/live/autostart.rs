//! `queensbot autostart`.

use super::{Outcome, conclude};
use crate::app::{Exit, live};

#[derive(Clone, Copy, clap::ValueEnum)]
enum State {
    On,
    Off,
}

/// Start the daemon at login, or no longer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queensbot autostart on")]
pub struct Args {
    state: State,
}

impl Args {
    pub fn run(self) -> Outcome {
        let text = match self.state {
            State::On => format!("the daemon will start at your next login, through {}", live::set_autostart(true)?),
            State::Off => format!("the daemon will not start at login; nothing is in {}", live::set_autostart(false)?),
        };
        conclude(Exit::Done, &text)
    }
}
