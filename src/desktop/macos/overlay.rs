//! The overlay as a borderless panel. AppKit is used only on the main thread.

use dispatch2::{MainThreadBound, run_on_main};
use image::ImageFormat;
use objc2::rc::Retained;
use objc2::{AnyThread, MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{
    NSBackingStoreType, NSColor, NSImage, NSImageScaling, NSImageView, NSPanel, NSScreen, NSStatusWindowLevel,
    NSWindowAnimationBehavior, NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::{NSData, NSPoint, NSRect, NSSize};

use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Overlay, Result, ScreenRect, Sheet};

#[derive(Default)]
pub struct PanelOverlay(Option<MainThreadBound<Retained<NSPanel>>>);

/// AppKit counts upwards from the bottom of the first screen.
pub fn flipped(y: i32, main: MainThreadMarker) -> Option<f64> {
    Some(NSScreen::screens(main).firstObject()?.frame().size.height - f64::from(y))
}

fn panel(area: ScreenRect, png: &[u8], main: MainThreadMarker) -> Option<Retained<NSPanel>> {
    let size = NSSize::new(area.width.into(), area.height.into());
    let frame = NSRect::new(NSPoint::new(area.x.into(), flipped(area.y + area.height, main)?), size);
    let image = NSImage::initWithData(NSImage::alloc(), &NSData::with_bytes(png))?;
    image.setSize(size);
    let view = NSImageView::imageViewWithImage(&image, main);
    view.setImageScaling(NSImageScaling::ScaleAxesIndependently);
    let (style, store) = (NSWindowStyleMask::NonactivatingPanel, NSBackingStoreType::Buffered);
    let panel = NSPanel::initWithContentRect_styleMask_backing_defer(NSPanel::alloc(main), frame, style, store, false);
    panel.setOpaque(false);
    panel.setHasShadow(false);
    panel.setBackgroundColor(Some(&NSColor::clearColor()));
    panel.setIgnoresMouseEvents(true);
    panel.setHidesOnDeactivate(false);
    panel.setLevel(NSStatusWindowLevel);
    panel.setAnimationBehavior(NSWindowAnimationBehavior::None);
    panel.setCollectionBehavior(
        NSWindowCollectionBehavior::CanJoinAllSpaces | NSWindowCollectionBehavior::FullScreenAuxiliary,
    );
    panel.setContentView(Some(&view));
    panel.orderFrontRegardless();
    Some(panel)
}

impl Overlay for PanelOverlay {
    fn show(&mut self, sheet: &Sheet) -> Result<()> {
        // The old panel goes last, so that there is no frame with neither.
        let _old = Self(self.0.take());
        let mut png = std::io::Cursor::new(Vec::new());
        sheet.image.write_to(&mut png, ImageFormat::Png).blame(DesktopError::Overlay)?;
        self.0 = run_on_main(|main| Some(MainThreadBound::new(panel(sheet.area, png.get_ref(), main)?, main)));
        self.0.as_ref().map(drop).ok_or_else(|| DesktopError::Overlay("no monitor is on".into()))
    }

    fn hide(&mut self) {
        self.0.take().iter().for_each(|panel| panel.get_on_main(|panel| panel.orderOut(None)));
    }
}

impl Drop for PanelOverlay {
    fn drop(&mut self) {
        self.hide();
    }
}
