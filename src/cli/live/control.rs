//! `queensbot trigger`, `status`, `cancel` and `stop`.

use super::{Outcome, conclude};
use crate::app::Exit;
use crate::daemon::{DaemonError, Job, Request, client};

/// Ask the running daemon for what one of its hotkeys does
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queensbot trigger play\n  queensbot trigger image --wait")]
pub struct Trigger {
    job: Job,
    /// Wait for the job to end, and take its outcome and exit status
    #[arg(long)]
    wait: bool,
}

impl Trigger {
    pub fn run(self) -> Outcome {
        ask(Request::Trigger { job: self.job, wait: self.wait })
    }
}

pub fn ask(request: Request) -> Outcome {
    match (client::ask(request), request) {
        (Ok(reply), _) => conclude(reply.exit, &reply.text),
        (Err(none @ DaemonError::NotRunning), Request::Status | Request::Stop) => {
            conclude(Exit::NoAnswer, &none.to_string())
        }
        (Err(error), _) => Err(error.into()),
    }
}
