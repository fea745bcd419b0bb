//! Finding the answer without clicking, and making an image of it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::{Map, Value, json};

use super::play::{Refusal, min_size};
use super::{Live, SCREEN};
use crate::app::Exit;
use crate::app::solve::{Case, Solved, Style};
use crate::desktop::{Clipboard, DesktopError};
use crate::game::{Halt, Verdict};
use crate::output;
use crate::play::{Clock, Finder, Found, Search, is_example};
use crate::printable::printable;

/// How a request ended, and a sentence about it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Reply {
    pub exit: Exit,
    pub text: String,
    /// The user sees the outcome on the screen, and needs no notification.
    #[serde(skip)]
    pub is_seen: bool,
    /// Further keys for `--json`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub facts: Map<String, Value>,
}

impl Reply {
    pub fn new(exit: Exit, text: impl ToString) -> Self {
        Self { exit, text: text.to_string(), is_seen: false, facts: Map::new() }
    }

    pub fn seen(text: impl ToString) -> Self {
        Self { is_seen: true, ..Self::new(Exit::Done, text) }
    }

    /// Adds the keys of an object.
    pub fn with(mut self, facts: impl serde::Serialize) -> Self {
        if let Ok(Value::Object(facts)) = serde_json::to_value(facts) {
            self.facts.extend(facts);
        }
        self
    }
}

/// A name that holds the time and is not taken, in `folder` or else the user's pictures folder.
pub(super) fn fresh_path(folder: Option<&Path>, suffix: &str) -> Result<PathBuf, &'static str> {
    let usual = || dirs::picture_dir().or_else(|| Some(dirs::home_dir()?.join("Pictures")));
    let folder =
        folder.map(PathBuf::from).or_else(usual).ok_or("there is no pictures folder; name one with --pictures")?;
    // Windows has no colons in names.
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "-");
    let mut path = folder.join(format!("queensbot-{time}{suffix}"));
    let mut copy = 1;
    while path.symlink_metadata().is_ok() {
        copy += 1;
        path = folder.join(format!("queensbot-{time}-{copy}{suffix}"));
    }
    Ok(path)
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
    pub(super) fn solve(
        &mut self,
        options: ShowOptions,
        clock: &mut dyn Clock,
    ) -> Result<Result<(Found, Solved), Reply>, Halt> {
        let known = self.memory.board.clone();
        let mut finder = Finder { capture: self.desktop.capture.as_mut(), reader: &mut self.reader, known };
        let search =
            Search { wait: options.wait, eager: true, only_looks: true, min_size: min_size(options.small_boards) };
        let found = match finder.find(search, clock) {
            Err(Halt::Stop(stop)) => return Ok(Err(Reply::new(Exit::NoAnswer, stop))),
            found => found?,
        };
        self.memory.note(&found.verdict);
        let Case { report, solved, .. } = Case::of_verdict(SCREEN, &found.verdict);
        let reply = match (&found.verdict, solved) {
            (Verdict::Sure(reading), _) if is_example(reading, search.min_size) => {
                Reply::new(Exit::NoAnswer, Refusal::Small(reading.grid.size())).with(json!({"reason": "example"}))
            }
            (_, Some(solved)) => return Ok(Ok((found, solved))),
            (_, None) => Reply::new(report.status.exit(), report.message.clone().unwrap_or_default()).with(report),
        };
        self.failed_on = Some(found.shot.picture);
        Ok(Err(reply))
    }

    /// Saves a solution image in `folder` or the user's pictures folder, and copies it. Neither failure stops the other.
    pub fn image(
        &mut self,
        options: ShowOptions,
        folder: Option<&Path>,
        clock: &mut dyn Clock,
    ) -> Result<Reply, Box<dyn Error>> {
        self.solve(options, clock)?.map_or_else(Ok, |(_, solved)| self.deliver_image(&solved, folder))
    }

    fn deliver_image(&mut self, solved: &Solved, folder: Option<&Path>) -> Result<Reply, Box<dyn Error>> {
        let image = solved.image(Style::Redraw, None);
        let copied = match self.copy(&image) {
            Ok(()) => "it is on the clipboard".into(),
            Err(error) => error.to_string(),
        };
        let path = fresh_path(folder, ".png")?;
        Ok(match output::save_image(&path, &image) {
            Ok(()) => Reply::new(Exit::Done, format!("saved {}; {copied}", printable(&path.to_string_lossy())))
                .with(json!({"output": path.to_string_lossy()})),
            Err(error) => Reply::new(Exit::Failed, format!("{error}; {copied}")),
        })
    }

    fn copy(&mut self, image: &image::RgbImage) -> Result<(), DesktopError> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::open, Ok)?;
        self.clipboard.insert(clipboard).copy(image)
    }
}
