//! What a reading went through, for showing to people.

use super::Grid;
use super::sudoku::StripLog;
use super::verdict::Verdict;

#[derive(Default)]
pub struct Trace {
    /// Each candidate that was judged, in order.
    pub attempts: Vec<Attempt>,
    pub strips: StripLog,
}

pub struct Attempt {
    pub grid: Grid,
    pub fate: Fate,
}

/// What came of a candidate.
pub enum Fate {
    Read,
    /// Read with the saved theme of this name.
    ReadWith(String),
    Unsure(String),
    Dropped(String),
}

impl From<&Verdict> for Fate {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Sure(_) => Self::Read,
            Verdict::Unsure(doubt) => Self::Unsure(doubt.refusal.cause.clone()),
            Verdict::Dropped(why) => Self::Dropped(why.clone()),
        }
    }
}

impl std::fmt::Display for Fate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Read => f.write_str("read"),
            Self::ReadWith(theme) => write!(f, "read with the theme {theme}"),
            Self::Unsure(why) => write!(f, "unsure: {why}"),
            Self::Dropped(why) => write!(f, "dropped: {why}"),
        }
    }
}
