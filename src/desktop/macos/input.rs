//! The pointer and keys on macOS.

use enigo::{Coordinate, Enigo, Keyboard, Mouse};

use super::system;
use crate::desktop::error::Blame;
use crate::desktop::{Button, Controls, DesktopError, Input, Result, ScreenPoint, synthetic};

const ESCAPE: u16 = 0x35;
/// Command, Shift, Option and Control, right and left. Caps Lock, which counts as down while it is on, is left out.
const MODIFIERS: [u16; 8] = [0x36, 0x37, 0x38, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E];

pub struct MacInput(Enigo);

impl MacInput {
    pub fn connect() -> Result<Self> {
        synthetic::connect().map(Self)
    }
}

impl Input for MacInput {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        self.0.move_mouse(point.x, point.y, Coordinate::Abs).blame(DesktopError::Input)
    }

    fn click(&mut self, button: Button) -> Result<()> {
        synthetic::click(&mut self.0, button, false)
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        // The event carries the character itself, so the layout does not matter. Typing is for the main thread only.
        let enigo = &mut self.0;
        dispatch2::run_on_main(|_| enigo.text(&character.to_string())).blame(DesktopError::Input)
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        let (x, y) = self.0.location().blame(DesktopError::Input)?;
        let held = MODIFIERS.into_iter().any(system::key_is_down) || (0..3).any(system::button_is_down);
        Ok(Some(Controls { pointer: ScreenPoint::new(x, y), held, escape: system::key_is_down(ESCAPE) }))
    }
}
