//! Fresh Tango boards: a random full grid, clues until the rules finish it, and then as few of them as will do.

use super::board::{Board, Line, SIZES, Sign};
use super::rules::State;
use super::solver;
use crate::explain::{Deduction, Difficulty};
use crate::puzzle::{Cell, Mark, Random, Side};

/// Of the clues that are added, about one in this many is a given, as on the daily boards.
const GIVENS: usize = 3;

#[derive(Clone, Copy)]
enum Clue {
    Given(Cell),
    Sign(Side),
}

/// A board with exactly one solution, which needs no chain. The same seed gives the same board.
pub fn generate(size: usize, seed: u64) -> Option<Board> {
    SIZES.contains(&size).then_some(())?;
    let random = &mut Random::new(seed);
    let limit = random.pick(&[Difficulty::Easy, Difficulty::Medium, Difficulty::Hard])?;
    let answer = std::iter::repeat_with(|| full_grid(size, random)).flatten().next()?;
    let mut clues = Vec::new();
    while let Some(cell) = random.pick(&left_open(&with_clues(&answer, &clues), limit)) {
        let beside = random.pick(&cell.neighbours(size).collect::<Vec<_>>())?;
        clues.push(if clues.is_empty() || random.below(GIVENS) == 0 {
            Clue::Given(cell)
        } else {
            Clue::Sign(Side::between(cell, beside)?)
        });
    }
    clues = random.shuffled(clues);
    for index in (0..clues.len()).rev() {
        let clue = clues.remove(index);
        if !left_open(&with_clues(&answer, &clues), limit).is_empty() {
            clues.push(clue);
        }
    }
    Some(with_clues(&answer, &clues))
}

/// Fills one row after another with any filling that leaves every column one. `None` at a dead end.
fn full_grid(size: usize, random: &mut Random) -> Option<Vec<Mark>> {
    let blank = Board { size, givens: vec![Mark::Empty; size * size], signs: Vec::new() };
    let all = solver::fillings(&blank, Line { is_row: true, index: 0 }, &blank.givens);
    let (mut columns, mut marks) = (vec![all.clone(); size], Vec::new());
    for row in 0..size {
        let fits =
            |filling: u16, col: usize, column: u16| solver::mark_at(column, row) == solver::mark_at(filling, col);
        let mut choices = random.shuffled(all.clone()).into_iter();
        let filling = choices
            .find(|&filling| (0..size).all(|col| columns[col].iter().any(|&column| fits(filling, col, column))))?;
        columns.iter_mut().enumerate().for_each(|(col, left)| left.retain(|&column| fits(filling, col, column)));
        marks.extend((0..size).map(|col| solver::mark_at(filling, col)));
    }
    Some(marks)
}

fn with_clues(answer: &[Mark], clues: &[Clue]) -> Board {
    let size = answer.len().isqrt();
    let (mut givens, mut signs) = (vec![Mark::Empty; answer.len()], Vec::new());
    for &clue in clues {
        match clue {
            Clue::Given(cell) => givens[cell.index(size)] = answer[cell.index(size)],
            Clue::Sign(side) => {
                signs.push(Sign { side, is_equal: answer[side.first.index(size)] == answer[side.second.index(size)] })
            }
        }
    }
    signs.sort_unstable();
    signs.dedup();
    Board { size, givens, signs }
}

/// The cells that rules no harder than `limit` do not fill.
fn left_open(board: &Board, limit: Difficulty) -> Vec<Cell> {
    let mut state = State::new(board, &board.givens);
    while let Some((step, _)) = state.step_in_a_line(limit) {
        state.apply(&step);
    }
    Mark::Empty.cells_in(&state.marks)
}
