//! Desktop notifications over the session bus.

use std::collections::HashMap;
use std::time::Duration;

use zbus::blocking::connection::Builder;
use zbus::zvariant::Value;

use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Result};

const SERVICE: &str = "org.freedesktop.Notifications";
/// Long enough for the bus to start the service.
const TIMEOUT: Duration = Duration::from_secs(2);

pub fn notify(title: &str, body: &str) -> Result<()> {
    let bus = Builder::session().and_then(|bus| bus.method_timeout(TIMEOUT).build());
    // The body is markup to most services.
    let body = body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (replaces, icon, actions, default_time) = (0u32, "", Vec::<&str>::new(), -1i32);
    let hints = HashMap::from([("transient", Value::from(true))]);
    let arguments = ("queensbot", replaces, icon, title, body, actions, hints, default_time);
    bus.and_then(|bus| {
        bus.call_method(Some(SERVICE), "/org/freedesktop/Notifications", Some(SERVICE), "Notify", &arguments)
    })
    .map(drop)
    .blame(DesktopError::Notification)
}
