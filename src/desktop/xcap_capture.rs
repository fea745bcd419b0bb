//! Portable capture through xcap: the back end of Windows and of macOS before 14, and an option on X11.

use image::RgbaImage;
use xcap::{Monitor, XCapResult};

use super::error::Blame;
use super::{Capture, DesktopError, Result, Screen, ScreenRect, Shot, Units};
use crate::pixels::{ImageRect, Layout, Picture};

#[derive(Default)]
pub struct XcapCapture {
    monitors: Vec<Monitor>,
}

fn picture(image: XCapResult<RgbaImage>) -> Result<Picture> {
    let image = image.blame(DesktopError::Capture)?;
    let (width, height, mut bytes) = (image.width() as usize, image.height() as usize, image.into_raw());
    // On Apple Silicon, xcap hands on a buffer that is rounded up to whole pages.
    bytes.truncate(width * height * Layout::Rgba.bytes());
    Picture::new(width, height, Layout::Rgba, bytes).ok_or_else(|| DesktopError::Capture("the picture is empty".into()))
}

fn screen(index: usize, monitor: &Monitor, picture: &Picture) -> XCapResult<Screen> {
    let (width, height) = (monitor.width()? as i32, monitor.height()? as i32);
    let reported = ScreenRect { x: monitor.x()?, y: monitor.y()?, width, height };
    let units = if cfg!(target_os = "linux") { Units::PixelsOver(monitor.scale_factor()?) } else { Units::Pointer };
    Ok(Screen::new(index, reported, units, (picture.width(), picture.height())))
}

/// The quick way to a region. It fails when xcap's idea of the monitor's size is not the true one.
fn part(monitor: &Monitor, screen: &Screen, area: ImageRect) -> Option<Picture> {
    let (units, pixels) = screen.covering(area);
    let image = monitor.capture_region(units.x as u32, units.y as u32, units.width as u32, units.height as u32);
    let part = picture(image).ok()?;
    let as_expected = (part.width(), part.height()) == (pixels.width as usize, pixels.height as usize);
    part.crop(ImageRect { x: area.x - pixels.x, y: area.y - pixels.y, ..area }).filter(|_| as_expected)
}

impl Capture for XcapCapture {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        self.monitors = Monitor::all().blame(DesktopError::Capture)?;
        if self.monitors.is_empty() {
            return Err(DesktopError::Capture("no monitor is on".into()));
        }
        let pointer = super::platform::pointer();
        let shoot = |(index, monitor): (usize, &Monitor)| {
            let picture = picture(monitor.capture_image())?;
            Ok(Shot { screen: screen(index, monitor, &picture).blame(DesktopError::Capture)?, picture }
                .with_pointer(pointer))
        };
        self.monitors.iter().enumerate().map(shoot).collect()
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        let changed = || DesktopError::Capture("the monitors have changed".into());
        let monitor = self.monitors.get(screen.index).ok_or_else(changed)?;
        match part(monitor, screen, area) {
            Some(part) => Ok(part),
            None => picture(monitor.capture_image())?.crop(area).ok_or_else(changed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_that_is_longer_than_its_picture_is_taken() {
        assert!(picture(Ok(RgbaImage::from_raw(3, 2, vec![0; 16384]).unwrap())).is_ok());
    }
}
