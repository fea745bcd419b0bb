//! Whether what a game has decoded is believed: the grid must be its kind of board, whole, and uncovered.
//!
//! One solution is evidence in itself. A board with several needs more of everything else.

use super::themes;
use crate::game::{AnyGame, Doubt, Reading, Sight, Verdict};
use crate::puzzle::{Cell, Mark};
use crate::vision::classes::{Classes, PLAIN};
use crate::vision::ocr::{Ocr, ReadError};
use crate::vision::stats::median;
use crate::vision::{Refusal, fit};

/// How much doubt a sure reading may leave.
struct Limits {
    /// The cost that the board is of its game's kind.
    kind: f32,
    /// The log odds that it is a part of a larger one.
    goes_on: f32,
    /// The log odds that something lies on any one cell.
    foreign: f32,
}

const WITH_ONE_SOLUTION: Limits = Limits { kind: 4.5, goes_on: -0.5, foreign: 0.0 };
const WITH_SEVERAL: Limits = Limits { kind: 0.7, goes_on: -2.5, foreign: -1.5 };
/// A doubt is reported under a game's name only if the grid is of its kind by this cost.
const NAMED: f32 = 0.5;
/// A known board has moved if it is further off its grid than this, in cells.
const MOVED: f32 = 0.14;

/// The cost that a grid is a board of this game.
pub fn cost_of(classes: &Classes, game: AnyGame) -> f32 {
    classes.kind().map(|kind| game.kinds().contains(&kind)).cost(true)
}

/// Whether a known grid still lies on its board.
pub fn is_in_place(classes: &Classes) -> bool {
    fit::is_on_board(classes) && fit::misfit(classes, fit::MOST) < MOVED
}

/// `is_asked` says that the user named the game.
pub fn verdict(game: AnyGame, is_asked: bool, sight: Sight, ocr: &mut Ocr) -> Result<Verdict, ReadError> {
    let (classes, cost) = (sight.classes, cost_of(sight.classes, game));
    let not_its_kind = || Verdict::no_board(format!("it does not look like {}", game.name()));
    // A theme may know a look that the network does not.
    let is_calibrated = !sight.theme.colour.palette.is_empty() || sight.theme.board.is_some();
    if cost > WITH_ONE_SOLUTION.kind && !is_calibrated {
        return Ok(not_its_kind());
    } else if !fit::is_on_board(classes) && !is_calibrated {
        return Ok(Verdict::no_board("a row or a column of it is not on the board"));
    }
    let is_tilted = !sight.grid().frame(Cell::new(0, 0)).is_upright();
    if is_tilted && !game.is_printed() && fit::misfit(classes, 0.95) > MOVED {
        return Ok(Verdict::no_board("the grid could not be laid on its cells"));
    }
    let is_within = sight.grid().is_within(sight.picture);
    let goes_on = fit::goes_on(classes, sight.picture) - if game.shows_its_size(classes) { 2.0 * PLAIN } else { 0.0 };
    let is_cut = |limits: &Limits| goes_on > limits.goes_on || !is_within;
    // The cells of a grid that is off its board are not plain to see.
    let is_legible = || median(Cell::all(classes.size()).map(|cell| classes.content(cell).margin())) > PLAIN;
    let doubt =
        |refusal: Refusal, guess| match is_asked && cost <= WITH_ONE_SOLUTION.kind || cost < NAMED && is_legible() {
            true => Verdict::Unsure(Doubt { guess, ..Doubt::new(game, sight.grid(), refusal) }),
            false => not_its_kind(),
        };
    if is_cut(&WITH_ONE_SOLUTION) {
        return Ok(doubt(fit::cut(classes, sight.picture, !is_within), None));
    }
    let (verdict, covered) = (game.read(sight, ocr)?, classes.covered(WITH_ONE_SOLUTION.foreign));
    let reading = match verdict {
        Verdict::Sure(reading) => reading,
        _ if !covered.is_empty() => return Ok(doubt(Refusal::covered(covered), verdict.into_guess())),
        Verdict::Unsure(Doubt { refusal, guess, .. }) => return Ok(doubt(refusal, guess)),
        Verdict::NoBoard(_) => return Ok(verdict),
    };
    let limits = if reading.board.only_solution().is_some() { WITH_ONE_SOLUTION } else { WITH_SEVERAL };
    let covered = classes.covered(limits.foreign);
    // Under a corner, the board may be larger than it looks.
    let hides_corner =
        covered.iter().any(|cell| [cell.row, cell.col].iter().all(|line| line % (classes.size() - 1) == 0));
    Ok(if cost > limits.kind && !themes::knows(&reading) {
        not_its_kind()
    } else if is_cut(&limits) {
        doubt(fit::cut(classes, sight.picture, !is_within), None)
    } else if hides_corner || !covered.is_empty() && !reading.board.is_safe_without(&covered) {
        doubt(Refusal::covered(covered), Some((reading.board, reading.marks)))
    } else {
        let mut marks = reading.marks;
        covered.into_iter().for_each(|cell| marks[cell.index(classes.size())] = Mark::Unclear);
        Verdict::Sure(Reading { marks, ..reading })
    })
}
