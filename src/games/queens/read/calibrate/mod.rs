//! Measures a theme from samples of it: where the boards are, how their colours spread, and what tells them apart.

mod grids;
mod palette;
mod regions;

use crate::config::theme::{self, HexColour, Placement, Sampling, Theme, Tolerance};
use crate::game::Verdict;
use crate::games::queens::read::{Measurements, fills};
use crate::games::queens::{Board, QueensBoard};
use crate::pixels::{ImageRect, Picture};
pub use palette::{Measures, Swatch};
use regions::Division;

/// The ways of measuring a fill, simplest first.
const METHODS: [(Sampling, bool); 4] =
    [(Sampling::Flat, false), (Sampling::Average, false), (Sampling::Flat, true), (Sampling::Average, true)];
/// A simpler method is kept unless another has this many times its ratio of gap to spread.
const WORTHWHILE: f32 = 1.5;

/// A screenshot, and what the user knows about it.
pub struct Sample {
    pub name: String,
    pub picture: Picture,
    pub truth: Option<Board>,
    /// Reads a picture as `solve` does, with a theme that is asked for or else with these saved ones.
    pub read: fn(&Picture, Option<Theme>, Vec<Theme>) -> Verdict,
}

/// What the user knows about every sample.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub size: Option<usize>,
    pub region: Option<ImageRect>,
}

pub struct Calibration {
    pub theme: Theme,
    pub measures: Measures,
}

#[derive(Debug, thiserror::Error)]
pub enum CalibrationError {
    #[error("no Queens board was found in {0}; say where it is with --region X,Y,W,H, and how large with --size N")]
    NoGrid(String),
    #[error(
        "no tolerance gives {0} as many colours as it has rows, so two of its regions may share one; give its true board with --board to learn which"
    )]
    NoRegions(String),
    #[error(
        "no tolerance separates {} from {}: they are {:.1} ΔE apart, and the cells of one region stray by {:.1}; try \
         a larger or less compressed screenshot, or give the true board as text if these are not two regions",
        .0.closest[0], .0.closest[1], .0.gap, .0.spread
    )]
    Inseparable(Box<Measures>),
    #[error(
        "the best tolerance, {tolerance:.1} ΔE, does not read {sample}: {outcome}; give its true board as text, or leave it out"
    )]
    Unconfirmed { sample: String, tolerance: f32, outcome: Outcome },
}

/// How a reader does on a sample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved(usize),
    /// It was read, but not as the true board.
    Misread,
    Unsolvable,
    Unsure(String),
    NoBoard,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Solved(size) => write!(f, "solved ({size}×{size})"),
            Self::Misread => f.write_str("not the true board"),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Unsure(reason) => write!(f, "unsure ({reason})"),
            Self::NoBoard => f.write_str("no board"),
        }
    }
}

impl Sample {
    /// What `solve` makes of it with `--theme`.
    pub fn outcome(&self, theme: &Theme) -> Outcome {
        self.outcome_of((self.read)(&self.picture, Some(theme.clone()), Vec::new()))
    }

    /// What `solve` makes of it with no flag, if these are the saved themes.
    pub fn outcome_among(&self, saved: Vec<Theme>) -> Outcome {
        self.outcome_of((self.read)(&self.picture, None, saved))
    }

    fn outcome_of(&self, verdict: Verdict) -> Outcome {
        match verdict {
            Verdict::Sure(reading) => match reading.board.downcast::<QueensBoard>().map(|read| &read.regions) {
                Some(board) if self.truth.as_ref().is_some_and(|truth| truth != board) => Outcome::Misread,
                Some(board) if board.solve().is_ok_and(|found| found.first().is_some()) => {
                    Outcome::Solved(board.size())
                }
                _ => Outcome::Unsolvable,
            },
            Verdict::Unsure(doubt) => Outcome::Unsure(doubt.refusal.cause),
            Verdict::NoBoard(_) => Outcome::NoBoard,
        }
    }
}

/// The theme with the widest margin that reads every sample to a solvable board.
pub fn calibrate(samples: &[Sample], hints: Hints) -> Result<Calibration, CalibrationError> {
    let places = samples
        .iter()
        .map(|sample| grids::find(sample, hints).ok_or_else(|| CalibrationError::NoGrid(sample.name.clone())));
    let places = places.collect::<Result<Vec<_>, _>>()?;
    let mut undivided = None;
    let mut trials: Vec<(f32, theme::Colour, Vec<Division>, Measures)> = Vec::new();
    for (rank, (sampling, level)) in (0..).zip(METHODS) {
        let colour = theme::Colour { sampling, level, ..theme::Colour::default() };
        let divisions: Vec<Division> =
            samples.iter().zip(&places).map_while(|(sample, place)| regions::best(sample, place, &colour)).collect();
        undivided = samples.get(divisions.len()).or(undivided);
        if let Some(measures) = Measures::of(samples, &divisions).filter(|_| divisions.len() == samples.len()) {
            // Which of a pattern's colours prevails depends on how it happens to lie, so only its mean is safe.
            let is_unsafe = sampling == Sampling::Flat && samples.iter().zip(&divisions).any(is_patterned);
            let penalty = if is_unsafe { f32::MAX } else { WORTHWHILE.powf((rank as f32).sqrt()) };
            trials.push((measures.ratio() / penalty, colour, divisions, measures));
        }
    }
    trials.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut failure = None;
    for (_, colour, divisions, measures) in trials {
        if !measures.separates() {
            failure.get_or_insert(CalibrationError::Inseparable(Box::new(measures)));
            continue;
        }
        let board = places.iter().find_map(|place| place.named).map(|area| placement(area, hints));
        let theme = theme_of(samples, &divisions, &measures, Theme { colour, board, ..Theme::default() });
        let mut outcomes = samples.iter().map(|sample| (sample.name.clone(), sample.outcome(&theme)));
        let Some((sample, outcome)) = outcomes.find(|(_, outcome)| !matches!(outcome, Outcome::Solved(_))) else {
            return Ok(Calibration { theme, measures });
        };
        failure.get_or_insert(CalibrationError::Unconfirmed { sample, tolerance: measures.tolerance(), outcome });
    }
    Err(failure.unwrap_or_else(|| {
        CalibrationError::NoRegions(undivided.map(|sample| sample.name.clone()).unwrap_or_default())
    }))
}

fn is_patterned((sample, division): (&Sample, &Division)) -> bool {
    fills::are_patterned(&fills::views(&sample.picture, &division.grid))
}

fn placement(area: ImageRect, hints: Hints) -> Placement {
    Placement {
        region: [area.x, area.y, area.width, area.height].map(|value| value as u16),
        size: hints.size.map(|size| size as u8),
    }
}

/// `theme` with the colours and the lines that were measured.
fn theme_of(samples: &[Sample], divisions: &[Division], measures: &Measures, mut theme: Theme) -> Theme {
    theme.colour.tolerance = Some(Tolerance(measures.tolerance()));
    theme.colour.palette = measures.palette.iter().map(|&colour| HexColour(colour)).collect();
    let pairs = || samples.iter().zip(divisions);
    let all = pairs().filter_map(|(sample, division)| {
        Some((Measurements::of(&sample.picture, &division.grid, &theme).ok()?, division))
    });
    let styles: Vec<_> = all.map(|(measured, division)| measured.line_style(&division.labels)).collect();
    theme.lines.style =
        styles.first().copied().filter(|first| styles.iter().all(|style| style == first)).unwrap_or_default();
    theme
}
