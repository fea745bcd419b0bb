//! `queensbot generate`

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use image::ImageFormat;

use super::console::Console;
use crate::app::solve::Destination;
use crate::cli::Outcome;
use crate::output;
use crate::puzzle::deduce::Difficulty;
use crate::puzzle::{Game, Generator, Puzzle};
use crate::render::{self, Figure};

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
        let (game, usual_size) = match self.game {
            GameChoice::Queens => (Game::Queens, 8),
            GameChoice::Sudoku => (Game::Sudoku, 9),
        };
        let difficulty = self.difficulty.map(|choice| match choice {
            DifficultyChoice::Easy => Difficulty::Easy,
            DifficultyChoice::Medium => Difficulty::Medium,
            DifficultyChoice::Hard => Difficulty::Hard,
        });
        // Short enough to type again.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let mut generator = Generator::new(game, self.size.unwrap_or(usual_size), difficulty, seed);
        let count = self.count.get();
        let mut destination = self.output.as_ref().map(|path| Destination::apart_from_inputs(path, count > 1));
        let format =
            destination.as_ref().and_then(Destination::file).map_or(Ok(ImageFormat::Png), output::image_format)?;
        let mut console = Console::new(count);
        for number in 1..=count {
            let puzzle = generator.make()?;
            match &puzzle {
                Puzzle::Queens(board) => console.paragraph(&(board.rows().join("\n") + "\n")),
                Puzzle::Sudoku(board) => console.print(board.rows().concat() + "\n"),
            }
            if let Some(destination) = &mut destination {
                let name = format!("{}-{seed}", game.to_string().to_lowercase());
                let bytes = output::encode(&render::redraw(&Figure::new(puzzle)), format)?;
                destination.write(&name, (count > 1).then_some(number), ".png", &bytes)?;
            }
            console.task_done();
            if console.flow().is_break() {
                break;
            }
        }
        if self.seed.is_none() {
            console.tell(format_args!("--seed {seed} makes the same again"));
        }
        console.finish()
    }
}
