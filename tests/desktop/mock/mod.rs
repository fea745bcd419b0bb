//! Desktop services for a private session bus.

mod portal;

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};

use zbus::blocking::{Connection, connection};
use zbus::zvariant::OwnedValue;

pub use portal::{Behaviour, Portal};

use crate::rig::eventually;

type Options = HashMap<String, OwnedValue>;
/// Sender, replaced id, icon, title, body, actions, hints and time.
type Notification = (String, u32, String, String, String, Vec<String>, Options, i32);

/// Takes `name` on the bus at `address`, and has `answer` deal with each call until the bus ends.
fn serve(
    address: &str,
    name: &'static str,
    mut answer: impl FnMut(&Connection, &zbus::Message) + Send + 'static,
) -> Connection {
    let bus = connection::Builder::address(address).unwrap().build().unwrap();
    let (messages, own) = (zbus::blocking::MessageIterator::from(&bus), bus.clone());
    bus.request_name(name).unwrap();
    std::thread::spawn(move || {
        let calls = messages.map_while(Result::ok).filter(|m| m.message_type() == zbus::message::Type::MethodCall);
        calls.for_each(|call| answer(&own, &call));
    });
    bus
}

pub struct Notifications(Receiver<String>);

impl Notifications {
    pub fn serve(address: &str) -> Self {
        let (shown, bodies) = mpsc::channel();
        let _kept_open_by_its_thread = serve(address, "org.freedesktop.Notifications", move |bus, call| {
            let (_, _, _, _, body, ..): Notification = call.body().deserialize().unwrap();
            // Once the test is over, nobody listens and the bus has gone.
            let _ = (shown.send(body), bus.reply(&call.header(), &1u32));
        });
        Self(bodies)
    }

    /// The next notification's text.
    pub fn next(&self) -> String {
        eventually("a notification is shown", || self.0.try_recv().ok())
    }
}
