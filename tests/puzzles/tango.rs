//! Tango: its solver against brute force, its rules of thumb, and its text and JSON forms.

use std::collections::BTreeSet;

use queensbot::unstable::explain::{self, Detail, Difficulty};
use queensbot::unstable::game::{Board as _, Generator};
use queensbot::unstable::games::tango::{self, Board, MOON, SIZES, SUN, Sign, Tango};
use queensbot::unstable::games::text::{self, Parsed};
use queensbot::unstable::puzzle::{Cell, Mark, Random, Side};
use queensbot::unstable::render::Colouring;
use serde_json::{Map, Value, json};

const USUAL: &str = "Tango\nS S . .\n. .x. .\n= - - -\nS . . .\n. . [M] .";

fn parse(text: &str) -> Result<Parsed, String> {
    text::parse(text, None).next().unwrap().map_err(|error| error.to_string())
}

/// Every full 4×4 grid. Two of each symbol in a line of four leave no room for three together.
fn full_grids() -> Vec<Vec<Mark>> {
    let is_even = |bits: &u32| {
        (0..4).all(|line| (bits & 0xF << (4 * line)).count_ones() == 2 && (bits & 0x1111 << line).count_ones() == 2)
    };
    (0..1 << 16).filter(is_even).map(|bits| (0..16).map(|at| [MOON, SUN][bits as usize >> at & 1]).collect()).collect()
}

#[test]
fn the_solver_counts_as_brute_force_does() {
    let (grids, mut counts) = (full_grids(), [0; 3]);
    for seed in 0..500 {
        let random = &mut Random::new(seed);
        let givens: Vec<Mark> = (0..16).map(|_| *[SUN, MOON].get(random.below(9)).unwrap_or(&Mark::Empty)).collect();
        let signs: Vec<Sign> = random.shuffled(Side::all(4))[..3]
            .iter()
            .map(|&side| Sign { side, is_equal: random.below(3) == 0 })
            .collect();
        let fits = |grid: &&Vec<Mark>| {
            grid.iter().zip(&givens).all(|(mark, given)| *given == Mark::Empty || mark == given)
                && signs
                    .iter()
                    .all(|sign| (grid[sign.side.first.index(4)] == grid[sign.side.second.index(4)]) == sign.is_equal)
        };
        let all: Vec<&Vec<Mark>> = grids.iter().filter(fits).collect();
        let found = Board::new(4, givens.clone(), signs.clone()).unwrap().solve(&givens).unwrap();
        let count = usize::from(found.first().is_some()) + usize::from(found.are_several());
        assert!(count == all.len().min(2) && found.first().is_none_or(|first| all.contains(&first)), "seed {seed}");
        counts[count] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn generated_boards_keep_the_rules_and_every_step_on_them_is_true() {
    let mut rules = BTreeSet::new();
    for seed in 0..60 {
        let size = [6, 6, 8][seed as usize % 3];
        let board = tango::generate(size, seed).unwrap();
        let answer = board.solve(&board.givens()).unwrap().into_first().unwrap();
        let columns = (0..size).map(|col| (0..size).map(|row| answer[row * size + col]).collect::<Vec<_>>());
        for line in answer.chunks(size).map(<[Mark]>::to_vec).chain(columns) {
            assert_eq!(line.iter().filter(|&&mark| mark == SUN).count(), size / 2);
            assert!(line.windows(3).all(|three| three[0] != three[1] || three[1] != three[2]));
        }
        let steps = explain::run(board.deduction(&board.givens()), Difficulty::Hard).steps;
        assert_eq!(
            steps.iter().map(|step| step.place.len()).sum::<usize>(),
            Mark::Empty.cells_in(&board.givens()).len()
        );
        for step in steps {
            let letter = |cell: Cell| if answer[cell.index(size)] == SUN { 'S' } else { 'M' };
            assert!(step.place.iter().all(|entry| entry.detail == Detail::Letter(letter(entry.cell))), "{step:?}");
            rules.insert(step.rule);
        }
    }
    assert_eq!(
        Vec::from_iter(rules),
        ["equal-count", "equal-pair", "full-count", "line", "opposite-pair", "pair", "sandwich", "sign"]
    );
}

#[test]
fn every_size_and_difficulty_is_made_and_reads_back_from_each_form() {
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        assert!(Generator::new(&Tango, 6, Some(difficulty), 1).make().is_ok(), "{difficulty}");
    }
    for size in SIZES {
        let board = tango::generate(size, 1).unwrap();
        let found = board.solve(&board.givens()).unwrap();
        assert!(found.is_unique());
        let answer = found.into_first().unwrap();
        let mut object: Map<String, Value> =
            board.facts(&answer, None).into_iter().map(|(key, value)| (key.into(), value)).collect();
        object.extend([("kind".into(), json!("tango")), ("size".into(), json!(size))]);
        let forms =
            [board.rows().join("\n"), board.terminal(&answer, Colouring::Plain), Value::from(object).to_string()];
        for (text, marks) in forms.iter().zip([board.givens(), answer.clone(), answer]) {
            let parsed = parse(text).unwrap();
            assert_eq!((parsed.board.rows(), parsed.marks), (board.rows(), marks), "{text}");
        }
    }
}

#[test]
fn a_wrong_symbol_binds_nothing_and_is_the_first_hint() {
    let board = tango::generate(6, 3).unwrap();
    let answer = board.solve(&board.givens()).unwrap().into_first().unwrap();
    let (mut marks, cell) = (board.givens(), Mark::Empty.cells_in(&board.givens())[4]);
    assert!(board.mistake(&marks, &answer).is_none());
    marks[cell.index(6)] = if answer[cell.index(6)] == SUN { MOON } else { SUN };
    assert_eq!(board.solve(&marks).unwrap().first(), Some(&answer));
    assert_eq!(board.mistake(&marks, &answer).and_then(|step| step.focus()), Some(cell));
}

#[test]
fn a_board_is_the_same_however_it_is_typed_or_saved() {
    let usual = parse(USUAL).unwrap();
    for other in [
        "tango\r\nss..\r\n..×..\r\n=---\r\ns...\r\n..[m].",
        "Tango,,,\nS,S,,\n.,.x,.,.\n=,,,\nS,,,\n,,[M],\n",
        "// Today\n```json\n{\"kind\": \"tango\", \"size\": 4, \"cells\": [\"SS..\", \"....\", \"S...\", \"..M.\"],\n\
         \"locked\": [[0, 0], [0, 1], [2, 0]], \"signs\": [[1, 1, 1, 2, \"x\"], [2, 0, 1, 0, \"=\"]]}\n```",
        "TANGO 4x4\n\n☀ ☀ _ _\n_ _ X _ _\n= - - -\n☀ _ _ _\n_ _ [🌙] _",
    ] {
        assert_eq!(
            parse(other).map(|parsed| (parsed.board.rows(), parsed.marks)),
            Ok((usual.board.rows(), usual.marks.clone())),
            "{other}"
        );
    }
}

#[test]
fn a_mistake_names_its_place_and_its_cause() {
    for (text, words) in [
        ("Tango\nS...\n.q..\n....\n....", "line 3: 'q' is no part"),
        ("Tango\nS...\n...\n....\n....", "line 3: this row has 3 cells"),
        ("Tango\nS....\n.....\n.....\n.....\n.....", "an even number of cells"),
        ("Tango\nS...\n....\n....", "3 rows of 4 cells"),
        ("Tango\nS...\n....=\n....\n....", "line 3: a sign here does not stand between two cells"),
        ("Tango\n=---\nS...\n....\n....\n....", "line 2"),
        (r#"{"kind":"tango","size":4,"cells":["S...","....","....","...."],"locked":[[1,1]]}"#, "row 2, column 2"),
        (r#"{"kind":"tango","size":4,"cells":["S...","....","....","...."],"signs":[[0,0,2,2,"x"]]}"#, "`signs`"),
        (
            r#"{"kind":"tango","size":4,"cells":["S...","....","....","...."],"signs":[[0,0,0,1,"x"],[0,0,0,1,"="]]}"#,
            "both an = and an x",
        ),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert!(
        parse("Tango\nSSS.\n....\n....\n....")
            .unwrap()
            .board
            .why_unsolvable()
            .contains("row 1 has three suns together")
    );
}
