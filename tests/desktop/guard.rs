//! What only looks like a live, whole board gets next to no input, by the page's own count.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, GrabMode, GrabStatus, WindowClass};

use crate::rig::{Record, Rig};
use crate::win;

/// Plays a page, which must be refused or left for one of these reasons.
#[track_caller]
fn stopped(rig: &Rig, query: &str, reasons: &[&str]) -> Record {
    rig.load(query);
    let report: serde_json::Value = serde_json::from_str(&rig.bot("play --json").expect(1, "").out).unwrap();
    let reason = report["reason"].as_str().or(report["status"].as_str()).unwrap();
    assert!(reasons.contains(&reason), "{query}: {report}");
    rig.record()
}

#[test]
fn cut_boards_and_variants_get_no_input() {
    let rig = Rig::open("start");
    for (query, reasons) in [
        ("size=7&cut=1", &["cut", "covered", "no-board", "example"][..]),
        ("game=sudoku&size=9&cut=3", &["cut", "covered", "no-board"]),
        ("variant", &["variant"]),
        ("game=sudoku&variant", &["variant"]),
    ] {
        let record = stopped(&rig, query, reasons);
        assert_eq!((record.clicks, record.strays, record.keys.len()), (0, 0, 0), "{query}");
    }
}

#[test]
fn nothing_that_lies_over_the_board_is_clicked() {
    let rig = Rig::open("start");
    for game in ["size=8", "game=sudoku"] {
        for cover in ["note", "dialog", "popup=1", "popup=3"] {
            let record = stopped(&rig, &format!("{game}&{cover}"), &["covered", "unclear", "colours", "no-board"]);
            assert_eq!((record.strays, record.undone), (0, 0), "{game}&{cover}");
        }
    }
}

#[test]
fn a_picture_gets_three_single_clicks_and_a_hover_tint_is_no_answer() {
    let rig = Rig::open("start");
    for query in ["size=7&still", "game=sudoku&still&hover=800&ratings&chat"] {
        let record = stopped(&rig, query, &["no-answer"]);
        assert_eq!((record.clicks, record.likes, record.strays, record.keys.len()), (3, 0, 0, 0), "{query}");
    }
    rig.load("game=sudoku&hover=300");
    win(&rig, "");
}

#[test]
fn rating_buttons_and_a_message_box_get_one_digit_each() {
    let record = stopped(&Rig::open("start"), "game=sudoku&ratings&chat", &["ignored"]);
    assert_eq!((record.strays, record.keys.len()), (1, 1));
}

#[test]
fn another_client_gets_no_key_through_its_grab_and_no_click_through_its_window() {
    let rig = Rig::open("game=sudoku");
    let (other, screen) = x11rb::connect(rig.display()).unwrap();
    let root = other.setup().roots[screen].root;
    let grab = other.grab_keyboard(false, root, x11rb::CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC).unwrap();
    assert_eq!(grab.reply().unwrap().status, GrabStatus::SUCCESS);
    assert_eq!(stopped(&rig, "game=sudoku", &["keyboard"]).clicks, 1);
    // The round trip brings in any key that the grab received.
    other.ungrab_keyboard(x11rb::CURRENT_TIME).unwrap().check().unwrap();
    assert!(
        !std::iter::from_fn(|| other.poll_for_event().unwrap())
            .any(|event| matches!(event, x11rb::protocol::Event::KeyPress(_)))
    );

    // An invisible window over the last row of the board.
    rig.load("size=8");
    let row =
        "outerHeight - innerHeight + screenY + document.querySelector('#game .last-row').getBoundingClientRect().y";
    let (top, window) = (rig.browser.evaluate(row).as_f64().unwrap() as i16, other.generate_id().unwrap());
    let unmanaged = CreateWindowAux::new().override_redirect(1);
    other.create_window(0, window, root, 0, top, 1280, 50, 0, WindowClass::INPUT_ONLY, 0, &unmanaged).unwrap();
    other.map_window(window).unwrap().check().unwrap();
    rig.bot("play").expect(1, "another window lies over");
    assert_eq!(rig.record().moves, 7);
}
