//! Puzzles as JSON: objects that name their game, or boards anywhere inside other values.

use serde_json::{Deserializer, Value};

use super::nested::{Content, Node};
use super::{Found, Parsed, Problem, check_game};
use crate::game::{AnyGame, Keys, Started};
use crate::games;

/// After this many broken objects in a row, the file is some other file.
const MAX_ERRORS: usize = 100;

/// A text from its next value on. Comments, and the fences of a chat's code block, lie between values.
pub fn after_remarks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{1a},".contains(letter));
        if !["#", "//", "```"].iter().any(|start| text.starts_with(start)) {
            return text;
        }
        text = text.split_once(['\n', '\r']).map_or("", |(_, rest)| rest);
    }
}

/// Whether a text starts as an object does, and not as a program's list in braces.
pub fn starts_with_object(text: &str) -> bool {
    let Some(inside) = after_remarks(text).strip_prefix('{').map(str::trim_start) else { return false };
    let after_key = inside.strip_prefix('"').and_then(|key| key.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The puzzles of a text that is one array, if it is that and holds any.
pub fn array(text: &str, game: Option<AnyGame>) -> Option<Vec<Found>> {
    let array = Some(after_remarks(text)).filter(|rest| rest.starts_with('['))?;
    let line = 1 + text[..text.len() - array.len()].matches('\n').count();
    Some(of_value(&serde_json::from_str(array).ok()?, line, game)).filter(|found| found.iter().any(Result::is_ok))
}

fn of_value(value: &Value, line: usize, game: Option<AnyGame>) -> Vec<Found> {
    let named = |object| {
        let (board, marks) = puzzle(&Keys(object), game).map_err(|mistake| Problem::Other(mistake).at(line))?;
        Ok(Parsed { board, marks, line })
    };
    match value {
        Value::Array(values) if values.iter().any(Value::is_object) => {
            values.iter().flat_map(|value| of_value(value, line, game)).collect()
        }
        Value::Object(object) => match named(object) {
            // A game with a text form of its own has no bare boards.
            Err(error) if !object.contains_key("kind") && game.is_none_or(|game| game.text_parser().is_none()) => {
                let mut found = node("", value, line).boards(game);
                found.retain(Result::is_ok);
                if found.is_empty() { vec![Err(error)] } else { found }
            }
            found => vec![found],
        },
        _ => node("", value, line).boards(game),
    }
}

fn node(name: &str, value: &Value, line: usize) -> Node {
    let content = match value {
        Value::Array(values) => Content::List(values.iter().map(|value| node("", value, line)).collect()),
        Value::Object(object) => {
            // Each value is wrapped, so that an object's own values are never taken for the rows of a board.
            let wrapped = |(key, value): (&String, &Value)| Node {
                name: key.clone(),
                line,
                content: Content::List(vec![node("", value, line)]),
            };
            Content::List(object.iter().map(wrapped).collect())
        }
        Value::String(text) => Content::Item(text.clone()),
        other => Content::Item(other.to_string()),
    };
    Node { name: name.into(), line, content }
}

pub fn puzzles(text: &str, game: Option<AnyGame>) -> impl Iterator<Item = Found> {
    let (mut rest, mut line, mut errors) = (text, 1, 0);
    let values = std::iter::from_fn(move || {
        let gap = rest.len() - after_remarks(rest).len();
        (line, rest) = (line + rest[..gap].matches('\n').count(), &rest[gap..]);
        let mut objects = Deserializer::from_str(rest).into_iter::<Value>();
        let (start, next) = (line, objects.next()?);
        // A broken object costs the lines up to the next that starts one.
        let length = if next.is_ok() { objects.byte_offset() } else { rest.find("\n{").unwrap_or(rest.len()) };
        let lines = rest[..length].matches('\n').count();
        (line, rest) = (line + lines, &rest[length..]);
        errors = if next.is_ok() { 0 } else { errors + 1 };
        Some(match next {
            Err(_) if errors > MAX_ERRORS => {
                rest = "";
                vec![Err(Problem::GaveUp.at(start))]
            }
            Err(error) => {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                let mistake = Problem::Other(format!("this is not valid JSON ({cause}); correct it"));
                vec![Err(mistake.at(start + error.line().saturating_sub(1).min(lines)))]
            }
            Ok(value) => Some(of_value(&value, start, game)).filter(|found| !found.is_empty()).unwrap_or_else(|| {
                vec![Err(Problem::Other("this value holds no puzzle; take it out".into()).at(start))]
            }),
        })
    });
    values.flatten()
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
    check_game(game, wanted)?;
    game.parse_json(keys.get("size", "the number of cells a side")?, keys)
}
