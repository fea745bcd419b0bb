//! Showing the answer without clicking: a solution image, or a hint.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::play::{Refusal, min_size};
use super::{Live, SCREEN};
use crate::app::Exit;
use crate::app::coach::{self, Hint};
use crate::app::solve::{Case, Solved, Style};
use crate::desktop::{Clipboard, DesktopError};
use crate::game::{Halt, Verdict};
use crate::output;
use crate::play::{Clock, Finder, Found, Guard, Search, is_example};
use crate::printable::printable;

/// How a request ended, and a sentence about it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Reply {
    pub exit: Exit,
    pub text: String,
}

impl Reply {
    pub fn new(exit: Exit, text: impl ToString) -> Self {
        Self { exit, text: text.to_string() }
    }
}

fn pictures_folder() -> Option<PathBuf> {
    dirs::picture_dir().or_else(|| Some(dirs::home_dir()?.join("Pictures")))
}

/// A name in `folder` that holds the time, and is not taken.
fn fresh_path(folder: &Path) -> PathBuf {
    // Windows has no colons in names.
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "-");
    let mut path = folder.join(format!("queensbot-{time}.png"));
    let mut copy = 1;
    while path.symlink_metadata().is_ok() {
        copy += 1;
        path = folder.join(format!("queensbot-{time}-{copy}.png"));
    }
    path
}

/// How the board for a hint or an image is looked for.
#[derive(Clone, Copy, Debug)]
pub struct ShowOptions {
    /// How long a board may take to appear.
    pub wait: Duration,
    pub small_boards: bool,
}

impl Live {
    /// The board on screen and its answer, or why there is none.
    fn solve(&mut self, options: ShowOptions, clock: &mut dyn Clock) -> Result<Result<(Found, Solved), Reply>, Halt> {
        let mut finder = Finder { capture: self.desktop.capture.as_mut(), reader: &mut self.reader };
        let search = Search { wait: options.wait, eager: true, min_size: min_size(options.small_boards) };
        let found = match finder.find(search, clock) {
            Err(Halt::Stop(stop)) => return Ok(Err(Reply::new(Exit::NoAnswer, stop))),
            found => found?,
        };
        if let Verdict::Sure(reading) = &found.verdict
            && is_example(reading, search.min_size)
        {
            return Ok(Err(Reply::new(Exit::NoAnswer, Refusal::Small(reading.grid.size()))));
        }
        let Case { report, solved } = Case::of_verdict(SCREEN, &found.verdict);
        let no_answer = || Reply::new(report.status.exit(), report.message.unwrap_or_default());
        Ok(solved.map(|solved| (found, solved)).ok_or_else(no_answer))
    }

    /// Saves a solution image in `folder` or the user's pictures folder, and copies it. Neither failure stops the other.
    pub fn image(
        &mut self,
        options: ShowOptions,
        folder: Option<&Path>,
        clock: &mut dyn Clock,
    ) -> Result<Reply, Box<dyn Error>> {
        let image = match self.solve(options, clock)? {
            Ok((_, solved)) => solved.image(Style::Redraw, None),
            Err(reply) => return Ok(reply),
        };
        let copied = match self.copy(&image) {
            Ok(()) => "it is on the clipboard".into(),
            Err(error) => error.to_string(),
        };
        let folder = folder.map(PathBuf::from).or_else(pictures_folder);
        let path = fresh_path(&folder.ok_or("there is no pictures folder; name one with --pictures")?);
        Ok(match output::save_image(&path, &image) {
            Ok(()) => Reply::new(Exit::Done, format!("saved {}; {copied}", printable(&path.to_string_lossy()))),
            Err(error) => Reply::new(Exit::Failed, format!("{error}; {copied}")),
        })
    }

    /// Gives the next step from the player's position, and moves the pointer to its cell.
    pub fn hint(&mut self, options: ShowOptions, clock: &mut dyn Clock) -> Result<Reply, Halt> {
        let (found, solved) = match self.solve(options, clock)? {
            Ok(answer) => answer,
            Err(reply) => return Ok(reply),
        };
        let Hint { mut text, cell, .. } = coach::hint(&solved);
        if let (Some(cell), Some(grid)) = (cell, &solved.grid) {
            let point = found.shot.screen.pointer_at(grid.centre(cell));
            let input = (self.desktop.take_input)().map_err(Halt::from);
            // The hint is still shown if the pointer cannot be moved.
            if let Err(halt) = input.and_then(|input| Guard::new(input, clock).point_at(point)) {
                text += &format!(" (The pointer was not moved: {halt}.)");
            }
        }
        Ok(Reply::new(Exit::Done, text))
    }

    fn copy(&mut self, image: &image::RgbImage) -> Result<(), DesktopError> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::open, Ok)?;
        self.clipboard.insert(clipboard).copy(image)
    }
}
