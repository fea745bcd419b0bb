//! Zip against brute force.

use queensbot::unstable::explain::{self, Detail, Difficulty, Entry};
use queensbot::unstable::game::Board as _;
use queensbot::unstable::games::zip::{self, Board};
use queensbot::unstable::puzzle::{Cell, Random, Side};

/// Every solution that goes on from `path`.
fn walk(board: &Board, path: &mut Vec<Cell>, found: &mut Vec<Vec<Cell>>) {
    let head = path[path.len() - 1];
    if path.len() == board.size().pow(2) {
        let discs: Vec<Cell> = path.iter().copied().filter(|cell| board.numbers().contains(cell)).collect();
        found.extend((discs == board.numbers() && discs.last() == Some(&head)).then(|| path.clone()));
    }
    for next in head.neighbours(board.size()) {
        if !path.contains(&next) && !board.has_wall(head, next) {
            path.push(next);
            walk(board, path, found);
            path.pop();
        }
    }
}

fn crosses(path: &[Cell], entry: &Entry) -> bool {
    let Detail::Pair(row, col) = entry.detail else { panic!("{entry:?} is no link") };
    path.windows(2).any(|pair| Side::between(pair[0], pair[1]) == Side::between(entry.cell, Cell::new(row, col)))
}

#[test]
fn the_solver_counts_as_brute_force_does_and_every_step_is_true_of_every_solution() {
    let mut counts = [0; 3];
    for seed in 0..600 {
        let (random, size) = (&mut Random::new(seed), 3 + seed as usize % 2);
        let numbers = random.shuffled(Cell::all(size))[..2 + random.below(4)].to_vec();
        let walls = random.shuffled(Side::all(size))[..random.below(3)].to_vec();
        let (board, mut all) = (Board::new(size, numbers, walls).unwrap(), Vec::new());
        walk(&board, &mut vec![board.numbers()[0]], &mut all);
        let found = board.solve(&board.givens()).unwrap();
        let count = usize::from(found.first().is_some()) + usize::from(found.are_several());
        assert_eq!(count, all.len().min(2), "{board:?}");
        assert!(found.first().is_none_or(|marks| all.contains(&board.path(marks))));
        counts[count] += 1;
        for step in explain::run(board.deduction(&board.givens()), Difficulty::Hard).steps {
            let is_true = |path: &Vec<Cell>| {
                step.place.iter().all(|link| crosses(path, link)) && !step.cross.iter().any(|link| crosses(path, link))
            };
            assert!(all.iter().all(is_true), "{board:?} {step:?}");
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn every_step_on_a_generated_board_is_true_and_every_rule_is_used() {
    let mut rules = std::collections::BTreeSet::new();
    for seed in 0..40 {
        let board = zip::generate(5 + seed as usize % 3, seed).unwrap();
        let path = board.path(&board.solve(&board.givens()).unwrap().into_first().unwrap());
        for step in explain::run(board.deduction(&board.givens()), Difficulty::Hard).steps {
            assert!(step.place.iter().all(|link| crosses(&path, link)), "{step:?}");
            assert!(!step.cross.iter().any(|link| crosses(&path, link)), "{step:?}");
            rules.insert(step.rule);
        }
    }
    assert_eq!(Vec::from_iter(rules), ["chain", "dead-end", "early-end", "exits", "loop", "order", "pocket"]);
}

#[test]
fn a_hint_finds_the_first_wrong_turn_and_allows_any_solution() {
    let cells = |cells: &[(usize, usize)]| cells.iter().map(|&(row, col)| Cell::new(row, col)).collect::<Vec<_>>();
    let board = Board::new(3, cells(&[(0, 0), (2, 2)]), Vec::new()).unwrap();
    let answer = board.solve(&board.givens()).unwrap().into_first().unwrap();
    let mistake = |path| board.mistake(&board.marks(&cells(path)), &answer).and_then(|step| step.focus());
    assert_eq!((mistake(&[(0, 0), (0, 1)]), mistake(&[(0, 0), (1, 0)])), (None, None));
    assert_eq!(mistake(&[(0, 0), (0, 1), (1, 1), (1, 0)]), Some(Cell::new(0, 1)));
}

#[test]
fn every_hint_goes_on_from_the_head_and_no_further_than_the_next_number() {
    for seed in 0..30 {
        let board = zip::generate(5 + seed as usize % 4, seed).unwrap();
        let (solution, mut length) = (board.path(&board.solve(&board.givens()).unwrap().into_first().unwrap()), 1);
        while let Some(step) = board.deduction(&board.marks(&solution[..length])).hint() {
            let stretch = &solution[length - 1..][..=step.place.len()];
            assert!(!step.place.is_empty() && step.place.iter().all(|link| crosses(stretch, link)), "{step:?}");
            assert!(stretch[1..step.place.len()].iter().all(|&cell| board.number_at(cell).is_none()), "{step:?}");
            assert!(step.known.iter().all(|link| crosses(&solution, link)), "{step:?}");
            assert!(!step.cross.iter().any(|link| crosses(&solution, link)), "{step:?}");
            length += step.place.len();
        }
        assert_eq!(length, solution.len(), "seed {seed}");
    }
}
