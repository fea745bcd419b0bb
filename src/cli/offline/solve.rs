//! `queensbot solve`

use std::path::PathBuf;

use image::{ImageFormat, RgbImage};

use super::console::{Console, heading};
use super::inputs::InputArgs;
use super::pictures::Pictures;
use crate::app::solve::{Case, Destination, Event, Solved, Style};
use crate::cli::Outcome;
use crate::desktop;
use crate::output::{self, OutputError};
use crate::pixels::Picture;

/// Solve the puzzles in pictures or text files, on the screen or on the clipboard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot solve screenshot.png -o solution.png
  queensbot solve photo.jpg --style overlay -o solution.jpg
  queensbot solve --screen --crop --copy
  queensbot solve --json screenshots/ puzzles.txt")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Write a solution image; with several puzzles, a folder of them
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Put the solution image on the clipboard; with several puzzles, the first
    #[arg(long)]
    copy: bool,
    /// How the solution image looks
    #[arg(long, value_enum, default_value = "redraw", default_value_if("crop", "true", "overlay"))]
    style: Style,
    /// Cut the original picture down to the board; it implies --style overlay
    #[arg(long)]
    crop: bool,
    /// Answer every whole board in a picture, in reading order; --style overlay draws them into one picture
    #[arg(long)]
    all: bool,
    /// Write pictures of what the reader saw into this folder
    #[arg(long, value_name = "DIR")]
    debug: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (mut batch, mut inputs) = self.inputs.prepare()?;
        (batch.debug, batch.all) = (self.debug.is_some(), self.all);
        let draws = self.output.is_some() || self.copy;
        batch.copies = batch.debug || batch.all || draws && self.style == Style::Overlay;
        let mut debug_folder = self.debug.as_ref().map(|path| Destination::new(path, &inputs).into_folder());
        let mut files = self.output.as_ref().map(|path| Pictures::new(path, &mut inputs, "solution"));
        // Otherwise a name such as `answers.pdf` would become a folder.
        if let Some(error) = files.as_ref().filter(|_| self.all).and_then(Pictures::bad_name) {
            return Err(error.to_string().into());
        }
        let encode = files.as_ref().map(Pictures::encoder);
        let draw = |mut case: Case, picture: Option<&Picture>| {
            let image = self.image(&mut case, picture);
            let bytes = encode.as_ref().zip(image.as_ref()).map(|(encode, image)| encode(image));
            (case, bytes, image.filter(|_| self.copy))
        };
        let (mut console, mut to_copy) = (Console::new(inputs.count()), None);
        batch.run(inputs, draw, &mut |event| {
            if let (Event::Debug { input, pictures }, Some(folder)) = (&event, &mut debug_folder) {
                write_debug(folder, input, pictures).unwrap_or_else(|error| console.fail(error));
            }
            console.follow(event, |console, (mut case, bytes, image), number| {
                if let (Some(files), Some(bytes)) = (&mut files, bytes) {
                    let number = number.filter(|_| !self.shares_picture() || case.together.is_none());
                    files.write(console, &mut case.report, number, bytes);
                }
                to_copy = to_copy.take().or(image);
                self.print(console, &case, number);
            })
        });
        if let Some(Err(error)) = to_copy.as_ref().map(desktop::copy_and_leave) {
            console.fail(error);
        }
        console.finish()
    }

    fn shares_picture(&self) -> bool {
        self.style == Style::Overlay && !self.crop
    }

    fn image(&self, case: &mut Case, picture: Option<&Picture>) -> Option<RgbImage> {
        let solved = case.solved.as_ref().filter(|_| self.output.is_some() || self.copy)?;
        if self.style == Style::Overlay && picture.is_none() {
            case.report.notes.push("text has no picture to draw on, so the board was redrawn".into());
        }
        let others = if self.shares_picture() && picture.is_some() { &case.together.as_ref()?[..] } else { &[] };
        let mut image = solved.image(self.style, picture);
        for Solved { board, marks, answer, grid, .. } in others {
            grid.iter().for_each(|grid| board.overlay(&mut image, grid, marks, answer));
        }
        Some(if self.crop && self.style == Style::Overlay { solved.cropped(image) } else { image })
    }

    fn print(&self, console: &mut Console, Case { report, solved, .. }: &Case, number: Option<usize>) {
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
