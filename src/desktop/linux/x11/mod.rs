//! X11: MIT-SHM capture, XTEST input through enigo, and a direct key grab.

mod capture;
mod hotkeys;
mod input;
mod keymap;
mod overlay;
mod windows;

pub use hotkeys::grab;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::Window;
use x11rb::rust_connection::RustConnection;

use crate::desktop::{Desktop, DesktopError, Overlay, Result, ScreenRect};

/// Any failure of a request, before it is wrapped in a `DesktopError`.
type Reply<T> = std::result::Result<T, x11rb::errors::ReplyOrIdError>;

struct Display {
    connection: RustConnection,
    screen: usize,
    root: Window,
}

impl Display {
    fn connect() -> Result<Self> {
        let (connection, screen) = RustConnection::connect(None).map_err(|error| {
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

/// Under XWayland, `layout` is what the X screen spans in the compositor's units.
pub fn overlay_in(layout: Option<ScreenRect>) -> Result<Box<dyn Overlay>> {
    Ok(Box::new(overlay::X11Overlay::new(Display::connect()?, layout)?))
}
