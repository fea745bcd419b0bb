//! The pointer and keys on macOS. `events.rs` decides what is posted.

use std::time::Instant;

use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSWindow};
use objc2_core_foundation::{CFRetained, CGPoint};
use objc2_core_graphics::{
    CGEvent, CGEventField, CGEventFlags, CGEventSource, CGEventSourceStateID, CGEventTapLocation, CGEventType,
    CGMouseButton,
};

use super::{layout, overlay};
use crate::desktop::error::Blame;
use crate::desktop::mac_events::{self, Mouse, MouseEvent, Stroke};
use crate::desktop::{Button, Controls, DesktopError, Input, NamedKey, Result, ScreenPoint, WindowId};

const ESCAPE: u16 = 0x35;
/// Command, Shift, Option and Control, right and left. Caps Lock, which counts as down while it is on, is left out.
const MODIFIERS: [u16; 8] = [0x36, 0x37, 0x38, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E];
const HARDWARE: CGEventSourceStateID = CGEventSourceStateID::HIDSystemState;

pub struct MacInput {
    mouse: Mouse,
    layout: Vec<(Stroke, char)>,
    started: Instant,
}

fn window_at(point: ScreenPoint, main: MainThreadMarker) -> Option<WindowId> {
    // This connects the process to the window server.
    let _application = NSApplication::sharedApplication(main);
    let place = CGPoint::new(point.x.into(), overlay::flipped(point.y, main)?);
    let number = NSWindow::windowNumberAtPoint_belowWindowWithWindowNumber(place, 0, main);
    (number > 0).then_some(WindowId(number as u64))
}

fn made(event: Option<CFRetained<CGEvent>>) -> Result<CFRetained<CGEvent>> {
    event.ok_or_else(|| DesktopError::Input("the system made no event".into()))
}

/// A new event would carry whichever modifiers are down.
fn post(event: &CGEvent, flags: CGEventFlags) {
    CGEvent::set_flags(Some(event), flags);
    CGEvent::post(CGEventTapLocation::HIDEventTap, Some(event));
}

fn post_mouse(MouseEvent { kind, at, count, number, delta }: MouseEvent) -> Result<()> {
    // The kind names the button, and the last argument counts only for a third one.
    let place = CGPoint::new(at.x.into(), at.y.into());
    let event = made(CGEvent::new_mouse_event(None, CGEventType(kind as u32), place, CGMouseButton::Left))?;
    for (field, value) in [
        (CGEventField::MouseEventClickState, count),
        (CGEventField::MouseEventNumber, number),
        (CGEventField::MouseEventDeltaX, delta.x.into()),
        (CGEventField::MouseEventDeltaY, delta.y.into()),
    ] {
        CGEvent::set_integer_value_field(Some(&event), field, value);
    }
    post(&event, CGEventFlags::empty());
    Ok(())
}

pub fn pointer() -> Option<ScreenPoint> {
    let CGPoint { x, y } = CGEvent::location(Some(&*CGEvent::new(None)?));
    Some(ScreenPoint::new(x as i32, y as i32))
}

impl MacInput {
    pub fn new() -> Self {
        Self { mouse: Mouse::default(), layout: dispatch2::run_on_main(layout::current), started: Instant::now() }
    }

    fn button(&mut self, button: Button, down: bool) -> Result<()> {
        post_mouse(self.mouse.button(button, down, self.started.elapsed()))
    }
}

impl Input for MacInput {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        post_mouse(self.mouse.move_to(point))
    }

    fn click(&mut self, button: Button) -> Result<()> {
        let [press, release] = [true, false].map(|down| self.button(button, down));
        press.and(release)
    }

    fn hold_button(&mut self, down: bool) -> Result<()> {
        self.button(Button::Left, down)
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        let none = || DesktopError::Input(format!("no key types {character}"));
        let Stroke { code, shift } = mac_events::stroke(character, &self.layout).ok_or_else(none)?;
        let [press, release] = [true, false].map(|down| made(CGEvent::new_keyboard_event(None, code, down)));
        for event in [press?, release?] {
            // SAFETY: the text is the one unit that is announced. It counts where the layout lacks the character.
            unsafe { CGEvent::keyboard_set_unicode_string(Some(&event), 1, &(character as u16)) };
            post(&event, if shift { CGEventFlags::MaskShift } else { CGEventFlags::empty() });
        }
        Ok(())
    }

    fn tap_key(&mut self, key: NamedKey) -> Result<()> {
        let code = [ESCAPE, 0x7B, 0x7E, 0x7C, 0x7D, 0x24][key as usize];
        let [press, release] = [true, false].map(|down| made(CGEvent::new_keyboard_event(None, code, down)));
        [press?, release?].iter().for_each(|event| post(event, CGEventFlags::empty()));
        Ok(())
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        let (key, button) =
            (|key| CGEventSource::key_state(HARDWARE, key), |button| CGEventSource::button_state(HARDWARE, button));
        let held = MODIFIERS.into_iter().any(key) || button(CGMouseButton::Right) || button(CGMouseButton::Center);
        let pointer = pointer().ok_or_else(|| DesktopError::Input("the system made no event".into()))?;
        Ok(Some(Controls { pointer, held, left_button: button(CGMouseButton::Left), escape: key(ESCAPE) }))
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
