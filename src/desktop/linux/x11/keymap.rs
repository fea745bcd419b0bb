//! Which key gives which symbol in the user's layout.

use x11rb::protocol::xkb::{self, ConnectionExt as _, KeySymMap, MapPart};
use x11rb::protocol::xproto::{Keycode, Keysym};

use super::{Display, Reply};

pub const SHIFT: Keysym = 0xffe1;
pub const F1: Keysym = 0xffbe;

pub struct Keymap {
    first: Keycode,
    keys: Vec<KeySymMap>,
    /// Which of the user's layouts is active.
    group: usize,
}

impl Keymap {
    pub fn load(display: &Display) -> Reply<Self> {
        let (connection, keyboard) = (&display.connection, xkb::ID::USE_CORE_KBD.into());
        connection.xkb_use_extension(1, 0)?.reply()?;
        let group = u8::from(connection.xkb_get_state(keyboard)?.reply()?.group).into();
        let request = xkb::GetMapRequest { device_spec: keyboard, full: MapPart::KEY_SYMS, ..Default::default() };
        let map = x11rb::connection::RequestConnection::send_trait_request_with_reply(connection, request)?.reply()?;
        Ok(Self { first: map.first_key_sym, keys: map.map.syms_rtrn.unwrap_or_default(), group })
    }

    fn numbered(&self) -> impl Iterator<Item = (Keycode, &KeySymMap)> {
        (self.first..=Keycode::MAX).zip(&self.keys)
    }

    /// The key that types `symbol` in the active layout, and whether it needs Shift, as AZERTY's digits do.
    pub fn stroke(&self, symbol: Keysym) -> Option<(Keycode, bool)> {
        let at_level = |level: usize| {
            self.numbered().find_map(|(code, key)| {
                let (groups, levels) = (usize::from(key.group_info & 0x0f).max(1), usize::from(key.width));
                let found = key.syms.get(self.group % groups * levels + level);
                (level < levels && found == Some(&symbol)).then_some((code, level == 1))
            })
        };
        at_level(0).or_else(|| at_level(1))
    }

    /// Every key that has `symbol` in any layout.
    pub fn keys_with(&self, symbol: Keysym) -> Vec<Keycode> {
        self.numbered().filter(|(_, key)| key.syms.contains(&symbol)).map(|(code, _)| code).collect()
    }
}
