//! The program on real desktops, with a real browser and real key presses. It is the page that says who won.
#![cfg(target_os = "linux")]

mod coach;
mod daemon;
mod dragging;
mod finishing;
mod guard;
mod harmless;
mod mock;
mod overlay;
mod portal;
mod rig;
mod scripting;
mod setup;
mod sudoku;
mod sway;
mod tango;
mod tray;
mod ways;

use rig::{Record, Rig, Session};

/// Plays the page to a win that both the program and the page report, with no click beside the game.
#[track_caller]
fn win(rig: &Rig, flags: &str) -> Record {
    rig.bot(&format!("play {flags}")).expect(0, "won in");
    // A drag wins before its button is let go.
    rig::until("the page sees every button up", || rig.record().buttons == 0);
    let record = rig.won();
    assert_eq!((record.strays, record.modified), (0, false), "{record:?}");
    record
}

/// Where the pointer is, as xdotool writes it.
fn pointer(session: &Session) -> String {
    session.run("xdotool getmouselocation").split(" screen").next().unwrap().into()
}

/// Opens a small window in a corner, which takes the focus from the browser.
fn take_focus(rig: &Rig) -> rig::Running {
    let other = rig::Running::start(rig.command("xmessage").args(["-geometry", "+0+0", "Another window"]));
    rig::until("the browser loses the focus", || rig.browser.evaluate("document.hasFocus()") == false);
    other
}
