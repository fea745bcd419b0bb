//! A deduction, as a value that holds its evidence.

use serde::{Serialize, Serializer};

use crate::puzzle::Cell;
use crate::render::scene::at;
use crate::render::{Scene, pen};

/// Something that can be entered at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub cell: Cell,
    pub detail: Detail,
}

/// Which entry it is, in a game that has several a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    None,
    Digit(u8),
    Letter(char),
    /// Another cell, or a height and a width.
    Pair(usize, usize),
}

impl Entry {
    pub fn plain(cell: Cell) -> Self {
        Self { cell, detail: Detail::None }
    }

    pub fn digit(cell: Cell, digit: u8) -> Self {
        Self { cell, detail: Detail::Digit(digit) }
    }
}

/// As `[row, column]`, followed by its detail.
impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Cell { row, col } = self.cell;
        match self.detail {
            Detail::None => (row, col).serialize(serializer),
            Detail::Digit(digit) => (row, col, digit).serialize(serializer),
            Detail::Letter(letter) => (row, col, letter).serialize(serializer),
            Detail::Pair(first, second) => (row, col, first, second).serialize(serializer),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// The rule's word in the JSON.
    pub rule: &'static str,
    /// One plain sentence.
    pub text: String,
    /// One entry at most, or some links of a path.
    pub place: Vec<Entry>,
    /// What is ruled out.
    pub cross: Vec<Entry>,
    /// What it rests on, which the board does not show: links elsewhere, or crosses that were never entered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<Entry>,
    /// The cells to look at to see that it is true. Of a mistake's, the first is the wrong one.
    pub evidence: Vec<Cell>,
}

impl Step {
    /// The rules of hints that are no deduction: a player's mistake, a finished board, and the end of the rules.
    pub const MISTAKE: &str = "mistake";
    pub const FINISHED: &str = "finished";
    pub const STUCK: &str = "stuck";
    /// Those of help that spoils nothing.
    pub const NUDGE: &str = "nudge";
    pub const CHECK: &str = "check";

    /// A hint that the player has something wrong at `cell`. `wrong` is the entry to take out, if it is one.
    pub fn mistake(cell: Cell, wrong: Option<Entry>, text: String) -> Self {
        Self { evidence: vec![cell], cross: wrong.into_iter().collect(), ..Self::new(Self::MISTAKE, text) }
    }

    /// A step that changes nothing yet.
    pub fn new(rule: &'static str, text: String) -> Self {
        Self { rule, text, place: Vec::new(), cross: Vec::new(), known: Vec::new(), evidence: Vec::new() }
    }

    /// The same mistake, with the cells that it clashes with.
    #[must_use]
    pub fn against(mut self, others: impl IntoIterator<Item = Cell>) -> Self {
        let wrong = self.evidence.first().copied();
        self.evidence.extend(others.into_iter().filter(|&other| Some(other) != wrong));
        self
    }

    /// Draws it with the overlay's pen. `draw_entry` is the game's, and is told whether an entry is out.
    pub fn pen(&self, scene: &mut Scene, draw_entry: impl Fn(Entry, bool, &mut Scene)) {
        let spans_cells = self.cross.iter().any(|entry| matches!(entry.detail, Detail::Pair(..)));
        match (self.rule, &self.evidence[..]) {
            (Self::MISTAKE, _) if spans_cells => {}
            (Self::MISTAKE, [wrong, others @ ..]) => {
                pen::frame(scene, others);
                return pen::wrong(scene, *wrong);
            }
            (_, evidence) => pen::frame(scene, evidence),
        }
        for &Entry { cell, detail } in &self.known {
            match detail {
                Detail::Pair(row, col) => {
                    // Short of the cells' middles, where it would hide a number.
                    let (x, y) = (col as f32 - cell.col as f32, row as f32 - cell.row as f32);
                    pen::dashes(scene, at(cell, 0.2 * x, 0.2 * y), at(cell, 0.8 * x, 0.8 * y));
                }
                _ => pen::dot(scene, cell),
            }
        }
        self.cross.iter().for_each(|&entry| draw_entry(entry, true, scene));
        self.place.iter().for_each(|&entry| draw_entry(entry, false, scene));
    }

    /// The cell to point at.
    pub fn focus(&self) -> Option<Cell> {
        self.place.iter().chain(&self.cross).map(|entry| entry.cell).chain(self.evidence.iter().copied()).next()
    }
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Help {
    /// The next step and its reason, or your mistake
    #[default]
    Step,
    /// Only where to look
    Nudge,
    /// Only how many entries are wrong
    Check,
}

/// How hard a puzzle is, by the hardest rule that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    /// Only the simplest rules are needed
    Easy,
    /// Needs groups of cells, but no trial
    Medium,
    /// Needs a chain of reasoning, or an X-wing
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
