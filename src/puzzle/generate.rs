//! A series of fresh puzzles of either game, of a chosen difficulty.

use std::collections::HashSet;

use super::deduce::{Difficulty, Position};
use super::{Game, Puzzle, Random, queens, sudoku};

/// The rarest grade that exists, a medium 6×6 Sudoku, turns up once in a few hundred puzzles.
const ATTEMPTS: usize = 20_000;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("Queens boards are made with 5 to 14 cells a side, not {0}; choose another size")]
    QueensSize(usize),
    #[error("Sudoku are made with 4, 6 or 9 cells a side, not {0}; choose another size")]
    SudokuSize(usize),
    #[error(
        "a board of {0} a side is too small for a new puzzle of that difficulty; choose a larger size or an easier one"
    )]
    TooSmall(usize),
}

/// Puzzles with exactly one solution, no two the same. The same arguments give the same series.
pub struct Generator {
    game: Game,
    size: usize,
    difficulty: Option<Difficulty>,
    seeds: Random,
    made: HashSet<Puzzle>,
}

impl Generator {
    pub fn new(game: Game, size: usize, difficulty: Option<Difficulty>, seed: u64) -> Self {
        Self { game, size, difficulty, seeds: Random::new(seed), made: HashSet::new() }
    }

    pub fn make(&mut self) -> Result<Puzzle, GenerateError> {
        for _ in 0..ATTEMPTS {
            let puzzle = match self.game {
                Game::Queens => Puzzle::Queens(queens::generate(self.size, self.seeds.seed())?),
                Game::Sudoku => Puzzle::Sudoku(sudoku::generate(self.size, self.seeds.seed())?),
            };
            let fits = |wanted| Position::of(&puzzle, Vec::new()).explain_within(wanted).difficulty == Some(wanted);
            if self.difficulty.is_none_or(fits) && self.made.insert(puzzle.clone()) {
                return Ok(puzzle);
            }
        }
        Err(GenerateError::TooSmall(self.size))
    }
}
