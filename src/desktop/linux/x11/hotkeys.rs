//! Hotkeys as passive key grabs: the process sleeps until the server sends one.

use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, Grab, GrabMode, Keycode, ModMask};
use x11rb::protocol::{ErrorKind, Event};

use super::keymap::{self, Keymap};
use super::{Display, Reply};
use crate::desktop::error::Blame;
use crate::desktop::{Binding, DesktopError, Hotkey, Hotkeys, Key, Result};

struct X11Hotkeys {
    display: Display,
    bindings: Vec<Binding>,
    /// The key of each binding in the present layout.
    keys: Vec<Keycode>,
}

fn modifiers(hotkey: Hotkey) -> ModMask {
    let masks = [ModMask::CONTROL, ModMask::M1, ModMask::SHIFT, ModMask::M4];
    let held = [hotkey.ctrl, hotkey.alt, hotkey.shift, hotkey.logo];
    masks.into_iter().zip(held).filter(|(_, held)| *held).fold(ModMask::default(), |all, (mask, _)| all | mask)
}

fn keycode(keymap: &Keymap, hotkey: Hotkey) -> Result<Keycode> {
    let symbol = match hotkey.key {
        Key::Character(character) => character.into(),
        Key::Function(number) => keymap::F1 + u32::from(number) - 1,
        Key::Space => ' '.into(),
    };
    let code = keymap.stroke(symbol).map(|(code, _)| code).or_else(|| keymap.keys_with(symbol).first().copied());
    code.ok_or_else(|| DesktopError::Hotkeys(format!("this keyboard layout has no key for {hotkey}; choose another")))
}

pub fn grab(bindings: &[Binding]) -> Result<Box<dyn Hotkeys>> {
    let mut hotkeys = X11Hotkeys { display: Display::connect()?, bindings: bindings.to_vec(), keys: Vec::new() };
    hotkeys.follow_layout()?;
    hotkeys.watch_layout().blame(DesktopError::Hotkeys)?;
    Ok(Box::new(hotkeys))
}

impl X11Hotkeys {
    fn watch_layout(&self) -> Reply<()> {
        let (events, parts) =
            (xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY, xkb::MapPart::KEY_SYMS);
        let (keyboard, details) = (xkb::ID::USE_CORE_KBD.into(), xkb::SelectEventsAux::new());
        Ok(self.display.connection.xkb_select_events(keyboard, 0u8.into(), events, parts, parts, &details)?.check()?)
    }

    /// Grabs the keys that the bindings have in the present layout, unless those are the ones held already.
    fn follow_layout(&mut self) -> Result<()> {
        let keymap = Keymap::load(&self.display).blame(DesktopError::Hotkeys)?;
        let keys = self.bindings.iter().map(|binding| keycode(&keymap, binding.hotkey)).collect::<Result<Vec<_>>>()?;
        if keys == self.keys {
            return Ok(());
        }
        self.display.connection.ungrab_key(Grab::ANY, self.display.root, ModMask::ANY).blame(DesktopError::Hotkeys)?;
        self.keys = keys;
        for (binding, &key) in self.bindings.iter().zip(&self.keys) {
            self.grab_key(key, modifiers(binding.hotkey)).map_err(|error| match error {
                ReplyOrIdError::X11Error(error) if error.error_kind == ErrorKind::Access => {
                    DesktopError::HotkeyTaken(binding.hotkey)
                }
                error => DesktopError::Hotkeys(error.to_string()),
            })?;
        }
        Ok(())
    }

    fn grab_key(&self, key: Keycode, modifiers: ModMask) -> Reply<()> {
        // Caps Lock and Num Lock count as modifiers.
        for locks in [ModMask::default(), ModMask::LOCK, ModMask::M2, ModMask::LOCK | ModMask::M2] {
            let (root, mode) = (self.display.root, GrabMode::ASYNC);
            self.display.connection.grab_key(false, root, modifiers | locks, key, mode, mode)?.check()?;
        }
        Ok(())
    }

    fn bound_to(&self, key: Keycode, state: u16) -> Option<&'static str> {
        let held = state & u16::from(ModMask::CONTROL | ModMask::M1 | ModMask::SHIFT | ModMask::M4);
        let mut bound = self.bindings.iter().zip(&self.keys);
        bound.find(|(binding, code)| **code == key && u16::from(modifiers(binding.hotkey)) == held).map(|(b, _)| b.name)
    }
}

impl Hotkeys for X11Hotkeys {
    fn listen(&mut self, pressed: Box<dyn Fn(&'static str) + Send + Sync>) -> DesktopError {
        // A held key repeats as a release and a press with one timestamp.
        let mut released = None;
        loop {
            match self.display.connection.wait_for_event() {
                Ok(Event::KeyRelease(key)) => released = Some((key.detail, key.time)),
                Ok(Event::KeyPress(key)) if released != Some((key.detail, key.time)) => {
                    self.bound_to(key.detail, key.state.into()).into_iter().for_each(&pressed);
                }
                Ok(Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_)) => {
                    // A layout without these letters leaves the grabs on the keys where they were.
                    if let Err(taken @ DesktopError::HotkeyTaken(_)) = self.follow_layout() {
                        return taken;
                    }
                }
                Ok(_) => {}
                Err(error) => return DesktopError::NoDisplay(format!("the X server has gone: {error}")),
            }
        }
    }
}
