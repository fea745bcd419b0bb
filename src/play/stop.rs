//! Why play ends early.

use crate::desktop::DesktopError;
use crate::puzzle::Cell;
use crate::vision::ReadError;

/// Play stopped although nothing on the machine is broken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("stopped on request")]
    Cancelled,
    #[error("stopped by Escape")]
    Escape,
    #[error("stopped because the mouse was moved")]
    MouseMoved,
    #[error("a key or a mouse button stayed down; let go of it and try again")]
    Held,
    #[error("the pointer does not go where it is sent; `queensbot doctor` checks the set-up")]
    PointerStuck,
    #[error("the board is covered, or it or its number pad is no longer all in view; bring it back and try again")]
    Covered,
    #[error("the board keeps moving; try again when the page is at rest")]
    Restless,
    #[error(
        "the board has no solution, or is a Sudoku with several; see how it was read with `queensbot solve --screen`"
    )]
    Unsolvable,
    #[error(
        "{cell} did not take its mark in {tries} tries; it may be locked, this may be a picture and not a game, or the \
         page may need a theme with another click cycle"
    )]
    NoEffect { cell: Cell, tries: u32 },
    #[error("the page keeps undoing moves ({0} were made); try a longer pause with --move-gap")]
    NoProgress(usize),
    #[error("digits turn into pencil marks; switch the page's Notes mode off and try again")]
    Notes,
    #[error("cannot tell what {0} shows; look at the board, and see why with `queensbot solve --screen --debug DIR`")]
    Unreadable(Cell),
}

/// Anything that ends a search or a run early.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error(transparent)]
    Stop(#[from] Stop),
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    #[error(transparent)]
    Read(#[from] ReadError),
}
