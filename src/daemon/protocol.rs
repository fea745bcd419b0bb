//! What goes over the local socket: one line of JSON each way.

use std::io::{BufRead, BufReader, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Job;

/// Far longer than any real message.
const LONGEST_LINE: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// Answered when the job starts, or with `wait` when it ends.
    Trigger {
        job: Job,
        wait: bool,
    },
    Status,
    /// Ends the running job, and not the daemon.
    Cancel,
    Stop,
    /// Answered once the overlay is off the screen, where it stays until the client hangs up.
    Clear,
}

pub fn send(stream: &mut impl Write, message: &impl Serialize) -> std::io::Result<()> {
    stream.write_all(format!("{}\n", serde_json::to_string(message)?).as_bytes())
}

pub fn receive<T: DeserializeOwned>(stream: &mut impl Read) -> std::io::Result<T> {
    let mut line = String::new();
    BufReader::new(stream.take(LONGEST_LINE)).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
