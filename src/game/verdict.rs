//! What was seen: a board that was read, a board in doubt, or none.

use std::sync::Arc;

use super::decode::Unsettled;
use super::{AnyBoard, AnyGame, Started};
use crate::config::theme::Theme;
use crate::pixels::Picture;
use crate::puzzle::{Cell, Mark};
use crate::vision::classes::Classes;
use crate::vision::ocr::Ocr;
use crate::vision::{Grid, Reason, Refusal};

/// With fewer pixels a cell than this, size is the likeliest cause of any doubt.
const SMALL_PITCH: f32 = 17.0;

/// What a game reads: a grid in a picture, and what the network says of it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub picture: &'a Picture,
    pub classes: &'a Classes,
    pub theme: &'a Arc<Theme>,
}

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

/// What is kept of a board that was read, so that it can be checked between two moves.
pub trait Look: std::fmt::Debug + Send + Sync {
    /// The marks now, or `None` if these are not the board's clues. What lies over a cell is left to the caller.
    fn glance(&self, sight: Sight, ocr: &mut Ocr) -> Option<Vec<Mark>>;

    /// The share of the board whose colours a theme knows, if themes say anything of this game.
    fn known_to(&self, _theme: &Theme) -> Option<f32> {
        None
    }
}

/// A board that is not safe to act on.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub game: AnyGame,
    pub grid: Grid,
    pub refusal: Refusal,
    /// The likeliest puzzle and its marks, if there is one.
    pub guess: Option<Started>,
}

impl Sight<'_> {
    /// Whether the pointer is known to be on a cell.
    pub fn is_under_pointer(self, cell: Cell) -> bool {
        let (centre, reach) = (self.grid().centre(cell), self.grid().pitch() / 2.0);
        self.picture.pointer.is_some_and(|(x, y)| (x as f32 - centre.x).abs().max((y as f32 - centre.y).abs()) <= reach)
    }

    pub fn grid(&self) -> &Grid {
        &self.classes.grid
    }

    /// The verdict on what a game has decoded. `look` is given the puzzle, if it is sure.
    pub fn verdict<L: Look + 'static>(
        &self,
        game: AnyGame,
        decoded: Result<Started, Unsettled>,
        look: impl FnOnce(&AnyBoard) -> L,
    ) -> Verdict {
        match decoded {
            Ok((board, marks)) => {
                let (look, theme) = (Arc::new(look(&board)), Arc::clone(self.theme));
                Verdict::Sure(Reading { grid: self.grid().clone(), board, marks, theme, look })
            }
            Err(Unsettled { refusal, guess }) => {
                Verdict::Unsure(Doubt { guess, ..Doubt::new(game, self.grid(), refusal) })
            }
        }
    }
}

impl Verdict {
    pub fn unsure(game: AnyGame, grid: &Grid, refusal: Refusal) -> Self {
        Self::Unsure(Doubt::new(game, grid, refusal))
    }

    pub fn no_board(why: impl Into<String>) -> Self {
        Self::NoBoard(why.into())
    }

    pub fn sure(self) -> Option<Reading> {
        if let Self::Sure(reading) = self { Some(reading) } else { None }
    }

    /// The puzzle that was read, or the likeliest one, with its marks.
    pub fn into_guess(self) -> Option<Started> {
        match self {
            Self::Sure(reading) => Some((reading.board, reading.marks)),
            Self::Unsure(doubt) => doubt.guess,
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

impl Doubt {
    pub fn new(game: AnyGame, grid: &Grid, mut refusal: Refusal) -> Self {
        if grid.pitch() < SMALL_PITCH && !matches!(refusal.reason, Reason::Cut | Reason::Covered | Reason::Variant) {
            refusal = Refusal::new(Reason::Small, refusal.cause).at(refusal.cells);
        }
        Self { game, grid: grid.clone(), refusal, guess: None }
    }
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.refusal.fmt(f)
    }
}
