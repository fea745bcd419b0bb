//! Answering the local socket.

use std::time::Duration;

use super::{Dispatcher, Reply, Request, protocol};
use crate::app::Exit;
use crate::desktop::instance::{Listener, Stream};

/// Keeps a lasting failure, such as having no file descriptor left, from spinning.
const AFTER_A_FAILURE: Duration = Duration::from_millis(200);

/// `about` is the part of the status that never changes.
pub fn spawn(listener: Listener, dispatcher: Dispatcher, about: String) {
    std::thread::spawn(move || {
        loop {
            let (dispatcher, about) = (dispatcher.clone(), about.clone());
            // Each client gets a thread, so that a silent one does not block the others.
            let answer_aside = |stream| std::thread::Builder::new().spawn(move || answer(stream, &dispatcher, &about));
            if listener.accept().and_then(answer_aside).is_err() {
                std::thread::sleep(AFTER_A_FAILURE);
            }
        }
    });
}

fn answer(mut stream: Stream, dispatcher: &Dispatcher, about: &str) {
    let request = protocol::receive(&mut stream);
    let reply = match &request {
        Ok(Request::Trigger { job, wait }) => match dispatcher.submit(*job) {
            Err(refusal) => refusal,
            Ok(outcome) if *wait => outcome.recv().unwrap_or_else(|_| Reply::new(Exit::Failed, "the daemon has ended")),
            Ok(_) => Reply::new(Exit::Done, format!("{} started; `queensbot status` shows the outcome", job.name())),
        },
        Ok(Request::Status) => Reply::new(Exit::Done, format!("{about}\n{}", dispatcher.status())),
        Ok(Request::Cancel) => dispatcher.cancel(),
        Ok(Request::Stop) => Reply::new(Exit::Done, "the daemon has stopped"),
        Err(error) => Reply::new(Exit::Failed, format!("the daemon does not know this request: {error}")),
    };
    // A client that has gone needs no answer.
    let _ = protocol::send(&mut stream, &reply);
    if let Ok(Request::Stop) = request {
        dispatcher.close(Exit::Done);
        // The client learns that the process has ended when the system closes this.
        std::mem::forget(stream);
    }
}
