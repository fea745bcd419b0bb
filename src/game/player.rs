//! What a game must say to be played.

use super::{Control, Gesture, Halt, Move};
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::Cell;
use crate::puzzle::Mark;
use crate::vision::Grid;
use crate::vision::ocr::Ocr;

/// What a move did: what its cell showed before, and shows now.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    pub cell: Cell,
    /// The last of its gestures that went out.
    pub sent: Option<Gesture>,
    pub before: Mark,
    pub after: Mark,
    /// What is drawn in the cell changed, even if its mark did not.
    pub redrawn: bool,
    /// The mark turned up in another cell.
    pub astray: bool,
    /// The move was to leave some cell empty.
    pub empties: bool,
}

/// Finds the labels of a control, and of any that come with it, in a picture of the board's screen.
pub type FindControls = fn(Control, &mut Ocr, &Grid, &Picture) -> Vec<(Control, ImageRect)>;

/// Says whether the page has a control.
pub type HasControl<'a> = &'a mut dyn FnMut(Control) -> Result<bool, Halt>;

/// The board wanted, and the way there. A player only plans: the guard decides what is sent.
pub trait Player {
    /// Whether a won board may show `mark` in `cell`.
    fn accepts(&self, cell: Cell, mark: Mark) -> bool;

    /// The moves from `marks` towards the solution, in order. Unless `hurry`, none repeats a click without looking.
    fn plan(&self, marks: &[Mark], hurry: bool) -> Vec<Move>;

    /// Whether some pages count this cell as right with no move of its own.
    fn may_fill_itself(&self, _cell: Cell) -> bool {
        false
    }

    /// Whether a board of this contrast, from 0 to 1, may lie behind a dialog's backdrop.
    fn is_dimmed(&self, _contrast: f32) -> bool {
        false
    }

    /// Whether a theme states a way that starts with a key or a button, which may then be sent before any answer.
    fn is_vouched_for(&self) -> bool {
        false
    }

    /// Learns that there is no telling which window would get a key.
    fn avoid_keys(&mut self, _has_control: HasControl) -> Result<(), Halt> {
        Ok(())
    }

    fn control_finder(&self) -> FindControls {
        |_, _, _, _| Vec::new()
    }

    /// Whether a mark is an entry, such as a digit. One can go to another cell, or be wrong and get a fill of its own.
    fn is_entry(&self, _mark: Mark) -> bool {
        false
    }

    /// Learns that the latest move landed.
    fn landed(&mut self, _effect: &Effect) {}

    /// Learns that the board moved, so that there is no telling how much of the latest move arrived.
    fn abandoned(&mut self) {}

    /// Learns that the latest move did not land, and may change its way of making moves.
    fn lost(&mut self, _effect: &Effect, _has_control: HasControl) -> Result<(), Halt> {
        Ok(())
    }
}

/// Whether `cell` is seen to be as a won board has it.
pub fn is_right(player: &dyn Player, cell: Cell, mark: Mark) -> bool {
    mark != Mark::Unclear && player.accepts(cell, mark)
}
