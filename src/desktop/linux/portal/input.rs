//! The pointer and keys through the RemoteDesktop portal.

use std::rc::Rc;

use super::super::evdev_button;
use super::bus::Options;
use super::session::Session;
use crate::desktop::{Button, Controls, DesktopError, Input, NamedKey, Result, ScreenPoint};

pub struct PortalInput {
    session: Rc<Session>,
    /// Mutter takes a place in a stream's pixels, although the portal lets only its logical size through.
    counts_pixels: bool,
    at: ScreenPoint,
    is_dragging: bool,
}

/// On one axis of a monitor that is `length` units long and has `scale` pixels to the unit: the furthest place towards
/// `target` that can be asked for in pixels, and the units that are then still to go.
fn reach(target: i32, length: i32, scale: f64) -> (f64, f64) {
    let asked = (f64::from(target) * scale).min(f64::from(length - 1));
    (asked, f64::from(target) - asked / scale)
}

impl PortalInput {
    pub fn new(session: Rc<Session>) -> Self {
        let counts_pixels = session.bus.session.has("org.gnome.Mutter.ScreenCast");
        Self { session, counts_pixels, at: ScreenPoint::default(), is_dragging: false }
    }

    /// The release is sent even if the press seems to have failed.
    fn tap(&self, method: &str, code: i32) -> Result<()> {
        let [press, release] = [true, false].map(|down| self.set(method, code, down));
        press.and(release)
    }

    fn set(&self, method: &str, code: i32, down: bool) -> Result<()> {
        self.session.bus.call(method, &(&self.session.handle, Options::new(), code, u32::from(down))).map(drop)
    }

    fn move_by(&self, x: f64, y: f64) -> Result<()> {
        let arguments = (&self.session.handle, Options::new(), x, y);
        self.session.bus.call("RemoteDesktop.NotifyPointerMotion", &arguments).map(drop)
    }
}

impl Input for PortalInput {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        let Session { monitors, videos, bus, handle, .. } = &*self.session;
        let index = monitors.iter().position(|monitor| monitor.area.contains(point));
        let index = index.ok_or_else(|| DesktopError::Input("that place is on no shared monitor".into()))?;
        let (from, area) = (std::mem::replace(&mut self.at, point), monitors[index].area);
        let scale = if self.counts_pixels { videos.size(index)?.0 as f64 / f64::from(area.width) } else { 1.0 };
        let (x, further_x) = reach(point.x - area.x, area.width, scale);
        let (y, further_y) = reach(point.y - area.y, area.height, scale);
        let is_beyond = further_x.max(further_y) > 0.1;
        // A drag must not pass through the place on the way.
        if is_beyond && self.is_dragging {
            return self.move_by((point.x - from.x).into(), (point.y - from.y).into());
        }
        bus.call("RemoteDesktop.NotifyPointerMotionAbsolute", &(handle, Options::new(), monitors[index].node, x, y))?;
        if is_beyond { self.move_by(further_x, further_y) } else { Ok(()) }
    }

    fn click(&mut self, button: Button) -> Result<()> {
        self.tap("RemoteDesktop.NotifyPointerButton", evdev_button(button).into())
    }

    fn hold_button(&mut self, down: bool) -> Result<()> {
        self.is_dragging = down;
        self.set("RemoteDesktop.NotifyPointerButton", evdev_button(Button::Left).into(), down)
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        // An ASCII character is its own keysym, and the compositor finds its key in the user's layout.
        self.tap("RemoteDesktop.NotifyKeyboardKeysym", character as i32)
    }

    fn tap_key(&mut self, key: NamedKey) -> Result<()> {
        self.tap("RemoteDesktop.NotifyKeyboardKeysym", key.keysym() as i32)
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_far_half_of_a_doubled_monitor_is_reached_in_two_steps() {
        assert_eq!(reach(900, 1001, 1.0), (900.0, 0.0));
        assert_eq!(reach(300, 1001, 2.0), (600.0, 0.0));
        assert_eq!(reach(900, 1001, 2.0), (1000.0, 400.0));
    }
}
