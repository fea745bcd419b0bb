//! The pointer and keys through the RemoteDesktop portal.

use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use zbus::zvariant::OwnedObjectPath;

use super::super::evdev_button;
use super::Canvas;
use super::bus::{self, Bus, Options, Results};
use crate::desktop::{Button, Controls, DesktopError, Input, Result, Screen, ScreenPoint, ScreenRect, Units};
use crate::pixels::ImagePoint;

const KEYBOARD_AND_POINTER: u32 = 0b11;
const UNTIL_REVOKED: u32 = 2;
const MONITORS: u32 = 1;
/// Rounding at fractional scales changes a layout's shape by less than this; a missing monitor by far more.
const SHAPE_TOLERANCE: f64 = 0.005;

/// A shared monitor. The portal places the pointer within one of these; its video is never opened.
#[derive(Clone, Copy)]
struct Stream {
    node: u32,
    area: ScreenRect,
}

pub struct PortalInput {
    bus: Bus,
    session: OwnedObjectPath,
    streams: Vec<Stream>,
    canvas: Canvas,
}

/// Holds the token that stands for the user's earlier consent.
fn token_file() -> Option<PathBuf> {
    Some(dirs::state_dir()?.join("queensbot/portal-token"))
}

/// Whoever has the token has the consent, so its folder is private.
fn keep_token(path: &Path, token: &str) -> Option<()> {
    std::fs::DirBuilder::new().recursive(true).mode(0o700).create(path.parent()?).ok()?;
    crate::output::write_atomically(path, token.as_bytes()).ok()
}

fn streams(results: &mut Results) -> Vec<Stream> {
    let stream = |(node, mut properties): (u32, Results)| {
        let (x, y) = bus::take(&mut properties, "position").unwrap_or((0, 0));
        let (width, height) = bus::take(&mut properties, "size")?;
        Some(Stream { node, area: ScreenRect { x, y, width, height } })
    };
    bus::take::<Vec<(u32, Results)>>(results, "streams").into_iter().flatten().filter_map(stream).collect()
}

/// The stream, and the place in it, that a screenshot's pixel shows. `None` unless the streams span the screenshot.
fn place(streams: &[Stream], canvas: (usize, usize), pixel: ScreenPoint) -> Option<(u32, ScreenPoint)> {
    let layout = streams.iter().map(|stream| stream.area).reduce(ScreenRect::union)?;
    let shape = f64::from(layout.width) / f64::from(layout.height) * canvas.1 as f64 / canvas.0 as f64;
    let point =
        Screen::new(0, layout, Units::Pointer, canvas).pointer_at(ImagePoint::new(pixel.x as f32, pixel.y as f32));
    let stream = streams.iter().find(|stream| stream.area.contains(point))?;
    let within = ScreenPoint::new(point.x - stream.area.x, point.y - stream.area.y);
    ((shape - 1.0).abs() < SHAPE_TOLERANCE).then_some((stream.node, within))
}

impl PortalInput {
    pub fn start(canvas: Canvas) -> Result<Self> {
        let bus = Bus::connect(DesktopError::Input)?;
        let session = bus.create_session("RemoteDesktop")?;
        let named = |token: &'static str| Options::from([("handle_token", token.into())]);

        let mut devices = named("devices");
        devices.extend([("types", KEYBOARD_AND_POINTER.into()), ("persist_mode", UNTIL_REVOKED.into())]);
        let consent = token_file().and_then(|path| std::fs::read_to_string(path).ok());
        devices.extend(consent.map(|token| ("restore_token", token.into())));
        bus.request("RemoteDesktop.SelectDevices", &(&session, devices), bus::PROMPT)?;

        let mut sources = named("sources");
        sources.extend([("types", MONITORS.into()), ("multiple", true.into())]);
        bus.request("ScreenCast.SelectSources", &(&session, sources), bus::DIALOG)?;

        let mut results = bus.request("RemoteDesktop.Start", &(&session, "", named("start")), bus::DIALOG)?;
        if let (Some(token), Some(path)) = (bus::take::<String>(&mut results, "restore_token"), token_file()) {
            // Without the token the only loss is that the desktop asks again.
            let _ = keep_token(&path, &token);
        }
        if bus::take::<u32>(&mut results, "devices").unwrap_or(0) & KEYBOARD_AND_POINTER != KEYBOARD_AND_POINTER {
            return Err(DesktopError::Permission(
                "the desktop gave no control. Try again and allow interaction".into(),
            ));
        }
        Ok(Self { bus, session, streams: streams(&mut results), canvas })
    }

    /// The release is sent even if the press seems to have failed.
    fn tap(&self, method: &str, code: i32) -> Result<()> {
        let [press, release] = [true, false].map(|down| self.set(method, code, down));
        press.and(release)
    }

    fn set(&self, method: &str, code: i32, down: bool) -> Result<()> {
        self.bus.call(method, &(&self.session, Options::new(), code, u32::from(down))).map(drop)
    }
}

impl Input for PortalInput {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        let Some((node, at)) = place(&self.streams, self.canvas.get(), point) else {
            // Forget the choice, so that the desktop offers it again.
            let _ = token_file().map(std::fs::remove_file);
            return Err(DesktopError::Permission("not every monitor was shared. Try again and choose them all".into()));
        };
        let arguments = (&self.session, Options::new(), node, f64::from(at.x), f64::from(at.y));
        self.bus.call("RemoteDesktop.NotifyPointerMotionAbsolute", &arguments).map(drop)
    }

    fn click(&mut self, button: Button) -> Result<()> {
        self.tap("RemoteDesktop.NotifyPointerButton", evdev_button(button).into())
    }

    fn hold_button(&mut self, down: bool) -> Result<()> {
        self.set("RemoteDesktop.NotifyPointerButton", evdev_button(Button::Left).into(), down)
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        // An ASCII character is its own keysym, and the compositor finds its key in the user's layout.
        self.tap("RemoteDesktop.NotifyKeyboardKeysym", character as i32)
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Stream = Stream { node: 7, area: ScreenRect { x: -1280, y: 0, width: 1280, height: 720 } };
    const RIGHT: Stream = Stream { node: 8, area: ScreenRect { x: 0, y: 0, width: 1920, height: 1080 } };

    #[test]
    fn a_pixel_of_a_doubled_screenshot_lands_in_its_own_monitor() {
        let at = |x, y| place(&[LEFT, RIGHT], (6400, 2160), ScreenPoint::new(x, y));
        assert_eq!(at(200, 100), Some((7, ScreenPoint::new(100, 50))));
        assert_eq!(at(2760, 2000), Some((8, ScreenPoint::new(100, 1000))));
    }

    #[test]
    fn nothing_is_placed_when_a_monitor_was_not_shared() {
        assert_eq!(place(&[RIGHT], (3200, 1080), ScreenPoint::new(2000, 500)), None);
    }
}
