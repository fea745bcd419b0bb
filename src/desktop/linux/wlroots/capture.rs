//! Capture through wlr-screencopy.

use std::os::fd::AsFd;

use wayland_client::WEnum;
use wayland_client::protocol::wl_output::Transform;
use wayland_client::protocol::wl_shm::{self, WlShm};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_frame_v1::{Event, Flags, ZwlrScreencopyFrameV1};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;

use super::super::frame::{Format, Frame, Orientation, SharedMemory};
use super::Compositor;
use crate::desktop::{Capture, DesktopError, Result, Screen, Shot, Units};
use crate::pixels::{ImageRect, Picture};

pub struct WlrootsCapture {
    compositor: Compositor,
    shm: WlShm,
    screencopy: ZwlrScreencopyManagerV1,
    memory: SharedMemory,
}

fn failed(why: &str) -> DesktopError {
    DesktopError::Capture(why.into())
}

fn pixel_format(format: wl_shm::Format) -> Result<Format> {
    use wl_shm::Format as F;
    const TEN_BITS: u32 = 0x3ff;
    Ok(match format {
        F::Xrgb8888 | F::Argb8888 => Format::XRGB,
        F::Xbgr8888 | F::Abgr8888 => Format::XBGR,
        F::Rgb888 => Format { bytes: 3, ..Format::XRGB },
        F::Bgr888 => Format { bytes: 3, ..Format::XBGR },
        F::Xrgb2101010 | F::Argb2101010 => Format { bytes: 4, masks: [TEN_BITS << 20, TEN_BITS << 10, TEN_BITS] },
        F::Xbgr2101010 | F::Abgr2101010 => Format { bytes: 4, masks: [TEN_BITS, TEN_BITS << 10, TEN_BITS << 20] },
        other => return Err(DesktopError::Capture(format!("the pixel format {other:?} is not supported"))),
    })
}

/// A frame comes as the monitor's panel has it, and sometimes with its last row first.
fn turn(transform: Transform, upside_down: bool) -> Orientation {
    let (mirror_x, mirror_y, transpose) = match transform {
        Transform::_90 => (true, false, true),
        Transform::_180 => (true, true, false),
        Transform::_270 => (false, true, true),
        Transform::Flipped => (true, false, false),
        Transform::Flipped90 => (false, false, true),
        Transform::Flipped180 => (false, true, false),
        Transform::Flipped270 => (true, true, true),
        _ => (false, false, false),
    };
    Orientation {
        mirror_x: mirror_x ^ (upside_down && transpose),
        mirror_y: mirror_y ^ (upside_down && !transpose),
        transpose,
    }
}

impl WlrootsCapture {
    pub fn new(compositor: Compositor) -> Result<Self> {
        let (shm, screencopy) = (compositor.bind(DesktopError::Capture)?, compositor.bind(DesktopError::Capture)?);
        Ok(Self { compositor, shm, screencopy, memory: SharedMemory::new(0)? })
    }

    fn output(&mut self, index: usize) -> Result<Picture> {
        let output = self.compositor.heard.outputs.get(index).ok_or_else(|| failed("the monitors have changed"))?;
        let (transform, without_pointer) = (output.transform, 0);
        let request = self.screencopy.capture_output(without_pointer, &output.handle, &self.compositor.handle(), ());
        self.compositor.heard.frame.clear();
        let frame = self.copy(&request, transform);
        request.destroy();
        frame.and_then(|frame| frame.picture(self.memory.read(frame.length())?))
    }

    /// Has the compositor draw into the shared memory, and says what it drew.
    fn copy(&mut self, request: &ZwlrScreencopyFrameV1, transform: Transform) -> Result<Frame> {
        let Event::Buffer { format: WEnum::Value(format), width, height, stride } =
            self.compositor.next_frame_event()?
        else {
            return Err(failed("the compositor refused"));
        };
        let [width, height, stride] = [width, height, stride].map(|size| size as usize);
        let frame = Frame { width, height, stride, format: pixel_format(format)?, turn: Orientation::default() };
        if self.memory.length < frame.length() {
            self.memory = SharedMemory::new(frame.length())?;
        }
        let queue = self.compositor.handle();
        let pool = self.shm.create_pool(self.memory.file.as_fd(), frame.length() as i32, &queue, ());
        let buffer = pool.create_buffer(0, width as i32, height as i32, stride as i32, format, &queue, ());
        request.copy(&buffer);
        let upside_down = self.wait_for_copy();
        buffer.destroy();
        pool.destroy();
        Ok(Frame { turn: turn(transform, upside_down?), ..frame })
    }

    /// Whether the frame is upside down.
    fn wait_for_copy(&mut self) -> Result<bool> {
        let mut upside_down = false;
        loop {
            match self.compositor.next_frame_event()? {
                Event::Flags { flags: WEnum::Value(flags) } => upside_down = flags.contains(Flags::YInvert),
                Event::Ready { .. } => return Ok(upside_down),
                Event::Failed => return Err(failed("the compositor refused")),
                _ => {}
            }
        }
    }
}

impl Capture for WlrootsCapture {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        self.compositor.survey()?;
        let areas: Vec<_> = self.compositor.heard.outputs.iter().map(|output| output.area).collect();
        let shoot = |(index, area)| {
            let picture = self.output(index)?;
            Ok(Shot { screen: Screen::new(index, area, Units::Pointer, (picture.width(), picture.height())), picture })
        };
        areas.into_iter().enumerate().map(shoot).collect()
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        // The protocol's own regions are in logical units, which round differently at fractional scales.
        self.output(screen.index)?.crop(area).ok_or_else(|| failed("the monitors have changed"))
    }
}
