//! Zip and Patches, which are played by dragging.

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
