//! Capture through the Screenshot portal.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use super::Canvas;
use super::bus::{self, Bus, Options};
use crate::desktop::error::Blame;
use crate::desktop::{Capture, DesktopError, Result, Screen, ScreenRect, Shot, Units};
use crate::pixels::{ImageRect, Picture};

pub struct PortalCapture {
    bus: Bus,
    canvas: Canvas,
    taken: u64,
}

fn local_path(uri: &str) -> Option<PathBuf> {
    let bytes = percent_encoding::percent_decode_str(uri.strip_prefix("file://")?).collect();
    Some(OsString::from_vec(bytes).into())
}

impl PortalCapture {
    pub fn new(bus: Bus, canvas: Canvas) -> Self {
        Self { bus, canvas, taken: 0 }
    }

    fn screenshot(&mut self) -> Result<Picture> {
        // The portal asks the user once, and remembers the answer.
        let wait = if self.taken == 0 { bus::DIALOG } else { bus::PROMPT };
        self.taken += 1;
        let token = format!("shot{}", self.taken);
        let options = Options::from([("handle_token", token.into()), ("interactive", false.into())]);
        let mut results = self.bus.request("Screenshot.Screenshot", &("", options), wait)?;
        let path = bus::take::<String>(&mut results, "uri").and_then(|uri| local_path(&uri));
        let path = path.ok_or_else(|| DesktopError::Capture("the portal named no file".into()))?;
        let bytes = std::fs::read(&path).blame(DesktopError::Capture)?;
        std::fs::remove_file(&path).blame(DesktopError::Capture)?;
        let image = image::load_from_memory(&bytes).blame(DesktopError::Capture)?;
        Picture::from_rgb(image.into_rgb8()).ok_or_else(|| DesktopError::Capture("the picture is empty".into()))
    }
}

impl Capture for PortalCapture {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        let picture = self.screenshot()?;
        let size = (picture.width(), picture.height());
        self.canvas.set(size);
        let area = ScreenRect { x: 0, y: 0, width: size.0 as i32, height: size.1 as i32 };
        Ok(vec![Shot { screen: Screen::new(0, area, Units::Pointer, size), picture }])
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        let picture = self.screenshot()?;
        let unchanged = (picture.width(), picture.height()) == (screen.width, screen.height);
        picture
            .crop(area)
            .filter(|_| unchanged)
            .ok_or_else(|| DesktopError::Capture("the monitors have changed".into()))
    }
}
