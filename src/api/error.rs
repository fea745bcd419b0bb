//! Why the library has no answer.

use crate::app::solve::{Report, Status};

/// Why there is no answer. Its text says what happened, and what to do next.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    cells: Vec<[usize; 2]>,
    reason: Option<&'static str>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no puzzle in the input.
    NoBoard,
    /// There is a board, but it could not be read safely.
    Unsure,
    /// The puzzle has no solution.
    Unsolvable,
    /// The input is unreadable or over a limit, or something is missing on the machine.
    Failed,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The row and column of each cell that made a reading unsure.
    pub fn doubtful_cells(&self) -> &[[usize; 2]] {
        &self.cells
    }

    /// Why a reading was unsure, as the stable word that the command's JSON has, such as `cut` or `covered`.
    pub fn reason(&self) -> Option<&'static str> {
        self.reason
    }

    pub(super) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), cells: Vec::new(), reason: None }
    }

    pub(super) fn failed(message: impl ToString) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    pub(super) fn of(report: Report) -> Self {
        let kind = match report.status {
            Status::NoBoard => ErrorKind::NoBoard,
            Status::Unsure => ErrorKind::Unsure,
            Status::Unsolvable => ErrorKind::Unsolvable,
            Status::Solved | Status::Error => ErrorKind::Failed,
        };
        let cells = report.facts.doubtful.iter().map(|cell| [cell.row, cell.col]).collect();
        Self { kind, message: report.message.unwrap_or_default(), cells, reason: report.reason }
    }
}
