//! Puzzles as JSON objects: one or many, on a line each or indented.

use serde_json::{Deserializer, Map, Value};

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

pub fn puzzles(text: &str, game: Option<AnyGame>) -> impl Iterator<Item = Found> {
    let (mut rest, mut line, mut errors) = (text, 1, 0);
    std::iter::from_fn(move || {
        let gap = rest.len() - after_remarks(rest).len();
        (line, rest) = (line + rest[..gap].matches('\n').count(), &rest[gap..]);
        let mut objects = Deserializer::from_str(rest).into_iter::<Map<String, Value>>();
        let (start, next) = (line, objects.next()?);
        // A broken object costs the lines up to the next that starts one.
        let length = if next.is_ok() { objects.byte_offset() } else { rest.find("\n{").unwrap_or(rest.len()) };
        let lines = rest[..length].matches('\n').count();
        (line, rest) = (line + lines, &rest[length..]);
        errors = if next.is_ok() { 0 } else { errors + 1 };
        Some(match next {
            Err(_) if errors > MAX_ERRORS => {
                rest = "";
                Err(Problem::GaveUp.at(start))
            }
            Err(error) => {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                Err(Problem::Other(format!("this is not valid JSON ({cause}); correct it"))
                    .at(start + error.line().saturating_sub(1).min(lines)))
            }
            Ok(object) => match puzzle(&Keys(&object), game) {
                Ok((board, marks)) => Ok(Parsed { board, marks, line: start }),
                Err(mistake) => Err(Problem::Other(mistake).at(start)),
            },
        })
    })
}

fn puzzle(keys: &Keys, wanted: Option<AnyGame>) -> Result<Started, String> {
    let words = games::names("or").to_lowercase();
    let game = match (keys.optional::<String>("kind", &words)?, wanted) {
        (Some(kind), _) => {
            games::named(&kind).ok_or_else(|| format!("the kind {kind:?} is not known; write {words}"))?
        }
        (None, wanted) => wanted.ok_or_else(|| format!("the key `kind` is missing; add it, as {words}"))?,
    };
    check_game(game, wanted)?;
    game.parse_json(keys.get("size", "the number of cells a side")?, keys)
}
