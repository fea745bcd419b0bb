//! Calibrating a theme: gathering the samples, and saving what was measured once it reads them all.

mod examples;

use std::path::{Path, PathBuf};

use super::live;
use crate::config::read_text;
use crate::config::theme::{self, Theme, ThemeError};
use crate::desktop::DesktopError;
pub use crate::game::sample::Hints;
use crate::game::sample::{CalibrationError, Outcome, Read, Sample};
use crate::game::{AnyGame, Started, Verdict};
use crate::games::queens::Queens;
use crate::games::queens::read::calibrate::{self, Measures};
use crate::games::text::{self, TextError};
use crate::input::{self, InputError, Payload};
use crate::output::{self, OutputError};
use crate::pixels::ImageRect;
use crate::reader::{ReadOptions, Reader};

pub struct Request {
    pub name: String,
    /// Screenshots, folders of them, and text files with their true boards in the same order.
    pub inputs: Vec<PathBuf>,
    pub screen: bool,
    /// Without one, it is that of the true boards, or else of what is seen.
    pub game: Option<AnyGame>,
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
    #[error("the true boards are of {0} and of {1}; make a theme for each")]
    Mixed(&'static str, &'static str),
    #[error("the true board of {0} has no solution: {1}")]
    Unsolvable(String, String),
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
    pub theme: Theme,
    /// The colours that were measured, where a theme is one of colours and not of examples.
    pub measures: Option<Measures>,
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
        let mut samples = self.samples()?;
        let game = self.game_of(&samples)?;
        samples.iter_mut().for_each(|sample| sample.read = reader(Some(game)));
        let (mut theme, measures) = match self.calibrate(game, &samples) {
            Ok(calibration) => calibration,
            Err(failure) => return Ok(Err(failure)),
        };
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
        let compare = |sample: Sample| (sample.name.clone(), sample.outcome_among(Vec::new()), sample.outcome(&theme));
        let samples = samples.into_iter().map(compare).collect();
        Ok(Ok(Saved { theme, measures, path, samples, needs_flag }))
    }

    fn calibrate(&self, game: AnyGame, samples: &[Sample]) -> Result<(Theme, Option<Measures>), CalibrationError> {
        match game == &Queens as AnyGame {
            true => calibrate::calibrate(samples, self.hints).map(|(theme, measures)| (theme, Some(measures))),
            false => examples::calibrate(game, samples, self.hints).map(|theme| (theme, None)),
        }
    }

    /// A board that is not seen at all is likeliest one of coloured regions.
    fn game_of(&self, samples: &[Sample]) -> Result<AnyGame, RequestError> {
        let mut told = samples.iter().filter_map(|sample| Some(sample.truth.as_ref()?.0.game()));
        let seen = || samples.iter().find_map(|sample| Some(sample.verdict().place()?.0));
        let game = self.game.or_else(|| told.next()).or_else(seen).unwrap_or(&Queens);
        told.find(|&other| other != game).map_or(Ok(game), |other| Err(RequestError::Mixed(game.name(), other.name())))
    }

    fn samples(&self) -> Result<Vec<Sample>, RequestError> {
        let (mut samples, mut boards) = (Vec::new(), Vec::new());
        for source in self.inputs.iter().flat_map(|path| input::expand(path)) {
            let name = source.path().to_string_lossy().into_owned();
            match input::load(source, &mut input::MemoryBudget::default().join())
                .map_err(|error| RequestError::Input(name.clone(), error))?
            {
                Payload::Picture(picture) => {
                    samples.push(Sample { name, picture, truth: None, read: reader(self.game) })
                }
                Payload::Text(text) => boards.extend(true_boards(Path::new(&name), &text, self.game)?),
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
        for (sample, (board, marks)) in samples.iter_mut().zip(boards) {
            if let Some(size) = self.hints.size.filter(|&size| size != board.size()) {
                return Err(RequestError::OtherSize(sample.name.clone(), board.size(), size));
            }
            if board.solve(&marks).is_ok_and(|found| found.first().is_none()) {
                return Err(RequestError::Unsolvable(sample.name.clone(), board.why_unsolvable()));
            }
            sample.truth = Some((board, marks));
        }
        match samples.iter().find(|sample| !holds(sample, self.hints.region)) {
            Some(sample) => {
                Err(RequestError::Outside(sample.name.clone(), sample.picture.width(), sample.picture.height()))
            }
            None => Ok(samples),
        }
    }

    /// Of several monitors, the first on which a board is seen, or a theme can be measured.
    fn screen_with_the_board(&self) -> Result<Option<Sample>, DesktopError> {
        let mut screens: Vec<Sample> = live::capture_screens(None)?
            .into_iter()
            .map(|picture| Sample { name: "the screen".into(), picture, truth: None, read: reader(self.game) })
            .collect();
        if screens.len() > 1 {
            screens.sort_by_cached_key(|screen| {
                screen.verdict().place().is_none() && self.calibrate(&Queens, std::slice::from_ref(screen)).is_err()
            });
        }
        Ok(screens.into_iter().next())
    }
}

fn reader(game: Option<AnyGame>) -> Read {
    Box::new(move |picture, theme, saved| {
        let mut reader = Reader::new(ReadOptions { game, theme, saved: Some(saved), ..ReadOptions::default() });
        reader.read(picture).unwrap_or_else(|error| Verdict::no_board(error.to_string()))
    })
}

fn holds(sample: &Sample, region: Option<ImageRect>) -> bool {
    region.is_none_or(|region| region.clipped(sample.picture.width(), sample.picture.height()) == Some(region))
}

fn true_boards(path: &Path, text: &str, game: Option<AnyGame>) -> Result<Vec<Started>, RequestError> {
    // The report of an unsure reading may be corrected in place.
    let report = serde_json::from_str::<serde_json::Value>(text).ok();
    let guess = report.and_then(|report| Some(report.get("guess")?.to_string()));
    let boards = text::parse(guess.as_deref().unwrap_or(text), game)
        .map(|parsed| parsed.map(|parsed| (parsed.board, parsed.marks)));
    boards.collect::<Result<_, _>>().map_err(|error| RequestError::Truth(path.display().to_string(), error))
}
