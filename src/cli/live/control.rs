//! `queensbot trigger`, `status`, `cancel` and `stop`.

use std::io::Write;

use serde_json::{Value, json};

use super::{Outcome, conclude};
use crate::app::Exit;
use crate::app::live::Reply;
use crate::daemon::{DaemonError, Job, Request, client};

/// Ask the running daemon for what one of its hotkeys does
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queensbot trigger show\n  queensbot trigger play --wait --json")]
pub struct Trigger {
    job: Job,
    /// Wait for the job to end, and take its outcome and exit status
    #[arg(long)]
    wait: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

/// Say whether the daemon is running, its hotkeys, and its latest outcome
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queensbot status --json")]
pub struct Status {
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Trigger {
    pub fn run(self) -> Outcome {
        ask(Request::Trigger { job: self.job, wait: self.wait }, self.json.then(|| json!({"job": self.job})))
    }
}

impl Status {
    pub fn run(self) -> Outcome {
        ask(Request::Status, self.json.then(|| json!({})))
    }
}

/// With `keys`, the reply is printed as JSON that also has those.
pub fn ask(request: Request, keys: Option<Value>) -> Outcome {
    let answer = client::ask(request);
    let is_running = !matches!(answer, Err(DaemonError::NotRunning));
    let is_normal = !is_running && matches!(request, Request::Status | Request::Stop);
    let reply = answer.unwrap_or_else(|error| Reply::new(if is_normal { Exit::NoAnswer } else { Exit::Failed }, error));
    let Some(keys) = keys else { return conclude(reply.exit, &reply.text) };
    let (exit, common) = (reply.exit, json!({"running": is_running, "exit": reply.exit as u8, "message": reply.text}));
    writeln!(std::io::stdout(), "{}", Value::Object(reply.with(keys).with(common).facts))?;
    Ok(exit)
}
