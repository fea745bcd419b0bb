//! Puzzles as programs, apps and links hold them.

use queensbot::unstable::games::sudoku;
use queensbot::{Solution, Solver};

use crate::text_forms::{QUEENS, SUDOKU, only, read};

#[test]
fn sudoku_in_json_and_in_lists_of_any_language() {
    for text in [
        "[\n  [1, 2, null, 4],\n  [null, 4, null, null],\n  [null, null, null, null],\n  [4, null, null, 1]\n]",
        "[\n [\n 1,\n 2,\n 0,\n 4\n ],\n [0,4,0,0],\n [0,0,0,0],\n [4,0,0,1]\n]",
        r#"{"id": 7, "solution": [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]], "grid": [[1,2,0,4],[0,4,0,0],[0,0,0,0],[4,0,0,1]]}"#,
        r#"{"data": {"puzzle": "1204040000004001"}}"#,
        r#"[["1","2",".","4"],[".","4",".","."],[".",".",".","."],["4",".",".","1"]]"#,
        "import sys\nboard = [[1, 2, None, 4],  # top\n  [None, 4, None, None],\n  [None, None, None, None],\n  [4, None, None, 1]]\nprint(board)",
        "int grid[4][4] = { {1, 2, 0, 4}, {0, 4, 0, 0},\n {0, 0, 0, 0}, {4, 0, 0, 1} };",
        "let grid = vec![vec![1, 2, 0, 4], vec![0, 4, 0, 0], vec![0, 0, 0, 0], vec![4, 0, 0, 1]];",
        "((1, 2, -1, 4), (-1, 4, -1, -1), (-1, -1, -1, -1), (4, -1, -1, 1))",
        "[[1 2 0 4]\n [0 4 0 0]\n [0 0 0 0]\n [4 0 0 1]]",
    ] {
        assert_eq!(read(text), [SUDOKU], "{text:?}");
    }
}

#[test]
fn empty_cells_as_minus_one_and_rules_of_en_dashes() {
    for text in
        ["1 2 -1 4\n-1 4 -1 -1\n-1 -1 -1 -1\n4 -1 -1 1", "1 2 | . 4\n. 4 | . .\n– – + – –\n. . | . .\n4 . | . 1"]
    {
        assert_eq!(read(text), [SUDOKU], "{text:?}");
    }
}

#[test]
fn a_large_sudoku_with_spaces_in_a_link_and_in_xml() {
    let rows = sudoku::generate(9, 4).unwrap().rows();
    let (digits, expected) = (rows.concat().replace('.', "0"), rows.join("/"));
    let cells: String = digits.chars().map(|digit| format!("{digit}|-|{}|", u8::from(digit == '0'))).collect();
    for text in [
        rows.join("\n").replace('.', " "),
        format!("https://puzzles.example/play?level=3&bd={digits}#top"),
        format!("Try https://puzzles.example/s/{digits}"),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>A &amp; B</name>\n<game data='{digits}'/>\n</opensudoku>"
        ),
        format!(
            "<opensudoku version=\"2\"><folder><game state=\"1\" data=\"version: 1&#10;{cells}\"/></folder></opensudoku>"
        ),
    ] {
        assert_eq!(read(&text), [expected.as_str()], "{text:?}");
    }
    assert_eq!(
        read(&format!("<opensudoku>\n<game data='12'/>\n<game data='{digits}'/></opensudoku>")),
        ["error 2", &expected]
    );
    assert!(only("<opensudoku><game></opensudoku>").unwrap_err().to_string().contains("not valid XML"));
}

#[test]
fn the_case_of_a_letter_counts_where_the_board_needs_it() {
    for text in ["aaAA\naaAb\nBabb\nBBbb", r#"{"regions": [[0,0,1,1],[0,0,1,2],[3,0,2,2],[3,3,2,2]]}"#] {
        assert_eq!(read(text), [QUEENS], "{text:?}");
    }
}

#[test]
fn the_zeros_of_a_board_from_0_to_f_are_givens() {
    let value = |row: usize, col: usize| ((row % 4 * 4 + row / 4 + col) % 16) as u8;
    for empty in [".", "-"] {
        let cell = |row, col| if (5 * row + col) % 7 == 0 { empty.into() } else { format!("{:X}", value(row, col)) };
        let text: String = (0..16).map(|row| (0..16).map(|col| cell(row, col)).collect::<String>() + "\n").collect();
        let answer = Solver::new().solve_text(&text).unwrap();
        assert_eq!(answer.rows.join("\n") + "\n", text.replace('-', "."));
        let whole = (0..16).map(|row| (0..16).map(|col| value(row, col)).collect()).collect();
        assert_eq!(answer.solution, Solution::Sudoku(whole));
    }
}
