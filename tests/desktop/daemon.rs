//! The daemon: its hotkeys, its socket, and what it survives.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Signal;

use crate::rig::{Daemon, Rig, Session, until};
use crate::{mock, pointer};

fn files_in(folder: PathBuf) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_hotkey_wins_the_board_and_says_so() {
    let mut session = Session::x11("1280x900");
    let notifications = mock::Notifications::serve(&session.start_bus());
    let rig = Rig::within(session, &["--start-maximized"], "size=9");
    let mut daemon = Daemon::start(&rig, "");
    rig.run("xdotool key Num_Lock ctrl+alt+q");
    let record = rig.won();
    assert_eq!((record.clicks, record.strays, record.modified), (18, 0, false));
    assert_eq!(daemon.next("play: "), "won in 9 moves");
    assert_eq!(notifications.next(), "won in 9 moves");
    // Any thread that polls, or that the notification left behind with a timer, keeps this from ever holding.
    until("the daemon has gone back to sleep", || daemon.wake_ups_in(Duration::from_secs(3)) == 0);
}

#[test]
fn a_held_hotkey_starts_one_run_when_it_is_released() {
    let rig = Rig::open("size=7");
    let mut daemon = Daemon::start(&rig, "");
    rig.run("xdotool keydown ctrl+alt+q sleep 1.5");
    assert_eq!(rig.record().clicks, 0);
    rig.run("xdotool keyup q sleep 0.3 keyup ctrl+alt");
    assert_eq!(daemon.next("play: "), "won in 7 moves");
    assert!(!rig.won().modified);
    rig.bot("status").expect(0, "idle; jobs done: 1");
}

#[test]
fn the_hotkey_can_come_before_start_and_a_second_press_stops_it_and_nothing_queues() {
    let rig = Rig::open("size=8&start&fade=600");
    let mut daemon = Daemon::start(&rig, "--wait 100");
    rig.run("xdotool key ctrl+alt+q");
    until("the daemon is busy", || rig.bot("status").out.contains("busy with play"));
    rig.run("xdotool key ctrl+alt+q");
    assert!(daemon.next("play: ").contains("on request"));
    rig.run("xdotool key ctrl+alt+q");
    until("the daemon is busy again", || rig.bot("status").out.contains("busy with play"));
    rig.bot("trigger image").expect(1, "play is still running");
    let start = "(({x, y}) => `${x + 20 | 0} ${y + 10 + outerHeight - innerHeight + screenY | 0}`)";
    let start = rig.browser.evaluate(&format!("{start}(document.querySelector('#start button').getClientRects()[0])"));
    rig.run(&format!("xdotool mousemove {} sleep 0.2 click 1", start.as_str().unwrap()));
    assert_eq!(daemon.next("play: "), "won in 8 moves");
    rig.bot("status").expect(0, "idle; jobs done: 2");
}

#[test]
fn the_image_hotkey_saves_and_copies_the_solution_and_clicks_nothing() {
    let mut session = Session::x11("1280x900");
    let notifications = mock::Notifications::serve(&session.start_bus());
    session.write(".config/user-dirs.dirs", "XDG_PICTURES_DIR=\"$HOME/<b>R&D\"\n");
    let rig = Rig::within(session, &["--start-maximized"], "size=8");
    let mut daemon = Daemon::start(&rig, "");
    rig.run("xdotool key ctrl+alt+i");
    assert!(daemon.next("image: ").ends_with("it is on the clipboard"));
    assert!(notifications.next().contains("/&lt;b&gt;R&amp;D/"));
    rig.bot("trigger image --wait").expect(0, "saved");

    let copied = rig.command("xclip").args(["-o", "-selection", "clipboard", "-t", "image/png"]).output().unwrap();
    let copied = image::load_from_memory(&copied.stdout).unwrap().into_rgb8();
    let saved = files_in(rig.path("<b>R&D"));
    assert_eq!(saved.len(), 2);
    assert!(saved.iter().all(|path| image::open(path).unwrap().into_rgb8() == copied));
    let read = |source| serde_json::from_str::<serde_json::Value>(&rig.bot(source).expect(0, "").out).unwrap();
    assert_eq!(read("solve --json --clipboard")["queens"], read("solve --json --screen")["solution"]);
    assert_eq!((rig.record().clicks, rig.record().strays), (0, 0));
}

#[test]
fn the_hint_hotkey_points_at_a_wrong_queen_without_clicking() {
    let rig = Rig::open("size=8&started");
    let mut daemon = Daemon::start(&rig, "");
    rig.run("xdotool mousemove 30 500 key ctrl+alt+h");
    let hint = daemon.next("hint: ");
    let hovered = "[...document.querySelectorAll('#game .cell')].findIndex((cell) => cell.matches(':hover'))";
    until("a cell is hovered", || rig.browser.evaluate(hovered) != -1);
    let at = rig.browser.evaluate(hovered).as_u64().unwrap();
    assert!(hint.contains(&format!("row {}, column {}", at / 8 + 1, at % 8 + 1)), "{hint} {at}");
    assert_eq!(rig.browser.evaluate("document.querySelector('#game .cell:hover .crown') != null"), true);
    rig.bot("trigger hint --wait").expect(0, &hint);
    assert_eq!(rig.record().clicks, 0);
}

#[test]
fn it_survives_failed_runs_and_a_change_of_resolution() {
    let session = Session::x11("1600x1000");
    session.run("xrandr --newmode small 0 1100 0 0 0 800 0 0 0");
    session.run("xrandr --addmode screen small");
    session.run("xrandr --output screen --mode small");
    session.bot("doctor").expect_words("1100×800");
    let rig = Rig::within(session, &["--start-maximized"], "size=8&cover=2");
    let _daemon = Daemon::start(&rig, &format!("--wait 0 --pictures {}", rig.write("not-a-folder", "")));
    rig.bot("trigger image --wait").expect(2, "cannot write");
    rig.bot("trigger play --wait").expect(1, "covered");
    for (mode, width) in [("1600x1000", 1600), ("small", 1100)] {
        rig.run(&format!("xrandr --output screen --mode {mode}"));
        until("the window is resized", || rig.browser.evaluate("innerWidth") == width);
        rig.load("size=8");
        rig.bot("trigger play --wait").expect(0, "won in");
        rig.won();
    }
}

#[test]
fn cancelling_and_stopping_end_a_run_cleanly() {
    let rig = Rig::open("size=11");
    let mut daemon = Daemon::start(&rig, "--move-gap 1500");
    rig.run("xdotool mousemove --sync 30 500");
    for command in ["cancel", "stop"] {
        let before = rig.record().moves;
        rig.bot("trigger play").expect(0, "started");
        until("a queen is placed", || rig.record().moves > before);
        rig.bot(command).expect(0, "stop");
        assert!(daemon.next("play: ").ends_with("stopped on request"));
        assert_eq!((pointer(&rig).as_str(), rig.record().buttons), ("x:30 y:500", 0));
    }
    assert_eq!(daemon.process.exit_status(), Some(0));
}

#[test]
fn there_is_one_daemon_a_display_behind_a_private_socket() {
    let session = Session::x11("640x480");
    session.bot("status").expect(1, "no daemon is running");
    session.bot("trigger play").expect(2, "no daemon is running");
    let mut daemon = Daemon::start(&session, "");
    session.bot("daemon --hotkey super+x").expect(2, "already running");

    let folder = session.path("queensbot");
    let socket = files_in(folder.clone()).into_iter().find(|path| path.extension() == Some("sock".as_ref())).unwrap();
    assert_eq!([&folder, &socket].map(|path| path.metadata().unwrap().permissions().mode() & 0o777), [0o700, 0o600]);
    let _silent = UnixStream::connect(&socket).unwrap();
    UnixStream::connect(&socket).unwrap().write_all(b"\xff not a request\n").unwrap();
    session.bot("status").expect(0, "play ctrl+alt+q");

    daemon.process.signal(Signal::KILL);
    daemon.process.exit_status();
    session.bot("status").expect(1, "no daemon is running");
    let mut daemon = Daemon::start(&session, "");
    daemon.process.signal(Signal::TERM);
    assert_eq!(daemon.process.exit_status(), Some(0));

    let _daemon = Daemon::start(&session, "");
    session.bot("stop").expect(0, "stopped");
    session.bot("status").expect(1, "no daemon is running");
}
