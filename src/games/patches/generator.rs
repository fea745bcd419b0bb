//! Fresh Patches boards. A random tiling gets full clues, which then lose what one solution can do without.

use super::{Board, Clue, Form, Patch, SIZES, solver};
use crate::puzzle::{Cell, Random};

/// The largest that the real game has had.
const LARGEST_AREA: usize = 25;
/// A board whose check needs more steps keeps the clue as it was.
const CHECK_STEPS: u64 = 20_000;

/// A board with exactly one solution and no patch of one cell. The same seed gives the same board.
pub fn generate(size: usize, seed: u64) -> Option<Board> {
    if !SIZES.contains(&size) {
        return None;
    }
    let mut random = Random::new(seed);
    let mut board = loop {
        if let Some(board) = with_full_clues(size, &mut random).filter(is_unique) {
            break board;
        }
    };
    // Each clue has a shape and an area to lose. From a third to all of them are tried.
    let parts = 2 * board.clues.len();
    let tried = parts * (1 + random.below(3)) / 3;
    for part in random.shuffled(0..parts).into_iter().take(tried) {
        let clue = board.clues[part / 2];
        board.clues[part / 2] =
            if part % 2 == 0 { Clue { form: Form::Any, ..clue } } else { Clue { area: None, ..clue } };
        if !is_unique(&board) {
            board.clues[part / 2] = clue;
        }
    }
    Some(board)
}

fn is_unique(board: &Board) -> bool {
    solver::search(board, &[], CHECK_STEPS).is_ok_and(|found| found.len() == 1)
}

/// `None` if the tiling leaves a cell on its own.
fn with_full_clues(size: usize, random: &mut Random) -> Option<Board> {
    let (mut is_taken, mut clues) = (vec![false; size * size], Vec::new());
    let areas = 2..=LARGEST_AREA.min(size + random.below(size));
    while let Some(first) = is_taken.iter().position(|taken| !taken) {
        let corner = Cell::at(first, size);
        let lasts = Patch::spanning(corner, Cell::new(size - 1, size - 1)).cells();
        let choices: Vec<Patch> = lasts
            .map(|last| Patch::spanning(corner, last))
            .filter(|patch| areas.contains(&patch.area()) && patch.cells().all(|cell| !is_taken[cell.index(size)]))
            .collect();
        let patch = random.pick(&choices)?;
        patch.cells().for_each(|cell| is_taken[cell.index(size)] = true);
        let cell = patch.cells().nth(random.below(patch.area()))?;
        clues.push(Clue { cell, form: patch.form(), area: Some(patch.area()), colour: None });
    }
    Board::new(size, clues).ok()
}
