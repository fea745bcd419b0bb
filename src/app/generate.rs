//! Making fresh puzzles, and a picture of each if that is wanted.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, is_separator};

use image::ImageFormat;

use super::solve::Destination;
use crate::explain::{self, Difficulty};
use crate::game::{AnyBoard, AnyGame, Board, Generator};
use crate::output::{self, OutputError};
use crate::render;

/// Seeds that are made up stay below this, so that they are short enough to type again.
const SEEDS: u64 = 1_000_000_000;

/// The puzzles of one seed.
pub struct Series {
    pub seed: u64,
    pub generator: Generator,
    game: AnyGame,
}

/// Where the pictures of a series go.
pub struct PictureFiles {
    destination: Destination,
    format: ImageFormat,
    name: String,
    is_numbered: bool,
}

impl Series {
    /// Without a size it is the game's usual one, and without a seed a new one.
    pub fn new(game: AnyGame, size: Option<usize>, difficulty: Option<Difficulty>, seed: Option<u64>) -> Self {
        let size = size.unwrap_or(game.generated_sizes().usual);
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
        Self { seed, generator: Generator::new(game, size, difficulty, seed), game }
    }

    /// `path` is a folder if `count` is more than one, unless its name says that it is a kind of file.
    pub fn pictures(&self, path: &Path, count: usize) -> Result<PictureFiles, OutputError> {
        let is_word = |ending: &OsStr| ending.to_string_lossy().chars().all(|letter| letter.is_ascii_alphabetic());
        if path.extension().is_some_and(is_word) && !path.is_dir() && !path.to_string_lossy().ends_with(is_separator) {
            output::image_format(path).map_err(|_| OutputError::NeitherImageNorPage(path.into()))?;
        }
        let destination = Destination::apart_from_inputs(path, count > 1);
        let format = destination.file().map_or(Ok(ImageFormat::Png), output::image_format)?;
        let name = format!("{}-{}", self.game.id(), self.seed);
        Ok(PictureFiles { destination, format, name, is_numbered: count > 1 })
    }
}

/// The grade of the hardest rule that a puzzle needs, unless the rules do not finish it.
pub fn difficulty(board: &dyn Board) -> Option<Difficulty> {
    explain::run(board.deduction(&board.givens()), Difficulty::Hard).difficulty
}

pub fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|own| ending.eq_ignore_ascii_case(own)))
}

/// Writes one page to print, with an answer key.
pub fn write_page(path: &Path, boards: &[AnyBoard]) -> Result<(), OutputError> {
    let puzzle = |(number, board): (usize, &AnyBoard)| {
        let grade = difficulty(board.as_ref()).map(|grade| format!(", {grade}")).unwrap_or_default();
        let scenes = [board.givens(), board.only_solution().unwrap_or_default()].map(|marks| board.scene(&marks));
        (format!("{number}. {}{grade}", board.title()), scenes)
    };
    let title = boards.first().map_or("", |board| board.game().name());
    let page = render::printout(title, &(1..).zip(boards).map(puzzle).collect::<Vec<_>>());
    output::write_atomically(path, page.as_bytes())
}

impl PictureFiles {
    pub fn add(&mut self, board: &dyn Board, number: usize) -> Result<(), OutputError> {
        let bytes = output::encode(&board.image(&board.givens()), self.format)?;
        self.destination.write(&self.name, self.is_numbered.then_some(number), ".png", &bytes).map(drop)
    }
}
