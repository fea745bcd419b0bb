//! Generated puzzles keep their promises.

use std::collections::HashSet;

use queensbot::unstable::explain::{self, Difficulty};
use queensbot::unstable::game::AnyGame;
use queensbot::unstable::game::{GenerateError, Generator};
use queensbot::unstable::games::queens::Queens;
use queensbot::unstable::games::sudoku::Sudoku;
use queensbot::unstable::games::{queens, sudoku};
use queensbot::unstable::puzzle::Cell;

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
    for (game, size) in [(&Queens as AnyGame, 5), (&Sudoku, 4)] {
        let series = |seed| {
            let mut generator = Generator::new(game, size, None, seed);
            (0..200).map(|_| generator.make().unwrap().rows()).collect::<Vec<_>>()
        };
        assert_eq!(series(1), series(1));
        assert_ne!(series(1), series(2));
        assert_eq!(series(1).into_iter().collect::<HashSet<_>>().len(), 200);
    }
}

#[test]
fn a_puzzle_has_the_difficulty_that_was_asked_for() {
    for (game, size) in [(&Queens as AnyGame, 6), (&Queens, 9), (&Sudoku, 6), (&Sudoku, 9)] {
        for wanted in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            let puzzle = Generator::new(game, size, Some(wanted), 1).make().unwrap();
            assert_eq!(explain::run(puzzle.deduction(&puzzle.givens()), Difficulty::Hard).difficulty, Some(wanted));
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (game, size, sizes) in [(&Queens as AnyGame, 4, "5 to 14"), (&Queens, 15, "5 to 14"), (&Sudoku, 8, "4, 6 or 9")]
    {
        let error = Generator::new(game, size, None, 0).make().unwrap_err();
        assert!(error == GenerateError::Size { game, size } && error.to_string().contains(sizes), "{error}");
    }
    assert_eq!(Generator::new(&Sudoku, 4, Some(Difficulty::Hard), 0).make().unwrap_err(), GenerateError::TooSmall(4));
}
