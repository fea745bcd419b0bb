//! A deduction, as a value that holds its evidence.

use serde::{Serialize, Serializer};

use crate::puzzle::Cell;

/// Something that can be written in a cell: a digit, or without one a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub cell: Cell,
    pub digit: Option<u8>,
}

impl Entry {
    pub fn queen(cell: Cell) -> Self {
        Self { cell, digit: None }
    }

    pub fn digit(cell: Cell, digit: u8) -> Self {
        Self { cell, digit: Some(digit) }
    }
}

/// As `[row, column]` or `[row, column, digit]`.
impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([self.cell.row, self.cell.col].into_iter().chain(self.digit.map(usize::from)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    LastCell,
    RegionInLine,
    LineInRegion,
    RegionsInLines,
    LinesInRegions,
    WipeOut,
    NakedSingle,
    HiddenSingle,
    LockedCandidates,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    XWing,
    Chain,
    /// No deduction: a hint that points out the player's mistake.
    Mistake,
    /// No deduction: a hint for a board that is finished.
    Finished,
    /// No deduction: a hint where the rules have run out.
    Stuck,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    pub rule: Rule,
    /// One plain sentence.
    pub text: String,
    /// At most one entry.
    pub place: Vec<Entry>,
    /// What is ruled out. A queen lists the open cells that it attacks; a digit's peers go without saying.
    pub cross: Vec<Entry>,
    /// The cells to look at to see that it is true.
    pub evidence: Vec<Cell>,
}

impl Step {
    /// A step that changes nothing yet.
    pub fn new(rule: Rule, text: String) -> Self {
        Self { rule, text, place: Vec::new(), cross: Vec::new(), evidence: Vec::new() }
    }

    /// The cell to point at.
    pub fn focus(&self) -> Option<Cell> {
        self.place.iter().chain(&self.cross).map(|entry| entry.cell).chain(self.evidence.iter().copied()).next()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl std::fmt::Display for Difficulty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}
