//! Making fresh puzzles, and a picture of each if that is wanted.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use image::ImageFormat;

use super::solve::Destination;
use crate::explain::Difficulty;
use crate::game::{AnyGame, Board, Generator};
use crate::output::{self, OutputError};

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

    /// `path` is a folder if `count` is more than one.
    pub fn pictures(&self, path: &Path, count: usize) -> Result<PictureFiles, OutputError> {
        let destination = Destination::apart_from_inputs(path, count > 1);
        let format = destination.file().map_or(Ok(ImageFormat::Png), output::image_format)?;
        let name = format!("{}-{}", self.game.id(), self.seed);
        Ok(PictureFiles { destination, format, name, is_numbered: count > 1 })
    }
}

impl PictureFiles {
    pub fn add(&mut self, board: &dyn Board, number: usize) -> Result<(), OutputError> {
        let bytes = output::encode(&board.image(&board.givens()), self.format)?;
        self.destination.write(&self.name, self.is_numbered.then_some(number), ".png", &bytes).map(drop)
    }
}
