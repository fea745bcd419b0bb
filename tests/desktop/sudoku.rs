//! Sudoku: typed or pressed in, verified, and repaired.

use crate::rig::{Daemon, Rig};
use crate::{take_focus, win};

#[test]
fn the_same_hotkey_wins_both_sizes_with_one_key_a_gap() {
    let rig = Rig::open("game=sudoku&start");
    let mut daemon = Daemon::start(&rig, "");
    for size in [6, 9] {
        rig.load(&format!("game=sudoku&size={size}"));
        let gaps = rig.browser.evaluate("document.querySelectorAll('.cell:not(.given)').length");
        rig.run("xdotool keydown ctrl+alt+q sleep 0.5 keyup ctrl+alt+q");
        assert_eq!(daemon.next("play: "), format!("won in {gaps} moves"));
        let record = rig.won();
        assert!(gaps == record.keys.len() && !record.modified && record.strays == 0, "{record:?}");
    }
}

#[test]
fn digits_are_digits_on_azerty_even_with_caps_lock() {
    let rig = Rig::open("game=sudoku&dark");
    rig.run("setxkbmap fr");
    for _ in 0..2 {
        let record = win(&rig, "");
        assert!(record.keys.len() == record.moves && record.keys.chars().all(|key| key.is_ascii_digit()), "{record:?}");
        rig.run("xdotool key Caps_Lock");
        rig.load("game=sudoku&seed=2");
    }
}

#[test]
fn the_pad_is_pressed_when_typing_has_no_effect() {
    assert_eq!(win(&Rig::open("game=sudoku&keyless"), "").keys.len(), 1);
}

#[test]
fn a_lost_click_sends_no_digit_to_the_wrong_cell() {
    let record = win(&Rig::open("game=sudoku&drop=20&swallow"), "");
    assert!(record.clicks > record.moves && record.keys.len() == record.moves && record.undone == 0, "{record:?}");
}

#[test]
fn a_page_that_needs_time_between_clicks_and_paints_late() {
    win(&Rig::open("game=sudoku&quick=140"), "");
    assert_eq!(win(&Rig::open("game=sudoku&lag=250"), "").undone, 0);
}

#[test]
fn a_page_that_paints_late_shows_its_givens_at_once() {
    Rig::open("game=sudoku&lag=60000").bot("play --dry-run").expect(0, "");
}

#[test]
fn notes_mode_is_switched_off() {
    for query in ["game=sudoku&notes", "game=sudoku&notes&keyless&quick=200"] {
        win(&Rig::open(query), "");
    }
}

#[test]
fn the_built_in_reader_alone_finds_the_pad_and_leaves_notes_mode_by_its_key() {
    for query in ["keyless", "notes", "size=9&started&dark"] {
        win(&Rig::open(&format!("game=sudoku&{query}")), "--digits builtin");
    }
}

#[test]
fn the_players_wrong_digits_and_pencil_marks_are_overwritten() {
    for size in [6, 9] {
        assert_eq!(win(&Rig::open(&format!("game=sudoku&size={size}&started")), "").undone, 0);
    }
}

#[test]
fn an_unfocused_window_that_scrolls() {
    let rig = Rig::open("game=sudoku&scroll=4");
    let _other = take_focus(&rig);
    rig.bot("play").expect(0, "won in");
    rig.won();
}

#[test]
fn nothing_is_typed_once_the_board_is_covered() {
    for cover in ["cover", "veil"] {
        let rig = Rig::open(&format!("game=sudoku&{cover}=3"));
        rig.bot("play").expect(1, "covered");
        let record = rig.record();
        assert!(record.keys.len() == 3 && record.strays <= 1, "{cover}: {record:?}");
    }
}

#[test]
fn a_pad_that_is_covered_alone_is_not_pressed() {
    let rig = Rig::open("game=sudoku&keyless&mask=3");
    rig.bot("play").expect(1, "number pad");
    let record = rig.record();
    assert!(record.moves == 3 && record.strays == 0, "{record:?}");
}
