//! What a user can ask for, shared by the command line and the daemon.

pub mod calibrate;
pub mod coach;
pub mod generate;
pub mod live;
pub mod solve;
pub mod watch;

/// The exit statuses. Over several inputs the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Exit {
    /// Every input was solved, or the request was carried out.
    Done = 0,
    /// No board, an unsure reading, an unsolvable board, or play stopped.
    NoAnswer = 1,
    /// Wrong usage, unreadable input, or something missing on the machine.
    Failed = 2,
}
