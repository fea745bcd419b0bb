//! GNOME and KDE's way, against a mock portal on a private session bus with the real browser behind it.

use crate::mock::{Behaviour, Portal};
use crate::rig::{Daemon, Rig, Session};
use crate::win;

fn session(behaviour: Behaviour) -> (Session, Portal) {
    let mut session = Session::x11("1000x800");
    session.set("QUEENSBOT_BACKEND", "portal");
    let address = session.start_bus();
    let portal = Portal::serve(&mut session, &address, behaviour);
    (session, portal)
}

#[test]
fn a_shortcut_wins_both_games_and_consent_is_asked_once() {
    let (session, portal) = session(Behaviour::Willing);
    let rig = Rig::within(session, &["--start-maximized"], "size=6");
    let mut daemon = Daemon::start(&rig, "--quiet");
    portal.press_shortcut("play");
    assert_eq!(daemon.next("play: "), "won in 6 moves");
    assert_eq!(rig.won().clicks, 12);
    rig.load("game=sudoku");
    win(&rig, "");
    assert_eq!((portal.count("Start"), portal.count("consent")), (2, 1));
    assert_eq!(portal.count("Screenshot"), 0);
    rig.bot("status").expect(0, "play ctrl+alt+q");
}

#[test]
fn a_consent_without_the_pointer_or_with_a_broken_token_is_asked_for_again() {
    let (session, portal) = session(Behaviour::Hasty);
    session.bot("play").expect(2, "Allow Remote Interaction");
    session.bot("play").expect(1, "board was found");
    assert_eq!(portal.count("consent"), 2);
    for (broken, consents) in [("", 3), ("not a token", 4)] {
        session.write(".local/state/queensbot/portal-token", broken);
        session.bot("play").expect(1, "board was found");
        assert_eq!(portal.count("consent"), consents);
    }
}

#[test]
fn on_kde_only_play_asks_for_remote_control_and_each_consent_is_remembered() {
    let (session, portal) = session(Behaviour::Willing);
    portal.pose_as_kde();
    for _ in 0..2 {
        session.bot("solve --screen").expect(1, "board was found");
    }
    assert_eq!(["ScreenCast", "RemoteDesktop", "consent"].map(|event| portal.count(event)), [2, 0, 1]);
    for _ in 0..2 {
        session.bot("play").expect(1, "board was found");
    }
    assert_eq!(["ScreenCast", "RemoteDesktop", "consent"].map(|event| portal.count(event)), [2, 2, 2]);
}

#[test]
fn without_pipewire_nothing_is_played_and_one_screenshot_gives_the_image() {
    let (mut session, portal) = session(Behaviour::Willing);
    session.set("QUEENSBOT_PIPEWIRE", "missing.so");
    let rig = Rig::within(session, &["--start-maximized"], "size=6");
    rig.bot("play").expect(2, "PipeWire is missing").expect_words("image hotkey");
    assert_eq!(portal.count("Screenshot"), 0);
    let _daemon = Daemon::start(&rig, "--quiet");
    rig.bot("trigger image --wait").expect(0, "saved");
    assert_eq!(portal.count("Screenshot"), 1);
    let shown = rig.bot("trigger show --wait").expect(0, "No overlay was shown");
    assert!(!shown.out.contains("saved"), "{shown:?}");
    assert_eq!(portal.count("Screenshot"), 2);
    assert!(!rig.path("portal shot.png").exists());
}

#[test]
fn patches_are_dragged() {
    let (session, _portal) = session(Behaviour::Willing);
    win(&Rig::within(session, &["--start-maximized"], "game=patches&size=5"), "");
}

#[test]
fn a_refusal_is_an_error_that_says_what_to_do() {
    let (sharing, portal) = session(Behaviour::Refuses("Start"));
    sharing.bot("play").expect(2, "it will ask again");
    assert_eq!(portal.count("NotifyPointerButton"), 0);
    let (mut screenshots, _portal) = session(Behaviour::Refuses("Screenshot"));
    screenshots.set("QUEENSBOT_PIPEWIRE", "missing.so");
    screenshots.bot("solve --screen").expect(2, "PermissionStore.Delete");
}

#[test]
fn refused_shortcuts_leave_the_daemon_running_for_trigger() {
    let (session, _portal) = session(Behaviour::Refuses("BindShortcuts"));
    let _daemon = Daemon::start(&session, "--quiet --wait 0");
    session.bot("trigger play --wait").expect(1, "board was found");
}

#[test]
fn a_silent_portal_times_out_and_its_request_is_closed() {
    let (session, portal) = session(Behaviour::Ignores("SelectDevices"));
    session.bot("play").expect(2, "did not answer");
    assert_eq!(portal.count("Close"), 1);
}

#[test]
fn a_missing_portal_is_named() {
    let mut session = Session::bare();
    session.set("QUEENSBOT_BACKEND", "portal");
    session.start_bus();
    session.bot("play --dry-run").expect(2, "xdg-desktop-portal");
}
