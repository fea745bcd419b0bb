//! The pointer and keys on X11.

use enigo::{Coordinate, Direction, Enigo, Keyboard, Mouse};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{Atom, ConnectionExt as _, KeyButMask, Keycode};

use super::keymap::{self, Keymap};
use super::{Display, Reply, windows};
use crate::desktop::error::Blame;
use crate::desktop::{Button, Controls, DesktopError, Input, NamedKey, Result, ScreenPoint, WindowId, synthetic};

pub struct X11Input {
    display: Display,
    enigo: Enigo,
    escape_keys: Vec<Keycode>,
    /// The selection that a program takes when it starts to drag and drop.
    drag_and_drop: Atom,
}

/// Raw events report a tap of Escape that falls between two looks, and take no key away from other programs.
fn watch_keys(display: &Display) -> Reply<()> {
    display.connection.xinput_xi_query_version(2, 2)?.reply()?;
    let mask = vec![xinput::XIEventMask::RAW_KEY_PRESS];
    let events = [xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask }];
    Ok(display.connection.xinput_xi_select_events(display.root, &events)?.check()?)
}

impl X11Input {
    pub fn new(display: Display) -> Result<Self> {
        watch_keys(&display).blame(DesktopError::Input)?;
        let escape_keys = Keymap::load(&display).blame(DesktopError::Input)?.keys_with(NamedKey::Escape.keysym());
        let atom = || -> Reply<Atom> { Ok(display.connection.intern_atom(false, b"XdndSelection")?.reply()?.atom) };
        let drag_and_drop = atom().blame(DesktopError::Input)?;
        Ok(Self { display, enigo: synthetic::connect()?, escape_keys, drag_and_drop })
    }

    fn look(&self) -> Reply<Controls> {
        let connection = &self.display.connection;
        let (pointer, keys) = (connection.query_pointer(self.display.root)?, connection.query_keymap()?);
        let (pointer, keys) = (pointer.reply()?, keys.reply()?.keys);
        let mut escape = false;
        while let Some(event) = connection.poll_for_event()? {
            escape |= matches!(event, Event::XinputRawKeyPress(key) if self.escape_keys.contains(&(key.detail as u8)));
        }
        let buttons = KeyButMask::BUTTON2 | KeyButMask::BUTTON3;
        let held = pointer.mask.intersects(buttons) || keys.iter().any(|&byte| byte != 0);
        let left_button = pointer.mask.contains(KeyButMask::BUTTON1);
        Ok(Controls {
            pointer: ScreenPoint::new(pointer.root_x.into(), pointer.root_y.into()),
            held,
            left_button,
            escape,
        })
    }

    fn buttons_are_swapped(&self) -> Result<bool> {
        let mapping = self.display.connection.get_pointer_mapping().blame(DesktopError::Input)?;
        Ok(mapping.reply().blame(DesktopError::Input)?.map.first() == Some(&3))
    }

    fn key(&mut self, code: Keycode, direction: Direction) -> Result<()> {
        self.enigo.raw(code.into(), direction).blame(DesktopError::Input)
    }
}

impl Input for X11Input {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        self.enigo.move_mouse(point.x, point.y, Coordinate::Abs).blame(DesktopError::Input)
    }

    fn click(&mut self, button: Button) -> Result<()> {
        let swapped = self.buttons_are_swapped()?;
        synthetic::click(&mut self.enigo, button, swapped)
    }

    fn hold_button(&mut self, down: bool) -> Result<()> {
        if down {
            // The owner of an earlier drag may never have given it up.
            let (connection, now) = (&self.display.connection, x11rb::CURRENT_TIME);
            connection.set_selection_owner(x11rb::NONE, self.drag_and_drop, now).blame(DesktopError::Input)?;
        }
        let swapped = self.buttons_are_swapped()?;
        synthetic::hold_button(&mut self.enigo, down, swapped)
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        // Loaded each time: the layout can follow the focus, and the first sent key switches the server's keyboard.
        let keymap = Keymap::load(&self.display).blame(DesktopError::Input)?;
        match (keymap.stroke(character.into()), keymap.stroke(keymap::SHIFT)) {
            (Some((code, false)), _) => self.key(code, Direction::Click),
            (Some((code, true)), Some((shift, _))) => {
                let typed = self.key(shift, Direction::Press).and_then(|()| self.key(code, Direction::Click));
                typed.and(self.key(shift, Direction::Release))
            }
            // The layout lacks the character; enigo lends it a spare key until it is dropped.
            _ => self.enigo.key(enigo::Key::Unicode(character), Direction::Click).blame(DesktopError::Input),
        }
    }

    fn tap_key(&mut self, key: NamedKey) -> Result<()> {
        synthetic::tap_key(&mut self.enigo, key)
    }

    fn is_carrying(&mut self) -> Result<Option<bool>> {
        let asked = self.display.connection.get_selection_owner(self.drag_and_drop).blame(DesktopError::Input)?;
        Ok(Some(asked.reply().blame(DesktopError::Input)?.owner != x11rb::NONE))
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        self.look().map(Some).blame(DesktopError::Input)
    }

    fn window_at(&mut self, point: ScreenPoint) -> Result<Option<WindowId>> {
        let window = windows::top_level_at(&self.display, point).blame(DesktopError::Input)?;
        Ok(Some(WindowId(window.into())))
    }

    fn has_keyboard(&mut self, window: WindowId) -> Result<Option<bool>> {
        windows::has_keyboard(&self.display, window.0 as u32).map(Some).blame(DesktopError::Input)
    }
}
