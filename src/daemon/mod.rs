//! The daemon: hotkeys and local commands become jobs, one at a time.
//!
//! The main thread belongs to the desktop's event loop. One thread answers the socket, and one does the jobs. All three
//! sleep until something is asked of them.

pub mod client;
mod dispatcher;
mod job;
mod log;
mod protocol;
mod server;
mod worker;

use std::convert::Infallible;
use std::sync::mpsc;

pub use job::{Job, bindings};
pub use log::show_failure;
pub use protocol::Request;

use crate::app::Exit;
use crate::app::live::{ReadOptions, Reply};
use crate::config::settings::Settings;
use crate::desktop::{self, Binding, DesktopError, Hotkey, instance};
use dispatcher::Dispatcher;
use log::Log;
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

/// Runs on the main thread. Once it has started, it is the worker that ends the process, between two jobs.
pub fn run(settings: Settings, reading: ReadOptions) -> Result<Infallible, DaemonError> {
    desktop::leave_console();
    let log = Log::open(&settings)?;
    start(settings, reading, log.clone()).inspect_err(|error| log.could_not_start(error))
}

fn start(settings: Settings, reading: ReadOptions, log: Log) -> Result<Infallible, DaemonError> {
    let bindings = bindings(settings.hotkeys);
    job::check_distinct(&bindings)?;
    let claim = instance::claim()?.ok_or(DaemonError::AlreadyRunning)?;

    let (commands, inbox) = mpsc::channel();
    let dispatcher = Dispatcher::new(commands, log.clone());
    let desktop = Worker::spawn(settings, reading, dispatcher.clone(), inbox)?;
    let (hotkeys, keys) = match desktop::register_hotkeys(&bindings) {
        Ok(hotkeys) => (Some(hotkeys), Binding::list(&bindings)),
        Err(none @ DesktopError::NoHotkeys(_)) => (None, none.to_string()),
        Err(error) => return Err(error.into()),
    };
    let on_signal = dispatcher.clone();
    desktop::on_termination(move || on_signal.close(Exit::Done))?;

    let about = format!("running on {desktop} as process {}; hotkeys: {keys}", std::process::id());
    server::spawn(claim.listen()?, dispatcher.clone(), about.clone());
    log.write(&format!("ready: {about}"));

    if let Some(mut hotkeys) = hotkeys {
        let on_press = dispatcher.clone();
        let gone = hotkeys.listen(Box::new(move |name| drop(Job::named(name).map(|job| on_press.submit(job)))));
        log.write(&gone.to_string());
        dispatcher.close(Exit::Failed);
    }
    loop {
        std::thread::park();
    }
}
