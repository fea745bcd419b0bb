//! The subcommands that use the live desktop or the daemon.

mod autostart;
mod control;
mod daemon;
mod doctor;
mod play;
mod practice;
mod settings;

use std::io::Write;

use super::Outcome;
use crate::app::Exit;
use crate::daemon::Request;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Daemon(daemon::Args),
    Trigger(control::Trigger),
    Status(control::Status),
    /// End the daemon's running job, and leave the daemon running
    #[command(after_help = "Example:\n  queensbot cancel")]
    Cancel,
    /// End the daemon
    #[command(after_help = "Example:\n  queensbot stop")]
    Stop,
    Autostart(autostart::Args),
    /// Try all that the program needs from this machine, and say how to mend what fails
    #[command(after_help = "Example:\n  queensbot doctor")]
    Doctor,
    Practice(practice::Args),
    #[command(name = crate::desktop::KEEPER, hide = true)]
    Keeper,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Play(args) => args.run(),
            Self::Daemon(args) => args.run(),
            Self::Trigger(args) => args.run(),
            Self::Status(args) => args.run(),
            Self::Cancel => control::ask(Request::Cancel, None),
            Self::Stop => control::ask(Request::Stop, None),
            Self::Autostart(args) => args.run(),
            Self::Doctor => doctor::run(),
            Self::Practice(args) => args.run(),
            Self::Keeper => crate::desktop::keep_on_clipboard().map(|()| Exit::Done),
        }
    }
}

/// Prints the text as a result or as a failure, according to the exit status.
fn conclude(exit: Exit, text: &str) -> Outcome {
    match exit {
        Exit::Done => writeln!(std::io::stdout(), "{text}")?,
        _ => writeln!(std::io::stderr(), "queensbot: {text}")?,
    }
    Ok(exit)
}
