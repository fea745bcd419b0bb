//! What a user can ask for, shared by the command line and the daemon.

#[cfg(feature = "desktop")]
pub mod calibrate;
pub mod coach;
#[cfg(feature = "desktop")]
pub mod generate;
#[cfg(feature = "desktop")]
pub mod live;
pub mod solve;
#[cfg(feature = "desktop")]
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
