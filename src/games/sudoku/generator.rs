//! Fresh Sudoku: a random full grid, from which pairs of opposite givens are taken while one solution remains.

use super::{Board, Shape};
use crate::puzzle::{Cell, Random, Solutions};

/// The sides that can be generated.
pub const GENERATED_SIZES: [usize; 3] = [4, 6, 9];

/// A puzzle with exactly one solution. The same seed gives the same puzzle.
pub fn generate(size: usize, seed: u64) -> Option<Board> {
    let shape = Shape::of_size(size).next().filter(|_| GENERATED_SIZES.contains(&size));
    let mut random = Random::new(seed);
    let mut board = full_grid(shape?, &mut random);
    for index in random.shuffled(0..(size * size).div_ceil(2)) {
        let opposite = size * size - 1 - index;
        let sparser = board.with(Cell::at(index, size), 0).with(Cell::at(opposite, size), 0);
        if sparser.solve().is_ok_and(|found| found.is_unique()) {
            board = sparser;
        }
    }
    Some(board)
}

/// Writes random digits that leave a solution, until they leave only one.
fn full_grid(shape: Shape, random: &mut Random) -> Board {
    let mut board = Board::empty(shape);
    for cell in random.shuffled(Cell::all(shape.size())) {
        for digit in random.shuffled(1..=shape.size() as u8) {
            let fuller = board.with(cell, digit);
            match fuller.solve() {
                Ok(Solutions::One(solution)) => return solution,
                Ok(Solutions::Several(_)) => {
                    board = fuller;
                    break;
                }
                Ok(Solutions::None) | Err(_) => {}
            }
        }
    }
    board
}
