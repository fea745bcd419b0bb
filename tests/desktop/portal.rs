//! GNOME and KDE's way, against a mock portal on a private session bus with the real browser behind it.

use crate::mock::{Behaviour, Portal};
use crate::rig::{Daemon, Rig, Session};
use crate::win;

fn session(behaviour: Behaviour) -> (Session, Portal) {
    let mut session = Session::x11("1000x800");
    session.set("QUEENSBOT_BACKEND", "portal");
    let address = session.start_bus();
    let portal = Portal::serve(&session, &address, behaviour);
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
    assert!(!rig.path("portal shot.png").exists());
}

#[test]
fn patches_are_dragged() {
    let (session, _portal) = session(Behaviour::Willing);
    win(&Rig::within(session, &["--start-maximized"], "game=patches&size=5"), "");
}

#[test]
fn a_refusal_is_an_error_that_says_what_to_do() {
    for method in ["Screenshot", "Start"] {
        let (session, portal) = session(Behaviour::Refuses(method));
        session.bot("play").expect(2, "allow it");
        assert_eq!(portal.count("NotifyPointerButton"), 0);
    }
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
