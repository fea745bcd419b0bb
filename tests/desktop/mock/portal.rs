//! A desktop portal in front of an X display and a real PipeWire. It has the quirks that GNOME 48's was seen to have.

use std::collections::HashMap;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};

use zbus::Message;
use zbus::blocking::Connection;
use zbus::zvariant::{Fd, ObjectPath, OwnedObjectPath, Value};

use super::Options;
use crate::rig::{Session, x11_screenshot};

const ROOT: &str = "/org/freedesktop/portal/desktop";
const SESSION: &str = "/org/freedesktop/portal/desktop/session/mock/one";
/// The display is offered as a monitor of this scale, so that pixels and pointer positions differ.
const SCALE: i32 = 2;
/// The tokens of a consent with the pointer and keys, and of one without.
const CONTROL: &str = "00000000-0000-4000-8000-000000000003";
const VIEW: &str = "00000000-0000-4000-8000-000000000000";

#[derive(Clone, Copy, PartialEq)]
pub enum Behaviour {
    Willing,
    /// The user accepts the first dialog as it comes, with interaction off.
    Hasty,
    /// The user says no to this method.
    Refuses(&'static str),
    /// This method's request is never answered.
    Ignores(&'static str),
}

pub struct Portal {
    bus: Connection,
    /// The methods called, the portal of each session, and `consent` for each time that the user had to be asked.
    events: Arc<Mutex<Vec<String>>>,
}

struct Service {
    behaviour: Behaviour,
    display: String,
    folder: PathBuf,
    node: u32,
    /// The consent that the latest session was given.
    token: &'static str,
    /// The latest session is the ScreenCast portal's own.
    only_looks: bool,
    /// The connection that has said which application it is.
    registered: Option<String>,
    events: Arc<Mutex<Vec<String>>>,
}

impl Portal {
    pub fn serve(session: &mut Session, address: &str, behaviour: Behaviour) -> Self {
        let (events, display) = (Arc::<Mutex<Vec<String>>>::default(), session.display().unwrap().into());
        let (folder, node) = (session.path(""), session.stream_display());
        let mut service = Service {
            behaviour,
            display,
            folder,
            node,
            token: VIEW,
            only_looks: false,
            registered: None,
            events: events.clone(),
        };
        let bus = super::serve(address, "org.freedesktop.portal.Desktop", move |bus, call| service.answer(bus, call));
        Self { bus, events }
    }

    pub fn count(&self, event: &str) -> usize {
        self.events.lock().unwrap().iter().filter(|each| *each == event).count()
    }

    pub fn pose_as_kde(&self) {
        self.bus.request_name("org.kde.KWin").unwrap();
    }

    pub fn press_shortcut(&self, id: &str) {
        let body = (ObjectPath::try_from(SESSION).unwrap(), id, 0u64, Options::new());
        self.bus.emit_signal(None::<&str>, ROOT, "org.freedesktop.portal.GlobalShortcuts", "Activated", &body).unwrap();
    }
}

fn token_of(select_devices: &Message) -> Option<String> {
    let (_, mut options): (OwnedObjectPath, Options) = select_devices.body().deserialize().unwrap();
    options.remove("restore_token")?.try_into().ok()
}

impl Service {
    fn note(&self, event: &str) -> usize {
        let mut events = self.events.lock().unwrap();
        events.push(event.into());
        events.len()
    }

    fn answer(&mut self, bus: &Connection, call: &Message) {
        let header = call.header();
        let (method, sender) = (header.member().unwrap().as_str(), header.sender().map(ToString::to_string));
        let nth = self.note(method);
        let refuse = |why: &str| bus.reply_error(&header, "org.freedesktop.portal.Error.NotAllowed", &why).unwrap();
        let is_shortcuts = header.interface().is_some_and(|name| name.ends_with("GlobalShortcuts"));
        match method {
            "Get" => return bus.reply(&header, &Value::from(2u32)).unwrap(),
            "Register" if self.folder.join(".local/share/applications/app.queensbot.daemon.desktop").exists() => {
                self.registered = sender;
                return bus.reply(&header, &()).unwrap();
            }
            "Register" => return refuse("App info not found"),
            "CreateSession" if is_shortcuts && self.registered != sender => return refuse("An app id is required"),
            "Screenshot" if self.registered == sender => return refuse("Only the focused app may show a dialog"),
            "SelectDevices" if token_of(call).is_some_and(|token| token.len() != VIEW.len()) => {
                return refuse("Restore token is not a valid UUID string");
            }
            "OpenPipeWireRemote" => {
                let socket = OwnedFd::from(UnixStream::connect(self.folder.join("pipewire-0")).unwrap());
                return bus.reply(&header, &Fd::from(socket)).unwrap();
            }
            _ if method.starts_with("Notify") && self.token != CONTROL => return refuse("Session is not allowed to"),
            _ if method == "Close" || method.starts_with("Notify") => {
                self.act(method, call);
                return bus.reply(&header, &()).unwrap();
            }
            _ => {}
        }
        let request = ObjectPath::try_from(format!("{ROOT}/request/mock/r{nth}")).unwrap();
        bus.reply(&header, &request).unwrap();
        let response = match self.behaviour {
            Behaviour::Ignores(ignored) if ignored == method => return,
            Behaviour::Refuses(refused) if refused == method => (1u32, HashMap::new()),
            _ if method == "BindShortcuts" => (2, self.results(method, call)),
            _ => (0, self.results(method, call)),
        };
        let interface = "org.freedesktop.portal.Request";
        bus.emit_signal(header.sender().cloned(), request, interface, "Response", &response).unwrap();
    }

    fn results(&mut self, method: &str, call: &Message) -> HashMap<&'static str, Value<'static>> {
        match method {
            "CreateSession" => {
                let interface = call.header().interface().unwrap().to_string();
                self.only_looks = interface.ends_with("ScreenCast");
                self.note(interface.rsplit('.').next().unwrap());
                [("session_handle", SESSION.into())].into()
            }
            "Screenshot" => {
                x11_screenshot(&self.display).save(self.folder.join("portal shot.png")).unwrap();
                [("uri", format!("file://{}portal%20shot.png", self.folder.display()).into())].into()
            }
            "BindShortcuts" => {
                let (_, asked, ..): (OwnedObjectPath, Vec<(String, Options)>, String, Options) =
                    call.body().deserialize().unwrap();
                let bound =
                    |(id, _)| (id, HashMap::from([("trigger_description", Value::from("Press <Control><Alt>q"))]));
                [("shortcuts", asked.into_iter().map(bound).collect::<Vec<(String, _)>>().into())].into()
            }
            "SelectDevices" | "SelectSources" if method == "SelectDevices" || self.only_looks => {
                let known = [CONTROL, VIEW].into_iter().find(|&known| token_of(call).as_deref() == Some(known));
                self.token = known.unwrap_or_else(|| {
                    let is_first = !self.events.lock().unwrap().contains(&"consent".into());
                    self.note("consent");
                    if self.only_looks || (self.behaviour == Behaviour::Hasty && is_first) { VIEW } else { CONTROL }
                });
                HashMap::new()
            }
            "Start" => {
                let (width, height) = x11_screenshot(&self.display).dimensions();
                let size = (width as i32 / SCALE, height as i32 / SCALE);
                let streams =
                    vec![(self.node, HashMap::from([("position", Value::from((0, 0))), ("size", size.into())]))];
                let devices = if self.token == CONTROL { 3u32 } else { 0 };
                [("devices", devices.into()), ("streams", streams.into()), ("restore_token", self.token.into())].into()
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
                assert_eq!(node, self.node);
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
