//! It finishes a Queens board whatever the player has done, and however the page behaves.

use std::ops::RangeInclusive;

use crate::rig::{Rig, Session, until};
use crate::{pointer, win};

/// Wins each page in one browser, never taking a right queen away, with a number of clicks in its range.
fn wins_with_clicks(pages: &[(&str, RangeInclusive<usize>)]) {
    let rig = Rig::open("start");
    for (query, clicks) in pages {
        println!("playing {query}");
        rig.load(query);
        let record = win(&rig, "");
        assert!(record.undone == 0 && clicks.contains(&record.clicks), "{query}: {record:?}");
    }
}

#[test]
fn fresh_and_started_boards_take_the_fewest_clicks() {
    wins_with_clicks(&[
        ("size=9", 18..=18),
        ("size=14&dark", 28..=28),
        // Two wrong queens to remove, one crossed cell, one queen in place, and seven empty cells.
        ("size=9&started", 17..=17),
        ("size=8&locked", 12..=12),
        ("size=9&auto&started", 0..=usize::MAX),
    ]);
}

#[test]
fn lost_clicks_are_repeated_and_late_paints_get_no_extra_click() {
    wins_with_clicks(&[
        ("size=9&drop=20", 19..=usize::MAX),
        ("size=7&swallow", 15..=15),
        ("size=8&quick=140", 17..=usize::MAX),
        ("size=8&lag=250", 16..=16),
        ("size=8&lag=250&drop=20&swallow&quick=125&auto&started&locked", 0..=usize::MAX),
    ]);
}

#[test]
fn the_pointer_resting_on_the_board_is_put_back_there() {
    let rig = Rig::open("size=9");
    rig.run("xdotool mousemove --sync 600 400");
    until("a cell is hovered", || rig.browser.evaluate("document.querySelector('#game .cell:hover') != null") == true);
    assert_eq!(win(&rig, "").clicks, 18);
    assert_eq!(pointer(&rig), "x:600 y:400");
}

#[test]
fn an_unfocused_window() {
    let rig = Rig::open("size=8");
    let _other = crate::take_focus(&rig);
    win(&rig, "");
}

#[test]
fn a_page_that_scrolls_mid_play() {
    let rig = Rig::open("size=9&scroll=3");
    rig.bot("play").expect(0, "won in");
    let record = rig.won();
    assert_eq!(rig.browser.evaluate("scrollY"), 66);
    assert!(record.strays <= 2 && record.clicks <= 18 + 4, "{record:?}");
}

#[test]
fn browser_zoom() {
    let rig = Rig::within(Session::x11("1600x1300"), &["--start-maximized"], "size=9");
    for (key, presses, percent) in [("minus", 4, 67), ("plus", 2, 125), ("plus", 3, 150), ("plus", 5, 200)] {
        rig.run(&format!("xdotool key ctrl+0{}", format!(" ctrl+{key}").repeat(presses)));
        until("the page is zoomed", || rig.browser.evaluate("Math.round(100 * devicePixelRatio)") == percent);
        rig.load(&format!("size=9&seed={percent}"));
        assert_eq!(win(&rig, "").clicks, 18, "at {percent}%");
    }
}

/// A desktop whose font scale, which Chromium follows, is `percent`.
pub fn scaled(percent: u32) -> Session {
    let session = Session::x11("1600x1400");
    let resources = session.write("resources", &format!("Xft.dpi: {}\n", percent * 96 / 100));
    session.run(&format!("xrdb -nocpp -merge {resources}"));
    session
}

#[test]
fn desktop_scale() {
    for percent in [125, 150, 200] {
        let rig = Rig::within(scaled(percent), &["--start-maximized"], "size=9");
        assert_eq!(rig.browser.evaluate("Math.round(100 * devicePixelRatio)"), percent);
        assert_eq!(win(&rig, "").clicks, 18, "at {percent}%");
    }
}

#[test]
fn a_board_on_the_second_monitor() {
    let session = Session::x11("2000x1000");
    session.run("xrandr --setmonitor first 1000/260x700/180+0+0 screen");
    session.run("xrandr --setmonitor second 1000/260x900/240+1000+100 none");
    session.bot("doctor").expect_words("1000×700 and 1000×900");
    let rig = Rig::within(session, &["--window-position=1050,120", "--window-size=900,850"], "size=9");
    assert!(rig.browser.evaluate("screenX").as_i64() >= Some(1000));
    assert_eq!(win(&rig, "").clicks, 18);
}

#[test]
fn a_themes_click_cycle_and_button() {
    let rig = Rig::open("size=8&direct&started");
    let theme = rig.write("direct.toml", "version = 1\n[clicks]\ncycle = \"queen\"\nbutton = \"right\"\n");
    assert_eq!(win(&rig, &format!("--theme {theme}")).clicks, 2 + 7);
}

#[test]
fn a_themes_pacing_spares_every_lost_click() {
    let rig = Rig::open("size=6&quick=100");
    let theme = rig.write("slow.toml", "version = 1\n[pacing]\nclick_gap_ms = 200\nmove_gap_ms = 200\n");
    assert_eq!(win(&rig, &format!("--theme {theme}")).clicks, 12);
}

#[cfg(feature = "xcap")]
#[test]
fn through_xcap_at_two_scales() {
    for percent in [100, 150] {
        let mut session = scaled(percent);
        session.set("QUEENSBOT_BACKEND", "xcap");
        let rig = Rig::within(session, &["--start-maximized"], "size=9");
        rig.bot("doctor").expect_words("through xcap");
        assert_eq!(win(&rig, "").clicks, 18, "at {percent}%");
    }
}
