//! Why play ends early.

use crate::puzzle::Cell;
use crate::vision::ocr::ReadError;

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
    #[error("the board has no solution, or no single one; see how it was read with `queensbot solve --screen`")]
    Unsolvable,
    #[error(
        "the board did not answer a click or a drag; it may be a picture of a board, or a page that needs a theme with its way \
         of input. Open the game itself and try again"
    )]
    NoAnswer,
    #[error(
        "a mark appeared where the pointer was and not in its cell, as in a drawing program; undo it there, and open the \
         game itself"
    )]
    Tool,
    #[error(
        "{cell} did not take its mark in {tries} tries; close anything that lies over it, and see that it is not locked"
    )]
    NoEffect { cell: Cell, tries: u32 },
    #[error(
        "{0} clicks and keys brought the board no closer to its solution; try a longer pause with --move-gap, or a \
         theme with the page's click cycle"
    )]
    NoProgress(u32),
    #[error("what is entered does not show on the board; enter something by hand to see that the page takes it")]
    KeysIgnored,
    #[error("another window has the keyboard; close or answer it, and try again")]
    NoKeyboard,
    #[error("another window lies over the place to click; move it away and try again")]
    OtherWindow,
    #[error("the page's {0} mode is on; switch it off and try again")]
    Mode(&'static str),
    #[error("cannot tell what {0} shows; close anything that lies over it, and try again")]
    Unreadable(Cell),
}

impl Stop {
    /// A stable word for scripts.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Cancelled | Self::Escape | Self::MouseMoved => "interrupted",
            Self::Held => "held",
            Self::PointerStuck => "pointer",
            Self::Covered | Self::OtherWindow => "covered",
            Self::Restless => "moving",
            Self::Unsolvable => "unsolvable",
            Self::NoAnswer | Self::Tool => "no-answer",
            Self::NoEffect { .. } | Self::KeysIgnored => "ignored",
            Self::NoProgress(_) => "no-progress",
            Self::NoKeyboard => "keyboard",
            Self::Mode(_) => "mode",
            Self::Unreadable(_) => "unclear",
        }
    }
}

/// Anything that ends a search or a run early.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error(transparent)]
    Stop(#[from] Stop),
    #[cfg(feature = "desktop")]
    #[error(transparent)]
    Desktop(#[from] crate::desktop::DesktopError),
    #[error(transparent)]
    Read(#[from] ReadError),
}
