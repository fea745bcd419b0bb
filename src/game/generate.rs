//! A series of fresh puzzles of any game, of a chosen difficulty.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{AnyBoard, AnyGame};
use crate::explain::{self, Difficulty};
use crate::puzzle::Random;
use crate::words;

/// The rarest grade that exists turns up once in a few hundred puzzles.
const ATTEMPTS: usize = 20_000;

/// The sides that a game's puzzles are made with.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Sizes {
    pub all: Vec<usize>,
    pub usual: usize,
}

/// As "5 to 14" or "4, 6 or 9".
impl std::fmt::Display for Sizes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.all[..] {
            [first, .., last] if last - first + 1 == self.all.len() => write!(f, "{first} to {last}"),
            _ => f.write_str(&words::list(&self.all, "or")),
        }
    }
}

/// Refuses a size that a game does not have.
pub fn check_size(game: &str, sizes: RangeInclusive<usize>, size: usize) -> Result<(), String> {
    let (least, most) = (sizes.start(), sizes.end());
    sizes
        .contains(&size)
        .then_some(())
        .ok_or_else(|| format!("a {game} board has {least} to {most} cells a side, and this one has {size}; check it"))
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GenerateError {
    #[error("{} boards are made with {} cells a side, not {size}; choose another size", game.name(), game.generated_sizes())]
    Size { game: AnyGame, size: usize },
    #[error(
        "a board of {0} a side is too small for a new puzzle of that difficulty; choose a larger size or an easier one"
    )]
    TooSmall(usize),
}

/// Puzzles with exactly one solution, no two the same. The same arguments give the same series.
pub struct Generator {
    game: AnyGame,
    size: usize,
    difficulty: Option<Difficulty>,
    seeds: Random,
    made: HashSet<Vec<String>>,
}

impl Generator {
    pub fn new(game: AnyGame, size: usize, difficulty: Option<Difficulty>, seed: u64) -> Self {
        Self { game, size, difficulty, seeds: Random::new(seed), made: HashSet::new() }
    }

    pub fn make(&mut self) -> Result<AnyBoard, GenerateError> {
        let Self { game, size, .. } = *self;
        for _ in 0..ATTEMPTS {
            let board = game.generate(size, self.seeds.seed()).ok_or(GenerateError::Size { game, size })?;
            let fits = |wanted| explain::run(board.deduction(&board.givens()), wanted).difficulty == Some(wanted);
            if self.difficulty.is_none_or(fits) && self.made.insert(board.rows()) {
                return Ok(board);
            }
        }
        Err(GenerateError::TooSmall(size))
    }
}
