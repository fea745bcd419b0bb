//! The flags shared by every subcommand that reads pictures.

use crate::config::theme::{Theme, ThemeError};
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
        Ok(ReadOptions { game: self.game(), theme: Theme::default() })
    }
}
