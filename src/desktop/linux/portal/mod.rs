//! GNOME and KDE on Wayland, through the desktop portals: ScreenCast, RemoteDesktop and GlobalShortcuts.

mod bus;
mod capture;
mod input;
mod pipewire;
mod pod;
mod screenshot;
mod session;
mod shortcuts;

pub use shortcuts::bind_shortcuts;

use crate::desktop::{Desktop, Result};

pub fn open() -> Result<Desktop> {
    let sharing = session::Sharing::default();
    Ok(Desktop {
        name: "Wayland (portals)",
        limits: &[super::HIDDEN_KEYS, super::HIDDEN_POINTER],
        capture: Box::new(capture::PortalCapture::new(sharing.clone())),
        take_input: Box::new(move || Ok(Box::new(input::PortalInput::new(sharing.with_input()?)))),
        asks_consent: true,
        open_overlay: super::wayland_overlay,
    })
}
