//! Calibrating a theme: gathering the samples, and saving what was measured once it reads them all.

use std::path::{Path, PathBuf};

use super::live;
use crate::config::read_text;
use crate::config::theme::{self, Theme, ThemeError};
use crate::desktop::DesktopError;
use crate::game::Verdict;
pub use crate::games::queens::read::calibrate::Hints;
use crate::games::queens::read::calibrate::{self, Calibration, CalibrationError, Outcome, Sample};
use crate::games::queens::{Board, Queens, QueensBoard};
pub use crate::games::queens::{MAX_SIZE, MIN_SIZE};
use crate::games::text::{self, TextError};
use crate::input::{self, InputError, Payload};
use crate::output::{self, OutputError};
use crate::pixels::{ImageRect, Picture};
use crate::reader::{ReadOptions, Reader};

pub struct Request {
    pub name: String,
    /// Screenshots, folders of them, and text files with their true boards in the same order.
    pub inputs: Vec<PathBuf>,
    pub screen: bool,
    pub hints: Hints,
    /// Without one, the theme goes into the user's folder.
    pub file: Option<PathBuf>,
    pub force: bool,
}

/// Why calibration could not start, or its theme could not be saved.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("{0}: {1}")]
    Input(String, InputError),
    #[error("{0}: {1}")]
    Truth(String, TextError),
    #[error("there is no screenshot to learn from; name one, or use --screen")]
    NoSamples,
    #[error("the screenshots come to over 128 megapixels; three of them are enough")]
    TooMany,
    #[error("there are {boards} true boards for {pictures} screenshots; give at most one each, in the same order")]
    TooManyBoards { boards: usize, pictures: usize },
    #[error("the true board of {0} has {1} cells a side, and --size says {2}; leave --size out")]
    OtherSize(String, usize, usize),
    #[error("--region reaches outside {0}, which is {1}×{2} pixels; give X,Y,W,H within it")]
    Outside(String, usize, usize),
    #[error("the theme {0:?} exists; add --force to replace it, or choose another name")]
    Exists(PathBuf),
    #[error("the theme {0:?} was left as it is, since it cannot be read: {1}; correct it or delete it, and try again")]
    Unreadable(PathBuf, String),
    #[error(transparent)]
    Theme(#[from] ThemeError),
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// A theme that was saved.
pub struct Saved {
    pub calibration: Calibration,
    pub path: PathBuf,
    /// Each sample's name, with how it reads without the theme and with it.
    pub samples: Vec<(String, Outcome, Outcome)>,
    /// Whether `solve` reads them all only with `--theme`.
    pub needs_flag: bool,
}

impl Request {
    /// The inner error means that the samples were read, and no theme suits them.
    pub fn run(&self) -> Result<Result<Saved, CalibrationError>, RequestError> {
        theme::check_name(&self.name)?;
        let path = self.file.clone().map_or_else(|| theme::saved_path(&self.name), Ok)?;
        if self.inputs.iter().any(|input| output::is_same_file(input, &path)) {
            return Err(OutputError::IsInput(path).into());
        }
        if path.is_file() && !self.force {
            return Err(RequestError::Exists(path));
        }
        let old = path.is_file().then(|| read_text(&path).map_err(|error| error.to_string()));
        let old =
            old.map(|text| text.and_then(|text| Theme::parse(&text).map(|_| text).map_err(|error| error.to_string())));
        let old = old.transpose().map_err(|cause| RequestError::Unreadable(path.clone(), cause))?;
        let samples = self.samples()?;
        let mut calibration = match calibrate::calibrate(&samples, self.hints) {
            Ok(calibration) => calibration,
            Err(failure) => return Ok(Err(failure)),
        };
        let theme = &mut calibration.theme;
        theme.name.clone_from(&self.name);
        theme.description = format!(
            "{}, calibrated on {} {}",
            self.name,
            samples.len(),
            if samples.len() == 1 { "board" } else { "boards" }
        );
        let text = old.map_or_else(|| Ok(theme.to_toml()), |old| theme.measured_into(&old));
        let text = text.map_err(|error| RequestError::Unreadable(path.clone(), error.message().into()))?;
        output::write_atomically(&path, text.as_bytes())?;
        // Another saved theme, or the default, may get to a board first and read it otherwise.
        let saved: Vec<Theme> = theme::saved().into_iter().flat_map(|listed| listed.theme).collect();
        let is_found = |sample: &Sample| matches!(sample.outcome_among(saved.clone()), Outcome::Solved(_));
        let needs_flag = self.file.is_some() || !samples.iter().all(is_found);
        let compare = |sample: Sample| (sample.name.clone(), sample.outcome_among(Vec::new()), sample.outcome(theme));
        let samples = samples.into_iter().map(compare).collect();
        Ok(Ok(Saved { calibration, path, samples, needs_flag }))
    }

    fn samples(&self) -> Result<Vec<Sample>, RequestError> {
        let (mut samples, mut boards) = (Vec::new(), Vec::new());
        for source in self.inputs.iter().flat_map(|path| input::expand(path)) {
            let name = source.path().to_string_lossy().into_owned();
            match input::load(source, &mut input::MemoryBudget::default().join())
                .map_err(|error| RequestError::Input(name.clone(), error))?
            {
                Payload::Picture(picture) => samples.push(Sample { name, picture, truth: None, read }),
                Payload::Text(text) => boards.extend(true_boards(Path::new(&name), &text)?),
            }
            if samples.iter().map(|sample| (sample.picture.width() * sample.picture.height()) as u64).sum::<u64>()
                > input::MAX_PIXELS
            {
                return Err(RequestError::TooMany);
            }
        }
        if self.screen {
            samples.extend(self.screen_with_the_board()?);
        }
        if samples.is_empty() {
            return Err(RequestError::NoSamples);
        }
        if boards.len() > samples.len() {
            return Err(RequestError::TooManyBoards { boards: boards.len(), pictures: samples.len() });
        }
        for (sample, board) in samples.iter_mut().zip(boards) {
            if let Some(size) = self.hints.size.filter(|&size| size != board.size()) {
                return Err(RequestError::OtherSize(sample.name.clone(), board.size(), size));
            }
            sample.truth = Some(board);
        }
        match samples.iter().find(|sample| !holds(sample, self.hints.region)) {
            Some(sample) => {
                Err(RequestError::Outside(sample.name.clone(), sample.picture.width(), sample.picture.height()))
            }
            None => Ok(samples),
        }
    }

    /// Of several monitors, the first on which a theme can be measured.
    fn screen_with_the_board(&self) -> Result<Option<Sample>, DesktopError> {
        let mut screens: Vec<Sample> = live::capture_screens(None)?
            .into_iter()
            .map(|picture| Sample { name: "the screen".into(), picture, truth: None, read })
            .collect();
        if screens.len() > 1 {
            screens
                .sort_by_cached_key(|screen| calibrate::calibrate(std::slice::from_ref(screen), self.hints).is_err());
        }
        Ok(screens.into_iter().next())
    }
}

fn read(picture: &Picture, theme: Option<Theme>, saved: Vec<Theme>) -> Verdict {
    let mut reader =
        Reader::new(ReadOptions { game: Some(&Queens), theme, saved: Some(saved), ..ReadOptions::default() });
    reader.read(picture).unwrap_or_else(|error| Verdict::no_board(error.to_string()))
}

fn holds(sample: &Sample, region: Option<ImageRect>) -> bool {
    region.is_none_or(|region| region.clipped(sample.picture.width(), sample.picture.height()) == Some(region))
}

fn true_boards(path: &Path, text: &str) -> Result<Vec<Board>, RequestError> {
    let mut boards = Vec::new();
    for parsed in text::parse(text, Some(&Queens)) {
        let board = parsed.map_err(|error| RequestError::Truth(path.display().to_string(), error))?.board;
        boards.extend(board.downcast::<QueensBoard>().map(|board| board.regions.clone()));
    }
    Ok(boards)
}
