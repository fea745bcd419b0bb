//! Desktop notifications over the session bus.

use std::collections::HashMap;
use std::time::Duration;

use zbus::zvariant::Value;

use super::session_bus::SessionBus;
use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Result};

const SERVICE: &str = "org.freedesktop.Notifications";
/// Long enough for the bus to start the service.
const TIMEOUT: Duration = Duration::from_secs(2);

pub fn notify(title: &str, body: &str) -> Result<()> {
    let bus = SessionBus::connect(TIMEOUT).map_err(DesktopError::Notification)?;
    // The body is markup to most services.
    let body = body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (replaces, icon, actions, default_time) = (0u32, "", Vec::<&str>::new(), -1i32);
    let hints = HashMap::from([("transient", Value::from(true))]);
    let arguments = ("queensbot", replaces, icon, title, body, actions, hints, default_time);
    let path = "/org/freedesktop/Notifications";
    bus.connection
        .call_method(Some(SERVICE), path, Some(SERVICE), "Notify", &arguments)
        .map(drop)
        .blame(DesktopError::Notification)
}
