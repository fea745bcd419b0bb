//! The thread that does the jobs. It keeps the desktop and the reader warm, and outlives any failure.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use super::dispatcher::Command;
use super::{Dispatcher, Job, Reply};
use crate::app::Exit;
use crate::app::live::{Cancel, Live, PlayOptions, ReadOptions, RealClock, ShowOptions};
use crate::desktop::{self, DesktopError};
use crate::guide;
use crate::settings::Settings;

type Outcome = Result<Reply, Box<dyn Error>>;

pub struct Worker {
    settings: Settings,
    reading: ReadOptions,
    dispatcher: Dispatcher,
    /// Given up after a failure, and opened afresh for the next job.
    live: Option<Live>,
}

impl Worker {
    /// Returns the desktop's name once the thread has tried it.
    pub fn spawn(
        settings: Settings,
        reading: ReadOptions,
        dispatcher: Dispatcher,
        inbox: Receiver<Command>,
    ) -> Result<&'static str, DesktopError> {
        let (report, started) = mpsc::channel();
        std::thread::spawn(move || {
            let mut worker = Self { settings, reading, dispatcher, live: None };
            if report.send(worker.warm_up()).is_ok() {
                let exit = worker.serve(&inbox);
                worker.live = None;
                worker.dispatcher.update(|state| state.exit = Some(exit));
            }
        });
        started.recv().unwrap_or_else(|_| Err(DesktopError::Capture("the first capture crashed".into())))
    }

    /// The first capture is several times slower than the rest. A permission or a locked screen may come right later, so
    /// the daemon says what it needs and stays: each job opens the desktop afresh.
    fn warm_up(&mut self) -> Result<&'static str, DesktopError> {
        let opened = Live::open(self.reading.clone()).and_then(|mut live| {
            // From version 15, macOS may answer a capture with an alert, which nobody wants at login.
            if !live.desktop.asks_consent && !cfg!(target_os = "macos") {
                live.desktop.capture.screens()?;
            }
            Ok(live)
        });
        desktop::release_memory();
        match opened {
            Ok(live) => Ok(self.live.insert(live).desktop.name),
            Err(error) if error.may_pass() => {
                self.dispatcher.log.write(&format!("waiting: {error}"));
                let text = error.to_string();
                let show = if matches!(error, DesktopError::Permission(_)) { desktop::tell } else { desktop::notify };
                std::thread::spawn(move || show("queensbot cannot see the screen yet", &text).is_ok());
                Ok(std::env::consts::OS)
            }
            Err(error) => Err(error),
        }
    }

    /// It wakes by itself only while the overlay shows.
    fn serve(&mut self, inbox: &Receiver<Command>) -> Exit {
        loop {
            let command = match self.is_showing() {
                true => inbox.recv_timeout(guide::PERIOD),
                false => inbox.recv().map_err(Into::into),
            };
            match command {
                Ok(Command::Quit(exit)) => return exit,
                Err(RecvTimeoutError::Disconnected) => return Exit::Failed,
                Ok(Command::Run(job, cancel, report)) => {
                    let outcome = self.guarded(|worker| worker.run(job, &cancel));
                    self.dispatcher.finish(job, &outcome);
                    // Most requests do not wait for their outcome.
                    let _ = report.send(outcome);
                }
                Ok(Command::Hide(report)) => {
                    drop(report.send(self.guarded(|worker| worker.run(Job::Hide, &Cancel::default()))))
                }
                Ok(Command::Clear(_done)) => self.live.iter_mut().for_each(Live::clear),
                Ok(Command::ExplainFailure) => {
                    let outcome = self.guarded(Self::explain_failure);
                    self.dispatcher.log.announce("why", &outcome);
                }
                Err(RecvTimeoutError::Timeout) => {
                    let outcome = self.guarded(Self::follow);
                    if outcome.exit != Exit::Done {
                        self.dispatcher.log.announce("overlay", &outcome);
                    }
                }
            }
        }
    }

    fn is_showing(&self) -> bool {
        self.live.as_ref().is_some_and(Live::is_showing)
    }

    /// Does some work whatever becomes of it, and then lets go of what an idle daemon does not need.
    fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Reply {
        let outcome = match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(outcome) => outcome.unwrap_or_else(|error| Reply::new(Exit::Failed, error)),
            Err(_) => Reply::new(Exit::Failed, "a bug ended this job; the daemon's standard error says where"),
        };
        let now = (self.is_showing(), self.live.as_ref().is_some_and(Live::can_explain_failure));
        if !now.0 {
            self.live.iter_mut().for_each(|live| live.desktop.capture.rest());
            desktop::release_memory();
        }
        let mut state = self.dispatcher.state();
        if (state.is_showing, state.can_explain) != now {
            (state.is_showing, state.can_explain) = now;
            desktop::wake_event_loop();
        }
        outcome
    }

    /// It is put back after a success.
    fn take_live(&mut self) -> Result<Live, DesktopError> {
        self.live.take().map_or_else(|| Live::open(self.reading.clone()), Ok)
    }

    fn pictures(&self) -> Option<&Path> {
        self.settings.folders.pictures.as_ref().map(|path| path.0.as_path())
    }

    fn follow(&mut self) -> Outcome {
        let mut live = self.take_live()?;
        if self.dispatcher.is_screen_read() {
            live.clear()
        } else {
            live.follow()?
        }
        self.live = Some(live);
        Ok(Reply::seen(""))
    }

    fn explain_failure(&mut self) -> Outcome {
        let mut live = self.take_live()?;
        let folder = live.explain_failure(self.pictures());
        self.live = Some(live);
        let folder = folder?;
        super::tray::open(folder.as_os_str())?;
        Ok(Reply::new(Exit::Done, format!("saved the reader's pictures in {folder:?}")))
    }

    fn run(&mut self, job: Job, cancel: &Cancel) -> Outcome {
        let mut live = self.take_live()?;
        live.clear();
        if job != Job::Hide {
            live.forget_failure();
        }
        let (clock, daemon) = (&mut RealClock::new(cancel), self.settings.daemon);
        let wait = daemon.wait_seconds.0;
        let show = ShowOptions { wait, small_boards: daemon.small_boards };
        let reply = match job {
            Job::Play => {
                let options = PlayOptions {
                    wait,
                    eager: true,
                    small_boards: daemon.small_boards,
                    dry_run: false,
                    pacing: self.settings.pacing,
                };
                let outcome = live.play(options, clock)?;
                if outcome.exit() == Exit::Failed {
                    return Err(outcome.message().into());
                }
                if outcome.exit() == Exit::Done {
                    live.hide();
                }
                Reply::new(outcome.exit(), outcome.message()).with(outcome.report())
            }
            Job::Image => live.image(show, self.pictures(), clock)?,
            Job::Hint => live.hint(show, daemon.hint, clock)?,
            Job::Show => live.show(show, clock)?,
            Job::Hide => live.hide(),
        };
        live.reader.take_warnings().iter().for_each(|warning| self.dispatcher.log.write(warning));
        self.live = Some(live);
        Ok(reply)
    }
}
