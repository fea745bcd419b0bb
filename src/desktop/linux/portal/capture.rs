//! Capture from the streams of the shared monitors or, where there are none, by one screenshot.

use super::screenshot;
use super::session::Sharing;
use crate::desktop::{Capture, DesktopError, Result, Screen, ScreenRect, Shot, Units};
use crate::pixels::{ImageRect, Picture};

pub struct PortalCapture {
    sharing: Sharing,
    flashes: bool,
}

impl PortalCapture {
    pub fn new(sharing: Sharing) -> Self {
        Self { sharing, flashes: false }
    }
}

fn shot(index: usize, area: Option<ScreenRect>, picture: Picture) -> Shot {
    let (width, height) = (picture.width(), picture.height());
    let area = area.unwrap_or(ScreenRect { x: 0, y: 0, width: width as i32, height: height as i32 });
    Shot { screen: Screen::new(index, area, Units::Pointer, (width, height)), picture }
}

impl Capture for PortalCapture {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        let session = self.sharing.session();
        self.flashes = matches!(session, Err(DesktopError::NoStream(_)));
        if self.flashes {
            return Ok(vec![shot(0, None, screenshot::take()?)]);
        }
        let session = session?;
        let monitors = session.monitors.iter().enumerate();
        monitors.map(|(index, monitor)| Ok(shot(index, Some(monitor.area), session.videos.whole(index)?))).collect()
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        self.sharing.session()?.videos.part(screen, area)
    }

    fn flashes(&self) -> bool {
        self.flashes
    }

    fn rest(&mut self) {
        self.sharing.end();
    }
}
