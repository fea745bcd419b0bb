//! Hotkeys as passive key grabs: the process sleeps until the server sends one.

use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, Grab, GrabMode, Keycode, ModMask};
use x11rb::protocol::{ErrorKind, Event};

use super::keymap::{self, Keymap};
use super::{Display, Reply};
use crate::desktop::error::Blame;
use crate::desktop::{Binding, DesktopError, Hotkey, Hotkeys, Key, OnHotkey, Result};

struct X11Hotkeys {
    display: Display,
    bindings: Vec<Binding>,
    /// The key of each binding in the present layout, if it has one.
    keys: Vec<Option<Keycode>>,
}

fn modifiers(hotkey: Hotkey) -> ModMask {
    let masks = [ModMask::CONTROL, ModMask::M1, ModMask::SHIFT, ModMask::M4];
    let held = [hotkey.ctrl, hotkey.alt, hotkey.shift, hotkey.logo];
    masks.into_iter().zip(held).filter(|(_, held)| *held).fold(ModMask::default(), |all, (mask, _)| all | mask)
}

fn keycode(keymap: &Keymap, hotkey: Hotkey) -> Option<Keycode> {
    let symbol = match hotkey.key {
        Key::Character(character) => character.into(),
        Key::Function(number) => keymap::F1 + u32::from(number) - 1,
        Key::Space => ' '.into(),
    };
    keymap.stroke(symbol).map(|(code, _)| code).or_else(|| keymap.keys_with(symbol).first().copied())
}

pub fn grab(bindings: &[Binding]) -> Result<Hotkeys> {
    let mut hotkeys = X11Hotkeys { display: Display::connect()?, bindings: bindings.to_vec(), keys: Vec::new() };
    let keymap = Keymap::load(&hotkeys.display).blame(DesktopError::Hotkeys)?;
    hotkeys.keys = bindings.iter().map(|binding| keycode(&keymap, binding.hotkey)).collect();
    let outcomes = hotkeys.grab_all();
    hotkeys.watch_layout().blame(DesktopError::Hotkeys)?;
    Hotkeys::of(outcomes, |pressed| drop(std::thread::spawn(move || hotkeys.listen(&pressed))))
}

impl X11Hotkeys {
    fn watch_layout(&self) -> Reply<()> {
        let (events, parts) =
            (xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY, xkb::MapPart::KEY_SYMS);
        let (keyboard, details) = (xkb::ID::USE_CORE_KBD.into(), xkb::SelectEventsAux::new());
        Ok(self.display.connection.xkb_select_events(keyboard, 0u8.into(), events, parts, parts, &details)?.check()?)
    }

    /// A layout without some letter leaves its grab on the key where it was.
    fn follow_layout(&mut self) -> Reply<()> {
        let keymap = Keymap::load(&self.display)?;
        let known = self.bindings.iter().zip(&self.keys);
        let keys: Vec<_> = known.map(|(binding, &old)| keycode(&keymap, binding.hotkey).or(old)).collect();
        if keys != self.keys {
            self.display.connection.ungrab_key(Grab::ANY, self.display.root, ModMask::ANY)?;
            self.keys = keys;
            self.grab_all();
        }
        Ok(())
    }

    fn grab_all(&self) -> Vec<Result<(&'static str, String)>> {
        let grab = |(&Binding { name, hotkey }, key): (&Binding, &Option<Keycode>)| {
            let none =
                || DesktopError::Hotkeys(format!("this keyboard layout has no key for {hotkey}; choose another"));
            self.grab_key(key.ok_or_else(none)?, modifiers(hotkey)).map_err(|error| match error {
                ReplyOrIdError::X11Error(error) if error.error_kind == ErrorKind::Access => {
                    DesktopError::HotkeyTaken(hotkey)
                }
                error => DesktopError::Hotkeys(error.to_string()),
            })?;
            Ok((name, hotkey.to_string()))
        };
        self.bindings.iter().zip(&self.keys).map(grab).collect()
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
        bound
            .find(|(binding, code)| **code == Some(key) && u16::from(modifiers(binding.hotkey)) == held)
            .map(|(b, _)| b.name)
    }

    fn listen(&mut self, pressed: &OnHotkey) {
        // A held key repeats as a release and a press with one timestamp.
        let mut released = None;
        loop {
            match self.display.connection.wait_for_event() {
                Ok(Event::KeyRelease(key)) => released = Some((key.detail, key.time)),
                Ok(Event::KeyPress(key)) if released != Some((key.detail, key.time)) => {
                    self.bound_to(key.detail, key.state.into()).map(Ok).into_iter().for_each(pressed);
                }
                // A failure here is the server's end, which the next wait reports.
                Ok(Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_)) => drop(self.follow_layout()),
                Ok(_) => {}
                Err(error) => return pressed(Err(DesktopError::NoDisplay(format!("the X server has gone: {error}")))),
            }
        }
    }
}
