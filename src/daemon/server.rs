//! Answering the local socket.

use std::time::Duration;

use super::{Dispatcher, Job, Reply, Request, protocol};
use crate::app::Exit;
use crate::desktop::instance::{Listener, Stream};

/// Keeps a lasting failure, such as having no file descriptor left, from spinning.
const AFTER_A_FAILURE: Duration = Duration::from_millis(200);

/// `about` is the part of the status that never changes.
pub fn spawn(listener: Listener, dispatcher: Dispatcher, about: Reply) {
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

fn answer(mut stream: Stream, dispatcher: &Dispatcher, about: &Reply) {
    let request = protocol::receive(&mut stream);
    let reply = match &request {
        Ok(Request::Trigger { job, wait }) => match dispatcher.submit(*job) {
            Err(refusal) => refusal,
            Ok(outcome) if *wait || *job == Job::Hide && dispatcher.state().running.is_none() => {
                outcome.recv().unwrap_or_else(|_| Reply::new(Exit::Failed, "the daemon has ended"))
            }
            Ok(_) => Reply::new(Exit::Done, format!("{} started; `queensbot status` shows the outcome", job.name())),
        },
        Ok(Request::Status) => dispatcher.status(about),
        Ok(Request::Clear) => {
            return dispatcher.while_clear(|| {
                let sent = protocol::send(&mut stream, &Reply::new(Exit::Done, "the screen is clear"));
                // However the client goes, its look is over.
                let _ = sent.and_then(|()| std::io::copy(&mut stream, &mut std::io::sink()));
            });
        }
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
