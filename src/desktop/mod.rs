//! Capture, pointer, keys, hotkeys, the overlay and the tray: small traits, and one back end a platform.
//!
//! Code that is compiled for one system lives here. Each platform folder offers the same few functions.

mod allocator;
mod autostart;
mod clipboard;
mod error;
mod geometry;
#[cfg(any(windows, target_os = "macos"))]
mod global_hotkeys;
pub mod instance;
#[cfg(any(target_os = "macos", test))]
#[path = "macos/events.rs"]
mod mac_events;
mod one_monitor;
mod overlay;
mod process;
#[cfg(any(windows, test))]
#[path = "windows/scrgb.rs"]
mod scrgb;
#[cfg(not(target_os = "macos"))]
mod synthetic;
mod tray;
#[cfg(any(windows, target_os = "macos"))]
mod tray_icon;
#[cfg(any(windows, target_os = "macos", feature = "xcap"))]
mod xcap_capture;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;

pub use crate::button::{Button, NamedKey};
pub use crate::hotkey::{Hotkey, Key};
pub use allocator::{FrameAllocator, prepare_for_one_picture};
pub use clipboard::{Clip, Clipboard, KEEPER, copy_and_leave, keep_on_clipboard};
pub use error::DesktopError;
pub use geometry::{Screen, ScreenPoint, ScreenRect, Units};
pub use overlay::{Overlay, Sheet};
pub use platform::{
    DEFAULT_HOTKEYS, Tray, autostart_entry, check_tray, leave_console, notify, open, opened_as_app, register_hotkeys,
    run_event_loop, set_autostart, tell, wake_event_loop,
};
pub use process::{APP_ID, HeldSignals, has_display, on_interrupt, on_termination, release_memory};
pub use tray::{Chosen, MenuItem, TrayView};

use crate::pixels::{ImageRect, Picture};

pub type Result<T> = std::result::Result<T, DesktopError>;

/// What one monitor showed.
pub struct Shot {
    pub screen: Screen,
    pub picture: Picture,
}

impl Shot {
    /// The same, knowing where the pointer was.
    #[must_use]
    pub fn with_pointer(mut self, pointer: Option<ScreenPoint>) -> Self {
        self.picture.pointer = pointer.and_then(|pointer| self.screen.pixel_at(pointer));
        self
    }
}

/// Sees the screen. The pointer is not in the pictures.
pub trait Capture {
    /// Every monitor as it is arranged now.
    fn screens(&mut self) -> Result<Vec<Shot>>;
    /// A part of a screen from the latest call of `screens`. `area` lies inside it.
    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture>;

    /// Whether the latest call of `screens` flashed the screen, so that it must not be repeated.
    fn flashes(&self) -> bool {
        false
    }

    /// Ends whatever would wake the process or show a sign of sharing, until the next capture.
    fn rest(&mut self) {}
}

/// What the mouse and the keyboard are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Controls {
    pub pointer: ScreenPoint,
    /// A key, or a button other than the left one, is down.
    pub held: bool,
    /// The left button is down, by the user's doing or by ours.
    pub left_button: bool,
    /// Escape has been pressed since the previous look.
    pub escape: bool,
}

/// A top-level window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowId(pub u64);

/// Works the pointer and the keys. Every call but `hold_button` releases what it presses.
pub trait Input {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()>;
    fn click(&mut self, button: Button) -> Result<()>;
    /// Presses the left button, or releases it. While it is down, `move_to` drags.
    fn hold_button(&mut self, down: bool) -> Result<()>;
    /// Types an ASCII digit or small letter, whatever the keyboard layout.
    fn type_key(&mut self, character: char) -> Result<()>;
    fn tap_key(&mut self, key: NamedKey) -> Result<()>;
    /// `None` on a desktop that hides the pointer and the keys from programs.
    fn controls(&mut self) -> Result<Option<Controls>>;

    /// The window that a click at `point` would reach. `None` where the system does not tell, as on Wayland.
    fn window_at(&mut self, _point: ScreenPoint) -> Result<Option<WindowId>> {
        Ok(None)
    }

    /// Whether the held button has picked something up, which letting go would drop. `None` where the system does not tell.
    fn is_carrying(&mut self) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Whether a key would reach `window`. `None` where the system does not tell.
    fn has_keyboard(&mut self, _window: WindowId) -> Result<Option<bool>> {
        Ok(None)
    }
}

/// A hotkey and what it is for.
#[derive(Clone, Copy, Debug)]
pub struct Binding {
    /// The word that `queensbot trigger` takes for the same thing.
    pub name: &'static str,
    pub hotkey: Hotkey,
}

/// Is told of each press by its binding's name, and at last that the desktop has gone.
pub type OnHotkey = Box<dyn Fn(Result<&'static str>) + Send + Sync>;

/// The hotkeys that the desktop gave.
pub struct Hotkeys {
    /// The name of each binding that works, and its keys as the desktop has them.
    pub bound: Vec<(&'static str, String)>,
    /// Why the others do not.
    pub refused: Vec<DesktopError>,
    /// Starts reporting, and returns at once. Without this call, dropping gives the hotkeys up.
    pub listen: Box<dyn FnOnce(OnHotkey)>,
}

impl Hotkeys {
    /// Sorts the outcome of each binding. It is an error only if none works.
    fn of(outcomes: Vec<Result<(&'static str, String)>>, listen: impl FnOnce(OnHotkey) + 'static) -> Result<Self> {
        let (mut bound, mut refused) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            outcome.map(|each| bound.push(each)).unwrap_or_else(|error| refused.push(error));
        }
        if bound.is_empty() && !refused.is_empty() {
            return Err(refused.swap_remove(0));
        }
        Ok(Self { bound, refused, listen: Box::new(listen) })
    }

    /// As in `play ctrl+alt+q, hint ctrl+alt+h`, and then what was refused.
    pub fn describe(&self) -> String {
        let bound = self.bound.iter().map(|(name, keys)| format!("{name} {keys}")).collect::<Vec<_>>().join(", ");
        self.refused.iter().fold(bound, |text, error| format!("{text}; {error}"))
    }
}

/// A connection to the user's desktop.
pub struct Desktop {
    /// The back end, for people.
    pub name: &'static str,
    /// The promises that this desktop does not let a program keep, and what is done instead.
    pub limits: &'static [&'static str],
    pub capture: Box<dyn Capture>,
    /// Takes control of the pointer and keys for one run; some desktops show a sign while a program has it.
    pub take_input: Box<dyn Fn() -> Result<Box<dyn Input>>>,
    /// Capture and input may each put a dialog before the user, so neither is tried ahead of need.
    pub asks_consent: bool,
    pub open_overlay: fn() -> Result<Box<dyn Overlay>>,
}
