//! The flags shared by every subcommand that reads pictures.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::config::theme::{self, ThemeError, Tolerance};
use crate::games;
use crate::pixels::ImageRect;
use crate::reader::ReadOptions;
use crate::settings::Reading;
use crate::vision::ocr::DigitReader;

/// Accepts `others` and the word of each game.
pub fn game_words(others: &[&str]) -> impl TypedValueParser<Value = String> + use<> {
    PossibleValuesParser::new(others.iter().map(|word| word.to_string()).chain(games::ALL.iter().map(|game| game.id())))
}

#[derive(Clone, clap::Args)]
pub struct ReadingArgs {
    /// Which game to look for [default: auto]
    #[arg(long, value_parser = game_words(&["auto"]))]
    game: Option<String>,
    /// Which reader reads a Sudoku's digits
    #[arg(long, value_enum, value_name = "READER", default_value_t)]
    digits: DigitReader,
    /// Read with this theme alone [default: the one named default, then your saved ones]
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<PathBuf>,
    /// Fills closer than this (CIEDE2000) are one region; overrides the theme
    #[arg(long, value_name = "DELTA_E", value_parser = tolerance)]
    tolerance: Option<Tolerance>,
}

/// Where the board is.
#[derive(Clone, Copy, clap::Args)]
pub struct PlaceArgs {
    /// Look only in this part of the picture or the monitor, in its own pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = region)]
    pub region: Option<ImageRect>,
    /// Look only at this monitor, counted from 1 as `doctor` lists them
    #[arg(long, value_name = "N")]
    pub monitor: Option<NonZeroUsize>,
}

impl ReadingArgs {
    /// The options for a reader, with the theme that was asked for.
    pub fn options(&self) -> Result<ReadOptions, ThemeError> {
        self.options_over(&Reading::default())
    }

    /// The same, where the settings say what no flag does.
    pub fn options_over(&self, settings: &Reading) -> Result<ReadOptions, ThemeError> {
        Ok(ReadOptions {
            game: self.game.as_deref().map_or(settings.game.0, games::named),
            theme: self.theme.as_ref().or(settings.theme.as_ref()).map(|name| theme::find(name)).transpose()?,
            digits: self.digits,
            tolerance: self.tolerance,
            ..ReadOptions::default()
        })
    }
}

fn tolerance(text: &str) -> Result<Tolerance, String> {
    text.parse::<f32>().map_err(|_| "give a number, such as 4.5")?.try_into()
}

pub fn region(text: &str) -> Result<ImageRect, &'static str> {
    const FORM: &str = "give four whole numbers of pixels, such as 640,200,480,480";
    let numbers: Vec<u16> =
        text.split(',').map(|number| number.trim().parse::<u16>()).collect::<Result<_, _>>().map_err(|_| FORM)?;
    let [x, y, width, height] = <[u16; 4]>::try_from(numbers).map_err(|_| FORM)?.map(i32::from);
    (width.min(height) > 0).then_some(ImageRect { x, y, width, height }).ok_or("the width and the height cannot be 0")
}
