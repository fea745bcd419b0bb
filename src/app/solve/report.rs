//! What is reported about one puzzle. Its JSON form is the contract that scripts depend on.

use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::app::Exit;
use crate::game::Started;
use crate::puzzle::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Solved,
    Unsolvable,
    Unsure,
    NoBoard,
    Error,
}

impl Status {
    pub fn exit(self) -> Exit {
        match self {
            Self::Solved => Exit::Done,
            Self::Unsolvable | Self::Unsure | Self::NoBoard => Exit::NoAnswer,
            Self::Error => Exit::Failed,
        }
    }
}

/// Commands that report more wrap this in a struct of their own, with `#[serde(flatten)]`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub input: String,
    pub status: Status,
    /// Why there is no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The same as one stable word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    #[serde(flatten)]
    pub facts: Facts,
    pub ms: Timings,
    /// What a person should be told beside the answer.
    #[serde(skip)]
    pub notes: Vec<String>,
}

/// Whatever is known about the board.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Facts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<bool>,
    /// The game's own keys.
    #[serde(flatten, serialize_with = "without_nulls")]
    pub board: Vec<(&'static str, Value)>,
    /// The cells that made a reading unsure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<Cell>,
    /// The likeliest puzzle of an unsure reading, as JSON input takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<Box<Self>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bbox: Option<[i32; 4]>,
    /// The theme that read the picture, unless that was the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// Where a text puzzle starts, or where its mistake is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The file that was written for this puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
}

/// How long each stage took, of those that ran.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Timings {
    /// File to pixels.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "milliseconds")]
    pub decode: Option<Duration>,
    /// Pixels to puzzle.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "milliseconds")]
    pub read: Option<Duration>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "milliseconds")]
    pub solve: Option<Duration>,
}

impl Report {
    pub fn new(input: &str, status: Status, message: Option<String>) -> Self {
        let (facts, ms) = Default::default();
        Self { input: input.into(), status, message, reason: None, facts, ms, notes: Vec::new() }
    }

    /// An input that could not be read, or something missing on the machine.
    pub fn error(input: &str, error: impl ToString) -> Self {
        Self::new(input, Status::Error, Some(error.to_string()))
    }
}

fn milliseconds<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.unwrap_or_default().as_nanos().div_ceil(1000) as f64 / 1000.0)
}

fn without_nulls<S: Serializer>(pairs: &[(&str, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key, value)))
}

impl Facts {
    /// A puzzle and what has been played on it, in the form that JSON input takes.
    pub fn of((board, marks): &Started) -> Self {
        let (kind, size) = (Some(board.game().id()), Some(board.size()));
        Self { kind, size, board: board.facts(marks, None), ..Self::default() }
    }
}
