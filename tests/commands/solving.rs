//! `solve` keeps its contract: the JSON, the order and the exit status.

use serde_json::json;

use crate::sandbox::{QUEENS, Run, SUDOKU, Sandbox, figure, screenshot};

#[test]
fn text_puzzles_are_reported_with_every_key() {
    let sandbox = Sandbox::new();
    sandbox.write("both.txt", format!("{QUEENS}\n{SUDOKU}"));
    let run = sandbox.run(&["solve", "--json", "both.txt"]);
    let mut lines = run.json();
    for line in &mut lines {
        assert!(line.as_object_mut().unwrap().remove("ms").unwrap()["solve"].is_f64());
    }
    let queens = json!({"input": "both.txt", "status": "solved", "kind": "queens", "size": 4, "unique": true, "line": 1,
        "regions": ["AABB", "AABC", "DACC", "DDCC"], "queens": [], "crosses": [], "solution": [[0, 2], [1, 0], [2, 3], [3, 1]]});
    let sudoku = json!({"input": "both.txt", "status": "solved", "kind": "sudoku", "size": 4, "unique": true, "line": 6,
        "box": [2, 2], "cells": ["12.4", ".4..", "..4.", "4..1"], "corrected": [], "solution": ["1234", "3412", "2143", "4321"]});
    assert_eq!((run.status, lines), (0, vec![queens, sudoku]));
}

#[test]
fn a_picture_is_reported_with_its_place_and_its_times() {
    let sandbox = Sandbox::new();
    screenshot(&figure()).save(sandbox.path("a.png")).unwrap();
    let line = &sandbox.run(&["solve", "--json", "a.png"]).json()[0];
    assert_eq!(line["regions"], json!(figure().board.rows()));
    for (found, expected) in line["bbox"].as_array().unwrap().iter().zip([138, 38, 357, 357]) {
        assert!(found.as_i64().unwrap().abs_diff(expected) <= 4, "{line}");
    }
    assert!(["decode", "read", "solve"].iter().all(|stage| line["ms"][stage].is_f64()));
}

#[test]
fn the_highest_status_wins_and_no_input_stops_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("good.txt", QUEENS);
    sandbox.write("none.txt", "ABCC\nCCCC\nCCCC\nDDDD");
    image::RgbImage::new(64, 64).save(sandbox.path("blank.png")).unwrap();
    let run = sandbox.run(&["solve", "--json", "missing", "none.txt", "blank.png", "good.txt"]);
    assert_eq!(run.column("status"), ["error", "unsolvable", "no-board", "solved"]);
    assert_eq!(run.column("message").iter().map(String::is_empty).collect::<Vec<_>>(), [false, false, false, true]);
    assert_eq!(run.status, 2);
    assert_eq!(sandbox.run(&["solve", "none.txt", "good.txt"]).status, 1);
    assert_eq!(sandbox.run(&["solve"]).status, 2);
}

#[test]
fn conflicting_givens_are_named_and_several_solutions_still_solve() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "1..1............\n1...............");
    let lines = sandbox.run(&["solve", "--json", "a.txt"]).json();
    assert_eq!((&lines[0]["status"], &lines[0]["conflicts"]), (&json!("unsolvable"), &json!([[0, 0], [0, 3]])));
    assert!(lines[0]["message"].as_str().unwrap().contains("row 1, column 1 and row 1, column 4"));
    assert_eq!((&lines[1]["status"], &lines[1]["unique"]), (&json!("solved"), &json!(false)));
}

#[test]
fn a_folder_comes_in_order_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let mut expected = Vec::new();
    for number in 0..120 {
        let (name, puzzles) = (format!("{number:03}"), if number % 40 == 0 { 200 } else { 1 });
        sandbox.write(&format!("all/{name}"), SUDOKU.repeat(puzzles));
        expected.extend(vec![std::path::Path::new("all").join(name).to_string_lossy().into_owned(); puzzles]);
    }
    screenshot(&figure()).save_with_format(sandbox.path("all/001"), image::ImageFormat::Png).unwrap();
    sandbox.write("all/.DS_Store", [0, 1, 2]);
    for jobs in ["1", "7"] {
        let run = sandbox.run(&["solve", "--json", "--jobs", jobs, "all"]);
        assert_eq!((run.status, run.column("input"), run.err), (0, expected.clone(), String::new()));
    }
}

#[test]
fn standard_input_may_be_text_or_a_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", QUEENS);
    screenshot(&figure()).save(sandbox.path("a.png")).unwrap();
    for name in ["a.txt", "a.png"] {
        let file = std::fs::File::open(sandbox.path(name)).unwrap();
        let run = Run::from(sandbox.command(&["solve", "--json", "-"]).stdin(file).output().unwrap());
        assert_eq!((run.status, run.column("input")), (0, vec!["-".to_owned()]));
    }
}

#[test]
fn text_in_any_encoding_gives_the_same_answer() {
    let sandbox = Sandbox::new();
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{QUEENS}");
    sandbox.write("in/utf-8 with a mark", &marked);
    sandbox.write("in/utf-16le", utf16(&marked, u16::to_le_bytes));
    sandbox.write("in/utf-16be", utf16(&marked, u16::to_be_bytes));
    sandbox.write("in/utf-16 without a mark", utf16(QUEENS, u16::to_le_bytes));
    sandbox.write("in/utf-16 drawn, without a mark", utf16(&format!("────\n{QUEENS}"), u16::to_be_bytes));
    sandbox.write("in/latin-1", [b"Grille n\xb0 1\n", QUEENS.as_bytes()].concat());
    sandbox.write("in/starts like a bitmap.bmp", "BMCC\nBBCD\nMBDD\nMMDD");
    let lines = sandbox.run(&["solve", "--json", "in"]).json();
    assert_eq!(lines.iter().filter(|line| line["regions"] == json!(QUEENS.lines().collect::<Vec<_>>())).count(), 6);
    assert!(lines.iter().all(|line| line["kind"] == "queens"));
}

#[test]
fn the_board_is_plain_when_piped_and_coloured_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", QUEENS);
    let plain = "# a.txt: Queens 4×4, the only solution\n A  A [B] B\n[A] A  B  C\n D  A  C [C]\n D [D] C  C\n";
    assert_eq!(sandbox.run(&["solve", "a.txt"]).out, plain);
    let with = |variables: &[(&str, &str)]| {
        Run::from(sandbox.command(&["solve", "a.txt"]).envs(variables.iter().copied()).output().unwrap()).out
    };
    let coloured = with(&[("CLICOLOR_FORCE", "1")]);
    assert_eq!((coloured.matches('♛').count(), coloured.matches("\x1b[48;").count()), (4, 16));
    assert_eq!(with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), plain);
}

#[cfg(unix)]
#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    let (good, bad) = ("a\x1b[2J\n<b>ü.txt", "missing\x1b]0;x\x07");
    sandbox.write(good, QUEENS);
    let run = sandbox.run(&["solve", good, bad]);
    assert!(!(run.out.clone() + &run.err).contains(['\x1b', '\x07']) && run.out.contains("\\n<b>ü.txt"));
    assert_eq!(sandbox.run(&["solve", "--json", good]).column("input"), [good]);
    assert_eq!(sandbox.run(&["explain", good, "-o", "steps.html"]).status, 0);
    let page = String::from_utf8(sandbox.read("steps.html")).unwrap();
    assert!(!page.contains("<b>"));
}
