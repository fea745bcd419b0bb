//! Tells the player's digits from the givens by their look, so that a wrong one can be overruled.

use super::SEARCH_STEPS;
use crate::game::Sight;
use crate::games::sudoku::Board;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Solutions};
use crate::vision::colour::{Colour, distance, luma};
use crate::vision::ring::{ALIKE, fills};

/// Colours this ΔE apart are different inks. It is wide, since a thin digit is paler than a thick one.
const OTHER_INK: f32 = 16.0;
/// The same for fills, which are flat.
const OTHER_FILL: f32 = 2.5;
/// More wrong digits than this, and than half of those entered, mean that the givens have not been found.
const MISTAKES: usize = 4;

fn only(seen: &Board, cells: &[Cell]) -> Board {
    cells.iter().fold(Board::empty(seen.shape()), |board, &cell| board.with(cell, seen.digit(cell)))
}

/// The givens of a finished board: the fewest digits of one look that lead to it. `None` if no look does.
pub fn givens(sight: Sight, finished: &Board) -> Option<Board> {
    let mut looks = looks(sight, finished, &Cell::all(finished.size()).collect::<Vec<_>>());
    looks.sort_by_key(Vec::len);
    let mut puzzles = looks.iter().map(|cells| only(finished, cells));
    puzzles.find(|puzzle| puzzle.solve_within(SEARCH_STEPS).is_ok_and(|found| found.is_unique()))
}

/// The player's wrong digits on a board with no solution, each with the right one. There are none if they cannot be told.
///
/// Each look is tried as the givens'. It must have one solution, and overrule clearly fewer digits than any other does.
pub fn mistakes(sight: Sight, seen: &Board) -> Vec<(Cell, u8)> {
    let filled: Vec<Cell> = Cell::all(seen.size()).filter(|&cell| seen.digit(cell) != 0).collect();
    let overruled = |givens: Vec<Cell>| {
        let Ok(Solutions::One(solution)) = only(seen, &givens).solve_within(SEARCH_STEPS) else { return None };
        let wrong =
            filled.iter().map(|&cell| (cell, solution.digit(cell))).filter(|&(cell, right)| seen.digit(cell) != right);
        Some(wrong.collect::<Vec<_>>()).filter(|wrong| wrong.len() <= MISTAKES.max((filled.len() - givens.len()) / 2))
    };
    let looks = looks(sight, seen, &filled);
    let mut answers: Vec<Vec<(Cell, u8)>> = looks.iter().cloned().filter_map(overruled).collect();
    let is_whole = !answers.is_empty();
    if !is_whole {
        // Many pages tint both digits of a clash, and so take a given out of its look.
        let clashing = seen.conflicts().into_iter().flat_map(<[Cell; 2]>::from);
        let widened = clashing.flat_map(|cell| looks.iter().map(move |look| [look, &[cell][..]].concat()));
        answers.extend(widened.filter_map(overruled));
    }
    answers.sort_by_key(Vec::len);
    let is_clear = answers.iter().all(|other| *other == answers[0] || is_whole && other.len() > answers[0].len() + 1);
    answers.into_iter().next().filter(|_| is_clear).unwrap_or_default()
}

/// Every set of digits that shares a style, an ink or a shade, and the complement of each.
fn looks(sight: Sight, seen: &Board, filled: &[Cell]) -> Vec<Vec<Cell>> {
    let (size, fills) = (seen.size(), fills(sight.picture, sight.grid()));
    let inks: Vec<Colour> = Cell::all(size).zip(&fills).map(|(cell, &fill)| ink(sight, cell, fill).into()).collect();
    let empty: Vec<Colour> =
        fills.iter().zip(seen.digits()).filter(|(_, digit)| **digit == 0).map(|(&fill, _)| fill.into()).collect();
    let mut sets = Vec::new();
    let mut split = |is_inside: &dyn Fn(Cell) -> bool| {
        let (inside, outside): (Vec<Cell>, Vec<Cell>) = filled.iter().partition(|&&cell| is_inside(cell));
        sets.extend([inside, outside]);
    };
    // A highlight falls on empty cells too, and says nothing of who wrote what.
    split(&|cell| empty.iter().all(|plain| plain.rough_delta(fills[cell.index(size)].into()) >= OTHER_FILL));
    for &model in filled {
        split(&|cell| sight.classes.likeness(cell, model) > 0.0);
        split(&|cell| (luma(fills[cell.index(size)]) - luma(fills[model.index(size)])).abs() < f32::from(ALIKE));
        split(&|cell| inks[cell.index(size)].rough_delta(inks[model.index(size)]) < OTHER_INK);
    }
    sets.sort_unstable();
    sets.dedup();
    sets
}

/// The colour in a cell's middle that is furthest from its fill.
fn ink(sight: Sight, cell: Cell, fill: Rgb) -> Rgb {
    const SAMPLES: usize = 16;
    let (frame, place) = (sight.grid().frame(cell), |step: usize| 0.4 * (step as f32 / SAMPLES as f32 - 0.5));
    let pixels = Cell::all(SAMPLES + 1).map(|at| frame.pixel(sight.picture, place(at.col), place(at.row)));
    pixels.max_by_key(|&pixel| distance(pixel, fill)).unwrap_or(fill)
}
