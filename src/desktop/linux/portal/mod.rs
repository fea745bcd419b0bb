//! GNOME and KDE on Wayland, through the desktop portals: Screenshot, RemoteDesktop and GlobalShortcuts.

mod bus;
mod capture;
mod input;
mod shortcuts;

use std::cell::Cell;
use std::rc::Rc;

pub use shortcuts::bind_shortcuts;

use crate::desktop::{Desktop, DesktopError, Result};

const SLOW_CAPTURE: &str = "Each look is a portal screenshot, which is slow and may flash. The board is still checked \
                            before every move, so play takes longer. The portal passes each screenshot as a file, \
                            which is deleted once read.";

/// The size of the latest screenshot. It shows the whole layout, and its pixels serve as the pointer's coordinates.
type Canvas = Rc<Cell<(usize, usize)>>;

pub fn open() -> Result<Desktop> {
    let canvas = Canvas::default();
    Ok(Desktop {
        name: "Wayland (portals)",
        limits: &[super::HIDDEN_KEYS, super::HIDDEN_POINTER, SLOW_CAPTURE],
        capture: Box::new(capture::PortalCapture::new(bus::Bus::connect(DesktopError::Capture)?, canvas.clone())),
        take_input: Box::new(move || Ok(Box::new(input::PortalInput::start(canvas.clone())?))),
    })
}
