//! A private desktop with a real browser on the practice page, shared by the desktop tests and the daemon benchmark.

mod browser;
mod daemon;
mod mouse;
mod session;

use std::ops::Deref;
use std::time::{Duration, Instant};

pub use browser::{Browser, Record};
pub use daemon::Daemon;
pub use mouse::Mouse;
pub use session::{Ran, Running, Session, x11_screenshot};

/// Nothing is timed. This only turns a hang into a failure, so it allows for a very busy machine.
const TIMEOUT: Duration = Duration::from_secs(90);

/// Polls until `probe` gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

/// A session with a browser in it.
pub struct Rig {
    pub browser: Browser,
    session: Session,
}

impl Rig {
    /// The practice page, with the switches in `query`, on X11.
    pub fn open(query: &str) -> Self {
        Self::within(Session::x11("1280x900"), &["--start-maximized"], query)
    }

    pub fn within(session: Session, browser_flags: &[&str], query: &str) -> Self {
        let rig = Self { browser: Browser::start(&session, browser_flags), session };
        rig.load(query);
        rig
    }

    /// Goes to another page, and returns once the screen shows it.
    pub fn load(&self, query: &str) {
        self.browser.load(query);
        // A page cannot tell when its frames reach the screen, so it paints a sign and takes it away.
        let add = "window.sign = document.body.appendChild(document.createElement('div')); \
                   sign.style = 'position: fixed; inset: 0; background: #f0f; z-index: 1'";
        for (script, shown) in [(add, true), ("sign.remove()", false)] {
            self.browser.evaluate(&format!("{script}; 0"));
            until("the page is on screen", || self.session.shows([255, 0, 255]) == shown);
        }
    }

    pub fn record(&self) -> Record {
        self.browser.record()
    }

    /// Waits until the page itself says that it has been won.
    #[track_caller]
    pub fn won(&self) -> Record {
        eventually("the page reports a win", || Some(self.record()).filter(|record| record.won))
    }
}

impl Deref for Rig {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}
