//! Why a board is not answered: a word for scripts, and a cause and a cure for people.

use crate::puzzle::Cell;

/// A message names this many doubtful cells, and counts the rest.
const CELLS_NAMED: usize = 6;

/// The kinds of refusal. Their words are a part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A part of the board is out of view.
    Cut,
    /// Something lies over the board.
    Covered,
    /// The board looks like a known game, and has other rules.
    Variant,
    /// The cells are too small to be read safely.
    Small,
    /// The fills do not give clear regions.
    Colours,
    /// Some digits cannot be made out.
    Digits,
    /// Some other clues or marks cannot be made out.
    Symbols,
    /// The clues that were read have no solution.
    Conflict,
    /// The clues that were read have several solutions.
    Ambiguous,
}

impl Reason {
    pub fn word(self) -> &'static str {
        match self {
            Self::Cut => "cut",
            Self::Covered => "covered",
            Self::Variant => "variant",
            Self::Small => "small",
            Self::Colours => "colours",
            Self::Digits => "digits",
            Self::Symbols => "symbols",
            Self::Conflict => "conflict",
            Self::Ambiguous => "ambiguous",
        }
    }

    /// Whether the board will still be refused after it has faded in, or after a notification has gone.
    pub fn is_lasting(self) -> bool {
        matches!(self, Self::Variant | Self::Cut | Self::Small)
    }

    fn cure(self) -> &'static str {
        match self {
            Self::Cut => "scroll or zoom out until all of it shows",
            Self::Covered => "move or close what lies over it",
            Self::Variant => "only the plain rules are known, so this one is yours to solve",
            Self::Small => "zoom in, or take a larger picture",
            Self::Colours => {
                "switch off any colour filter, or teach this look with `queensbot calibrate`; `queensbot solve --debug \
                 DIR` shows what was seen"
            }
            Self::Digits => "try a larger, sharper picture; `queensbot solve --debug DIR` shows what was read",
            Self::Symbols => "move the pointer off the board, wait for any animation to end, or zoom in",
            Self::Conflict => {
                "take out any entry of yours that may be wrong; `queensbot solve --debug DIR` shows what was read"
            }
            Self::Ambiguous => {
                "check that nothing hides a clue and that the game has no further rules; `queensbot solve --debug DIR` \
                 shows what was read"
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub reason: Reason,
    /// What was seen, as a clause.
    pub cause: String,
    /// The cells at fault, in order, if they can be named.
    pub cells: Vec<Cell>,
    cure: &'static str,
}

impl Refusal {
    pub fn new(reason: Reason, cause: impl Into<String>) -> Self {
        Self { reason, cause: cause.into(), cells: Vec::new(), cure: reason.cure() }
    }

    /// The same refusal, with other advice than its reason's.
    #[must_use]
    pub fn with_cure(self, cure: &'static str) -> Self {
        Self { cure, ..self }
    }

    /// The same refusal, blaming these cells.
    #[must_use]
    pub fn at(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cells.extend(cells);
        self.cells.sort_unstable();
        self.cells.dedup();
        self
    }

    pub fn covered(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Reason::Covered, "something covers a part of the board").at(cells)
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.cause)?;
        if !self.cells.is_empty() {
            write!(f, " ({})", crate::words::first_few(self.cells.iter(), CELLS_NAMED))?;
        }
        write!(f, ": {}", self.cure)
    }
}
