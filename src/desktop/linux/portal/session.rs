//! The user's consent to share the monitors and the pointer, and the portal session that uses it.

use std::cell::RefCell;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use zbus::zvariant::{OwnedFd, OwnedObjectPath};

use super::bus::{self, Bus, Options, Results};
use super::pipewire::{self, Videos};
use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Result, ScreenRect};

const KEYBOARD_AND_POINTER: u32 = 0b11;
const UNTIL_REVOKED: u32 = 2;
const MONITORS: u32 = 1;
const POINTER_HIDDEN: u32 = 1;
/// A start that took this long showed a dialog, which then needs as long again to fade.
const DIALOG_TIME: Duration = Duration::from_millis(700);
/// Monitors that come without a place are laid in a row at this height, where no real one is.
const NOWHERE: i32 = -100_000;

const REFUSED: &str = "the desktop's dialog for sharing the screen was refused. Try again: it will ask again";
const NO_CONTROL: &str = "the screen was shared, but not the pointer and keys. Try again: the desktop will ask again, \
                          and there switch on \"Allow Remote Interaction\"";

/// A shared monitor, and the node of its stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Monitor {
    pub node: u32,
    pub area: ScreenRect,
}

pub struct Session {
    /// Before the bus, so that the streams are closed while their nodes exist.
    pub videos: Videos,
    pub bus: Bus,
    pub handle: OwnedObjectPath,
    pub monitors: Vec<Monitor>,
    has_input: bool,
}

/// The one session that capture and input use. It starts when either needs it.
#[derive(Clone, Default)]
pub struct Sharing(Rc<RefCell<Option<Rc<Session>>>>);

impl Sharing {
    pub fn session(&self) -> Result<Rc<Session>> {
        let running = self.0.take().map_or_else(|| Session::start(false).map(Rc::new), Ok)?;
        Ok(Rc::clone(self.0.borrow_mut().insert(running)))
    }

    /// GNOME's dialog starts with interaction off, and remembers that. Such a consent is dropped, and asked for afresh.
    pub fn with_input(&self) -> Result<Rc<Session>> {
        let was_given_before = Portal::RemoteDesktop.stored_token().is_some();
        let mut session = match self.0.take().filter(|session| session.has_input) {
            Some(running) => running,
            None => Rc::new(Session::start(true)?),
        };
        if !session.has_input && was_given_before {
            drop(session);
            Portal::RemoteDesktop.store_token(None);
            session = Rc::new(Session::start(true)?);
        }
        self.0.replace(Some(Rc::clone(&session)));
        Some(session).filter(|session| session.has_input).ok_or(DesktopError::Permission(NO_CONTROL.into()))
    }

    pub fn end(&self) {
        self.0.take();
    }
}

/// The portal that owns a session. Each has its own consent.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Portal {
    RemoteDesktop,
    ScreenCast,
}

impl Portal {
    /// KDE announces remote control whenever such a session starts, so there a job that only looks asks for less.
    /// Elsewhere one consent serves every job.
    fn choose(needs_input: bool, is_kde: bool) -> Self {
        if is_kde && !needs_input { Self::ScreenCast } else { Self::RemoteDesktop }
    }

    fn name(self) -> &'static str {
        match self {
            Self::RemoteDesktop => "RemoteDesktop",
            Self::ScreenCast => "ScreenCast",
        }
    }

    /// Holds the token that stands for the user's earlier consent.
    fn token_file(self) -> Option<PathBuf> {
        let name = if self == Self::RemoteDesktop { "portal-token" } else { "portal-view-token" };
        Some(dirs::state_dir()?.join("queensbot").join(name))
    }

    fn stored_token(self) -> Option<String> {
        Some(std::fs::read_to_string(self.token_file()?).ok()?.trim().to_owned()).filter(|token| !token.is_empty())
    }

    /// Whoever has the token has the consent, so its folder is private. Without it, the desktop merely asks again.
    fn store_token(self, token: Option<String>) -> Option<()> {
        let path = self.token_file()?;
        let Some(token) = token else { return std::fs::remove_file(path).ok() };
        std::fs::DirBuilder::new().recursive(true).mode(0o700).create(path.parent()?).ok()?;
        crate::output::write_atomically(&path, token.as_bytes()).ok()
    }
}

fn named(token: &'static str) -> Options<'static> {
    Options::from([("handle_token", token.into())])
}

/// Says what a session is to share. The first call to its own portal carries the earlier consent.
fn select(bus: &Bus, portal: Portal, handle: &OwnedObjectPath, token: Option<String>) -> Result<Results> {
    let mut consent = Options::from([("persist_mode", UNTIL_REVOKED.into())]);
    consent.extend(token.map(|token| ("restore_token", token.into())));
    if portal == Portal::RemoteDesktop {
        let mut devices = named("devices");
        devices.extend(consent.drain().chain([("types", KEYBOARD_AND_POINTER.into())]));
        bus.request("RemoteDesktop.SelectDevices", &(handle, devices), bus::PROMPT)?;
    }
    let mut sources = named("sources");
    sources.extend([("types", MONITORS.into()), ("multiple", true.into()), ("cursor_mode", POINTER_HIDDEN.into())]);
    sources.extend(consent);
    bus.request("ScreenCast.SelectSources", &(handle, sources), bus::DIALOG)
}

fn monitors(streams: Vec<(u32, Results)>) -> Vec<Monitor> {
    let mut next = 0;
    let monitor = |(node, mut properties): (u32, Results)| {
        let (width, height): (i32, i32) = bus::take(&mut properties, "size")?;
        let (x, y) = bus::take(&mut properties, "position").unwrap_or((next, NOWHERE));
        next += width;
        Some(Monitor { node, area: ScreenRect { x, y, width, height } })
    };
    streams.into_iter().filter_map(monitor).collect()
}

impl Session {
    fn start(needs_input: bool) -> Result<Self> {
        pipewire::library()?;
        let bus = Bus::connect(DesktopError::Capture)?;
        let portal = Portal::choose(needs_input, bus.session.has("org.kde.KWin"));
        if let Some(name) = ["ScreenCast", portal.name()].into_iter().find(|name| bus.version(name).is_none()) {
            return Err(DesktopError::NoStream(format!("this desktop's xdg-desktop-portal has no {name}")));
        }
        let handle = bus.create_session(portal.name())?;
        let token = portal.stored_token();
        // The portal turns a malformed token down, where it only ignores a stale one.
        match select(&bus, portal, &handle, token.clone()) {
            Err(_) if token.is_some() && portal.store_token(None).is_some() => return Self::start(needs_input),
            selected => selected?,
        };

        let (began, start) = (Instant::now(), format!("{}.Start", portal.name()));
        let (granted, mut results) = bus.ask(&start, &(&handle, "", named("start")), bus::DIALOG, || false)?;
        let monitors = monitors(bus::take(&mut results, "streams").unwrap_or_default());
        let is_shared = granted && !monitors.is_empty();
        portal.store_token(bus::take(&mut results, "restore_token").filter(|_| is_shared));
        if !is_shared {
            return Err(DesktopError::Permission(REFUSED.into()));
        } else if began.elapsed() > DIALOG_TIME {
            std::thread::sleep(DIALOG_TIME);
        }
        let has_input = bus::take::<u32>(&mut results, "devices")
            .is_some_and(|given| given & KEYBOARD_AND_POINTER == KEYBOARD_AND_POINTER);
        let remote =
            bus.call("ScreenCast.OpenPipeWireRemote", &(&handle, Options::new())).blame(DesktopError::NoStream)?;
        let socket: OwnedFd = remote.body().deserialize().blame(DesktopError::NoStream)?;
        let videos = Videos::open(socket.into(), monitors.iter().map(|monitor| monitor.node))?;
        Ok(Self { videos, bus, handle, monitors, has_input })
    }
}

#[cfg(test)]
mod tests {
    use zbus::zvariant::Value;

    use super::*;

    #[test]
    fn monitors_without_a_place_do_not_overlap() {
        let stream = |node| (node, Results::from([("size".into(), Value::from((800, 600)).try_into().unwrap())]));
        let areas: Vec<_> = monitors(vec![stream(1), stream(2)]).iter().map(|m| (m.area.x, m.area.width)).collect();
        assert_eq!(areas, [(0, 800), (800, 800)]);
    }
}
