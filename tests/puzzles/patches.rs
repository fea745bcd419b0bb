//! Patches against brute force.

use queensbot::unstable::explain::{self, Detail, Difficulty, Entry};
use queensbot::unstable::game::Board as _;
use queensbot::unstable::games::patches::{self, Board, Clue, Form, Patch};
use queensbot::unstable::puzzle::{Cell, Random};

fn is_allowed(board: &Board, patch: Patch) -> bool {
    let held: Vec<&Clue> = board.clues().iter().filter(|clue| patch.cells().any(|cell| cell == clue.cell)).collect();
    let (Patch { height, width, .. }, [clue]) = (patch, &held[..]) else { return false };
    [height == width, width > height, height > width, true][clue.form as usize]
        && clue.area.is_none_or(|area| area == height * width)
}

/// Every solution that has the patches of `placed`.
fn tile(board: &Board, placed: &[Patch], found: &mut Vec<Vec<Patch>>) {
    let is_free = |cell: Cell| !placed.iter().any(|patch| patch.contains(cell));
    let Some(corner) = Cell::all(board.size()).find(|&cell| is_free(cell)) else { return found.push(placed.to_vec()) };
    for last in Cell::all(board.size()).filter(|last| last.row >= corner.row && last.col >= corner.col) {
        let patch = Patch::spanning(corner, last);
        if patch.cells().all(is_free) && is_allowed(board, patch) {
            tile(board, &[placed, &[patch]].concat(), found);
        }
    }
}

fn has(solution: &[Patch], entry: &Entry) -> bool {
    solution.iter().any(|patch| (patch.corner, Detail::Pair(patch.height, patch.width)) == (entry.cell, entry.detail))
}

/// Checks each step against all `solutions`, and gives the rules that were used.
fn true_steps(board: &Board, solutions: &[Vec<Patch>]) -> Vec<&'static str> {
    let steps = explain::run(board.deduction(&board.givens()), Difficulty::Hard).steps;
    for (step, solution) in steps.iter().flat_map(|step| solutions.iter().map(move |solution| (step, solution))) {
        assert!(step.place.iter().all(|entry| has(solution, entry)), "{board:?} {step:?}");
        assert!(!step.cross.iter().any(|entry| has(solution, entry)), "{board:?} {step:?}");
    }
    steps.iter().map(|step| step.rule).collect()
}

#[test]
fn the_solver_counts_as_brute_force_does_and_every_step_is_true_of_every_solution() {
    let mut counts = [0; 3];
    for seed in 0..600 {
        let (random, size) = (&mut Random::new(seed), 3 + seed as usize % 2);
        let mut clues = Vec::new();
        for &cell in &random.shuffled(Cell::all(size))[..2 + random.below(4)] {
            let form = [Form::Square, Form::Wide, Form::Tall, Form::Any][random.below(7).min(3)];
            clues.push(Clue { cell, form, area: (random.below(4) == 0).then(|| 1 + random.below(4)), colour: None });
        }
        let (board, mut all) = (Board::new(size, clues).unwrap(), Vec::new());
        tile(&board, &[], &mut all);
        let found = board.solve(&board.givens()).unwrap();
        let count = usize::from(found.first().is_some()) + usize::from(found.are_several());
        assert_eq!(count, all.len().min(2), "{board:?}");
        assert!(found.first().is_none_or(|marks| all.contains(&Patch::all_in(marks))));
        counts[count] += 1;
        true_steps(&board, &all);
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn every_step_on_a_generated_board_is_true_and_every_rule_is_used() {
    let mut rules = std::collections::BTreeSet::new();
    for seed in 0..150 {
        let board = patches::generate(6 + seed as usize % 3, seed).unwrap();
        let solution = Patch::all_in(&board.solve(&board.givens()).unwrap().into_first().unwrap());
        assert!(solution.iter().all(|patch| patch.area() > 1));
        rules.extend(true_steps(&board, &[solution]));
    }
    let all = ["chain", "common-cells", "last-cover", "last-placement", "one-clue", "stranding"];
    assert_eq!(Vec::from_iter(rules), all);
}

#[test]
fn a_hint_says_what_is_wrong_with_a_patch() {
    let clue = |row, col, form, area| Clue { cell: Cell::new(row, col), form, area, colour: None };
    let board = Board::new(3, vec![clue(0, 0, Form::Wide, Some(3)), clue(2, 1, Form::Any, None)]).unwrap();
    let answer = board.solve(&board.givens()).unwrap().into_first().unwrap();
    assert_eq!(board.mistake(&answer, &answer), None);
    for ([row, col, height, width], words) in [
        ([1, 0, 1, 2], "no clue"),
        ([0, 0, 3, 2], "2 clues"),
        ([0, 0, 2, 2], "it is square"),
        ([0, 0, 1, 2], "its area is 2"),
        ([2, 0, 1, 3], "cannot be finished"),
    ] {
        let marks = Patch::marks(3, &[Patch { corner: Cell::new(row, col), height, width }]);
        assert!(board.mistake(&marks, &answer).unwrap().text.contains(words), "{words}");
    }
}
