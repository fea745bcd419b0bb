//! What every solver shares: its result, and the limit on its effort.

/// How many solutions a board has, counted up to two, with the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions<S> {
    /// The board cannot be solved.
    None,
    /// The only solution.
    One(S),
    /// One of two or more.
    Several(S),
}

impl<S> Solutions<S> {
    /// A solution, if there is any.
    pub fn first(&self) -> Option<&S> {
        match self {
            Self::None => None,
            Self::One(solution) | Self::Several(solution) => Some(solution),
        }
    }

    /// A solution, if there is any.
    pub fn into_first(self) -> Option<S> {
        match self {
            Self::None => None,
            Self::One(solution) | Self::Several(solution) => Some(solution),
        }
    }

    /// Whether there is exactly one.
    pub fn is_unique(&self) -> bool {
        matches!(self, Self::One(_))
    }

    /// The same count, with the solution converted.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Solutions<T> {
        match self {
            Self::None => Solutions::None,
            Self::One(solution) => Solutions::One(convert(solution)),
            Self::Several(solution) => Solutions::Several(convert(solution)),
        }
    }

    /// Counts one more solution.
    pub fn record(&mut self, solution: S) {
        *self = match std::mem::replace(self, Self::None).into_first() {
            None => Self::One(solution),
            Some(first) => Self::Several(first),
        };
    }

    pub fn are_several(&self) -> bool {
        matches!(self, Self::Several(_))
    }
}

/// The search was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search limit of {steps} steps was reached; no published puzzle needs that many, so check the board")]
pub struct SearchLimit {
    steps: u64,
}

/// The steps that a search has left. Steps, not seconds, so that a board gets the same answer on every machine.
pub struct Budget {
    granted: u64,
    left: u64,
}

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self { granted: steps, left: steps }
    }

    #[inline]
    pub fn spend(&mut self) -> Result<(), SearchLimit> {
        self.left = self.left.checked_sub(1).ok_or(SearchLimit { steps: self.granted })?;
        Ok(())
    }
}
