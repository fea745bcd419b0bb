//! Collections in OpenSudoku's XML.

use roxmltree::Document;

use super::{Found, Parsed, Problem, check_game, layout};
use crate::game::AnyGame;
use crate::games::sudoku::Sudoku;

pub fn applies(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<opensudoku")
}

pub fn puzzles(text: &str, game: Option<AnyGame>) -> Vec<Found> {
    let mistake = |text: String, line: usize| Err(Problem::Other(text).at(line));
    let xml = text.trim_start();
    let (mut line, mut counted) = (1 + text[..text.len() - xml.len()].matches('\n').count(), 0);
    let document = match (Document::parse(xml), check_game(&Sudoku, game)) {
        (Ok(document), Ok(())) => document,
        (Err(error), _) => {
            return vec![mistake(
                format!("this is not valid XML ({error}); correct it"),
                line + error.pos().row as usize - 1,
            )];
        }
        (_, Err(other_game)) => return vec![mistake(other_game, line)],
    };
    let games = document.descendants().filter(|node| node.has_tag_name("game")).map(|node| {
        line += xml[std::mem::replace(&mut counted, node.range().start)..counted].matches('\n').count();
        let data = node.attribute("data").unwrap_or_default();
        // The app's own export has a version, and then a digit, notes and a flag for each cell. Givens are not editable.
        let givens = data.strip_prefix("version: 1").map(|cells| {
            let fields: Vec<&str> = cells.trim().split('|').collect();
            fields.chunks_exact(3).map(|cell| if cell[2] == "0" { cell[0] } else { "0" }).collect::<String>()
        });
        match layout::Puzzles::new(givens.as_deref().unwrap_or(data), Some(&Sudoku)).next() {
            Some(Ok(parsed)) => Ok(Parsed { line, ..parsed }),
            _ => mistake("the `data` of this game is not 81 digits with 0 for an empty cell; correct it".into(), line),
        }
    });
    let found: Vec<Found> = games.collect();
    if found.is_empty() {
        vec![mistake("this collection has no <game>; check that it is the right file".into(), 1)]
    } else {
        found
    }
}
