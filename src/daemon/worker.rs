//! The thread that does the jobs. It keeps the desktop and the reader warm, and outlives any failure.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};

use super::dispatcher::Command;
use super::{Dispatcher, Job, Reply};
use crate::app::Exit;
use crate::app::live::{Cancel, Live, PlayOptions, ReadOptions, RealClock, ShowOptions};
use crate::config::settings::Settings;
use crate::desktop::{self, DesktopError};

pub struct Worker {
    settings: Settings,
    reading: ReadOptions,
    dispatcher: Dispatcher,
    /// Given up after a failure, and opened afresh for the next job.
    live: Option<Live>,
}

impl Worker {
    /// Returns the desktop's name once the thread has shown that it can see the screen.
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
                inbox.into_iter().for_each(|command| worker.handle(command));
            }
        });
        started.recv().unwrap_or_else(|_| Err(DesktopError::Capture("the first capture crashed".into())))
    }

    /// The first capture is several times slower than the rest, and is where a desktop asks for permission.
    fn warm_up(&mut self) -> Result<&'static str, DesktopError> {
        let live = self.live.insert(Live::open(self.reading.clone())?);
        live.desktop.capture.screens()?;
        desktop::release_memory();
        Ok(live.desktop.name)
    }

    fn handle(&mut self, command: Command) {
        match command {
            Command::Quit(exit) => {
                self.dispatcher.log.write("stopped");
                std::process::exit(exit as i32);
            }
            Command::Run(job, cancel, report) => {
                let outcome = match catch_unwind(AssertUnwindSafe(|| self.run(job, &cancel))) {
                    Ok(outcome) => outcome.unwrap_or_else(|error| Reply::new(Exit::Failed, error)),
                    Err(_) => Reply::new(Exit::Failed, "a bug ended this job; the daemon's standard error says where"),
                };
                desktop::release_memory();
                self.dispatcher.finish(job, &outcome);
                // Most requests do not wait for their outcome.
                let _ = report.send(outcome);
            }
        }
    }

    fn run(&mut self, job: Job, cancel: &Cancel) -> Result<Reply, Box<dyn Error>> {
        let mut live = self.live.take().map_or_else(|| Live::open(self.reading.clone()), Ok)?;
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
                Reply::new(outcome.exit(), outcome.message())
            }
            Job::Image => {
                live.image(show, self.settings.folders.pictures.as_ref().map(|path| path.0.as_path()), clock)?
            }
            Job::Hint => live.hint(show, clock)?,
        };
        live.reader.take_warnings().iter().for_each(|warning| self.dispatcher.log.write(warning));
        self.live = Some(live);
        Ok(reply)
    }
}
