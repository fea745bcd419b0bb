//! The flags shared by every subcommand that reads pictures.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::config::theme::{self, ThemeError, Tolerance};
use crate::games;
use crate::reader::ReadOptions;
use crate::vision::ocr::DigitReader;

/// Accepts `others` and the word of each game.
pub fn game_words(others: &[&str]) -> impl TypedValueParser<Value = String> + use<> {
    PossibleValuesParser::new(others.iter().map(|word| word.to_string()).chain(games::ALL.iter().map(|game| game.id())))
}

#[derive(Clone, clap::Args)]
pub struct ReadingArgs {
    /// Which game to look for
    #[arg(long, value_parser = game_words(&["auto"]), default_value = "auto")]
    game: String,
    /// Which reader reads a Sudoku's digits
    #[arg(long, value_enum, value_name = "READER", default_value_t)]
    digits: DigitReader,
    /// Read with this theme alone [default: the adaptive one, then your saved ones]
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<PathBuf>,
    /// Fills closer than this (CIEDE2000) are one region; overrides the theme
    #[arg(long, value_name = "DELTA_E", value_parser = tolerance)]
    tolerance: Option<Tolerance>,
}

impl ReadingArgs {
    /// The options for a reader, with the theme that was asked for.
    pub fn options(&self) -> Result<ReadOptions, ThemeError> {
        let theme = self.theme.as_deref().map(theme::find).transpose()?;
        Ok(ReadOptions { game: games::named(&self.game), digits: self.digits, theme, tolerance: self.tolerance })
    }
}

fn tolerance(text: &str) -> Result<Tolerance, String> {
    text.parse::<f32>().map_err(|_| "give a number, such as 4.5")?.try_into()
}
