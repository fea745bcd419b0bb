//! A virtual pointer, and a virtual keyboard with a layout of its own, so that the user's does not matter.

use std::io::Write;
use std::os::fd::AsFd;
use std::time::Instant;

use wayland_client::protocol::wl_keyboard::{KeyState, KeymapFormat};
use wayland_client::protocol::wl_pointer::ButtonState;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

use super::super::evdev_button;
use super::super::frame::SharedMemory;
use super::Compositor;
use crate::desktop::error::Blame;
use crate::desktop::{Button, Controls, DesktopError, Input, NamedKey, Result, ScreenPoint, ScreenRect};

const US_KEYMAP: &str = "xkb_keymap { xkb_keycodes { include \"evdev\" }; xkb_types { include \"complete\" }; \
                         xkb_compat { include \"complete\" }; xkb_symbols { include \"pc+us\" }; };\0";
/// That layout's rows, each with the kernel's code for its first key.
const ROWS: [(&str, u32); 4] = [("1234567890", 2), ("qwertyuiop", 16), ("asdfghjkl", 30), ("zxcvbnm", 44)];

pub struct WlrootsInput {
    compositor: Compositor,
    pointer: ZwlrVirtualPointerV1,
    keyboard: ZwpVirtualKeyboardV1,
    started: Instant,
}

impl WlrootsInput {
    pub fn new(mut compositor: Compositor) -> Result<Self> {
        let seat: WlSeat = compositor.bind(DesktopError::Input)?;
        let pointers: ZwlrVirtualPointerManagerV1 = compositor.bind(DesktopError::Input)?;
        let keyboards: ZwpVirtualKeyboardManagerV1 = compositor.bind(DesktopError::Input)?;
        let pointer = pointers.create_virtual_pointer(Some(&seat), &compositor.handle(), ());
        let keyboard = keyboards.create_virtual_keyboard(&seat, &compositor.handle(), ());
        let mut keymap = SharedMemory::new(US_KEYMAP.len())?;
        keymap.file.write_all(US_KEYMAP.as_bytes()).blame(DesktopError::Input)?;
        keyboard.keymap(KeymapFormat::XkbV1.into(), keymap.file.as_fd(), US_KEYMAP.len() as u32);
        compositor.sync()?;
        Ok(Self { compositor, pointer, keyboard, started: Instant::now() })
    }

    /// `code` is the kernel's.
    fn tap(&mut self, code: u32) -> Result<()> {
        for state in [KeyState::Pressed, KeyState::Released] {
            self.keyboard.key(self.time(), code, state.into());
        }
        self.compositor.sync()
    }

    fn time(&self) -> u32 {
        self.started.elapsed().as_millis() as u32
    }
}

impl Input for WlrootsInput {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        // A position is a fraction of the whole layout, as it is now.
        self.compositor.survey()?;
        let areas = self.compositor.heard.outputs.iter().map(|output| output.area);
        let layout = areas.reduce(ScreenRect::union).filter(|layout| layout.contains(point));
        let layout = layout.ok_or_else(|| DesktopError::Input("the monitors have changed".into()))?;
        let [x, y, width, height] =
            [point.x - layout.x, point.y - layout.y, layout.width, layout.height].map(|value| value as u32);
        self.pointer.motion_absolute(self.time(), x, y, width, height);
        self.pointer.frame();
        self.compositor.sync()
    }

    fn click(&mut self, button: Button) -> Result<()> {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.pointer.button(self.time(), evdev_button(button).into(), state);
            self.pointer.frame();
        }
        self.compositor.sync()
    }

    fn hold_button(&mut self, down: bool) -> Result<()> {
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        self.pointer.button(self.time(), evdev_button(Button::Left).into(), state);
        self.pointer.frame();
        self.compositor.sync()
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        let code = ROWS.iter().find_map(|(row, first)| Some(first + row.find(character)? as u32));
        self.tap(code.ok_or_else(|| DesktopError::Input(format!("no key types {character:?}")))?)
    }

    fn tap_key(&mut self, key: NamedKey) -> Result<()> {
        self.tap([1, 105, 103, 106, 108, 28][key as usize])
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        Ok(None)
    }
}
