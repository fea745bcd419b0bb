//! Text as people really have it gives the same puzzle as clean text, or an error with its line.

use proptest::prelude::*;
use queensbot::unstable::game::AnyBoard;
use queensbot::unstable::game::AnyGame;
use queensbot::unstable::games::queens::Queens;
use queensbot::unstable::games::queens::QueensBoard;
use queensbot::unstable::games::sudoku::Shape;
use queensbot::unstable::games::sudoku::Sudoku;
use queensbot::unstable::games::sudoku::SudokuBoard;
use queensbot::unstable::games::text::{Problem, TextError, parse};
use queensbot::unstable::games::{queens, sudoku};
use queensbot::unstable::render::Colouring;

use crate::seeded;

pub const QUEENS: &str = "AABB/AABC/DACC/DDCC";
pub const SUDOKU: &str = "12.4/.4../..../4..1";

/// Each puzzle's rows joined by slashes, or its error's line.
fn read_as(text: &str, game: Option<AnyGame>) -> Vec<String> {
    let show = |found: Result<AnyBoard, TextError>| {
        found.map_or_else(|error| format!("error {}", error.line), |puzzle| puzzle.rows().join("/"))
    };
    parse(text, game).map(|found| show(found.map(|parsed| parsed.board))).collect()
}

pub fn read(text: &str) -> Vec<String> {
    read_as(text, None)
}

pub fn only(text: &str) -> Result<AnyBoard, TextError> {
    let mut found: Vec<_> = parse(text, None).collect();
    assert_eq!(found.len(), 1, "{text:?}: {found:?}");
    found.remove(0).map(|parsed| parsed.board)
}

#[test]
fn queens_in_every_form() {
    for text in [
        "AABB\r\nAABC\r\nDACC\r\nDDCC\r\n",
        "AABB\rAABC\rDACC\rDDCC",
        "\u{feff}aabb\nAabc\ndACC\nddcc\n",
        "  A A B B \n  A A B C\n  D A C C\n  D D C C",
        "A,A,B,B\nA,A,B,C\nD,A,C,C\nD,D,C,C",
        "A; A; B; B;\nA; A; B; C;\nD; A; C; C;\nD; D; C; C;",
        "\"A\"\t\"A\"\t\"B\"\t\"B\"\nA\tA\tB\tC\nD\tA\tC\tC\nD\tD\tC\tC",
        "1122\n1123\n4133\n4433",
        "0011\n0012\n3022\n3322",
        "10 10 2 2\n10 10 2 3\n14 10 3 3\n14 14 3 3",
        "[[0,0,1,1],\n [0,0,1,2],\n [3,0,2,2],\n [3,3,2,2]]",
        "red,red,blue,blue\nred,red,blue,green\npink,red,green,green\npink,pink,green,green",
        "🟥🟥⬜️⬜\n🟥🟥⬜🟩\n🟦🟥🟩🟩\n🟦🟦🟩🟩",
        "Queens #123 | 0:42\nAABB\nAABC\nDACC\nDDCC\nplay at example.com",
        "Queens\nAABB\nAABC\nDACC\nDDCC",
        "Quiz\nAABB\nAABC\nDACC\nDDCC",
        "2025-01-31\n\nAABB\nAABC\nDACC\nDDCC",
        "# a comment\nAABB # another\n// one more\nAABC\nDACC\nDDCC\n\n\n",
        "AABB\n\nAABC\n\nDACC\n\nDDCC",
        "My board,,,,\n,,,,\n,A,A,B,B\n,A,A,B,C\n,D,A,C,C\n,D,D,C,C\n,,,,",
        "c1,c2,c3,c4\nA,A,B,B\nA,A,B,C\nD,A,C,C\nD,D,C,C",
        "|A|A|B|B|\n|-|-|-|-|\n|A|A|B|C|\n|D|A|C|C|\n|D|D|C|C|",
    ] {
        assert_eq!(read(text), [QUEENS], "{text:?}");
    }
}

#[test]
fn a_slip_does_not_turn_a_sudoku_with_x_for_its_gaps_into_queens() {
    assert_eq!(read("12x4\nx4xx\nxx3x\n4xx4"), ["12.4/.4../..3./4..4"]);
    assert_eq!(read("12x4\nx4xx\nxxxx\n4xx4"), ["error 1"]);
}

#[test]
fn sudoku_in_every_form() {
    for text in [
        "12.4.4......4..1",
        "1204040000004001  rated 1.2",
        "puzzle,solution\n1204040000004001,1234341221434321",
        "1,2,0,4,0,4,0,0,0,0,0,0,4,0,0,1",
        "Grid 01\n1204\n0400\n0000\n4001",
        "1 2 _ 4\n_ 4 _ _\n\n_ _ _ _\n4 _ _ 1",
        "12-4\n-4--\n----\n4--1",
        "1.0,2.0,0.0,4E+00\n0,4,0,0\n0,0,0,0\n4,0,0,1",
        "12x4\nx4xx\nxxxx\n4xx1",
        "1,2,,4\n,4,,\n,,,\n4,,,1",
        "1\t2\t\t4\n\t4\t\t\n\t\t\t\n4\t\t\t1\n",
        "12|.4\n.4|..\n--+--\n..|..\n4.|.1",
        "+-----+-----+\n| 1 2 | . 4 |\n| . 4 | . . |\n+-----+-----+\n| . . | . . |\n| 4 . | . 1 |\n+-----+-----+",
        " 1 2 | . 4\n . 4 | . .\n-----|-----\n . . | . .\n 4 . | . 1",
        "┌───┬───┐\n│1 2│· 4│\n│· 4│· ·│\n├───┼───┤\n│· ·│· ·│\n│4 ·│· 1│\n└───┴───┘",
        "| 1 | 2 |   | 4 |\n|   | 4 |   |   |\n|   |   |   |   |\n| 4 |   |   | 1 |",
    ] {
        assert_eq!(read(text), [SUDOKU], "{text:?}");
    }
}

#[test]
fn many_puzzles_come_in_order_and_a_broken_one_stops_none() {
    let text = "AABB\nAABC\nDACC\nDDCC\n\nAABB\nAAB\nDACC\nDDCC\n\nGrid 1\n1204\n0400\n0000\n4001\nGrid 2\n1204\n0400\n0000\n4001";
    assert_eq!(read(text), [QUEENS, "error 7", SUDOKU, SUDOKU]);
    let line = sudoku::generate(9, 1).unwrap().rows().concat();
    let found = read(&format!("{line}\n{0}\n{0}\n{line}\n{0}z", &line[1..]));
    assert_eq!([&found[0], &found[3]].map(|rows| rows.replace('/', "")), [line.as_str(); 2]);
    assert_eq!([&found[1], &found[2], &found[4]], ["error 2", "error 3", "error 5"]);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let square = |size: usize, cell: &str| format!("{}\n", cell.repeat(size)).repeat(size);
    for (text, line, words) in [
        ("AAB\nAABC\nDACC\nDDCC".into(), 1, "ragged"),
        ("# note\nAABB\nAABC\nDACCC\nDDCC".into(), 4, "ragged"),
        ("AABB\nAABB\nAABC\nDACC\nDDCC".into(), 1, "not square"),
        ("Queens\nAABB\nAABC\nDAC\nDDCC".into(), 4, "ragged"),
        ("AABB\nAABC\nDACC".into(), 1, "not square"),
        ("AABB\nAABC\nAACC\nAACC".into(), 1, "needs 4 regions"),
        ("AABB\nAABC\nD.CC\nDDCC".into(), 3, "cell 2 is empty"),
        ("12.4\n.4..\n.7..\n4..1".into(), 3, "cell 2 is \"7\""),
        ("1,2,,4\n,4 or 3,,1\n2,,,1\n4,,,3".into(), 2, "cell 2 is \"4 or 3\""),
        ("1100\n0000\n0020\n0003".into(), 1, "ambiguous"),
        ("ABC\nABC\nABC".into(), 1, "4 to 26"),
        (square(27, "A"), 1, "4 to 26"),
        (square(100, "Z"), 1, "4 to 26"),
        (square(5, "."), 1, "4, 6, 8, 9, 12 or 16"),
        (square(25, "."), 1, "4, 6, 8, 9, 12 or 16"),
        (".".repeat(625), 1, "has 25"),
        ("A".repeat(10_000), 1, "too long"),
        ("This is not a puzzle at all.\nhello".into(), 1, "no puzzle"),
    ] {
        let error = only(&text).unwrap_err();
        assert!(error.line == line && error.to_string().contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_file_of_something_else_is_given_up() {
    let errors: Vec<_> = parse(&"AABB\nAAB\n\n".repeat(5_000), None).collect();
    assert_eq!(errors.len(), 101);
    assert_eq!(errors[100].as_ref().unwrap_err().problem, Problem::GaveUp);
}

#[test]
fn a_full_square_of_numbers_is_sudoku_only_if_it_keeps_the_rules() {
    let game = |text, game: Option<AnyGame>| parse(text, game).next().unwrap().unwrap().board.game().name();
    assert_eq!(game("1234\n3412\n2143\n4321", None), "Sudoku");
    assert_eq!(game("1234\n3412\n2143\n4321", Some(&Queens)), "Queens");
    assert_eq!(game("1122\n1123\n4133\n4433", None), "Queens");
    assert_eq!(game("1122\n1123\n4133\n4433", Some(&Sudoku)), "Sudoku");
}

#[test]
fn sixteen_lines_of_sixteen_are_one_puzzle_if_they_can_be() {
    let small: Vec<String> = (0..16).map(|seed| sudoku::generate(4, seed).unwrap().rows().concat()).collect();
    assert_eq!(read(&small.join("\n")).len(), 16);
    let full = sudoku::Board::empty(Shape::new(4, 4).unwrap()).solve().unwrap().into_first().unwrap();
    let large = full.rows().join("\n").replace(['1', '5', 'C'], ".");
    assert_eq!(read(&large.to_lowercase()), [large.replace('\n', "/")]);
    assert_eq!(only(&format!("1...............\n{}", "................\n".repeat(15))).unwrap().size(), 16);
}

#[test]
fn boxes_lie_as_they_are_drawn_or_as_the_digits_allow() {
    let wide = sudoku::generate(6, 1).unwrap().solve().unwrap().into_first().unwrap();
    let turned = (0..36).map(|at| if at == 0 { 0 } else { wide.digits()[at % 6 * 6 + at / 6] }).collect();
    let tall = sudoku::Board::new(Shape::new(3, 2).unwrap(), turned).unwrap();
    assert_eq!(only(&tall.rows().join("\n")).unwrap().downcast::<SudokuBoard>().unwrap().puzzle, tall);
    let empty = sudoku::Board::empty(Shape::new(3, 2).unwrap());
    assert_eq!(only(&"..|..|..\n".repeat(6)).unwrap().downcast::<SudokuBoard>().unwrap().puzzle, empty);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_printed_reads_back(size in 5..=9_usize, seed: u64) {
        let sudoku = sudoku::generate(sudoku::GENERATED_SIZES[size % 3], seed).unwrap();
        for puzzle in [QueensBoard::labelled(queens::generate(size, seed).unwrap(), Vec::new()), SudokuBoard::of(sudoku)] {
            let again = only(&puzzle.terminal(&puzzle.givens(), Colouring::Plain)).unwrap();
            prop_assert_eq!(again.facts(&again.givens(), None), puzzle.facts(&puzzle.givens(), None));
            prop_assert_eq!(only(&puzzle.rows().join("\n")).unwrap().facts(&puzzle.givens(), None), puzzle.facts(&puzzle.givens(), None));
        }
    }

    #[test]
    fn any_text_gives_a_puzzle_or_an_error(text in "(([ABCD0-4.🟥-][ ,;|\t]?){0,6}\n){0,12}|\\PC{0,200}") {
        for game in [None, Some(&Queens as AnyGame), Some(&Sudoku)] {
            prop_assert!(!read_as(&text, game).is_empty());
        }
    }
}
