//! The command line: one file a subcommand, and no logic of its own.

mod live;
mod offline;
mod reading;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use crate::app::Exit;
use reading::{PlaceArgs, ReadingArgs, game_words};

/// What a double click runs.
const AS_APP: [&str; 2] = ["daemon", "--greet"];

/// How a subcommand ended. An error is printed, and the exit status is 2.
type Outcome = Result<Exit, Box<dyn std::error::Error>>;

/// Reads Queens, Tango, Zip, Patches, Sudoku and Wend from the screen or a picture, and solves, explains or plays them.
#[derive(Parser)]
#[command(name = "queensbot", version, after_help = "Example:\n  queensbot solve screenshot.png -o solution.png")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Offline(offline::Command),
    #[command(flatten)]
    Live(live::Command),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.len() == 1 && crate::desktop::opened_as_app() {
        words.extend(AS_APP.map(OsString::from));
    }
    let cli = Cli::try_parse_from(&words).unwrap_or_else(|error| {
        // A file that is named alone, or dropped on the program, is to be solved.
        let is_file = |word: &OsString| Path::new(word).exists() || Path::new(word).extension().is_some();
        if error.kind() != ErrorKind::InvalidSubcommand || !is_file(&words[1]) {
            error.exit();
        }
        words.insert(1, "solve".into());
        Cli::parse_from(words)
    });
    let outcome = match cli.command {
        Command::Offline(command) => command.run(),
        Command::Live(command) => command.run(),
    };
    let exit = outcome.unwrap_or_else(|error| {
        // A failure to write to standard error cannot be reported.
        let _ = writeln!(std::io::stderr(), "queensbot: {error}");
        Exit::Failed
    });
    ExitCode::from(exit as u8)
}
