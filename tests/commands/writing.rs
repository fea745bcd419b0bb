//! Solution images read back as the same board, won; and no file is lost or left half written.

use queensbot::unstable::games::queens::{CROSS, QUEEN};
use queensbot::unstable::puzzle::Cell;
use serde_json::{Value, json};

use crate::sandbox::{Figure, QUEENS, SUDOKU, Sandbox, figure, screenshot};

/// What `solve` says of a picture, and then of the solution image that it made of it in each style.
fn before_and_after(figure: &Figure) -> (Value, [Value; 2]) {
    let sandbox = Sandbox::new();
    screenshot(figure).save(sandbox.path("start.png")).unwrap();
    let read = |name| sandbox.run(&["solve", "--json", name]).json().remove(0);
    let after = ["redraw", "overlay"].map(|style| {
        assert_eq!(sandbox.run(&["solve", "start.png", "--style", style, "-o", "end.png"]).status, 0);
        assert_eq!(image::image_dimensions(sandbox.path("end.png")).unwrap() == (560, 440), style == "overlay");
        read("end.png")
    });
    (read("start.png"), after)
}

#[test]
fn queens_images_read_back_won_whatever_the_player_had_placed() {
    let mut started = figure();
    for cell in Cell::all(7) {
        started.marks[cell.index(7)] = if cell.row == 2 && cell.col < 2 { QUEEN } else { CROSS };
    }
    let (before, after) = before_and_after(&started);
    assert_eq!((&before["queens"], before["crosses"].as_array().unwrap().len()), (&json!([[2, 0], [2, 1]]), 47));
    for after in after {
        assert_eq!(
            [&after["regions"], &after["queens"], &after["crosses"]],
            [&before["regions"], &before["solution"], &json!([])]
        );
    }
}

#[test]
fn sudoku_images_read_back_full() {
    for size in [6, 9] {
        let (before, after) = before_and_after(&Figure::new("sudoku", size));
        after.iter().for_each(|after| assert_eq!(after["cells"], before["solution"], "{after}"));
    }
}

#[test]
fn several_puzzles_go_into_a_folder_under_names_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.write("one/a.txt", QUEENS);
    sandbox.write("two/a.txt", SUDOKU);
    sandbox.write("list.txt", SUDOKU.repeat(2));
    assert_eq!(sandbox.run(&["solve", "one", "two/a.txt", "-o", "out"]).status, 0);
    assert_eq!(sandbox.list("out"), ["a-solution.png", "a~2-solution.png"]);
    assert_eq!(sandbox.run(&["solve", "list.txt", "-o", "v1.2"]).status, 0);
    assert_eq!(sandbox.list("v1.2"), ["list-1-solution.png", "list-2-solution.png"]);
}

#[test]
fn the_name_chooses_the_format_and_nothing_is_written_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", QUEENS);
    sandbox.run(&["solve", "a.txt"]);
    assert_eq!(sandbox.run(&["solve", "a.txt", "-o", "a.doc"]).status, 2);
    assert_eq!(sandbox.list(""), ["a.txt"]);
    assert_eq!(sandbox.run(&["solve", "--json", "a.txt", "-o", "a.JPG"]).column("output"), ["a.JPG"]);
    assert_eq!(image::guess_format(&sandbox.read("a.JPG")).unwrap(), image::ImageFormat::Jpeg);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", QUEENS);
    sandbox.write("a-solution.png", QUEENS);
    for name in ["a.png", "./a.png", "new/../a.png"] {
        let run = sandbox.run(&["solve", "a.png", "-o", name]);
        assert!(run.status == 2 && run.err.contains("never overwritten"), "{name}: {}", run.err);
    }
    assert_eq!(sandbox.run(&["solve", "a.png", "a-solution.png", "-o", "."]).status, 0);
    #[cfg(target_os = "linux")]
    for script in ["ln -s a.png link.png; \"$0\" solve a.png -o link.png", "\"$0\" solve - -o a.png < a.png"] {
        assert_eq!(sandbox.shell(script).status, 2);
    }
    assert_eq!([sandbox.read("a.png"), sandbox.read("a-solution.png")], [QUEENS.as_bytes(); 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", QUEENS);
    sandbox.write("old.png", "old");
    // A limit on file size fails a write half way, as a full disk does.
    let run = sandbox.shell("trap '' XFSZ; ulimit -f 1; \"$0\" solve a.txt -o old.png");
    assert!(run.status == 2 && run.err.contains("cannot write"), "{}", run.err);
    assert_eq!((sandbox.list(""), sandbox.read("old.png")), (vec!["a.txt".into(), "old.png".into()], b"old".into()));
    assert_eq!(sandbox.run(&["solve", "a.txt", "-o", "a.txt/inside.png"]).status, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_ends_quietly_and_a_full_one_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("many.txt", SUDOKU.repeat(20_000));
    for command in [
        "solve many.txt",
        "solve --json many.txt many.txt",
        "explain many.txt",
        "generate sudoku --seed 1 --count 99999",
    ] {
        let run = sandbox.shell(&format!("\"$0\" {command} | head -n 1"));
        assert_eq!((run.out.lines().count(), run.err.as_str()), (1, ""));
        let run = sandbox.shell(&format!("\"$0\" {command} > /dev/full"));
        assert!(run.status == 2 && run.err.contains("cannot print"), "{}", run.err);
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", QUEENS);
    sandbox.write("kept.png", "old");
    let mut permissions = sandbox.path("kept.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("kept.png"), permissions).unwrap();
    let run = sandbox.run(&["solve", "a.txt", "-o", "kept.png"]);
    assert!(run.status == 2 && run.err.contains("read-only"), "{}", run.err);
    assert_eq!(sandbox.read("kept.png"), b"old");
}

#[test]
fn a_folder_that_is_its_own_output_does_not_grow() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.txt", QUEENS);
    sandbox.write("d/b.txt", SUDOKU.repeat(2));
    for _ in 0..2 {
        assert_eq!(sandbox.run(&["solve", "--json", "d", "-o", "d"]).column("status"), ["solved"; 3]);
        assert_eq!(sandbox.list("d"), ["a-solution.png", "a.txt", "b-1-solution.png", "b-2-solution.png", "b.txt"]);
    }
}

#[test]
fn a_cropped_image_is_the_board_and_a_hint_has_a_picture() {
    let sandbox = Sandbox::new();
    screenshot(&figure()).save(sandbox.path("a.png")).unwrap();
    let start = sandbox.run(&["solve", "--json", "a.png", "--crop", "-o", "crop.png"]).json().remove(0);
    let (width, height) = image::image_dimensions(sandbox.path("crop.png")).unwrap();
    assert!(width.abs_diff(height) <= 2 && (0..30).contains(&(i64::from(width) - start["bbox"][2].as_i64().unwrap())));
    assert_eq!(sandbox.run(&["solve", "--json", "crop.png"]).json()[0]["queens"], start["solution"]);
    assert_eq!(sandbox.run(&["hint", "--json", "a.png", "-o", "hint.png"]).column("output"), ["hint.png"]);
    let (width, height) = image::image_dimensions(sandbox.path("hint.png")).unwrap();
    assert!(height > width, "the sentence goes under the board");
}
