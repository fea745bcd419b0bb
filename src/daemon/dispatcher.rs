//! Hands requests to the worker, one job at a time, and holds the state that the daemon's threads share. No job is queued.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::json;

use super::{Job, Log, Reply};
use crate::app::Exit;
use crate::app::live::Cancel;
use crate::desktop;

/// What the worker is told.
pub enum Command {
    Run(Job, Cancel, Sender<Reply>),
    Hide(Sender<Reply>),
    /// Take the overlay down for another program's look, and then say so.
    Clear(Sender<()>),
    ExplainFailure,
    Quit(Exit),
}

#[derive(Clone, Default)]
pub struct State {
    pub running: Option<(Job, Cancel)>,
    finished: u64,
    pub latest: Option<(Job, Reply)>,
    pub is_showing: bool,
    /// The latest job failed, and its capture has been kept.
    pub can_explain: bool,
    pub starts_at_login: bool,
    /// How many other programs are reading the screen.
    readers: usize,
    /// Set when the worker has ended.
    pub exit: Option<Exit>,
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

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, and lets the main thread show it.
    pub fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        desktop::wake_event_loop();
    }

    /// A worker that has ended takes no more commands, and the process is about to end too.
    pub fn send(&self, command: Command) {
        let _ = self.commands.send(command);
    }

    /// Starts `job` and returns where its outcome will arrive, or refuses because another is running.
    pub fn submit(&self, job: Job) -> Result<Receiver<Reply>, Reply> {
        let (mut state, (report, outcome)) = (self.state(), mpsc::channel());
        match &state.running {
            running if job == Job::Hide => {
                running
                    .iter()
                    .filter(|(busy, _)| matches!(busy, Job::Show | Job::Hint))
                    .for_each(|(_, cancel)| cancel.request());
                self.send(Command::Hide(report));
            }
            // Wayland shows neither Escape nor the mouse, so the key that starts play must also stop it.
            Some((Job::Play, cancel)) if job == Job::Play => {
                cancel.request();
                let _ =
                    report.send(Reply::new(Exit::NoAnswer, "play is being stopped").with(json!({"reason": "busy"})));
            }
            Some((busy, _)) => {
                let refusal = format!("{} ignored: {} is still running", job.name(), busy.name());
                self.log.write(&refusal);
                return Err(Reply::new(Exit::NoAnswer, refusal).with(json!({"reason": "busy"})));
            }
            None => {
                let cancel = Cancel::default();
                state.running = Some((job, cancel.clone()));
                self.send(Command::Run(job, cancel, report));
                desktop::wake_event_loop();
            }
        }
        Ok(outcome)
    }

    /// Takes the outcome of the running job. The next job can start before this one is reported.
    pub fn finish(&self, job: Job, outcome: &Reply) {
        self.update(|state| {
            (state.running, state.latest) = (None, Some((job, outcome.clone())));
            state.finished += 1;
        });
        self.log.announce(job.name(), outcome);
    }

    /// Keeps the overlay off the screen while `look` runs.
    pub fn while_clear(&self, look: impl FnOnce()) {
        let (cleared, wait) = mpsc::channel();
        let mut state = self.state();
        state.readers += 1;
        // A job has taken the overlay down already.
        Some(cleared)
            .filter(|_| state.is_showing && state.running.is_none())
            .into_iter()
            .for_each(|cleared| self.send(Command::Clear(cleared)));
        drop(state);
        let _ = wait.recv();
        look();
        self.state().readers -= 1;
    }

    pub fn is_screen_read(&self) -> bool {
        self.state().readers > 0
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

    /// Ends the running job, and then the daemon.
    pub fn close(&self, exit: Exit) {
        // In this order, so that a job that slips in between is either cancelled or never begun.
        self.send(Command::Quit(exit));
        self.cancel();
    }

    /// `about` is the part that never changes.
    pub fn status(&self, about: &Reply) -> Reply {
        let State { running, finished, latest, is_showing, .. } = self.state().clone();
        let busy = running.map(|(job, _)| job.name());
        let mut text = format!(
            "{}\n{}; jobs done: {finished}",
            about.text,
            busy.map_or("idle".into(), |job| format!("busy with {job}"))
        );
        text += if is_showing { "; the overlay is showing" } else { "" };
        text.extend(latest.iter().map(|(job, reply)| format!("\nlatest {}: {}", job.name(), reply.text)));
        let latest = latest.map(|(job, reply)| json!({"job": job, "exit": reply.exit as u8, "message": reply.text}));
        Reply { text, ..about.clone() }
            .with(json!({"busy": busy, "jobs_done": finished, "overlay": is_showing, "latest": latest}))
    }
}
