//! Asking the running daemon.

use std::sync::mpsc;
use std::time::Duration;

use super::{DaemonError, Reply, Request, protocol};
use crate::desktop::instance::{self, Stream};

/// A daemon answers at once unless it has been suspended. Stopping may wait for a portal's capture.
const TIMEOUT: Duration = Duration::from_secs(15);
const TIME_TO_CLEAR: Duration = Duration::from_secs(5);

pub fn ask(request: Request) -> Result<Reply, DaemonError> {
    let timeout = if let Request::Trigger { wait: true, .. } = request { Duration::MAX } else { TIMEOUT };
    exchange(request, timeout).map(|(reply, _)| reply)
}

/// Keeps a running daemon's overlay off the screen for as long as the result lives.
pub fn clear_screen() -> Option<Stream> {
    exchange(Request::Clear, TIME_TO_CLEAR).ok().map(|(_, stream)| stream)
}

fn exchange(request: Request, timeout: Duration) -> Result<(Reply, Stream), DaemonError> {
    let mut stream = instance::connect()?.ok_or(DaemonError::NotRunning)?;
    // Named pipes cannot time out, and a channel can.
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || {
        let reply = protocol::send(&mut stream, &request).and_then(|()| protocol::receive(&mut stream));
        if let Request::Stop = request {
            // The daemon holds the connection until it is gone, however that ends it.
            let _ = std::io::copy(&mut stream, &mut std::io::sink());
        }
        sender.send(reply.map(|reply| (reply, stream))).is_ok()
    });
    let reply = answer.recv_timeout(timeout).map_err(|_| format!("no word in {} s", timeout.as_secs()));
    reply.and_then(|reply| reply.map_err(|error| error.to_string())).map_err(DaemonError::NoAnswer)
}
