//! `queensbot solve`

use std::path::PathBuf;

use image::{ImageFormat, RgbImage};

use super::console::{Console, heading};
use super::inputs::InputArgs;
use crate::app::solve::{Case, Destination, Event, Style};
use crate::cli::Outcome;
use crate::output::{self, OutputError};
use crate::pixels::Picture;

/// Solve the puzzles in pictures or text files, on the screen or on the clipboard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot solve screenshot.png -o solution.png
  queensbot solve photo.jpg --style overlay -o solution.jpg
  queensbot solve --screen
  queensbot solve --json screenshots/ puzzles.txt")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Write a solution image; with several puzzles, a folder of them
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// How the solution image looks
    #[arg(long, value_enum, default_value = "redraw")]
    style: Style,
    /// Write pictures of what the reader saw into this folder
    #[arg(long, value_name = "DIR")]
    debug: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (mut batch, inputs) = self.inputs.prepare()?;
        batch.debug = self.debug.is_some();
        let mut debug_folder = self.debug.as_ref().map(|path| Destination::new(path, &inputs).into_folder());
        let mut destination = self.output.as_ref().map(|path| Destination::new(path, &inputs));
        let format =
            destination.as_ref().and_then(Destination::file).map_or(Ok(ImageFormat::Png), output::image_format);
        let draw = |mut case: Case, picture: Option<&Picture>| {
            let format = *format.as_ref().unwrap_or(&ImageFormat::Png);
            let image = self.image(&mut case, picture).map(|image| output::encode(&image, format));
            (case, image)
        };
        let suffix = format!("-solution.{}", format.as_ref().map_or("png", |format| format.extensions_str()[0]));
        let mut console = Console::new(inputs.count());
        batch.run(inputs, draw, &mut |event| {
            if let (Event::Debug { input, pictures }, Some(folder)) = (&event, &mut debug_folder) {
                write_debug(folder, input, pictures).unwrap_or_else(|error| console.fail(error));
            }
            console.follow(event, |console, (mut case, image), number| {
                if let (Some(destination), Some(image)) = (&mut destination, image) {
                    let write = || destination.write(&case.report.input, number, &suffix, &image?);
                    case.report.facts.output = console.write_file(format.as_ref().err(), number, write);
                }
                self.print(console, &case, number);
            })
        });
        console.finish()
    }

    fn image(&self, case: &mut Case, picture: Option<&Picture>) -> Option<RgbImage> {
        let solved = self.output.as_ref().and(case.solved.as_ref())?;
        if self.style == Style::Overlay && picture.is_none() {
            case.report.notes.push("text has no picture to draw on, so the board was redrawn".into());
        }
        Some(solved.image(self.style, picture))
    }

    fn print(&self, console: &mut Console, Case { report, solved }: &Case, number: Option<usize>) {
        if self.inputs.json {
            console.json(report);
        } else if let Some(solved) = solved {
            let count = if solved.unique { "the only solution" } else { "one of several solutions" };
            let heading = heading(report, number, format_args!("{}, {count}", solved.board.title()));
            console.paragraph(&(heading + &solved.board.terminal(&solved.answer, console.colouring)));
        }
        console.account(report);
    }
}

fn write_debug(folder: &mut Destination, input: &str, pictures: &[(String, RgbImage)]) -> Result<(), OutputError> {
    for (name, picture) in pictures {
        let suffix = format!("-{}.png", name.trim_end_matches(".png"));
        folder.write(input, None, &suffix, &output::encode(picture, ImageFormat::Png)?)?;
    }
    Ok(())
}
