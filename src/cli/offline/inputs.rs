//! The flags shared by the subcommands that take puzzles.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::app::solve::{Batch, Inputs};
use crate::cli::{PlaceArgs, ReadingArgs};
use crate::config::theme::ThemeError;
use crate::reader::ReadOptions;

#[derive(clap::Args)]
pub struct InputArgs {
    /// An image, a text file, a folder of them, or - for standard input
    #[arg(value_name = "INPUT", required_unless_present_any = ["screen", "clipboard", "monitor"])]
    paths: Vec<PathBuf>,
    /// Read the board that is on the screen
    #[arg(long)]
    screen: bool,
    /// Read the picture or the text that is on the clipboard
    #[arg(long)]
    clipboard: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    place: PlaceArgs,
    /// Print one line of JSON a puzzle
    #[arg(long)]
    pub json: bool,
    /// How many inputs to work on at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl InputArgs {
    pub fn prepare(&self) -> Result<(Batch, Inputs), ThemeError> {
        let PlaceArgs { region, monitor } = self.place;
        let batch = Batch {
            options: ReadOptions { region, ..self.reading.options()? },
            threads: self.jobs,
            debug: false,
            all: false,
            copies: false,
        };
        let screen = (self.screen || monitor.is_some()).then_some(monitor);
        let _without_overlay = screen.map(|_| crate::daemon::client::clear_screen());
        Ok((batch, Inputs::gather(&self.paths, screen, self.clipboard)))
    }
}
