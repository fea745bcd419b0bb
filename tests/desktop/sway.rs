//! Wayland with the wlroots protocols, under headless sway.

use crate::rig::{Daemon, Rig, Session};
use crate::win;

const FLAGS: [&str; 1] = ["--ozone-platform=wayland"];

fn open(output: &str, query: &str) -> Rig {
    let park = "bindsym Ctrl+Alt+p seat seat0 cursor set 30 500";
    let config =
        format!("output HEADLESS-1 {output}\n{park}\nbindsym --release Ctrl+Alt+q exec $queensbot trigger play");
    Rig::within(Session::sway(&config), &FLAGS, query)
}

#[test]
fn a_key_bound_to_trigger_wins_at_scales_1_and_2() {
    for (output, scale) in [("mode 1280x900", 1), ("mode 2000x1600 scale 2", 2)] {
        let rig = open(output, "size=8");
        assert_eq!(rig.browser.evaluate("devicePixelRatio"), scale);
        let mut daemon = Daemon::start(&rig, "");
        assert!(daemon.log().contains("queensbot trigger play"));
        rig.run("wtype -s 200 -M ctrl -M alt -k q -m alt -m ctrl");
        assert!(daemon.next("play: ").starts_with("won in"), "{}", daemon.log());
        assert_eq!((rig.won().strays, rig.won().undone), (0, 0));
    }
}

#[test]
fn a_key_bound_to_trigger_wins_zip_and_patches() {
    let rig = open("mode 1280x900", "start");
    // Play cannot put the pointer back here, and sway without a GPU draws it into captures, where it may hide a number.
    let park_pointer = "wtype -s 200 -M ctrl -M alt -k p -m alt -m ctrl";
    crate::dragging::the_hotkey_wins_both(&rig, park_pointer, "wtype -s 200 -M ctrl -M alt -k q -m alt -m ctrl");
}

#[test]
fn sudoku_on_a_turned_monitor_at_a_fractional_scale_left_of_the_origin() {
    win(&open("mode 1400x1500 scale 1.5 transform 90 position -500 0", "game=sudoku"), "");
}

#[test]
fn doctor_names_what_wayland_hides() {
    let session = Session::sway("");
    session.bot("doctor").expect(0, "wlroots").expect_words("hides the pointer").expect_words("trigger play");
}

#[test]
fn a_daemon_that_starts_with_no_monitor_says_so_and_plays_once_there_is_one() {
    let session = Session::sway("output HEADLESS-1 disable\nbindsym Ctrl+Alt+m output HEADLESS-1 enable mode 1280x900");
    let daemon = Daemon::start(&session, "");
    assert!(daemon.log().contains("waiting: cannot capture the screen: no monitor is on"));
    session.bot("trigger play --wait").expect(2, "no monitor is on");
    session.run("wtype -s 200 -M ctrl -M alt -k m -m alt -m ctrl");
    let rig = Rig::within(session, &FLAGS, "size=8");
    rig.bot("trigger play --wait").expect(0, "won");
    assert_eq!(rig.won().strays, 0);
}
