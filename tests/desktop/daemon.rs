//! The daemon: hotkeys, the socket, settings, and surviving.

use crate::rig::{Daemon, Rig};

#[test]
fn the_hotkey_wins_the_board() {
    let rig = Rig::open("size=9");
    let mut daemon = Daemon::start(&rig, "");
    rig.run("xdotool key ctrl+alt+q");
    let record = rig.won();
    assert_eq!((record.clicks, record.strays, record.modified), (18, 0, false));
    assert_eq!(daemon.next("play: "), "won in 9 moves");
}
