//! The flags shared by the subcommands that take puzzles.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::app::solve::{Batch, Inputs};
use crate::cli::ReadingArgs;
use crate::config::theme::ThemeError;

#[derive(clap::Args)]
pub struct InputArgs {
    /// An image, a text file, a folder of them, or - for standard input
    #[arg(value_name = "INPUT", required_unless_present_any = ["screen", "clipboard"])]
    paths: Vec<PathBuf>,
    /// Read the board that is on the screen
    #[arg(long)]
    screen: bool,
    /// Read the picture or the text that is on the clipboard
    #[arg(long)]
    clipboard: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Print one line of JSON a puzzle
    #[arg(long)]
    pub json: bool,
    /// How many inputs to work on at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl InputArgs {
    pub fn prepare(&self) -> Result<(Batch, Inputs), ThemeError> {
        let batch = Batch { options: self.reading.options()?, threads: self.jobs, debug: false };
        let _without_overlay = self.screen.then(crate::daemon::client::clear_screen);
        Ok((batch, Inputs::gather(&self.paths, self.screen, self.clipboard)))
    }
}
