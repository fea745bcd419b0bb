//! A desktop portal that stands in front of an X display, as GNOME's and KDE's do in front of theirs.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};

use zbus::Message;
use zbus::blocking::Connection;
use zbus::zvariant::{ObjectPath, OwnedObjectPath, Value};

use super::Options;
use crate::rig::{Session, x11_screenshot};

const ROOT: &str = "/org/freedesktop/portal/desktop";
const SESSION: &str = "/org/freedesktop/portal/desktop/session/mock/one";
/// The display is offered as a monitor of this scale, so that pixels and pointer positions differ.
const SCALE: i32 = 2;
const NODE: u32 = 42;

#[derive(Clone, Copy, PartialEq)]
pub enum Behaviour {
    Willing,
    /// The user says no to this method.
    Refuses(&'static str),
    /// This method's request is never answered.
    Ignores(&'static str),
}

pub struct Portal {
    bus: Connection,
    /// The methods called, and `consent` for each time that the user had to be asked.
    events: Arc<Mutex<Vec<String>>>,
}

struct Service {
    behaviour: Behaviour,
    display: String,
    folder: PathBuf,
    events: Arc<Mutex<Vec<String>>>,
}

impl Portal {
    pub fn serve(session: &Session, address: &str, behaviour: Behaviour) -> Self {
        let (events, display) = (Arc::<Mutex<Vec<String>>>::default(), session.display().unwrap().into());
        let service = Service { behaviour, display, folder: session.path(""), events: events.clone() };
        let bus = super::serve(address, "org.freedesktop.portal.Desktop", move |bus, call| service.answer(bus, call));
        Self { bus, events }
    }

    pub fn count(&self, event: &str) -> usize {
        self.events.lock().unwrap().iter().filter(|each| *each == event).count()
    }

    pub fn press_shortcut(&self, id: &str) {
        let body = (ObjectPath::try_from(SESSION).unwrap(), id, 0u64, Options::new());
        self.bus.emit_signal(None::<&str>, ROOT, "org.freedesktop.portal.GlobalShortcuts", "Activated", &body).unwrap();
    }
}

impl Service {
    fn note(&self, event: &str) -> usize {
        let mut events = self.events.lock().unwrap();
        events.push(event.into());
        events.len()
    }

    fn answer(&self, bus: &Connection, call: &Message) {
        let header = call.header();
        let method = header.member().unwrap().as_str();
        let nth = self.note(method);
        if method == "Close" || method.starts_with("Notify") {
            self.act(method, call);
            return bus.reply(&header, &()).unwrap();
        }
        let request = ObjectPath::try_from(format!("{ROOT}/request/mock/r{nth}")).unwrap();
        bus.reply(&header, &request).unwrap();
        let response = match self.behaviour {
            Behaviour::Ignores(ignored) if ignored == method => return,
            Behaviour::Refuses(refused) if refused == method => (1u32, HashMap::new()),
            _ => (0, self.results(method, call)),
        };
        let interface = "org.freedesktop.portal.Request";
        bus.emit_signal(header.sender().cloned(), request, interface, "Response", &response).unwrap();
    }

    fn results(&self, method: &str, call: &Message) -> HashMap<&'static str, Value<'static>> {
        match method {
            "CreateSession" => [("session_handle", SESSION.into())].into(),
            "Screenshot" => {
                x11_screenshot(&self.display).save(self.folder.join("portal shot.png")).unwrap();
                [("uri", format!("file://{}portal%20shot.png", self.folder.display()).into())].into()
            }
            "SelectDevices" => {
                let (_, options): (OwnedObjectPath, Options) = call.body().deserialize().unwrap();
                if options.get("restore_token").map(|token| &**token) != Some(&Value::from("remembered")) {
                    self.note("consent");
                }
                HashMap::new()
            }
            "Start" => {
                let (width, height) = x11_screenshot(&self.display).dimensions();
                let size = (width as i32 / SCALE, height as i32 / SCALE);
                let streams = vec![(NODE, HashMap::from([("position", Value::from((0, 0))), ("size", size.into())]))];
                [("devices", 3u32.into()), ("streams", streams.into()), ("restore_token", "remembered".into())].into()
            }
            _ => HashMap::new(),
        }
    }

    fn act(&self, method: &str, call: &Message) {
        let body = call.body();
        let tap = || body.deserialize::<(OwnedObjectPath, Options, i32, u32)>().map(|(.., code, state)| (code, state));
        let action = match (method, tap()) {
            ("NotifyPointerMotionAbsolute", _) => {
                let (.., node, x, y): (OwnedObjectPath, Options, u32, f64, f64) = body.deserialize().unwrap();
                assert_eq!(node, NODE);
                format!("mousemove {} {}", x as i32 * SCALE, y as i32 * SCALE)
            }
            ("NotifyPointerButton", Ok((0x110, state))) => format!("mouse{} 1", ["up", "down"][state as usize]),
            ("NotifyKeyboardKeysym", Ok((symbol, state))) => {
                format!("key{} {symbol:#x}", ["up", "down"][state as usize])
            }
            _ => return,
        };
        assert!(
            Command::new("xdotool").env("DISPLAY", &self.display).args(action.split(' ')).status().unwrap().success()
        );
    }
}
