//! The pointer and keys on macOS.

use enigo::{Coordinate, Enigo, Keyboard, Mouse};
use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSScreen, NSWindow};

use super::system;
use crate::desktop::error::Blame;
use crate::desktop::{Button, Controls, DesktopError, Input, Result, ScreenPoint, WindowId, synthetic};

const ESCAPE: u16 = 0x35;
/// Command, Shift, Option and Control, right and left. Caps Lock, which counts as down while it is on, is left out.
const MODIFIERS: [u16; 8] = [0x36, 0x37, 0x38, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E];

pub struct MacInput {
    enigo: Enigo,
    is_dragging: bool,
}

fn window_at(point: ScreenPoint, main: MainThreadMarker) -> Option<WindowId> {
    // This connects the process to the window server.
    let _application = NSApplication::sharedApplication(main);
    // AppKit counts upwards from the bottom of the first screen.
    let first = NSScreen::screens(main).firstObject()?.frame();
    let mut place = first.origin;
    (place.x, place.y) = (f64::from(point.x), first.size.height - f64::from(point.y));
    let number = NSWindow::windowNumberAtPoint_belowWindowWithWindowNumber(place, 0, main);
    (number > 0).then_some(WindowId(number as u64))
}

impl MacInput {
    pub fn connect() -> Result<Self> {
        Ok(Self { enigo: synthetic::connect()?, is_dragging: false })
    }
}

impl Input for MacInput {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        // enigo asks the system whether a button is down, which learns of our press too late for the first steps.
        if self.is_dragging {
            let is_sent = system::drag_to(point.x.into(), point.y.into());
            return is_sent.then_some(()).ok_or_else(|| DesktopError::Input("the system made no drag event".into()));
        }
        self.enigo.move_mouse(point.x, point.y, Coordinate::Abs).blame(DesktopError::Input)
    }

    fn click(&mut self, button: Button) -> Result<()> {
        synthetic::click(&mut self.enigo, button, false)
    }

    fn hold_button(&mut self, down: bool) -> Result<()> {
        self.is_dragging = down;
        synthetic::hold_button(&mut self.enigo, down, false)
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        // The event carries the character itself, so the layout does not matter. Typing is for the main thread only.
        let enigo = &mut self.enigo;
        dispatch2::run_on_main(|_| enigo.text(&character.to_string())).blame(DesktopError::Input)
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        let (x, y) = self.enigo.location().blame(DesktopError::Input)?;
        let held = MODIFIERS.into_iter().any(system::key_is_down) || (1..3).any(system::button_is_down);
        let (left_button, escape) = (system::button_is_down(0), system::key_is_down(ESCAPE));
        Ok(Some(Controls { pointer: ScreenPoint::new(x, y), held, left_button, escape }))
    }

    fn window_at(&mut self, point: ScreenPoint) -> Result<Option<WindowId>> {
        Ok(dispatch2::run_on_main(|main| window_at(point, main)))
    }

    /// macOS tells which application is active, and not which of its windows.
    fn has_keyboard(&mut self, window: WindowId) -> Result<Option<bool>> {
        let all = xcap::Window::all().blame(DesktopError::Input)?;
        let own = all.iter().find(|each| each.id().is_ok_and(|id| u64::from(id) == window.0));
        own.map(xcap::Window::is_focused).transpose().blame(DesktopError::Input)
    }
}
