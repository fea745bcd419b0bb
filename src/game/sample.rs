//! A screenshot to calibrate on, how a reader does on it, and why no theme may come of it.

use super::{Started, Verdict};
use crate::config::theme::Theme;
use crate::pixels::{ImageRect, Picture};
use crate::vision::colour::distance;
use crate::vision::ring::ALIKE;

/// How much wider than tall a board may be, or the reverse.
const STRETCH: f32 = 1.15;

/// Reads a picture as `solve` does, with a theme that is asked for or else with these saved ones.
pub type Read = Box<dyn Fn(&Picture, Option<Theme>, Vec<Theme>) -> Verdict>;

/// A screenshot, and what the user knows about it.
pub struct Sample {
    pub name: String,
    pub picture: Picture,
    pub truth: Option<Started>,
    pub read: Read,
}

/// What the user knows about every sample.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub size: Option<usize>,
    pub region: Option<ImageRect>,
}

/// Why the samples give no theme. Its advice is never what the user has done already.
#[derive(Debug, thiserror::Error)]
#[error("{cause}; {advice}")]
pub struct CalibrationError {
    pub cause: String,
    pub advice: &'static str,
    /// The likeliest board, which the user may correct and give as the true one.
    pub guess: Option<Started>,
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

    /// What `solve` makes of it with no theme at all.
    pub fn verdict(&self) -> Verdict {
        (self.read)(&self.picture, None, Vec::new())
    }

    fn outcome_of(&self, verdict: Verdict) -> Outcome {
        match verdict {
            Verdict::Sure(reading) => match &self.truth {
                Some((truth, _)) if !truth.is_same(reading.board.as_ref()) => Outcome::Misread,
                _ if reading.board.solve(&reading.marks).is_ok_and(|found| found.first().is_some()) => {
                    Outcome::Solved(reading.board.size())
                }
                _ => Outcome::Unsolvable,
            },
            Verdict::Unsure(doubt) => Outcome::Unsure(doubt.refusal.cause),
            Verdict::NoBoard(_) => Outcome::NoBoard,
        }
    }

    /// The cells a side of its board, if the user has said.
    pub fn size(&self, hints: Hints) -> Option<usize> {
        self.truth.as_ref().map(|(board, _)| board.size()).or(hints.size)
    }

    /// Where a board that is not found must be: where the user says, or else alone in the picture.
    pub fn area(&self, hints: Hints) -> Option<ImageRect> {
        hints.region.or_else(|| self.size(hints).and_then(|_| only_square(&self.picture)))
    }

    pub fn has_no_board(&self) -> CalibrationError {
        let advice = "say where it is with --region X,Y,W,H, and how large with --size N";
        CalibrationError { cause: format!("no board was found in {}", self.name), advice, guess: None }
    }

    /// A failure on this sample, which its true board may mend unless that was given.
    pub fn fails(&self, cause: String) -> CalibrationError {
        match self.truth {
            None => CalibrationError {
                cause,
                advice: "give its true board with --board",
                guess: self.verdict().into_guess(),
            },
            Some(_) => {
                let advice =
                    "check the true board against the picture, or take a larger screenshot with nothing over the board";
                CalibrationError { cause, advice, guess: None }
            }
        }
    }
}

/// A board that is alone on a plain page, or that fills the picture.
fn only_square(picture: &Picture) -> Option<ImageRect> {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    let corners = [(0, 0), (width, 0), (0, height), (width, height)].map(|(x, y)| picture.pixel(x, y));
    let has_margin = corners.iter().all(|&corner| distance(corner, corners[0]) <= ALIKE);
    let drawn = |x: i32, y: i32| !has_margin || distance(picture.pixel(x, y), corners[0]) > ALIKE;
    let (x, width) = busy_span((0..width).map(|x| (0..height).step_by(2).filter(|&y| drawn(x, y)).count()).collect())?;
    let (y, height) =
        busy_span((0..height).map(|y| (x..x + width).step_by(2).filter(|&x| drawn(x, y)).count()).collect())?;
    (width.max(height) as f32 <= STRETCH * width.min(height) as f32).then_some(ImageRect { x, y, width, height })
}

/// The start and length of the lines that are mostly drawn on. Text marks a few pixels of a line, and a board most.
fn busy_span(counts: Vec<usize>) -> Option<(i32, i32)> {
    let most = counts.iter().copied().max()?;
    let mut busy = (0..).zip(counts).filter(|&(_, count)| 2 * count > most).map(|(at, _)| at);
    let first: i32 = busy.next()?;
    Some((first, busy.last()? + 1 - first))
}
