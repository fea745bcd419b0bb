//! `queensbot calibrate`

use std::path::PathBuf;

use super::console::Console;
use crate::app::Exit;
use crate::app::calibrate::{Hints, Request, Saved};
use crate::app::solve::Facts;
use crate::cli::Outcome;
use crate::cli::reading::region;
use crate::pixels::ImageRect;
use crate::printable::printable;
use crate::render::{Colouring, swatch};
use crate::settings::GameChoice;
use crate::vision::locate::{MAX_CELLS, MIN_CELLS};

/// Learn a site's look from screenshots of its boards, and save it as a theme
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot calibrate monday.png tuesday.png --name pastel
  queensbot calibrate --screen --name plain --size 8 --region 640,200,480,480
  queensbot calibrate shot.png --board shot.json --name icons")]
pub struct Args {
    /// Screenshots, or folders of them
    #[arg(value_name = "IMAGE", required_unless_present = "screen")]
    images: Vec<PathBuf>,
    /// Learn from what is on the screen
    #[arg(long)]
    screen: bool,
    /// What to call the theme
    #[arg(long)]
    name: String,
    /// Write the theme here [default: your themes folder, where it is tried by itself]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a theme that exists
    #[arg(long)]
    force: bool,
    /// Cells a side, if the lines do not show it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(MIN_CELLS as i64..=MAX_CELLS as i64))]
    size: Option<u8>,
    /// Where the board is in the picture, in pixels, if it is not found
    #[arg(long, value_name = "X,Y,W,H", value_parser = region)]
    region: Option<ImageRect>,
    /// The true boards as text or JSON, in the order of the screenshots
    #[arg(long, value_name = "FILE")]
    board: Vec<PathBuf>,
    /// Which game it is, if neither the picture nor the true board shows that
    #[arg(long, default_value = "auto", value_parser = |word: &str| GameChoice::try_from(word.to_owned()))]
    game: GameChoice,
}

impl Args {
    pub fn run(self) -> Outcome {
        let request = Request {
            name: self.name,
            inputs: [self.images, self.board].concat(),
            screen: self.screen,
            game: self.game.0,
            hints: Hints { size: self.size.map(usize::from), region: self.region },
            file: self.output,
            force: self.force,
        };
        let mut console = Console::new(1);
        let _without_overlay = self.screen.then(crate::daemon::client::clear_screen);
        match request.run()? {
            Ok(saved) => {
                console.print(summary(&saved, console.colouring));
                let path = saved.path.display();
                console.tell(match request.file {
                    Some(_) => format!("saved {path}; use it with --theme {path}"),
                    None if saved.needs_flag => format!(
                        "saved {path}; use it with --theme {}, since not every sample is read without that",
                        request.name
                    ),
                    None => format!(
                        "saved {path}; it is now tried whenever the default is unsure, or alone with --theme {}",
                        request.name
                    ),
                });
                if saved.theme.board.is_some() {
                    console.tell(
                        "the board could not be found by itself, so the theme reads one only at this place and size",
                    );
                }
                console.finish()
            }
            Err(failure) => {
                console.tell(format_args!("{failure}. Nothing was saved"));
                if let Some(guess) = &failure.guess {
                    console.tell("the best guess follows; save it in a file, correct it, and give that with --board");
                    console.json(&Facts::of(guess));
                }
                Ok(Exit::NoAnswer)
            }
        }
    }
}

fn summary(saved: &Saved, colouring: Colouring) -> String {
    let compared = saved
        .samples
        .iter()
        .map(|(name, before, after)| format!("\n{}\n  before: {before}\n  after:  {after}\n", printable(name)));
    let compared: String = compared.collect();
    let Some(measures) = &saved.measures else {
        return format!("Examples      {} cells and sides\n{compared}", saved.theme.examples.len());
    };
    let rows = measures
        .palette
        .chunks(6)
        .map(|row| row.iter().map(|&colour| swatch(colour, colouring)).collect::<Vec<_>>().join(" "));
    let [first, second] = measures.closest.each_ref().map(|region| swatch(region.colour, colouring));
    format!(
        "Palette       {}\nClosest pair  {first} and {second}, {:.1} ΔE apart\nSpread        {:.1} ΔE within a region\n\
         Tolerance     {:.1} ΔE, with a margin of {:.1}\n{compared}",
        rows.collect::<Vec<_>>().join("\n              "),
        measures.gap,
        measures.spread,
        measures.tolerance(),
        measures.margin()
    )
}
