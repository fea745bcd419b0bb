//! Calls to the portal service. A request is answered later by a signal, and no wait for one is endless.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::Serialize;
use zbus::blocking::{Connection, MessageIterator};
use zbus::zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Value};
use zbus::{MatchRule, Message};

use super::super::session_bus::SessionBus;
use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Result};

const SERVICE: &str = "org.freedesktop.portal.Desktop";
const PATH: &str = "/org/freedesktop/portal/desktop";
/// For an answer that needs no dialog: long enough for the bus to start the service.
pub const PROMPT: Duration = Duration::from_secs(10);
/// For an answer that may wait on a permission dialog.
pub const DIALOG: Duration = Duration::from_secs(120);
/// How often a wait asks whether its answer is still wanted, and how long it then still waits for one under way.
const SLICE: Duration = Duration::from_millis(100);
const UNDER_WAY: Duration = Duration::from_secs(3);

pub type Options<'a> = HashMap<&'static str, Value<'a>>;
pub type Results = HashMap<String, OwnedValue>;

pub struct Bus {
    pub session: SessionBus,
    pub signals: Receiver<Message>,
    /// The error that a failure becomes.
    kind: fn(String) -> DesktopError,
}

/// The entry `key` of a portal's answer, if it is there and a `T`.
pub fn take<T: TryFrom<OwnedValue>>(results: &mut Results, key: &str) -> Option<T> {
    results.remove(key)?.try_into().ok()
}

fn subscribe(connection: &Connection) -> zbus::Result<MessageIterator> {
    let rule = MatchRule::builder().msg_type(zbus::message::Type::Signal).sender(SERVICE)?.path_namespace(PATH)?;
    MessageIterator::for_match_rule(rule.build(), connection, None)
}

impl Bus {
    pub fn connect(kind: fn(String) -> DesktopError) -> Result<Self> {
        let session = SessionBus::connect(PROMPT).map_err(kind)?;
        let messages = subscribe(&session.connection).blame(kind)?;
        // The iterator cannot time out, and a channel can. The thread ends when the connection is closed.
        let (sender, signals) = mpsc::channel();
        std::thread::spawn(move || messages.map_while(|message| message.ok()).try_for_each(|m| sender.send(m).ok()));
        Ok(Self { session, signals, kind })
    }

    /// Tells the portal which application this connection is. Portals before 1.19 have no such call, and need none.
    pub fn register(&self, id: &str) {
        let interface = Some("org.freedesktop.host.portal.Registry");
        let _ = self.session.connection.call_method(Some(SERVICE), PATH, interface, "Register", &(id, Options::new()));
    }

    /// The version of a portal, if the desktop has it.
    pub fn version(&self, portal: &str) -> Option<u32> {
        let (interface, name) = (Some("org.freedesktop.DBus.Properties"), format!("org.freedesktop.portal.{portal}"));
        let reply = self.session.connection.call_method(Some(SERVICE), PATH, interface, "Get", &(name, "version"));
        reply.ok()?.body().deserialize::<OwnedValue>().ok()?.try_into().ok()
    }

    /// Calls `method`, written as in `RemoteDesktop.Start`.
    pub fn call(&self, method: &str, arguments: &(impl Serialize + DynamicType)) -> Result<Message> {
        let (portal, member) = method.split_once('.').unwrap_or_default();
        let interface = format!("org.freedesktop.portal.{portal}");
        self.session.connection.call_method(Some(SERVICE), PATH, Some(interface.as_str()), member, arguments).map_err(
            |error| {
                (self.kind)(format!(
                    "the {portal} portal failed: {error}; is this desktop's xdg-desktop-portal installed?"
                ))
            },
        )
    }

    /// Calls `method`, and waits for the results of the request that it starts.
    pub fn request(&self, method: &str, arguments: &(impl Serialize + DynamicType), wait: Duration) -> Result<Results> {
        match self.ask(method, arguments, wait, || false)? {
            (true, results) => Ok(results),
            _ => Err(DesktopError::Permission(format!("the desktop refused {method}. Try again and allow it"))),
        }
    }

    /// The same, but a refusal is no error: it says whether the request was granted.
    pub fn ask(
        &self,
        method: &str,
        arguments: &(impl Serialize + DynamicType),
        wait: Duration,
        is_unwanted: impl Fn() -> bool,
    ) -> Result<(bool, Results)> {
        let request: OwnedObjectPath = self.call(method, arguments)?.body().deserialize().blame(self.kind)?;
        let mut deadline = Instant::now() + wait;
        while Instant::now() < deadline {
            match self.signals.recv_timeout(SLICE) {
                Ok(signal) if signal.header().path() == Some(&request) => {
                    let (code, results) = signal.body().deserialize::<(u32, Results)>().blame(self.kind)?;
                    return Ok((code == 0, results));
                }
                Err(RecvTimeoutError::Disconnected) => break,
                _ if is_unwanted() => deadline = deadline.min(Instant::now() + UNDER_WAY),
                _ => {}
            }
        }
        // Take the dialog down. The timeout is the thing to report, whether or not this works.
        let _ = self.session.connection.call_method(
            Some(SERVICE),
            &request,
            Some("org.freedesktop.portal.Request"),
            "Close",
            &(),
        );
        Err((self.kind)(format!("the portal did not answer {method} within {} s", wait.as_secs())))
    }

    /// Opens a session of `portal`, which lasts as long as this connection.
    pub fn create_session(&self, portal: &str) -> Result<OwnedObjectPath> {
        let options = Options::from([("handle_token", "create".into()), ("session_handle_token", "queensbot".into())]);
        let mut results = self.request(&format!("{portal}.CreateSession"), &(options,), PROMPT)?;
        // The specification says a string; some portals send an object path.
        match results.remove("session_handle").as_deref() {
            Some(Value::Str(path)) => path.as_str().try_into().blame(self.kind),
            Some(Value::ObjectPath(path)) => Ok(path.to_owned().into()),
            _ => Err((self.kind)(format!("the {portal} portal opened no session"))),
        }
    }
}
