//! Which game a table of tokens is, when its text does not say.

use super::line::Text;
use super::{Found, Problem, found};
use crate::game::{AnyGame, Claim, Read, Row};
use crate::games;

/// What a text calls clues that lie between cells.
const SIDES: [&str; 9] = ["wall", "barrier", "block", "edge", "border", "sign", "constraint", "equal", "relation"];

/// As many rows as each has cells. Of the games that claim it most, one solution settles which it is.
pub fn of_square(rows: &[Row], game: Option<AnyGame>) -> Found {
    let line = rows[0].line;
    if let Some(game) = game {
        return found(line, game.notation().table(rows), None);
    }
    let claim = |&game: &AnyGame| {
        let read = game.notation().table(rows);
        Some(((game.notation().claim(rows, &read)?, read.is_ok()), game, read))
    };
    let mut claims: Vec<((Claim, bool), AnyGame, Read)> = games::ALL.iter().filter_map(claim).collect();
    let (best, is_read) = claims.iter().map(|claim| claim.0).max().ok_or(Problem::NoPuzzle.at(line))?;
    claims.retain(|claim| claim.0 == (best, is_read));
    if is_read && claims.len() > 1 {
        let ambiguous = Problem::Ambiguous(claims.iter().map(|claim| claim.1).collect()).at(line);
        claims.retain(|(.., read)| read.as_ref().is_ok_and(|(board, _)| board.only_solution().is_some()));
        if best != Claim::Fits || claims.len() != 1 {
            return Err(ambiguous);
        }
    }
    found(line, claims.swap_remove(0).2, None)
}

/// Refuses a board that may have lost clues on its way through a table. With one solution it has lost none that count.
pub(super) fn whole(text: Text) -> impl FnMut(Found) -> Found {
    let mut has_sides = None;
    let look = move || {
        let start = text.text[..text.text.floor_char_boundary(1 << 20)].to_lowercase();
        let has = |marks: &[&str]| marks.iter().any(|mark| start.contains(mark));
        // Boxed drawings and Markdown tables lose nothing.
        has(&["|", "--", "=-"]) && !has(&["+", "--|--", "-- | --", "|:-", "| :-", "-:|"]) || has(&SIDES)
    };
    move |found| {
        let parsed = found?;
        let (board, game) = (&parsed.board, parsed.board.game());
        let is_partial = game.notation().lacks_sides(board)
            && *has_sides.get_or_insert_with(look)
            && board.solve(&parsed.marks).is_ok_and(|found| found.are_several());
        if is_partial { Err(Problem::Sides(game).at(parsed.line)) } else { Ok(parsed) }
    }
}
