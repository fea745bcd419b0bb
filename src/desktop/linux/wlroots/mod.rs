//! Compositors with the wlroots protocols (sway, Hyprland, river): screencopy, and a virtual pointer and keyboard.

mod capture;
mod compositor;
mod input;
mod overlay;

pub use compositor::Compositor;
pub use overlay::LayerOverlay;

use crate::desktop::{Desktop, Result};

/// Whether the running compositor has these protocols. GNOME and KDE have not.
pub fn is_offered() -> Result<bool> {
    let compositor = Compositor::connect()?;
    Ok(compositor.offers("zwlr_screencopy_manager_v1") && compositor.offers("zwlr_virtual_pointer_manager_v1"))
}

pub fn open() -> Result<Desktop> {
    Ok(Desktop {
        name: "Wayland (wlroots)",
        limits: &[super::HIDDEN_KEYS, super::HIDDEN_POINTER],
        capture: Box::new(capture::WlrootsCapture::new(Compositor::connect()?)?),
        take_input: Box::new(|| Ok(Box::new(input::WlrootsInput::new(Compositor::connect()?)?))),
        asks_consent: false,
        open_overlay: super::wayland_overlay,
    })
}
