//! Generated puzzles keep their promises.

use std::collections::HashSet;

use queensbot::unstable::puzzle::deduce::{Difficulty, Position};
use queensbot::unstable::puzzle::{Cell, Game, GenerateError, Generator, queens, sudoku};

fn connected_parts(board: &queens::Board) -> usize {
    let (mut reached, mut parts) = (HashSet::new(), 0);
    for start in Cell::all(board.size()) {
        parts += usize::from(!reached.contains(&start));
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if reached.insert(cell) {
                pending.extend(cell.neighbours(board.size()).filter(|&next| board.region(next) == board.region(cell)));
            }
        }
    }
    parts
}

#[test]
fn queens_have_connected_regions_and_one_solution() {
    for (size, seed) in queens::GENERATED_SIZES.flat_map(|size| (0..4).map(move |seed| (size, seed))) {
        let board = queens::generate(size, seed).unwrap();
        assert_eq!((board.size(), connected_parts(&board)), (size, size));
        assert!(board.solve().unwrap().is_unique());
    }
}

#[test]
fn sudoku_have_gaps_and_one_solution() {
    for (size, seed) in sudoku::GENERATED_SIZES.into_iter().flat_map(|size| (0..20).map(move |seed| (size, seed))) {
        let board = sudoku::generate(size, seed).unwrap();
        assert!(2 * board.digits().iter().filter(|&&digit| digit == 0).count() >= size * size);
        assert!(board.solve().unwrap().is_unique());
    }
}

#[test]
fn a_seed_repeats_its_series_and_no_puzzle_comes_twice() {
    for (game, size) in [(Game::Queens, 5), (Game::Sudoku, 4)] {
        let series = |seed| {
            let mut generator = Generator::new(game, size, None, seed);
            (0..200).map(|_| generator.make().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(series(1), series(1));
        assert_ne!(series(1), series(2));
        assert_eq!(series(1).into_iter().collect::<HashSet<_>>().len(), 200);
    }
}

#[test]
fn a_puzzle_has_the_difficulty_that_was_asked_for() {
    for (game, size) in [(Game::Queens, 6), (Game::Queens, 9), (Game::Sudoku, 6), (Game::Sudoku, 9)] {
        for wanted in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            let puzzle = Generator::new(game, size, Some(wanted), 1).make().unwrap();
            assert_eq!(Position::of(&puzzle, Vec::new()).explain().difficulty, Some(wanted));
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    assert_eq!(queens::generate(4, 0), Err(GenerateError::QueensSize(4)));
    assert_eq!(queens::generate(15, 0), Err(GenerateError::QueensSize(15)));
    assert_eq!(sudoku::generate(8, 0), Err(GenerateError::SudokuSize(8)));
    assert_eq!(Generator::new(Game::Sudoku, 4, Some(Difficulty::Hard), 0).make(), Err(GenerateError::TooSmall(4)));
}
