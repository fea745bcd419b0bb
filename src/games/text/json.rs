//! Puzzles as JSON: objects that name their game, or boards anywhere inside other values.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Map};

use super::line::{Text, is_comment};
use super::{MAX_ERRORS, Problem, Puzzles, found, has_table, lists};
use crate::game::{AnyGame, Keys, Started};
use crate::games;

/// An object with more members than this, at any depth, is never held in memory. It is only searched for boards.
const MAX_MEMBERS: usize = 100_000;

/// A text from its next value on. Comments, the fences of a chat's code block and the list around objects lie between.
pub fn after_remarks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{1a},[]".contains(letter));
        if !is_comment(text) {
            return text;
        }
        text = text.split_once(['\n', '\r']).map_or("", |(_, rest)| rest);
    }
}

/// Whether a text starts as an object does, and not as a program's list in braces.
pub fn applies(text: &str) -> bool {
    let Some(inside) = after_remarks(text).strip_prefix('{').map(str::trim_start) else { return false };
    let after_key = inside.strip_prefix('"').and_then(|key| key.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

pub fn puzzles(text: Text, game: Option<AnyGame>) -> Puzzles {
    let (mut rest, mut overruns) = (text, 0);
    let values = std::iter::from_fn(move || {
        rest = rest.split_at(after_remarks(rest.text)).1;
        let mut values = Deserializer::from_str(rest.text).into_iter::<IgnoredAny>();
        let next = values.next()?;
        // A broken object costs the lines up to the next that starts one.
        let length = if next.is_ok() { values.byte_offset() } else { rest.text.find("\n{").unwrap_or(rest.text.len()) };
        let value;
        (value, rest) = rest.split_at(&rest.text[length..]);
        let Err(error) = next else { return Some(of_value(value, game)) };
        let (cause, line) = (error.to_string(), value.first + error.line().saturating_sub(1));
        let cause = cause.split(" at line ").next().unwrap_or_default();
        let mut problem = Problem::Other(format!("this is not valid JSON ({cause}); correct it"));
        // Each unclosed object is followed to the end of the file.
        overruns += usize::from(line > rest.first + MAX_ERRORS);
        if overruns > MAX_ERRORS {
            (rest.text, problem) = ("", Problem::GaveUp);
        }
        Some(Box::new(std::iter::once(Err(problem.at(line.min(rest.first))))) as Puzzles)
    });
    Box::new(values.flatten())
}

fn of_value(value: Text, game: Option<AnyGame>) -> Puzzles {
    let is_small = value.text.bytes().filter(|byte| b",[".contains(byte)).count() <= MAX_MEMBERS;
    let object: Map<_, _> = is_small.then(|| serde_json::from_str(value.text).ok()).flatten().unwrap_or_default();
    let named = found(value.first, puzzle(&Keys(&object), game).map_err(|mistake| (value.first, mistake)), game);
    if named.is_err() && !object.contains_key("kind") {
        let mut bare = lists::puzzles(value, game).map(|(found, _)| found).filter(has_table).peekable();
        if bare.peek().is_some() {
            return Box::new(bare);
        }
    }
    Box::new(std::iter::once(named))
}

fn puzzle(keys: &Keys, wanted: Option<AnyGame>) -> Result<Started, String> {
    let words = games::names("or").to_lowercase();
    let game = match (keys.optional::<String>("kind", &words)?, wanted) {
        (Some(kind), _) => {
            games::named(&kind).ok_or_else(|| format!("the kind {kind:?} is not known; write {words}"))?
        }
        (None, wanted) => wanted.ok_or_else(|| {
            format!("no key holds a whole board, and the key `kind` is missing; check the rows, or add it, as {words}")
        })?,
    };
    game.parse_json(keys.get("size", "the number of cells a side")?, keys)
}
