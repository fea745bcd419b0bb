//! Tango in a real browser.

use crate::rig::{Daemon, Rig};
use crate::win;

#[test]
fn the_hotkey_wins_tango() {
    let rig = Rig::open("start");
    let mut daemon = Daemon::start(&rig, "");
    for query in ["game=tango", "game=tango&started&dark", "game=tango&size=8&icons&unshaded"] {
        rig.load(query);
        rig.run("xdotool key ctrl+alt+q");
        assert!(daemon.next("play: ").starts_with("won in"), "{query}");
        let record = rig.won();
        assert_eq!((record.strays, record.undone), (0, 0), "{query}");
    }
}

#[test]
fn lost_clicks_late_paints_and_a_scroll_do_not_lose_tango() {
    let rig = Rig::open("start");
    for query in ["game=tango&drop=15&started", "game=tango&lag=60&swallow&scroll=5"] {
        rig.load(query);
        assert_eq!(win(&rig, "").undone, 0, "{query}");
    }
}
