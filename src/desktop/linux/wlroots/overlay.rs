//! The overlay as a layer-shell surface, which wlroots compositors and KDE offer.

use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_compositor::WlCompositor;
use wayland_client::protocol::wl_region::WlRegion;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols::wp::viewporter::client::wp_viewport::WpViewport;
use wayland_protocols::wp::viewporter::client::wp_viewporter::WpViewporter;
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::{Layer, ZwlrLayerShellV1};
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_surface_v1::{Anchor, Event, ZwlrLayerSurfaceV1};

use super::super::frame::SharedMemory;
use super::compositor::{Compositor, Events};
use crate::desktop::error::Blame;
use crate::desktop::overlay::premultiplied;
use crate::desktop::{DesktopError, Overlay, Result, ScreenRect, Sheet};

/// With this as its zone, a surface is placed from the output's corner, whatever panels there are.
const OVER_PANELS: i32 = -1;

pub struct LayerOverlay {
    compositor: Compositor,
    surfaces: WlCompositor,
    shell: ZwlrLayerShellV1,
    scaler: WpViewporter,
    shm: WlShm,
    shown: Option<(WlSurface, ZwlrLayerSurfaceV1, WpViewport, WlBuffer)>,
}

/// Which output a monitor is. KDE before 6.6 does not tell where a shared monitor lies, and then its size must do.
fn output_of(monitor: ScreenRect, outputs: &[ScreenRect]) -> Option<usize> {
    let alike = (0..outputs.len()).filter(|&at| ScreenRect { x: monitor.x, y: monitor.y, ..outputs[at] } == monitor);
    let only = <[usize; 1]>::try_from(alike.collect::<Vec<_>>()).ok().map(|[only]| only);
    outputs.iter().position(|&output| output == monitor).or(only)
}

impl LayerOverlay {
    pub fn new(compositor: Compositor) -> Result<Self> {
        let kind = DesktopError::Overlay;
        let (surfaces, shell) = (compositor.bind(kind)?, compositor.bind(kind)?);
        let (scaler, shm) = (compositor.bind(kind)?, compositor.bind(kind)?);
        Ok(Self { compositor, surfaces, shell, scaler, shm, shown: None })
    }

    fn buffer(&self, sheet: &Sheet) -> Result<WlBuffer> {
        let (bytes, queue) = (premultiplied(&sheet.image), self.compositor.handle());
        let memory = SharedMemory::new(bytes.len())?;
        memory.file.write_all_at(&bytes, 0).blame(DesktopError::Overlay)?;
        let pool = self.shm.create_pool(memory.file.as_fd(), bytes.len() as i32, &queue, ());
        let (width, height) = (sheet.image.width() as i32, sheet.image.height() as i32);
        let buffer = pool.create_buffer(0, width, height, 4 * width, Format::Argb8888, &queue, ());
        pool.destroy();
        Ok(buffer)
    }
}

impl Overlay for LayerOverlay {
    fn show(&mut self, sheet: &Sheet) -> Result<()> {
        self.compositor.survey()?;
        let (outputs, monitor, area) = (&self.compositor.heard.outputs, sheet.screen.area, sheet.area);
        let output = output_of(monitor, &outputs.iter().map(|output| output.area).collect::<Vec<_>>());
        let unknown = || DesktopError::Overlay("the desktop does not tell which monitor it shares".into());
        let (output, queue) = (&outputs[output.ok_or_else(unknown)?].handle, self.compositor.handle());

        let (buffer, surface) = (self.buffer(sheet)?, self.surfaces.create_surface(&queue, ()));
        let layer =
            self.shell.get_layer_surface(&surface, Some(output), Layer::Overlay, "queensbot".into(), &queue, ());
        layer.set_anchor(Anchor::Top | Anchor::Left);
        layer.set_exclusive_zone(OVER_PANELS);
        layer.set_margin(area.y - monitor.y, 0, 0, area.x - monitor.x);
        layer.set_size(area.width as u32, area.height as u32);
        let nowhere = self.surfaces.create_region(&queue, ());
        surface.set_input_region(Some(&nowhere));
        nowhere.destroy();
        surface.commit();
        self.compositor.await_configure()?;

        let viewport = self.scaler.get_viewport(&surface, &queue, ());
        viewport.set_destination(area.width, area.height);
        surface.attach(Some(&buffer), 0, 0);
        surface.damage(0, 0, area.width, area.height);
        surface.commit();
        // Only now, so that there is no frame with neither.
        self.hide();
        self.shown = Some((surface, layer, viewport, buffer));
        self.compositor.sync()
    }

    fn hide(&mut self) {
        let Some((surface, layer, viewport, buffer)) = self.shown.take() else { return };
        viewport.destroy();
        layer.destroy();
        surface.destroy();
        buffer.destroy();
        self.attend();
    }

    fn attend(&mut self) {
        // If the compositor has gone, the next capture says so.
        let _ = self.compositor.sync();
    }
}

impl Dispatch<ZwlrLayerSurfaceV1, ()> for Events {
    fn event(
        heard: &mut Self,
        layer: &ZwlrLayerSurfaceV1,
        event: Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let Event::Configure { serial, .. } = event {
            layer.ack_configure(serial);
            heard.configured = true;
        }
    }
}

delegate_noop!(Events: WlCompositor);
delegate_noop!(Events: WlRegion);
delegate_noop!(Events: ignore WlSurface);
delegate_noop!(Events: ZwlrLayerShellV1);
delegate_noop!(Events: WpViewporter);
delegate_noop!(Events: WpViewport);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_monitor_without_a_place_is_known_only_by_a_size_of_its_own() {
        let at = |x, width| ScreenRect { x, y: 0, width, height: 900 };
        let outputs = [at(0, 1600), at(1600, 1600), at(3200, 1200)];
        assert_eq!(
            [at(1600, 1600), at(-99, 1200), at(-99, 1600)].map(|m| output_of(m, &outputs)),
            [Some(1), Some(2), None]
        );
    }
}
