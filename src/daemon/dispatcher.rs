//! Hands requests to the worker, one job at a time. Nothing is queued.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Job, Log, Reply};
use crate::app::Exit;
use crate::app::live::Cancel;

/// What the worker is told.
pub enum Command {
    Run(Job, Cancel, Sender<Reply>),
    Quit(Exit),
}

#[derive(Default)]
struct State {
    running: Option<(Job, Cancel)>,
    finished: u64,
    latest: Option<String>,
}

#[derive(Clone)]
pub struct Dispatcher {
    state: Arc<Mutex<State>>,
    commands: Sender<Command>,
    pub log: Log,
}

impl Dispatcher {
    pub fn new(commands: Sender<Command>, log: Log) -> Self {
        Self { state: Arc::default(), commands, log }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts `job` and returns where its outcome will arrive, or refuses because another is running.
    pub fn submit(&self, job: Job) -> Result<Receiver<Reply>, Reply> {
        let mut state = self.state();
        if let Some((busy, _)) = state.running {
            let refusal = format!("{} ignored: {} is still running", job.name(), busy.name());
            self.log.write(&refusal);
            return Err(Reply::new(Exit::NoAnswer, refusal));
        }
        let (cancel, (report, outcome)) = (Cancel::default(), mpsc::channel());
        state.running = Some((job, cancel.clone()));
        self.commands.send(Command::Run(job, cancel, report)).map_err(|error| Reply::new(Exit::Failed, error))?;
        Ok(outcome)
    }

    /// Takes the outcome of the running job. The next job can start before this one is reported.
    pub fn finish(&self, job: Job, outcome: &Reply) {
        let mut state = self.state();
        let latest = Some(format!("{}: {}", job.name(), outcome.text));
        *state = State { running: None, finished: state.finished + 1, latest };
        drop(state);
        self.log.announce(job, &outcome.text);
    }

    pub fn cancel(&self) -> Reply {
        match &self.state().running {
            Some((job, cancel)) => {
                cancel.request();
                Reply::new(Exit::Done, format!("{} is being stopped", job.name()))
            }
            None => Reply::new(Exit::Done, "nothing is running"),
        }
    }

    /// Ends the running job, and then the process.
    pub fn close(&self, exit: Exit) {
        // In this order, so that a job that slips in between is either cancelled or never begun.
        if self.commands.send(Command::Quit(exit)).is_err() {
            std::process::exit(exit as i32);
        }
        self.cancel();
    }

    pub fn status(&self) -> String {
        let state = self.state();
        let now = state.running.as_ref().map_or("idle".into(), |(job, _)| format!("busy with {}", job.name()));
        let latest = state.latest.as_ref().map(|latest| format!("\nlatest {latest}")).unwrap_or_default();
        format!("{now}; jobs done: {}{latest}", state.finished)
    }
}
