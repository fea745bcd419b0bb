//! Calibrating any game: a theme of examples, from one screenshot and its true board.

use image::RgbImage;
use queensbot::unstable::games::{self, sudoku};
use queensbot::unstable::puzzle::Cell;
use serde_json::{Value, json};

use crate::painter::{Daily, Sheet};
use crate::sandbox::Sandbox;

/// A Sudoku whose digits are swatches of six colours, which no network was trained on.
fn in_colours(board: &sudoku::Board) -> RgbImage {
    let sheet = Sheet::of(sudoku::Board::empty(board.shape()));
    let (mut image, grid) = (sheet.print(), sheet.grid());
    for cell in Cell::all(6).filter(|&cell| board.digit(cell) != 0) {
        let (centre, colour) =
            (grid.centre(cell), [1, 2, 4].map(|bit| if board.digit(cell) & bit == 0 { 20 } else { 230 }));
        for at in Cell::all(20) {
            image.put_pixel(centre.x as u32 + at.col as u32 - 10, centre.y as u32 + at.row as u32 - 10, colour.into());
        }
    }
    image
}

#[test]
fn one_screenshot_teaches_a_look_that_is_not_read_without_it() {
    let sandbox = Sandbox::new();
    let boards = [1, 2, 3].map(|seed| sudoku::generate(6, seed).unwrap());
    let first = boards[0].solve().unwrap().into_first().unwrap().with(Cell::new(0, 0), 0).with(Cell::new(3, 3), 0);
    in_colours(&first).save(sandbox.path("first.png")).unwrap();
    sandbox.write("first.txt", first.rows().join("\n"));
    std::fs::create_dir(sandbox.path("in")).unwrap();
    (0..).zip(&boards).for_each(|(nth, board)| in_colours(board).save(sandbox.path(&format!("in/{nth}.png"))).unwrap());
    assert!(!sandbox.run(&["solve", "--json", "in"]).column("status").contains(&"solved".into()));

    let run = sandbox.run(&["calibrate", "first.png", "--board", "first.txt", "--name", "swatches"]);
    assert_eq!(run.status, 0, "{}", run.err);
    let read: Vec<Value> =
        sandbox.run(&["solve", "--json", "in"]).json().iter().map(|line| line["cells"].clone()).collect();
    assert_eq!(read, boards.map(|board| json!(board.rows())));

    let other = sudoku::generate(6, 4).unwrap();
    Sheet::of(other.clone()).print().save(sandbox.path("other.png")).unwrap();
    assert_eq!(
        sandbox.run(&["solve", "--json", "other.png", "--theme", "swatches"]).json()[0]["cells"],
        json!(other.rows())
    );
}

#[test]
fn every_game_takes_its_true_board_as_a_report_and_a_false_one_is_not_asked_for_again() {
    for &game in games::ALL.iter().filter(|game| game.notation().parser().is_some()) {
        let (sandbox, board) = (Sandbox::new(), game.generate(6, 1).unwrap());
        Daily::fresh(board.clone(), 60, false).paint().save(sandbox.path("a.png")).unwrap();
        let report = sandbox.run(&["solve", "--json", "a.png"]).json().remove(0);
        sandbox.write("a.json", json!({"status": "unsure", "guess": report}).to_string());
        for force in [&[][..], &["--force"]] {
            let run = sandbox.run(&[&["calibrate", "a.png", "--board", "a.json", "--name", "site"], force].concat());
            assert_eq!(run.status, 0, "{}", run.err);
        }
        assert_eq!(
            sandbox.run(&["solve", "--json", "a.png", "--theme", "site"]).json()[0]["solution"],
            report["solution"]
        );

        sandbox.write("b.txt", game.generate(6, 2).unwrap().text());
        let run = sandbox.run(&["calibrate", "a.png", "--board", "b.txt", "--name", "other"]);
        assert!(run.status == 1 && !run.err.contains("--board"), "{game:?}: {}", run.err);
    }
}

#[test]
fn a_finished_sudoku_is_explained_from_its_givens() {
    let (sandbox, givens) = (Sandbox::new(), sudoku::generate(6, 5).unwrap());
    let solution = givens.solve().unwrap().into_first().unwrap();
    let open: Vec<Cell> = Cell::all(6).filter(|&cell| givens.digit(cell) == 0).collect();
    let entered = open.iter().map(|&cell| (cell, solution.digit(cell))).collect();
    Sheet { entered, ..Sheet::of(givens) }.print().save(sandbox.path("a.png")).unwrap();
    assert_eq!(sandbox.run(&["explain", "--json", "a.png"]).json()[0]["steps"].as_array().unwrap().len(), open.len());
}
