//! Every step of the explaining solver is true by the fast one, and hints start from the player's position.

use std::collections::HashSet;

use queensbot::unstable::app::coach::{explain, help, hint};
use queensbot::unstable::app::solve::{Case, Solved};
use queensbot::unstable::explain::{self, Detail, Difficulty, Entry, Help, Step};
use queensbot::unstable::game::AnyBoard;
use queensbot::unstable::games::queens::QueensBoard;
use queensbot::unstable::games::queens::{CROSS, QUEEN};
use queensbot::unstable::games::sudoku::SudokuBoard;
use queensbot::unstable::games::{queens, sudoku, text};
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::render::colours::{colour_names, region_colours};

fn solved(text: &str) -> Solved {
    Case::of_text("test", text::parse(text, None).next().unwrap()).solved.unwrap()
}

fn steps(board: AnyBoard) -> Vec<Step> {
    let steps = explain::run(board.deduction(&board.givens()), Difficulty::Hard).steps;
    for step in &steps {
        assert!(step.place.len() <= 1 && step.place.len() + step.cross.len() > 0 && !step.evidence.is_empty());
        assert!(step.text.starts_with(char::is_uppercase) && step.text.find('.') == Some(step.text.len() - 1));
    }
    steps
}

#[test]
fn queens_steps_are_true_and_place_only_in_a_last_open_cell() {
    let mut rules = HashSet::new();
    for seed in 0..300 {
        let board = queens::generate(5 + seed as usize % 6, seed).unwrap();
        let solution = board.solve().unwrap().into_first().unwrap();
        let mut open: HashSet<Cell> = Cell::all(board.size()).collect();
        for step in steps(QueensBoard::labelled(board.clone(), Vec::new())) {
            for &Entry { cell, .. } in &step.place {
                let units = |cell: Cell| [cell.row, cell.col, board.region(cell)];
                let alone =
                    |unit: usize| open.iter().filter(|&&other| units(other)[unit] == units(cell)[unit]).count() == 1;
                assert!(solution.queens().contains(&cell) && (0..3).any(alone), "{}", step.text);
            }
            for entry in &step.cross {
                assert!(!solution.queens().contains(&entry.cell) && open.remove(&entry.cell), "{}", step.text);
            }
            rules.insert(step.rule);
        }
        assert_eq!(open.len(), board.size(), "seed {seed} was not finished");
    }
    assert_eq!(rules.len(), 7, "every rule must be tried: {rules:?}");
}

#[test]
fn sudoku_steps_are_true() {
    let mut rules = HashSet::new();
    for seed in 0..700 {
        let board = sudoku::generate(if seed % 7 == 0 { 6 } else { 9 }, seed).unwrap();
        let solution = board.solve().unwrap().into_first().unwrap();
        let is_true = |entry: &Entry| entry.detail == Detail::Digit(solution.digit(entry.cell));
        let mut empty = board.digits().iter().filter(|&&digit| digit == 0).count();
        for step in steps(SudokuBoard::of(board)) {
            empty -= step.place.len();
            assert!(step.place.iter().all(is_true) && !step.cross.iter().any(is_true), "{}", step.text);
            rules.insert(step.rule);
        }
        assert_eq!(empty, 0, "seed {seed} was not finished");
    }
    assert_eq!(rules.len(), 9, "every rule must be tried: {rules:?}");
}

#[test]
fn sentences_name_regions_by_colour() {
    let board = solved("🟪🟪🟪🟩\n🟥🟥🟥🟩\n🟦🟥🟥🟩\n🟦🟦🟦🟥");
    assert_eq!(hint(&board).text, "Purple (🟪) fits only in row 1, so the rest of row 1 is out.");
}

#[test]
fn every_region_gets_a_name_of_its_own() {
    let names = |count| colour_names(&region_colours(count, &[]));
    assert_eq!(
        names(11),
        ["Purple", "Orange", "Blue", "Green", "Grey", "Red", "Yellow", "Brown", "Pink", "Teal", "Cyan"]
    );
    assert_eq!(names(26).into_iter().collect::<HashSet<_>>().len(), 26);
}

#[test]
fn a_vivid_orange_is_no_brown() {
    assert_eq!(colour_names(&[[0xE0, 0x74, 0x00], [0x8B, 0x45, 0x13]]), ["Orange", "Brown"]);
}

#[test]
fn where_the_rules_run_out_it_says_so() {
    let board = solved("AAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE");
    let lesson = explain(&board);
    assert_eq!(lesson.explanation.difficulty, None);
    assert!(lesson.conclusion.contains("rules run out") && lesson.conclusion.contains("several solutions"));
    assert_eq!(hint(&board).step.rule, Step::STUCK);
}

#[test]
fn following_hints_wins_the_board() {
    let mut board = solved(&queens::generate(8, 3).unwrap().rows().join("\n"));
    for _ in 0..64 {
        let step = hint(&board).step;
        step.place.iter().for_each(|entry| board.marks[entry.cell.index(8)] = QUEEN);
        step.cross.iter().for_each(|entry| board.marks[entry.cell.index(8)] = CROSS);
    }
    assert_eq!(QUEEN.cells_in(&board.marks), QUEEN.cells_in(&board.answer));
    assert_eq!(hint(&board).step.rule, Step::FINISHED);
}

#[test]
fn a_mistake_is_pointed_out_first() {
    let queens = solved(&queens::generate(8, 3).unwrap().rows().join("\n"));
    let sudoku = solved(&sudoku::generate(6, 3).unwrap().rows().concat());
    let gap = Mark::Empty.cells_in(&sudoku.marks)[5];
    let Mark::Symbol(right) = sudoku.answer[gap.index(6)] else { panic!() };
    for (mut board, cell, mark, word) in [
        (queens.clone(), Mark::Empty.cells_in(&queens.answer)[20], QUEEN, "queen"),
        (queens.clone(), QUEEN.cells_in(&queens.answer)[4], CROSS, "cross"),
        (sudoku.clone(), gap, Mark::Symbol(right % 6 + 1), "wrong"),
    ] {
        board.marks[cell.index(board.board.size())] = mark;
        let hint = hint(&board);
        assert_eq!((hint.step.rule, hint.cell, hint.step.place.len()), (Step::MISTAKE, Some(cell), 0));
        assert!(hint.text.contains(word) && hint.text.contains(&cell.to_string()), "{}", hint.text);
    }
}

#[test]
fn a_cross_is_no_mistake_while_another_solution_avoids_it() {
    let mut board = solved("AAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE");
    board.marks[QUEEN.cells_in(&board.answer)[0].index(5)] = CROSS;
    assert_ne!(hint(&board).step.rule, Step::MISTAKE);
}

#[test]
fn a_sudoku_hint_takes_a_last_gap_first_and_lights_the_digits_that_force_a_place() {
    let gap = hint(&solved("12.4\n3..2\n2..3\n.32."));
    assert_eq!(gap.text, "Row 1 lacks only its 3, so that goes in row 1, column 3.");
    let place = hint(&solved("....\n..1.\n.1..\n4...")).step;
    assert_eq!((place.rule, place.focus()), ("hidden-single", Some(Cell::new(0, 0))));
    assert!([Cell::new(1, 2), Cell::new(2, 1)].iter().all(|one| place.evidence.contains(one)), "{place:?}");
}

#[test]
fn a_broken_rule_is_named_with_its_other_cell() {
    let mut board = solved("12.4\n3..2\n2..3\n.32.");
    board.marks[2] = Mark::Symbol(4);
    let step = hint(&board).step;
    assert!(step.text.contains("row 1 already has a 4"), "{}", step.text);
    assert_eq!(step.evidence, [Cell::new(0, 2), Cell::new(0, 3)]);
}

#[test]
fn a_check_counts_mistakes_and_a_nudge_enters_nothing() {
    for &game in queensbot::unstable::games::ALL {
        let board = game.generate(6, 2).unwrap();
        let fresh = Solved::of(&board, &board.givens()).unwrap();
        assert_eq!(help(&fresh, Help::Check, &[]).text, "Right so far.");
        let nudge = help(&fresh, Help::Nudge, &[]).step;
        let step = hint(&fresh).step;
        let evidence = if game.name() == "Wend" { vec![step.place[0].cell] } else { step.evidence };
        assert_eq!((nudge.place, nudge.cross, nudge.evidence), (vec![], vec![], evidence));
    }
    let mut board = solved("12.4\n3..2\n2..3\n.32.");
    (board.marks[2], board.marks[5], board.marks[6]) = (Mark::Symbol(4), Mark::Symbol(4), Mark::Symbol(2));
    let check = help(&board, Help::Check, &[]);
    assert_eq!((check.text.as_str(), check.cell), ("2 entries are wrong.", None));
}
