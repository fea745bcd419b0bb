//! `hint`, `explain` and `generate` from the command line.

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use queensbot::unstable::games::queens::QUEEN;
use serde_json::json;

use crate::sandbox::{QUEENS, SUDOKU, Sandbox, figure, screenshot};

#[test]
fn a_hint_is_the_first_step_of_the_explanation() {
    let sandbox = Sandbox::new();
    sandbox.write("both.txt", format!("{QUEENS}\n{SUDOKU}"));
    let [hints, paths] = ["hint", "explain"].map(|command| sandbox.run(&[command, "--json", "both.txt"]).json());
    assert_eq!((hints.len(), paths.len()), (2, 2));
    for (hint, path) in hints.iter().zip(&paths) {
        assert_eq!(hint["steps"], json!([path["steps"][0]]));
        assert_eq!((&path["status"], &path["finished"]), (&json!("solved"), &json!(true)));
        assert!(sandbox.run(&["hint", "both.txt"]).out.contains(hint["steps"][0]["text"].as_str().unwrap()));
    }
    assert_eq!(hints[1]["steps"][0]["place"], json!([[0, 2, 3]]));
    let mut placed: Vec<_> =
        paths[0]["steps"].as_array().unwrap().iter().filter_map(|step| step["place"].get(0)).collect();
    placed.sort_by_key(|cell| cell[0].as_u64());
    assert_eq!(json!(placed), paths[0]["solution"]);
}

#[test]
fn a_hint_points_out_the_wrong_queen_in_a_picture() {
    let (sandbox, mut started) = (Sandbox::new(), figure());
    started.marks[..2].fill(QUEEN);
    screenshot(&started).save(sandbox.path("a.png")).unwrap();
    let step = &sandbox.run(&["hint", "--json", "a.png"]).json()[0]["steps"][0];
    assert_eq!((&step["rule"], &step["place"], &step["cross"][0][0]), (&json!("mistake"), &json!([]), &json!(0)));
}

#[test]
fn an_explanation_is_written_with_a_scene_a_step() {
    let sandbox = Sandbox::new();
    for puzzle in [QUEENS, SUDOKU] {
        sandbox.write("a.txt", puzzle);
        let steps = sandbox.run(&["explain", "--json", "a.txt", "-o", "a.gif"]).json()[0]["steps"].take();
        let steps = steps.as_array().unwrap();
        let frames = GifDecoder::new(std::io::Cursor::new(sandbox.read("a.gif"))).unwrap().into_frames();
        let frames = frames.collect_frames().unwrap();
        assert_eq!(frames.len(), steps.len() + 2);
        assert!(frames.windows(2).all(|pair| pair[0].buffer() != pair[1].buffer()));

        assert_eq!(sandbox.run(&["explain", "a.txt", "-o", "a.html"]).status, 0);
        let page = String::from_utf8(sandbox.read("a.html")).unwrap();
        assert_eq!(page.matches("type=\"radio\"").count(), steps.len() + 2);
        assert!(steps.iter().all(|step| page.contains(step["text"].as_str().unwrap())));
        assert!(!["http", "src=", "<link", "<script"].iter().any(|outside| page.contains(outside)));
    }
    assert_eq!(sandbox.run(&["explain", "a.txt", "-o", "a.png"]).status, 2);
    sandbox.write("two.txt", format!("{QUEENS}\n{SUDOKU}"));
    assert_eq!(sandbox.run(&["explain", "two.txt", "-o", "steps.v2"]).status, 0);
    assert_eq!(sandbox.list("steps.v2"), ["two-1-steps.html", "two-2-steps.html"]);
}

#[test]
fn generated_text_repeats_by_seed_and_solves_uniquely() {
    let sandbox = Sandbox::new();
    for (game, size) in [("queens", "9"), ("sudoku", "4"), ("sudoku", "6"), ("sudoku", "9")] {
        let generate = || sandbox.run(&["generate", game, "--size", size, "--seed", "5", "--count", "16"]).out;
        assert_eq!(generate(), generate());
        sandbox.write("made.txt", generate());
        let lines = sandbox.run(&["solve", "--json", "made.txt"]).json();
        assert_eq!(lines.len(), 16);
        assert!(
            lines.iter().all(|line| line["unique"] == true
                && line["kind"] == game
                && line["size"].as_u64() == size.parse().ok())
        );
    }
    assert_eq!(sandbox.run(&["generate", "queens", "--size", "15"]).status, 2);
}

#[test]
fn without_a_seed_the_one_that_was_used_is_told() {
    let sandbox = Sandbox::new();
    let first = sandbox.run(&["generate", "queens", "--difficulty", "easy"]);
    let seed = first.err.split(' ').skip_while(|word| *word != "--seed").nth(1).unwrap();
    assert_eq!(sandbox.run(&["generate", "queens", "--difficulty", "easy", "--seed", seed]).out, first.out);
}

#[test]
fn generated_images_read_as_the_puzzles_that_were_printed() {
    let sandbox = Sandbox::new();
    for (game, size, key) in [("queens", "14", "regions"), ("sudoku", "6", "cells")] {
        sandbox.write(
            "made.txt",
            sandbox.run(&["generate", game, "--size", size, "--seed", "1", "--count", "2", "-o", game]).out,
        );
        let [pictures, texts] = [game, "made.txt"].map(|input| sandbox.run(&["solve", "--json", input]).json());
        assert_eq!(pictures.len(), 2);
        pictures.iter().zip(&texts).for_each(|(picture, text)| assert_eq!(picture[key], text[key], "{picture}"));
    }
}

#[test]
fn a_zip_animation_lasts_under_a_minute_and_a_page_is_not_named_after_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.txt", sandbox.run(&["generate", "zip", "--size", "8", "--seed", "1"]).out);
    assert_eq!(["a.gif", "a.html"].map(|name| sandbox.run(&["explain", "secret.txt", "-o", name]).status), [0, 0]);
    let frames = GifDecoder::new(std::io::Cursor::new(sandbox.read("a.gif"))).unwrap().into_frames();
    let length: std::time::Duration = frames.map(|frame| std::time::Duration::from(frame.unwrap().delay())).sum();
    assert!((20..60).contains(&length.as_secs()), "{length:?}");
    let page = String::from_utf8(sandbox.read("a.html")).unwrap();
    assert!(page.contains("<title>Zip 8×8") && !page.contains("secret"));
}

#[test]
fn help_that_spoils_nothing_has_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", SUDOKU);
    assert_eq!(sandbox.run(&["hint", "--check", "a.txt"]).out, "Right so far.\n");
    assert!(sandbox.run(&["hint", "--nudge", "a.txt"]).out.starts_with("Look at "));
}

#[test]
fn a_sheet_has_each_puzzle_and_its_answer_and_another_kind_of_file_is_refused() {
    let sandbox = Sandbox::new();
    let sheet = |name| sandbox.run(&["generate", "tango", "--count", "6", "--difficulty", "easy", "-o", name]);
    assert_eq!(sheet("sheet.html").status, 0);
    let page = String::from_utf8(sandbox.read("sheet.html")).unwrap();
    assert_eq!((page.matches("<svg").count(), page.matches("<figcaption>6. Tango 6×6, easy").count()), (12, 2));
    let refused = sheet("sheet.pdf");
    assert!(refused.status == 2 && refused.err.contains("sheet.pdf"), "{}", refused.err);
    assert_eq!(sandbox.list("."), ["sheet.html"]);
}
