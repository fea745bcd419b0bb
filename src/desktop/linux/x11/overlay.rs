//! The overlay as a window that no window manager handles, cut to the shape of what is drawn.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shape::{self, ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ClipOrdering, ColormapAlloc, ConnectionExt as _, CreateGCAux, CreateWindowAux, ImageFormat, PropMode,
    Rectangle, VisualClass, Visualid, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Display, Reply};
use crate::desktop::error::Blame;
use crate::desktop::overlay::premultiplied;
use crate::desktop::{DesktopError, Overlay, Result, ScreenRect, Sheet};

/// Rows are sent in requests of about this many bytes, which every server takes.
const REQUEST_BYTES: usize = 200_000;

pub struct X11Overlay {
    display: Display,
    layout: Option<ScreenRect>,
    depth: u8,
    visual: Visualid,
    colormap: u32,
    window: Option<Window>,
}

/// The runs of pixels that are not wholly clear, row by row.
fn runs(image: &RgbaImage) -> Vec<Rectangle> {
    let mut runs: Vec<Rectangle> = Vec::new();
    for (x, y, _) in image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
        let (x, y) = (x as i16, y as i16);
        match runs.last_mut() {
            Some(run) if run.y == y && run.x + run.width as i16 == x => run.width += 1,
            _ => runs.push(Rectangle { x, y, width: 1, height: 1 }),
        }
    }
    runs
}

impl X11Overlay {
    pub fn new(display: Display, layout: Option<ScreenRect>) -> Result<Self> {
        let (connection, lacks) = (&display.connection, |what| DesktopError::Overlay(format!("X has no {what}")));
        let shapes = connection.extension_information(shape::X11_EXTENSION_NAME).blame(DesktopError::Overlay)?;
        shapes.ok_or_else(|| lacks("SHAPE extension"))?;
        let depths = &connection.setup().roots[display.screen].allowed_depths;
        let visual_of = |wanted: u8| {
            let mut visuals = depths.iter().filter(|depth| depth.depth == wanted).flat_map(|depth| &depth.visuals);
            Some((wanted, visuals.find(|visual| visual.class == VisualClass::TRUE_COLOR)?.visual_id))
        };
        let (depth, visual) = visual_of(32).or_else(|| visual_of(24)).ok_or_else(|| lacks("true colour"))?;
        let colormap = connection.generate_id().blame(DesktopError::Overlay)?;
        connection.create_colormap(ColormapAlloc::NONE, colormap, display.root, visual).blame(DesktopError::Overlay)?;
        Ok(Self { display, layout, depth, visual, colormap, window: None })
    }

    fn atom(&self, name: &str) -> Reply<u32> {
        Ok(self.display.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn blends(&self) -> Reply<bool> {
        let manager = self.atom(&format!("_NET_WM_CM_S{}", self.display.screen))?;
        Ok(self.depth == 32 && self.display.connection.get_selection_owner(manager)?.reply()?.owner != x11rb::NONE)
    }

    /// XWayland counts from the layout's corner, and may have more pixels than the layout has units.
    fn in_pixels(&self, area: ScreenRect) -> Reply<ScreenRect> {
        let Some(layout) = self.layout else { return Ok(area) };
        let width = self.display.connection.get_geometry(self.display.root)?.reply()?.width;
        let [x, y, width, height] = [area.x - layout.x, area.y - layout.y, area.width, area.height]
            .map(|units| (units as f32 * f32::from(width) / layout.width as f32).round() as i32);
        Ok(ScreenRect { x, y, width, height })
    }

    /// The picture is the window's background, so the server repaints it unasked.
    fn pixmap(&self, image: &RgbaImage) -> Reply<u32> {
        let Display { connection, root, .. } = &self.display;
        let (pixmap, context, width) = (connection.generate_id()?, connection.generate_id()?, image.width() as u16);
        connection.create_pixmap(self.depth, pixmap, *root, width, image.height() as u16)?;
        connection.create_gc(context, pixmap, &CreateGCAux::new())?;
        let stride = 4 * usize::from(width);
        let rows = REQUEST_BYTES / stride;
        for (band, bytes) in premultiplied(image).chunks(rows * stride).enumerate() {
            let (top, height) = ((band * rows) as i16, (bytes.len() / stride) as u16);
            connection.put_image(
                ImageFormat::Z_PIXMAP,
                pixmap,
                context,
                width,
                height,
                0,
                top,
                0,
                self.depth,
                bytes,
            )?;
        }
        connection.free_gc(context)?;
        Ok(pixmap)
    }

    fn map(&self, sheet: &Sheet) -> Reply<Window> {
        let area = self.in_pixels(sheet.area)?;
        let mut image = imageops::resize(&sheet.image, area.width as u32, area.height as u32, FilterType::Triangle);
        if !self.blends()? {
            image.pixels_mut().for_each(|pixel| pixel[3] = if pixel[3] < 128 { 0 } else { u8::MAX });
        }
        let (connection, pixmap) = (&self.display.connection, self.pixmap(&image)?);
        let window = connection.generate_id()?;
        let looks = CreateWindowAux::new()
            .background_pixmap(pixmap)
            .border_pixel(0)
            .colormap(self.colormap)
            .override_redirect(1);
        let (x, y, width, height) = (area.x as i16, area.y as i16, area.width as u16, area.height as u16);
        let (root, class) = (self.display.root, WindowClass::INPUT_OUTPUT);
        connection.create_window(self.depth, window, root, x, y, width, height, 0, class, self.visual, &looks)?;
        connection.free_pixmap(pixmap)?;
        self.shape(window, SK::BOUNDING, &runs(&image))?;
        self.shape(window, SK::INPUT, &[])?;
        let mode = PropMode::REPLACE;
        connection.change_property8(mode, window, AtomEnum::WM_CLASS, AtomEnum::STRING, b"queensbot\0queensbot\0")?;
        // Compositors would lay a shadow under the whole rectangle.
        connection.change_property32(mode, window, self.atom("_COMPTON_SHADOW")?, AtomEnum::CARDINAL, &[0])?;
        connection.map_window(window)?.check()?;
        Ok(window)
    }

    fn shape(&self, window: Window, kind: SK, parts: &[Rectangle]) -> Reply<()> {
        self.display.connection.shape_rectangles(SO::SET, kind, ClipOrdering::YX_BANDED, window, 0, 0, parts)?;
        Ok(())
    }
}

impl Overlay for X11Overlay {
    fn show(&mut self, sheet: &Sheet) -> Result<()> {
        let window = self.map(sheet).blame(DesktopError::Overlay)?;
        self.hide();
        self.window = Some(window);
        Ok(())
    }

    fn hide(&mut self) {
        let Some(window) = self.window.take() else { return };
        // With no shape left, there is nothing for a compositor to fade out. If the server has gone, so has the window.
        let _ = self.shape(window, SK::BOUNDING, &[]);
        let _ = self.display.connection.destroy_window(window).map(|sent| sent.check());
    }
}
