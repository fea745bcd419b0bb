//! X11: MIT-SHM capture, XTEST input through enigo, and a direct key grab.

mod capture;
mod hotkeys;
mod input;
mod keymap;
mod overlay;
mod windows;

use std::sync::mpsc;
use std::time::Duration;

pub use hotkeys::grab;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::Window;
use x11rb::rust_connection::RustConnection;

use crate::desktop::{Desktop, DesktopError, Overlay, Result, ScreenRect};

/// An XWayland that the compositor failed to set up takes a connection, and never answers.
const TIME_TO_CONNECT: Duration = Duration::from_secs(15);

/// Any failure of a request, before it is wrapped in a `DesktopError`.
type Reply<T> = std::result::Result<T, x11rb::errors::ReplyOrIdError>;

struct Display {
    connection: RustConnection,
    screen: usize,
    root: Window,
}

impl Display {
    fn connect() -> Result<Self> {
        let (sender, answer) = mpsc::channel();
        std::thread::spawn(move || {
            sender.send(RustConnection::connect(None).map_err(|error| error.to_string())).is_ok()
        });
        let connected = answer.recv_timeout(TIME_TO_CONNECT).unwrap_or_else(|_| Err("it does not answer".into()));
        let (connection, screen) = connected.map_err(|error| {
            let name = std::env::var("DISPLAY").unwrap_or_default();
            DesktopError::NoDisplay(format!("cannot reach the X server {name:?}: {error}"))
        })?;
        let root = connection.setup().roots[screen].root;
        Ok(Self { connection, screen, root })
    }
}

pub fn open() -> Result<Desktop> {
    Ok(Desktop {
        name: "X11",
        limits: &[],
        capture: Box::new(capture::X11Capture::new(Display::connect()?)?),
        take_input: Box::new(|| Ok(Box::new(input::X11Input::new(Display::connect()?)?))),
        asks_consent: false,
        open_overlay: || overlay_in(None),
    })
}

/// Returns true once the X server has gone, or false at once if there is none.
pub fn await_end() -> bool {
    Display::connect().map(|display| while display.connection.wait_for_event().is_ok() {}).is_ok()
}

/// Under XWayland, `layout` is what the X screen spans in the compositor's units.
pub fn overlay_in(layout: Option<ScreenRect>) -> Result<Box<dyn Overlay>> {
    Ok(Box::new(overlay::X11Overlay::new(Display::connect()?, layout)?))
}
