//! The fast solvers against oracles that try everything and share no code with them.

use proptest::prelude::*;
use queensbot::unstable::games::sudoku::{SIZES, Shape};
use queensbot::unstable::games::{queens, sudoku};
use queensbot::unstable::puzzle::{Cell, Random, Solutions};

use crate::seeded;

/// Every solution, as a column for each row.
fn all_queens(board: &queens::Board, columns: &mut Vec<usize>) -> Vec<Vec<Cell>> {
    let row = columns.len();
    if row == board.size() {
        return vec![columns.iter().enumerate().map(|(row, &col)| Cell::new(row, col)).collect()];
    }
    let mut found = Vec::new();
    for col in 0..board.size() {
        let clashes = |(above, &other): (usize, &usize)| {
            let same_region = board.region(Cell::new(above, other)) == board.region(Cell::new(row, col));
            other == col || same_region || (above + 1 == row && other.abs_diff(col) == 1)
        };
        if !columns.iter().enumerate().any(clashes) {
            columns.push(col);
            found.extend(all_queens(board, columns));
            columns.pop();
        }
    }
    found
}

fn fits(digits: &[u8], shape: Shape, at: usize, digit: u8) -> bool {
    let size = shape.size();
    let block = |at: usize| (at / size / shape.box_rows(), at % size / shape.box_cols());
    let sees = |other: usize| other / size == at / size || other % size == at % size || block(other) == block(at);
    (0..digits.len()).all(|other| other == at || digits[other] != digit || !sees(other))
}

/// How many ways there are to fill the rest, up to two.
fn sudoku_count(digits: &mut [u8], shape: Shape, from: usize) -> usize {
    let Some(&given) = digits.get(from) else { return 1 };
    let mut count = 0;
    for digit in (1..=shape.size() as u8).filter(|&digit| given == 0 || given == digit) {
        if count < 2 && fits(digits, shape, from, digit) {
            digits[from] = digit;
            count += sudoku_count(digits, shape, from + 1);
            digits[from] = given;
        }
    }
    count.min(2)
}

fn count<S>(found: &Solutions<S>) -> usize {
    usize::from(found.first().is_some()) + usize::from(matches!(found, Solutions::Several(_)))
}

/// Scattered regions, some of them much larger than others.
fn scattered(size: usize, random: &mut Random) -> queens::Board {
    let rest = (size..size * size).map(|_| random.below(size).min(random.below(size))).collect::<Vec<_>>();
    queens::Board::new(size, &random.shuffled((0..size).chain(rest))).unwrap()
}

/// A full grid with its digits shuffled, of which about one cell in `keep_one_in` is left.
fn sparse(shape: Shape, keep_one_in: usize, random: &mut Random) -> Vec<u8> {
    let (size, names) = (shape.size(), random.shuffled(1..=shape.size() as u8));
    let digit =
        |Cell { row, col }| names[(row % shape.box_rows() * shape.box_cols() + row / shape.box_rows() + col) % size];
    Cell::all(size).map(|cell| if random.below(keep_one_in) == 0 { digit(cell) } else { 0 }).collect()
}

fn assert_completes(solution: &sudoku::Board, givens: &[u8]) {
    for (at, (&digit, &given)) in solution.digits().iter().zip(givens).enumerate() {
        assert!(digit != 0 && (given == 0 || given == digit) && fits(solution.digits(), solution.shape(), at, digit));
    }
}

#[test]
fn queens_counts_agree_with_the_oracle() {
    let mut seen = [0; 3];
    for seed in 0..1500 {
        let board = scattered(4 + seed as usize % 6, &mut Random::new(seed));
        let (all, found) = (all_queens(&board, &mut Vec::new()), board.solve().unwrap());
        assert_eq!(count(&found), all.len().min(2), "{board:?}");
        assert!(found.first().is_none_or(|solution| all.iter().any(|known| known == solution.queens())));
        seen[count(&found)] += 1;
    }
    assert!(seen.iter().all(|&boards| boards > 50), "none, one and several must all be tried: {seen:?}");
}

#[test]
fn sudoku_counts_agree_with_the_oracle() {
    let mut seen = [0; 3];
    for seed in 0..900 {
        let mut random = Random::new(seed);
        let (rows, cols) = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)][seed as usize % 6];
        let shape = Shape::new(rows, cols).unwrap();
        let mut digits = sparse(shape, 2, &mut random);
        if random.below(3) == 0 {
            let at = random.below(digits.len());
            digits[at] = 1 + random.below(shape.size()) as u8;
        }
        let found = sudoku::Board::new(shape, digits.clone()).unwrap().solve().unwrap();
        assert_eq!(count(&found), sudoku_count(&mut digits, shape, 0), "{shape:?} {digits:?}");
        found.first().inspect(|solution| assert_completes(solution, &digits));
        seen[count(&found)] += 1;
    }
    assert!(seen.iter().all(|&boards| boards > 50), "none, one and several must all be tried: {seen:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn among_several_solutions_the_most_queens_are_kept(size in 5..=8_usize, seed: u64) {
        let mut random = Random::new(seed);
        let board = scattered(size, &mut random);
        let marks = &random.shuffled(Cell::all(size))[..2 * size];
        let kept = |queens: &[Cell]| queens.iter().filter(|queen| marks.contains(queen)).count();
        let best = all_queens(&board, &mut Vec::new()).iter().map(|queens| kept(queens)).max();
        prop_assert_eq!(board.solve_keeping(marks).unwrap().first().map(|found| kept(found.queens())), best);
    }

    #[test]
    fn a_position_can_be_finished_exactly_when_the_oracle_says(size in 5..=8_usize, seed: u64) {
        let mut random = Random::new(seed);
        let board = scattered(size, &mut random);
        let cells = random.shuffled(Cell::all(size));
        let (queens, crosses) = cells[..size].split_at(random.below(3));
        let suits = |all: &Vec<Cell>| queens.iter().all(|at| all.contains(at)) && !crosses.iter().any(|at| all.contains(at));
        prop_assert_eq!(board.can_be_finished(queens, crosses), Ok(all_queens(&board, &mut Vec::new()).iter().any(suits)));
    }
}

#[test]
fn queens_of_every_size_are_solved() {
    for size in queens::MIN_SIZE..=queens::MAX_SIZE {
        let rows: Vec<usize> = Cell::all(size).map(|cell| cell.row).collect();
        let board = queens::Board::new(size, &rows).unwrap();
        let Solutions::Several(solution) = board.solve().unwrap() else { panic!("{size}") };
        let queens = solution.queens();
        assert_eq!(queens.len(), size);
        assert!(queens.iter().all(|&a| queens.iter().all(|&b| !board.attacks(a, b))));
    }
}

#[test]
fn sudoku_of_every_shape_are_solved() {
    for shape in SIZES.into_iter().flat_map(Shape::of_size) {
        let digits = sparse(shape, 3, &mut Random::new(1));
        let found = sudoku::Board::new(shape, digits.clone()).unwrap().solve().unwrap();
        assert_completes(found.first().unwrap(), &digits);
    }
}

#[test]
fn a_search_past_its_steps_is_given_up() {
    let empty = sudoku::Board::empty(Shape::new(4, 4).unwrap());
    assert!(empty.solve_within(10).unwrap_err().to_string().contains("search limit"));
}
