//! `queensbot generate`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::console::Console;
use crate::app::generate::Series;
use crate::cli::Outcome;
use crate::puzzle::deduce::Difficulty;
use crate::puzzle::{Game, Puzzle};

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameChoice {
    Queens,
    Sudoku,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DifficultyChoice {
    /// Only the simplest rules are needed
    Easy,
    /// Needs groups of cells, but no trial
    Medium,
    /// Needs a chain of reasoning, or an X-wing
    Hard,
}

/// Make fresh puzzles, each with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot generate queens --size 9 --seed 7
  queensbot generate sudoku --difficulty hard --count 10 -o puzzles/")]
pub struct Args {
    #[arg(value_enum)]
    game: GameChoice,
    /// Cells a side: 5 to 14 for Queens [default: 8]; 4, 6 or 9 for Sudoku [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The same seed gives the same puzzles [default: a new one, shown on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many to make
    #[arg(long, value_name = "K", default_value = "1")]
    count: NonZeroUsize,
    /// The hardest rule that a puzzle needs [default: any]
    #[arg(long, value_enum)]
    difficulty: Option<DifficultyChoice>,
    /// Also write an image; with several puzzles, a folder of them
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let game = match self.game {
            GameChoice::Queens => Game::Queens,
            GameChoice::Sudoku => Game::Sudoku,
        };
        let difficulty = self.difficulty.map(|choice| match choice {
            DifficultyChoice::Easy => Difficulty::Easy,
            DifficultyChoice::Medium => Difficulty::Medium,
            DifficultyChoice::Hard => Difficulty::Hard,
        });
        let (mut series, count) = (Series::new(game, self.size, difficulty, self.seed), self.count.get());
        let mut album = self.output.map(|path| series.album(&path, count)).transpose()?;
        let mut console = Console::new(count);
        for number in 1..=count {
            let puzzle = series.generator.make()?;
            match &puzzle {
                Puzzle::Queens(board) => console.paragraph(&(board.rows().join("\n") + "\n")),
                Puzzle::Sudoku(board) => console.print(board.rows().concat() + "\n"),
            }
            if let Some(album) = &mut album {
                album.add(puzzle, number)?;
            }
            console.task_done();
            if console.flow().is_break() {
                break;
            }
        }
        if self.seed.is_none() {
            console.tell(format_args!("--seed {} makes the same again", series.seed));
        }
        console.finish()
    }
}
