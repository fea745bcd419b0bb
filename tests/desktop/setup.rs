//! Settings, `doctor` and `autostart`, and the errors of a desktop that is not as it should be.

use std::fs;
use std::process::Stdio;

use rustix::process::Signal;

use crate::rig::{Daemon, Ran, Running, Session, until};

const SETTINGS: &str = ".config/queensbot/settings.toml";

#[test]
fn settings_choose_hotkeys_and_a_log_and_flags_override_them() {
    let session = Session::x11("640x480");
    let hotkeys = "[hotkeys]\nplay = \"super+p\"\nhint = \"super+f9\"\n";
    session.write(SETTINGS, &format!("version = 1\ndaemon.wait_seconds = 0\nfolders.log = \"~/logs\"\n{hotkeys}"));
    let mut daemon = Daemon::start(&session, "--hotkey ctrl+shift+7");
    session.bot("status").expect(0, "play ctrl+shift+7, image ctrl+alt+i, hint super+F9");
    session.run("xdotool key super+p super+F9");
    assert!(daemon.next("hint: ").contains("board was found"));
    session.run("xdotool key ctrl+shift+7");
    daemon.next("play: ");
    session.bot("status").expect(0, "jobs done: 2");
    assert!(fs::read_to_string(session.path("logs/queensbot.log")).unwrap().contains("hint: no Queens"));
}

#[test]
fn a_mistake_in_the_settings_is_reported_with_its_line() {
    let session = Session::bare();
    session.write(SETTINGS, "version = 1\n\n[hotkeys]\nplay = \"ctrl+\"\n");
    for command in ["daemon", "play", "doctor"] {
        session.bot(command).expect(2, "line 4, key `play`");
    }
    session.bot("daemon --settings missing.toml").expect(2, "missing.toml");
}

#[test]
fn a_taken_hotkey_stops_no_other_and_only_all_are_an_error() {
    let session = Session::x11("640x480");
    let _first = Daemon::start(&session, "");
    // With a runtime folder of its own it is another user's daemon, as far as it can tell.
    fs::create_dir(session.path("other")).unwrap();
    for command in ["daemon", "doctor"] {
        Ran::of(session.bot_command(command).env("XDG_RUNTIME_DIR", session.path("other")))
            .expect(2, "ctrl+alt+q is taken");
    }
    let mut session = session;
    session.set("XDG_RUNTIME_DIR", session.path("other"));
    let mut second = Daemon::start(&session, "--hint-hotkey super+h --wait 0");
    session.bot("status").expect(0, "hint super+h; the hotkey ctrl+alt+q is taken");
    session.run("xdotool key super+h");
    second.next("hint: ");
}

#[test]
fn a_missing_display_is_an_error() {
    let session = Session::bare();
    for command in ["daemon", "play", "doctor", "solve --screen"] {
        session.bot(command).expect(2, "no display");
    }
    session.bot("play --json").expect(2, r#""status":"error""#);
}

#[test]
fn the_daemon_ends_with_its_display() {
    let session = Session::x11("640x480");
    let mut daemon = Daemon::start(&session, "");
    drop(session);
    assert_eq!(daemon.process.exit_status(), Some(2));
}

#[test]
fn under_nohup_the_daemon_outlives_a_hang_up() {
    let session = Session::x11("640x480");
    let daemon = Running::start(
        session
            .command("nohup")
            .args([env!("CARGO_BIN_EXE_queensbot"), "daemon", "--wait", "0.5"])
            .stderr(Stdio::null()),
    );
    until("the daemon is running", || session.bot("status").status == Some(0));
    daemon.signal(Signal::HUP);
    session.bot("trigger play --wait").expect(1, "board was found");
}

#[test]
fn doctor_passes_a_working_desktop_and_leaves_the_pointer() {
    let session = Session::x11("640x480");
    session.run("xdotool mousemove --sync 11 22");
    let report = session.bot("doctor").expect(0, "X11: 640×480").out;
    let verdicts: Vec<_> = report.lines().map(|line| line.split_whitespace().take(2).collect::<Vec<_>>()).collect();
    let subjects = ["capture", "input", "overlay", "hotkey", "tray", "Tesseract", "video", "settings"];
    assert_eq!(verdicts, subjects.map(|subject| [subject, if subject == "tray" { "limited" } else { "ok" }]));
    assert_eq!(crate::pointer(&session), "x:11 y:22");
}

#[test]
fn doctor_calls_a_missing_tesseract_a_limit() {
    let session = Session::x11("640x480");
    let output = session.bot_command("doctor").env("QUEENSBOT_TESSERACT", session.path("none")).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let is_limited = |line: &str| line.split_whitespace().take(2).eq(["Tesseract", "limited"]);
    assert!(output.status.success() && report.lines().any(is_limited), "{report}");
}

#[test]
fn autostart_goes_on_and_off() {
    let session = Session::bare();
    let entry = session.path(".config/autostart/queensbot.desktop");
    session.bot("autostart on").expect(0, "queensbot.desktop");
    assert!(fs::read_to_string(&entry).unwrap().contains("queensbot\" \"daemon\"\n"));
    session.bot("autostart status").expect(0, "queensbot.desktop");
    let edited = fs::read_to_string(&entry).unwrap().replace("\"daemon\"", "daemon --quiet");
    fs::write(&entry, format!("{edited}Hidden=true\n")).unwrap();
    session.bot("autostart status").expect(1, "");
    session.bot("autostart on").expect(0, "");
    assert_eq!(fs::read_to_string(&entry).unwrap(), edited);
    for _ in 0..2 {
        session.bot("autostart off").expect(0, "will not start");
        assert!(!entry.exists());
        session.bot("autostart status").expect(1, "");
    }
}
