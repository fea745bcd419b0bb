//! What was seen: a board that was read, a board in doubt, or none.

use std::sync::Arc;

use super::{AnyBoard, AnyGame};
use crate::config::theme::Theme;
use crate::pixels::Picture;
use crate::puzzle::{Mark, Solutions};
use crate::vision::ocr::Ocr;
use crate::vision::{Grid, Reason, Refusal};

/// With fewer pixels a cell than this, size is the likeliest cause of any doubt.
const SMALL_PITCH: f32 = 17.0;

/// What one grid, or a whole picture, shows.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// A board that was read safely. It may still have no solution.
    Sure(Reading),
    Unsure(Doubt),
    /// For one grid, it says why not.
    NoBoard(String),
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    pub board: AnyBoard,
    /// What each cell shows, row by row.
    pub marks: Vec<Mark>,
    /// The theme that read the board.
    pub theme: Arc<Theme>,
    pub look: Arc<dyn Look>,
}

/// How a board looked when it was read, so that it can be checked quickly between two moves.
pub trait Look: std::fmt::Debug + Send + Sync {
    /// The marks now, or `None` if the board is not all where `grid` says.
    fn glance(&self, picture: &Picture, grid: &Grid, ocr: &mut Ocr) -> Option<Vec<Mark>>;

    /// The share of the board whose colours a theme knows.
    fn known_to(&self, _theme: &Theme) -> f32 {
        0.0
    }

    /// Whether it is on paper, and not on a screen.
    fn is_paper(&self) -> bool {
        false
    }
}

/// A board that is not safe to act on.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub game: AnyGame,
    pub grid: Grid,
    pub refusal: Refusal,
    /// The likeliest puzzle, if there is one.
    pub guess: Option<AnyBoard>,
}

impl Verdict {
    pub fn unsure(game: AnyGame, grid: &Grid, refusal: Refusal) -> Self {
        Self::Unsure(Doubt::new(game, grid, refusal))
    }

    pub fn no_board(why: impl Into<String>) -> Self {
        Self::NoBoard(why.into())
    }

    /// A doubt stands only with evidence that the grid is its game's. Without any, it says why this is no board.
    pub fn if_claimed(self, has_evidence: bool) -> Self {
        match self {
            Self::Unsure(doubt) if !has_evidence => Self::NoBoard(doubt.refusal.cause),
            verdict => verdict,
        }
    }

    pub fn sure(self) -> Option<Reading> {
        if let Self::Sure(reading) = self { Some(reading) } else { None }
    }

    /// The puzzle that was read, or the likeliest one.
    pub fn puzzle(&self) -> Option<&AnyBoard> {
        match self {
            Self::Sure(reading) => Some(&reading.board),
            Self::Unsure(doubt) => doubt.guess.as_ref(),
            Self::NoBoard(_) => None,
        }
    }

    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        match self {
            Self::Sure(Reading { grid, .. }) | Self::Unsure(Doubt { grid, .. }) => Some(grid),
            Self::NoBoard(_) => None,
        }
    }

    /// Whose board it is, and where.
    pub fn place(&self) -> Option<(AnyGame, &Grid)> {
        match self {
            Self::Sure(reading) => Some((reading.board.game(), &reading.grid)),
            Self::Unsure(doubt) => Some((doubt.game, &doubt.grid)),
            Self::NoBoard(_) => None,
        }
    }
}

impl Reading {
    /// Sure if nothing speaks against it and it has exactly one solution. Several mean that a clue was probably missed.
    pub fn confirmed(self, against: Option<Refusal>) -> Verdict {
        let refusal = against.or_else(|| match self.board.solve(&self.marks) {
            Ok(Solutions::One(_)) => None,
            Ok(Solutions::None) => Some(Refusal::new(Reason::Conflict, "the clues that were seen have no solution")),
            Ok(Solutions::Several(_)) | Err(_) => {
                Some(Refusal::new(Reason::Ambiguous, "the clues that were seen allow several solutions"))
            }
        });
        match refusal {
            Some(refusal) => Verdict::Unsure(Doubt {
                guess: Some(self.board.clone()),
                ..Doubt::new(self.board.game(), &self.grid, refusal)
            }),
            None => Verdict::Sure(self),
        }
    }
}

impl Doubt {
    pub fn new(game: AnyGame, grid: &Grid, mut refusal: Refusal) -> Self {
        if grid.pitch() < SMALL_PITCH
            && matches!(refusal.reason, Reason::Colours | Reason::Conflict | Reason::Ambiguous)
        {
            refusal.reason = Reason::Small;
        }
        Self { game, grid: grid.clone(), refusal, guess: None }
    }
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.refusal.fmt(f)
    }
}
