//! A game's judgement of one candidate grid, and what the judgements of several add up to.

use super::locate::Candidate;
use super::{Doubt, ReadError, Reading, Reason, Sight};

pub enum Verdict {
    Sure(Box<Reading>),
    /// It is this game's board, but not safely read.
    Unsure(Doubt),
    /// It is not this game's board, for this reason.
    Dropped(String),
}

impl Verdict {
    pub fn sure(self) -> Option<Reading> {
        if let Self::Sure(reading) = self { Some(*reading) } else { None }
    }

    /// The better of this and a later game's. A doubtful board of one game does not need the other's tools.
    pub fn or(self, later: Result<Self, ReadError>) -> Result<Self, ReadError> {
        Ok(match (self, later) {
            (doubt @ Self::Unsure(_), Err(_) | Ok(Self::Dropped(_))) => doubt,
            (Self::Dropped(first), Ok(Self::Dropped(second))) if !first.is_empty() => {
                Self::Dropped(format!("{first}; {second}"))
            }
            (_, later) => later?,
        })
    }
}

/// The first of the candidates that is surely a board. The first doubt, which may be given, hides the smaller ones.
pub fn first_board(
    candidates: &[Candidate],
    mut doubt: Option<Doubt>,
    mut judge: impl FnMut(&Candidate) -> Verdict,
) -> Sight {
    for candidate in candidates {
        if doubt.as_ref().is_some_and(|doubt| doubt.hides(&candidate.grid)) {
            continue;
        }
        match judge(candidate) {
            Verdict::Sure(reading) => return Sight::Board(*reading),
            Verdict::Unsure(new) => {
                // A board with its window around it may look like a larger one that is cut.
                let is_whole = candidate.whole && new.refusal.reason != Reason::Cut;
                let is_better = |old: &Doubt| {
                    !old.refusal.is_certain()
                        && (new.refusal.is_certain() || is_whole && old.refusal.reason == Reason::Cut)
                };
                doubt = doubt.filter(|old| !is_better(old)).or(Some(new));
            }
            Verdict::Dropped(_) => {}
        }
    }
    doubt.map_or(Sight::NoBoard, Sight::Unsure)
}
