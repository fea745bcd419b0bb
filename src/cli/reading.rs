//! The flags shared by every subcommand that reads pictures.

use std::path::PathBuf;

use crate::config::theme::{self, ThemeError, Tolerance};
use crate::puzzle::Game;
use crate::vision::ReadOptions;

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameChoice {
    Auto,
    Queens,
    Sudoku,
}

#[derive(Clone, clap::Args)]
pub struct ReadingArgs {
    /// Which game to look for
    #[arg(long, value_enum, default_value = "auto")]
    game: GameChoice,
    /// Read with this theme alone [default: the adaptive one, then your saved ones]
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<PathBuf>,
    /// Fills closer than this (CIEDE2000) are one region; overrides the theme
    #[arg(long, value_name = "DELTA_E", value_parser = tolerance)]
    tolerance: Option<Tolerance>,
}

impl ReadingArgs {
    pub fn game(&self) -> Option<Game> {
        match self.game {
            GameChoice::Auto => None,
            GameChoice::Queens => Some(Game::Queens),
            GameChoice::Sudoku => Some(Game::Sudoku),
        }
    }

    /// The options for a reader, with the theme that was asked for.
    pub fn options(&self) -> Result<ReadOptions, ThemeError> {
        let theme = self.theme.as_deref().map(theme::find).transpose()?;
        Ok(ReadOptions { game: self.game(), theme, tolerance: self.tolerance })
    }
}

fn tolerance(text: &str) -> Result<Tolerance, String> {
    text.parse::<f32>().map_err(|_| "give a number, such as 4.5")?.try_into()
}
