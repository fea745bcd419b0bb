//! `queensbot generate`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::console::Console;
use crate::app::generate::{self, Series};
use crate::app::solve::{Case, Facts};
use crate::cli::{Outcome, game_words};
use crate::explain::Difficulty;
use crate::games;

/// Make fresh puzzles, each with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot generate queens --size 9 --seed 7
  queensbot generate sudoku --difficulty hard --count 10 -o puzzles/
  queensbot generate tango --count 6 -o sheet.html")]
pub struct Args {
    #[arg(value_parser = game_words(&[]))]
    game: String,
    #[arg(long, value_name = "N", help = size_help())]
    size: Option<usize>,
    /// The same seed gives the same puzzles [default: a new one, shown on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many to make
    #[arg(long, value_name = "K", default_value = "1")]
    count: NonZeroUsize,
    /// The hardest rule that a puzzle needs [default: any]
    #[arg(long, value_enum)]
    difficulty: Option<Difficulty>,
    /// Also write an image, a folder of them, or with a name that ends in .html one page to print
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Print one line of JSON a puzzle
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Json {
    #[serde(flatten)]
    facts: Facts,
    seed: u64,
    difficulty: Option<Difficulty>,
}

fn size_help() -> String {
    let sizes = games::ALL.iter().map(|game| (game.name(), game.generated_sizes()));
    let each: Vec<String> =
        sizes.map(|(name, sizes)| format!("{sizes} for {name} [default: {}]", sizes.usual)).collect();
    format!("Cells a side: {}", each.join("; "))
}

impl Args {
    pub fn run(self) -> Outcome {
        let game = games::named(&self.game).ok_or("there is no such game")?;
        let (mut series, count) = (Series::new(game, self.size, self.difficulty, self.seed), self.count.get());
        let (page, mut boards) = (self.output.as_ref().filter(|path| generate::is_page(path)), Vec::new());
        let pictures = self.output.as_ref().filter(|_| page.is_none());
        let mut pictures = pictures.map(|path| series.pictures(path, count)).transpose()?;
        let mut console = Console::new(count);
        for number in 1..=count {
            let board = series.generator.make()?;
            match board.text() {
                _ if self.json => {
                    let facts = Case::of_board("", board.clone(), board.givens()).report.facts;
                    console.json(&Json { facts, seed: series.seed, difficulty: generate::difficulty(board.as_ref()) });
                }
                line if line.lines().count() == 1 => console.print(line),
                lines => console.paragraph(&lines),
            }
            if let Some(pictures) = &mut pictures {
                pictures.add(board.as_ref(), number)?;
            }
            boards.extend(page.map(|_| board));
            console.task_done();
            if console.flow().is_break() {
                break;
            }
        }
        page.map(|path| generate::write_page(path, &boards)).transpose()?;
        if let Some(folder) = self.output.as_ref().filter(|path| path.extension().is_some() && path.is_dir()) {
            console.tell(format_args!("{folder:?} is a folder of pictures; for one page, end the name in .html"));
        }
        if self.seed.is_none() {
            console.tell(format_args!("--seed {} makes the same again", series.seed));
        }
        console.finish()
    }
}
