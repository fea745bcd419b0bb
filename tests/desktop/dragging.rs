//! Zip, Patches and Wend, which are played by dragging.

use rustix::process::Signal;

use crate::rig::{Daemon, Rig, until};
use crate::{pointer, win};

/// Has `press_hotkey` win both games, fresh and started, with nothing taken away that the player had right.
pub fn the_hotkey_wins_both(rig: &Rig, park_pointer: &str, press_hotkey: &str) {
    let mut daemon = Daemon::start(rig, "");
    for query in
        ["game=zip&size=6", "game=zip&size=6&started&dark", "game=patches&size=5", "game=patches&seed=2&started"]
    {
        rig.load(query);
        rig.run(park_pointer);
        rig.run(press_hotkey);
        let said = daemon.next("play: ");
        assert!(said.starts_with("won in"), "{query}: {said}");
        let record = rig.won();
        assert_eq!((record.strays, record.undone), (0, 0), "{query}");
        until("the button is up", || rig.record().buttons == 0);
    }
}

#[test]
fn the_hotkey_wins_zip_and_patches() {
    the_hotkey_wins_both(&Rig::open("start"), "xdotool mousemove 30 500", "xdotool key ctrl+alt+q");
}

#[test]
fn the_hotkey_wins_wend_with_lost_drags_and_a_wrong_word_and_by_the_keys() {
    let rig = Rig::open("start");
    let mut daemon = Daemon::start(&rig, "");
    for query in ["size=5", "started&dark&skip=8&slip=9", "size=5&noslots&drop=20&seed=3", "size=5&keys&started"] {
        rig.load(&format!("game=wend&{query}"));
        rig.run("xdotool mousemove 30 500 key ctrl+alt+q");
        let said = daemon.next("play: ");
        assert!(said.starts_with("won in"), "{query}: {said}");
        assert_eq!(rig.won().strays, 0, "{query}");
    }
}

#[test]
fn lost_cells_and_lost_drags_are_mended() {
    let rig = Rig::open("start");
    for query in ["game=zip&size=6&skip=8&slip=9&started&noclick", "game=patches&slip=3&swallow"] {
        rig.load(query);
        win(&rig, "");
    }
}

#[test]
fn a_picture_gets_three_short_drags() {
    let rig = Rig::open("game=zip&still");
    rig.bot("play").expect(1, "did not answer");
    let record = rig.record();
    assert_eq!((record.clicks, record.likes, record.strays, record.buttons), (3, 0, 0, 0));
}

#[test]
fn a_signal_releases_the_button() {
    let rig = Rig::open("game=zip&lag=400");
    rig.run("xdotool mousemove 30 500");
    let mut run = rig.start_bot("play", "play.log");
    until("the path is under way", || rig.record().moves > 1 && rig.record().buttons == 1);
    run.signal(Signal::TERM);
    assert_eq!(run.exit_status(), Some(1));
    until("the button is up", || rig.record().buttons == 0);
    assert_eq!((rig.record().won, pointer(&rig).as_str()), (false, "x:30 y:500"));
}
