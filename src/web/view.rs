//! What the page shows. `web/types.d.ts` has the same shape.

use serde::Serialize;

use crate::app::solve::Report;
use crate::game::Field;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Board,
    Check,
    Nudge,
    Hint,
    Steps,
    Answer,
}

#[derive(Debug, Serialize)]
pub struct View {
    /// As `queensbot solve --json` prints it.
    pub report: Report,
    pub mode: Mode,
    pub title: String,
    pub text: String,
    /// The board as SVG.
    pub drawing: Option<String>,
    /// The share of the drawing's side that lies left of the board.
    pub margin: f32,
    /// What a screen reader says of each cell.
    pub cells: Vec<String>,
    /// Those of the cell that was asked about.
    pub fields: Vec<Field>,
    /// The puzzle as text.
    pub source: String,
    /// The number of the step that is shown, and that of the last one.
    pub step: (usize, usize),
    pub has_picture: bool,
    pub can_undo: bool,
    /// Whether the board is an unsure reading, which waits for the player to confirm or correct it.
    pub is_guess: bool,
}

impl View {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

/// A message as a sentence, less its last clauses where they send the reader to the command.
pub fn sentence(message: &str) -> String {
    let command = ["`queensbot ", " --"].iter().filter_map(|start| message.find(start)).min();
    let joint = |at: usize| ["; ", ", and ", ", or "].iter().filter_map(|joint| message[..at].rfind(joint)).max();
    let kept = &message[..command.and_then(joint).unwrap_or(message.len())];
    let mut letters = kept.trim_end_matches('.').chars().filter(|&letter| letter != '`');
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
