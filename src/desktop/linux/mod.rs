//! Linux: X11, wlroots or the desktop portals, chosen when the program runs.

mod event_loop;
mod frame;
mod notification;
mod portal;
mod session_bus;
mod tray;
mod wlroots;
mod x11;

use std::path::PathBuf;

pub use event_loop::{run_event_loop, wake_event_loop};
pub use notification::{notify, notify as tell};
pub use tray::{Tray, check_tray};
pub use x11::await_end as await_end_of_x11;

use super::{Binding, Button, Desktop, DesktopError, Hotkeys, Overlay, Result, autostart};

/// Play, image, hint and show.
pub const DEFAULT_HOTKEYS: [&str; 4] = ["ctrl+alt+q", "ctrl+alt+i", "ctrl+alt+h", "ctrl+alt+a"];

const HIDDEN_KEYS: &str = "Wayland hides the keys and buttons: play pauses before its first click instead of waiting \
                           for their release, and Escape does not stop it. The play hotkey, `queensbot cancel` and Ctrl+C do.";
const HIDDEN_POINTER: &str = "Wayland hides the pointer: moving the mouse does not stop play, and the pointer is not \
                              put back. It is placed afresh before every click.";

#[derive(Clone, Copy)]
enum Backend {
    X11,
    Xcap,
    Wlroots,
    Portal,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn choose() -> Result<Backend> {
    match variable("QUEENSBOT_BACKEND").as_deref() {
        Some("x11") => Ok(Backend::X11),
        Some("xcap") => Ok(Backend::Xcap),
        Some("wlroots") => Ok(Backend::Wlroots),
        Some("portal") => Ok(Backend::Portal),
        Some(other) => {
            Err(DesktopError::NoDisplay(format!("QUEENSBOT_BACKEND is {other:?}, not x11, xcap, wlroots or portal")))
        }
        None => detect(),
    }
}

/// Wayland comes first, because XWayland accepts every request and reaches no Wayland window.
fn detect() -> Result<Backend> {
    let wayland = variable("WAYLAND_DISPLAY").map(|_| wlroots::is_offered());
    match (wayland, variable("DISPLAY")) {
        (Some(Ok(true)), _) => Ok(Backend::Wlroots),
        (Some(Ok(false)), _) => Ok(Backend::Portal),
        (_, Some(_)) => Ok(Backend::X11),
        (Some(Err(error)), None) => Err(error),
        (None, None) => Err(DesktopError::NoDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set".into())),
    }
}

pub fn open() -> Result<Desktop> {
    match choose()? {
        Backend::X11 => x11::open(),
        #[cfg(feature = "xcap")]
        Backend::Xcap => {
            let capture = Box::new(super::xcap_capture::XcapCapture::default());
            Ok(Desktop { name: "X11 through xcap", capture, ..x11::open()? })
        }
        #[cfg(not(feature = "xcap"))]
        Backend::Xcap => Err(DesktopError::Capture("this build has no xcap; build with `--features xcap`".into())),
        Backend::Wlroots => wlroots::open(),
        Backend::Portal => portal::open(),
    }
}

pub fn register_hotkeys(bindings: &[Binding]) -> Result<Hotkeys> {
    match choose()? {
        Backend::X11 | Backend::Xcap => x11::grab(bindings),
        Backend::Wlroots | Backend::Portal => portal::bind_shortcuts(bindings),
    }
}

/// Layer-shell where the compositor has it, and otherwise XWayland.
fn wayland_overlay() -> Result<Box<dyn Overlay>> {
    let mut compositor = wlroots::Compositor::connect()?;
    if compositor.offers("zwlr_layer_shell_v1") {
        return Ok(Box::new(wlroots::LayerOverlay::new(compositor)?));
    } else if variable("DISPLAY").is_none() {
        return Err(DesktopError::Overlay("the compositor has no layer-shell, and XWayland is off; install it".into()));
    }
    compositor.survey()?;
    x11::overlay_in(compositor.layout())
}

fn autostart_file() -> Result<PathBuf> {
    let config = dirs::config_dir().ok_or_else(|| DesktopError::Autostart("HOME is not set".into()))?;
    Ok(config.join("autostart/queensbot.desktop"))
}

/// Starts `command` at login, or with `None` nothing. Returns where that is recorded.
pub fn set_autostart(command: Option<&[String]>) -> Result<String> {
    autostart::set_file(&autostart_file()?, command.map(autostart::desktop_entry), autostart::renewed_entry)
}

/// Where starting at login is recorded, and whether it is.
pub fn autostart_entry() -> Result<(String, bool)> {
    let is_on = |text: String| !text.lines().any(autostart::switches_off);
    autostart_file().map(|path| (path.display().to_string(), crate::config::read_text(&path).is_ok_and(is_on)))
}

/// Only Windows opens a console of its own accord.
pub fn leave_console(_arguments: &[std::ffi::OsString]) -> bool {
    false
}

/// The desktop entry names its own arguments.
pub fn opened_as_app() -> bool {
    false
}

pub fn session_name() -> String {
    if let Some(socket) = variable("WAYLAND_DISPLAY") {
        return socket.rsplit('/').next().unwrap_or_default().into();
    }
    // `:0` and `:0.0` are one display.
    let display = variable("DISPLAY").unwrap_or_default();
    let (host, number) = display.rsplit_once(':').unwrap_or_default();
    format!("x11{host}-{}", number.split('.').next().unwrap_or_default())
}

/// The kernel's code for a button, which Wayland and the portals use.
fn evdev_button(button: Button) -> u16 {
    match button {
        Button::Left => 0x110,
        Button::Right => 0x111,
    }
}

/// Where the pointer is on X11, for a capture that has no connection of its own.
#[cfg(feature = "xcap")]
pub fn pointer() -> Option<super::ScreenPoint> {
    let (x, y) = enigo::Mouse::location(&super::synthetic::connect().ok()?).ok()?;
    Some(super::ScreenPoint::new(x, y))
}
