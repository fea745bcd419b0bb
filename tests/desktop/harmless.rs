//! It clicks nothing but a board that it is sure of, and gives way to the user.

use std::time::Duration;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::rig::{Rig, Running, until};
use crate::{pointer, win};

/// Long enough for a wrong click to have been made, had one been coming.
const A_WHILE: Duration = Duration::from_millis(1500);

/// Asserts that `play` ends so, and that nothing reached the page.
#[track_caller]
fn sends_nothing(rig: &Rig, flags: &str, status: i32, words: &str) -> String {
    let before = pointer(rig);
    let out = rig.bot(&format!("play {flags}")).expect(status, words).out;
    let record = rig.record();
    assert_eq!((record.clicks, record.strays, record.keys.as_str(), pointer(rig)), (0, 0, "", before));
    out
}

/// A run that is under way, and slow enough to be interrupted.
fn slow_run(rig: &Rig) -> Running {
    rig.run("xdotool mousemove --sync 30 500");
    let run = rig.start_bot("play --move-gap 1500", "play.log");
    until("a queen is placed", || rig.record().moves > 0);
    run
}

#[track_caller]
fn stops(rig: &Rig, mut run: Running, words: &str) {
    assert_eq!(run.exit_status(), Some(1));
    let (said, record) = (std::fs::read_to_string(rig.path("play.log")).unwrap(), rig.record());
    assert!(said.contains(words) && !record.won && record.buttons == 0 && record.strays == 0, "{said} {record:?}");
}

#[test]
fn with_no_board_there_is_no_input() {
    let rig = Rig::open("game=sudoku&start");
    sends_nothing(&rig, "", 1, "board was found");
    let report: Value = serde_json::from_str(&sends_nothing(&rig, "--wait 0.5 --json", 1, "")).unwrap();
    assert_eq!(
        [&report["status"], &report["played"], &report["moves"]],
        [&json!("no-board"), &json!("stopped"), &json!([])]
    );
}

#[test]
fn an_unsure_reading_is_not_played() {
    let rig = Rig::open("size=9");
    // A tenth colour, in a cell that belongs to no region more than another.
    let cell = "document.querySelectorAll('#game .cell')[40]";
    rig.browser.evaluate(&format!("{cell}.style = '--fill: #f0f; border: 2px solid #000'"));
    until("the odd cell shows", || rig.shows([255, 0, 255]));
    sends_nothing(&rig, "", 1, "nothing was clicked");
}

#[test]
fn a_won_board_is_a_success_without_a_click() {
    sends_nothing(&Rig::open("size=8&solved"), "", 0, "already won");
}

#[test]
fn a_dry_run_prints_the_moves() {
    let rig = Rig::open("size=7");
    let out = sends_nothing(&rig, "--dry-run", 0, "7 moves would win");
    assert_eq!(out.matches("queen (click x2)").count(), 7);
    let report: Value = serde_json::from_str(&sends_nothing(&rig, "--dry-run --json", 0, "")).unwrap();
    let cells: Vec<_> = report["moves"].as_array().unwrap().iter().map(|each| each["cell"].clone()).collect();
    assert_eq!((&report["played"], &report["solution"]), (&json!("dry-run"), &cells.into()));
}

#[test]
fn the_examples_and_the_tutorial_are_left_alone() {
    let rig = Rig::open("start");
    sends_nothing(&rig, "", 1, "--small");
    rig.load("tutorial");
    sends_nothing(&rig, "--wait 1", 1, "nothing was clicked");
}

#[test]
fn a_small_board_is_played_on_request() {
    let rig = Rig::open("size=5");
    sends_nothing(&rig, "", 1, "--small");
    win(&rig, "--small");
}

#[test]
fn a_cover_ends_the_run_after_at_most_one_move() {
    for cover in ["cover", "veil"] {
        let rig = Rig::open(&format!("size=9&{cover}=3"));
        rig.bot("play").expect(1, "covered");
        let record = rig.record();
        assert!(record.moves == 3 && record.strays <= 2, "{cover}: {record:?}");
    }
}

#[test]
fn a_results_page_at_the_last_click_is_a_win_and_is_not_clicked() {
    assert_eq!(win(&Rig::open("size=7&results=0"), "").clicks, 14);
}

#[test]
fn a_page_that_takes_no_click_is_given_up() {
    let rig = Rig::open("size=7&drop=100");
    rig.bot("play").expect(1, "did not answer");
    assert_eq!(rig.record().clicks, 3);
}

#[test]
fn it_waits_for_keys_and_buttons_to_be_released() {
    let rig = Rig::open("size=7");
    for (hold, release) in [("keydown ctrl", "keyup ctrl"), ("mousedown 1", "mouseup 1")] {
        rig.load("size=7");
        rig.run(&format!("xdotool mousemove 30 500 {hold}"));
        let mut run = rig.start_bot("play", "play.log");
        std::thread::sleep(A_WHILE);
        assert_eq!((rig.record().clicks, pointer(&rig).as_str()), (0, "x:30 y:500"));
        rig.run(&format!("xdotool {release}"));
        assert_eq!(run.exit_status(), Some(0));
        assert!(!rig.won().modified);
    }
}

#[test]
fn escape_stops_it_and_the_pointer_goes_back() {
    let rig = Rig::open("size=11");
    let run = slow_run(&rig);
    rig.run("xdotool key Escape");
    stops(&rig, run, "Escape");
    assert_eq!(pointer(&rig), "x:30 y:500");
}

#[test]
fn a_signal_stops_it_and_the_pointer_goes_back() {
    let rig = Rig::open("size=11");
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        rig.load("size=11");
        let run = slow_run(&rig);
        run.signal(signal);
        stops(&rig, run, "on request");
        assert_eq!(pointer(&rig), "x:30 y:500");
    }
}

#[test]
fn moving_the_mouse_stops_it_and_the_pointer_stays_with_the_user() {
    let rig = Rig::open("size=11");
    let run = slow_run(&rig);
    rig.run("xdotool mousemove 1100 700");
    stops(&rig, run, "mouse was moved");
    assert_eq!(pointer(&rig), "x:1100 y:700");
}

#[test]
fn a_brush_of_the_trackpad_does_not() {
    let rig = Rig::open("size=6");
    let mut run = slow_run(&rig);
    rig.run("xdotool mousemove_relative 6 4 sleep 0.1 mousemove_relative 5 3");
    assert_eq!(run.exit_status(), Some(0));
    rig.won();
}

#[test]
fn waiting_passes_over_a_board_behind_a_backdrop() {
    let rig = Rig::open("size=8");
    rig.browser
        .evaluate("document.querySelector('#dialog').hidden = true; document.querySelector('#cover').hidden = false");
    until("the page is dimmed", || !rig.shows([0xbb, 0xa3, 0xe2]));
    let mut run = rig.start_bot("play --wait 100", "play.log");
    std::thread::sleep(A_WHILE);
    rig.browser.evaluate("document.querySelector('#cover').hidden = true");
    assert_eq!((run.exit_status(), rig.won().strays), (Some(0), 0));
}

#[test]
fn waiting_outlasts_the_start_button_and_a_fade_in() {
    let rig = Rig::open("size=8&start&fade=2500");
    let mut run = rig.start_bot("play --wait 100", "play.log");
    std::thread::sleep(A_WHILE);
    let opacity = "getComputedStyle(document.querySelector('#game')).opacity";
    rig.browser.evaluate(&format!("addEventListener('mousedown', () => window.first ??= {opacity})"));
    rig.browser.evaluate("document.querySelector('#start button').click()");
    assert_eq!(run.exit_status(), Some(0));
    assert_eq!((rig.won().clicks, rig.browser.evaluate("first")), (16, json!("1")));
}
