//! Capture through shared memory, or through the socket when the server is on another machine.

use x11rb::connection::Connection;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat, ImageOrder, VisualClass};

use super::super::frame::{Format, Frame, Orientation, SharedMemory};
use super::{Display, Reply};
use crate::desktop::error::Blame;
use crate::desktop::{Capture, DesktopError, Result, Screen, ScreenPoint, ScreenRect, Shot, Units};
use crate::pixels::{ImageRect, Picture};

pub struct X11Capture {
    display: Display,
    format: Format,
    /// Rows are padded to a multiple of this many bytes.
    padding: usize,
    segment: Option<(shm::Seg, SharedMemory)>,
    can_share: bool,
}

fn pixel_format(display: &Display) -> Option<(Format, usize)> {
    let setup = display.connection.setup();
    let screen = &setup.roots[display.screen];
    let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
    let visual = visuals.find(|visual| visual.visual_id == screen.root_visual)?;
    let packing = setup.pixmap_formats.iter().find(|format| format.depth == screen.root_depth)?;
    let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];
    let format = Format { bytes: usize::from(packing.bits_per_pixel / 8), masks };
    let direct = [VisualClass::TRUE_COLOR, VisualClass::DIRECT_COLOR].contains(&visual.class);
    (direct && setup.image_byte_order == ImageOrder::LSB_FIRST)
        .then_some((format, usize::from(packing.scanline_pad / 8)))
}

impl X11Capture {
    pub fn new(display: Display) -> Result<Self> {
        let (format, padding) = pixel_format(&display)
            .ok_or_else(|| DesktopError::Capture("the X screen is not in little-endian true colour".into()))?;
        // Passing a file descriptor came with MIT-SHM 1.2.
        let version = display.connection.shm_query_version().ok().and_then(|cookie| cookie.reply().ok());
        let can_share = version.is_some_and(|version| (version.major_version, version.minor_version) >= (1, 2));
        Ok(Self { display, format, padding, segment: None, can_share })
    }

    /// Asked every time, since monitors come, go and change their resolution.
    fn monitors(&self) -> Reply<Vec<ImageRect>> {
        let Display { connection, root, .. } = &self.display;
        let size = connection.get_geometry(*root)?.reply()?;
        let whole = ImageRect { x: 0, y: 0, width: size.width.into(), height: size.height.into() };
        let listed = connection.randr_get_monitors(*root, true).ok().and_then(|cookie| cookie.reply().ok());
        let mut areas = Vec::new();
        for at in listed.iter().flat_map(|reply| &reply.monitors) {
            let area = ImageRect { x: at.x.into(), y: at.y.into(), width: at.width.into(), height: at.height.into() };
            // Mirrored monitors are one picture.
            areas.extend(area.intersection(whole).filter(|area| !areas.contains(area)));
        }
        Ok(if areas.is_empty() { vec![whole] } else { areas })
    }

    fn attach(&mut self, length: usize) -> Option<(shm::Seg, SharedMemory)> {
        let connection = &self.display.connection;
        if let Some((old, _)) = self.segment.take() {
            connection.shm_detach(old).ok()?;
        }
        let (id, memory) = (connection.generate_id().ok()?, SharedMemory::new(length).ok()?);
        connection.shm_attach_fd(id, memory.file.try_clone().ok()?, false).ok()?.check().ok()?;
        Some((id, memory))
    }

    /// The pixels of `area` of the root window.
    fn grab(&mut self, area: ImageRect) -> Result<Picture> {
        let (width, height) = (area.width as usize, area.height as usize);
        let stride = (width * self.format.bytes).next_multiple_of(self.padding);
        let frame = Frame { width, height, stride, format: self.format, turn: Orientation::default() };
        if self.can_share && self.segment.as_ref().is_none_or(|(_, memory)| memory.length < frame.length()) {
            self.segment = self.attach(frame.length());
            self.can_share = self.segment.is_some();
        }
        let Display { connection, root, .. } = &self.display;
        let (x, y, width, height) = (area.x as i16, area.y as i16, width as u16, height as u16);
        let bytes = if let Some((id, memory)) = &mut self.segment {
            let asked = connection.shm_get_image(*root, x, y, width, height, !0, ImageFormat::Z_PIXMAP.into(), *id, 0);
            asked.blame(DesktopError::Capture)?.reply().blame(DesktopError::Capture)?;
            memory.read(frame.length())?
        } else {
            let asked = connection.get_image(ImageFormat::Z_PIXMAP, *root, x, y, width, height, !0);
            asked.blame(DesktopError::Capture)?.reply().blame(DesktopError::Capture)?.data
        };
        frame.picture(bytes)
    }
}

impl Capture for X11Capture {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        let monitors = self.monitors().blame(DesktopError::Capture)?;
        let pointer =
            self.display.connection.query_pointer(self.display.root).ok().and_then(|asked| asked.reply().ok());
        let pointer = pointer.map(|pointer| ScreenPoint::new(pointer.root_x.into(), pointer.root_y.into()));
        let shoot = |(index, at): (usize, ImageRect)| {
            let picture = self.grab(at)?;
            let area = ScreenRect { x: at.x, y: at.y, width: at.width, height: at.height };
            let screen = Screen::new(index, area, Units::Pointer, (picture.width(), picture.height()));
            Ok(Shot { screen, picture }.with_pointer(pointer))
        };
        monitors.into_iter().enumerate().map(shoot).collect()
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        self.grab(ImageRect { x: screen.area.x + area.x, y: screen.area.y + area.y, ..area })
    }
}
