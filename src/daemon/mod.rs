//! The daemon: hotkeys and local commands become jobs, one at a time.
//!
//! The main thread runs the desktop's event loop and the tray. One thread answers the socket, and one does the jobs. All
//! sleep until something is asked of them.

pub mod client;
mod dispatcher;
mod job;
mod log;
mod protocol;
mod server;
mod tray;
mod worker;

use std::sync::mpsc;

pub use job::{Job, bindings};
pub use log::show_failure;
pub use protocol::Request;
use serde_json::json;

use crate::app::Exit;
use crate::app::live::{ReadOptions, Reply};
use crate::desktop::{self, DesktopError, Hotkey, instance};
use crate::settings::Settings;
use dispatcher::Dispatcher;
use log::Log;
use tray::DaemonTray;
use worker::Worker;

#[derive(Debug, thiserror::Error)]
pub enum DaemonError {
    #[error("a daemon is already running on this display; see `queensbot status`, or end it with `queensbot stop`")]
    AlreadyRunning,
    #[error("no daemon is running on this display; start one with `queensbot daemon`")]
    NotRunning,
    #[error("{0} is the hotkey for both {1} and {2}; give one of them another")]
    SameHotkey(Hotkey, &'static str, &'static str),
    #[error("the daemon did not answer: {0}; if it is from another release, end it and start it again")]
    NoAnswer(String),
    #[error("cannot keep a log in {path:?}: {source}; correct `log` in the settings")]
    Log { path: std::path::PathBuf, source: std::io::Error },
    #[error("cannot catch signals: {0}")]
    Signals(#[from] ctrlc::Error),
    #[error(transparent)]
    Desktop(#[from] DesktopError),
}

/// Runs on the main thread until the worker ends, which it does between two jobs. With `greet` it says which keys to press.
pub fn run(settings: Settings, reading: ReadOptions, greet: bool) -> Result<Exit, DaemonError> {
    let log = Log::open(&settings)?;
    serve(settings, reading, greet, log.clone()).inspect_err(|error| log.could_not_start(error))
}

fn serve(settings: Settings, reading: ReadOptions, greet: bool, log: Log) -> Result<Exit, DaemonError> {
    let (bindings, wants_tray) = (bindings(settings.hotkeys), settings.daemon.tray);
    job::check_distinct(&bindings)?;
    let claim = instance::claim()?.ok_or(DaemonError::AlreadyRunning)?;

    let (commands, inbox) = mpsc::channel();
    let dispatcher = Dispatcher::new(commands, log.clone());
    let desktop = Worker::spawn(settings, reading, dispatcher.clone(), inbox)?;
    let (bound, keys) = listen_for_hotkeys(desktop::register_hotkeys(&bindings), &dispatcher)?;
    let on_signal = dispatcher.clone();
    desktop::on_termination(move || on_signal.close(Exit::Done))?;

    let (pid, hotkeys) = (std::process::id(), bound.iter().cloned().collect::<std::collections::BTreeMap<_, _>>());
    let about = Reply::new(Exit::Done, format!("running on {desktop} as process {pid}; hotkeys: {keys}"));
    server::spawn(
        claim.listen()?,
        dispatcher.clone(),
        about.clone().with(json!({"desktop": desktop, "pid": pid, "hotkeys": hotkeys})),
    );
    if greet {
        let text = greeting(&bound).unwrap_or(keys);
        std::thread::spawn(move || desktop::tell("queensbot is running", &text).is_ok());
    }
    log.write(&format!("ready: {}", about.text));

    // macOS takes a tray icon only once its event loop runs.
    let mut tray = std::cell::LazyCell::new(|| wants_tray.then(|| DaemonTray::open(&dispatcher, bound).ok()).flatten());
    desktop::run_event_loop(|| {
        let state = dispatcher.state().clone();
        tray.iter_mut().for_each(|tray| tray.show(&state));
        state.exit.is_none()
    });
    log.write("stopped");
    Ok(dispatcher.state().exit.unwrap_or(Exit::Failed))
}

/// A job's name, and the keys that start it.
type BoundKey = (&'static str, String);

/// Returns the hotkeys that work, and a sentence on them all. The daemon runs on without some, or on a desktop with none.
fn listen_for_hotkeys(
    hotkeys: Result<desktop::Hotkeys, DesktopError>,
    dispatcher: &Dispatcher,
) -> Result<(Vec<BoundKey>, String), DesktopError> {
    let hotkeys = match hotkeys {
        Err(none @ DesktopError::NoHotkeys(_)) => return Ok((Vec::new(), none.to_string())),
        hotkeys => hotkeys?,
    };
    hotkeys.refused.iter().for_each(|error| dispatcher.log.announce("hotkey", &Reply::new(Exit::Failed, error)));
    let (keys, dispatcher) = (hotkeys.describe(), dispatcher.clone());
    (hotkeys.listen)(Box::new(move |pressed| match pressed {
        Ok(name) => drop(Job::named(name).map(|job| dispatcher.submit(job))),
        Err(gone) => {
            dispatcher.log.write(&gone.to_string());
            dispatcher.close(Exit::Failed);
        }
    }));
    Ok((hotkeys.bound, keys))
}

fn greeting(bound: &[BoundKey]) -> Option<String> {
    let lines = bound.iter().filter_map(|(name, keys)| Some(format!("\n{keys}: {}", Job::named(name)?.label())));
    (!bound.is_empty()).then(|| format!("Put a puzzle on the screen, and press:{}", lines.collect::<String>()))
}
