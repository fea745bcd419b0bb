//! Capture through ScreenCaptureKit's screenshots, from macOS 14 on. From 15 on, xcap's older call brings alerts.

use std::ptr::NonNull;
use std::sync::mpsc;
use std::time::Duration;

use block2::{DynBlock, RcBlock};
use objc2::rc::{Retained, autoreleasepool};
use objc2::{AnyThread, Message};
use objc2_core_foundation::{CGPoint, CGRect, CGSize};
use objc2_core_graphics::{
    CGDataProvider, CGDirectDisplayID, CGDisplayBounds, CGDisplayCopyDisplayMode, CGDisplayMode,
    CGGetActiveDisplayList, CGImage, kCGColorSpaceSRGB,
};
use objc2_foundation::{NSArray, NSError};
use objc2_screen_capture_kit::{SCContentFilter, SCScreenshotManager, SCShareableContent, SCStreamConfiguration};

use crate::desktop::{Capture, DesktopError, Result, Screen, ScreenRect, Shot, Units};
use crate::pixels::{ImageRect, Layout, Picture};

const TIMEOUT: Duration = Duration::from_secs(10);
const MOST_DISPLAYS: usize = 32;

#[derive(Default)]
pub struct KitCapture {
    /// The system takes longer to list its displays than to capture them, so these are kept while `layout` holds.
    displays: Vec<(Screen, Retained<SCContentFilter>)>,
    layout: Vec<(CGDirectDisplayID, CGRect, usize)>,
}

fn failed(why: &str) -> DesktopError {
    DesktopError::Capture(why.into())
}

/// Starts a call that answers on another thread, and waits for the answer.
fn await_answer<T: Message + 'static>(
    start: impl FnOnce(&DynBlock<dyn Fn(*mut T, *mut NSError)>),
) -> Result<Retained<T>> {
    let (sender, answer) = mpsc::channel();
    start(&RcBlock::new(move |value: *mut T, error: *mut NSError| {
        // SAFETY: each is null or lives for this call, and neither kind of value is tied to a thread.
        let (value, error) = unsafe { (Retained::retain(value), NonNull::new(error).map(|error| error.as_ref())) };
        // After a timeout nobody listens.
        let _ = sender.send(value.ok_or_else(|| error.map(NSError::to_string).unwrap_or_default()));
    }));
    answer.recv_timeout(TIMEOUT).map_err(|_| failed("ScreenCaptureKit does not answer"))?.map_err(DesktopError::Capture)
}

fn picture(image: &CGImage) -> Option<Picture> {
    let image = Some(image);
    let (width, height) = (CGImage::width(image), CGImage::height(image));
    let bytes = CGDataProvider::data(CGImage::data_provider(image).as_deref())?.to_vec();
    let rows = bytes.chunks(CGImage::bytes_per_row(image)).take(height).map_while(|row| row.get(..4 * width));
    Picture::new(width, height, Layout::Bgra, rows.collect::<Vec<_>>().concat())
}

/// `points` count from the display's corner.
fn shoot(filter: &SCContentFilter, points: ScreenRect, (width, height): (usize, usize)) -> Result<Picture> {
    let size = CGSize::new(points.width.into(), points.height.into());
    // SAFETY: the calls take plain values and live objects. The picture comes as BGRA, which is the default.
    let image = unsafe {
        let settings = SCStreamConfiguration::new();
        settings.setSourceRect(CGRect::new(CGPoint::new(points.x.into(), points.y.into()), size));
        settings.setWidth(width);
        settings.setHeight(height);
        settings.setShowsCursor(false);
        settings.setColorSpaceName(kCGColorSpaceSRGB);
        await_answer(|done| {
            SCScreenshotManager::captureImageWithFilter_configuration_completionHandler(filter, &settings, Some(done))
        })?
    };
    picture(&image).ok_or_else(|| failed("the picture is empty"))
}

/// Each display's place, and its width in pixels. Asking also connects a process without windows to the window server.
fn layout() -> Vec<(CGDirectDisplayID, CGRect, usize)> {
    let (mut displays, mut count) = ([0; MOST_DISPLAYS], 0);
    // SAFETY: the call writes at most as many entries as it is told that there is room for.
    unsafe { CGGetActiveDisplayList(MOST_DISPLAYS as u32, displays.as_mut_ptr(), &mut count) };
    let describe = |&id| (id, CGDisplayBounds(id), CGDisplayMode::pixel_width(CGDisplayCopyDisplayMode(id).as_deref()));
    displays.iter().take(count as usize).map(describe).collect()
}

fn list_displays() -> Result<Vec<(Screen, Retained<SCContentFilter>)>> {
    let mut displays = Vec::new();
    // SAFETY: the calls take live objects, and the system has them, being version 14 or later.
    unsafe {
        let content = await_answer(|done| SCShareableContent::getShareableContentWithCompletionHandler(done))?;
        for display in content.displays() {
            let filter =
                SCContentFilter::initWithDisplay_excludingWindows(SCContentFilter::alloc(), &display, &NSArray::new());
            let (CGRect { origin, size }, scale) = (display.frame(), f64::from(filter.pointPixelScale()));
            let [x, y, width, height] = [origin.x, origin.y, size.width, size.height].map(|points| points as i32);
            let pixels = ((size.width * scale) as usize, (size.height * scale) as usize);
            let screen = Screen::new(displays.len(), ScreenRect { x, y, width, height }, Units::Pointer, pixels);
            displays.push((screen, filter));
        }
    }
    if displays.is_empty() { Err(DesktopError::Capture("no monitor is on".into())) } else { Ok(displays) }
}

impl KitCapture {
    fn shoot_all(&self) -> Result<Vec<Shot>> {
        let shoot_one = |(screen, filter): &(Screen, Retained<SCContentFilter>)| {
            let picture = shoot(filter, ScreenRect { x: 0, y: 0, ..screen.area }, (screen.width, screen.height))?;
            Ok(Shot { screen: *screen, picture }.with_pointer(super::pointer()))
        };
        self.displays.iter().map(shoot_one).collect()
    }
}

impl Capture for KitCapture {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        autoreleasepool(|_| {
            let layout = layout();
            // A filter can go stale unseen, as over a sleep.
            if layout == self.layout
                && !self.displays.is_empty()
                && let Ok(shots) = self.shoot_all()
            {
                return Ok(shots);
            }
            (self.displays, self.layout) = (list_displays()?, layout);
            self.shoot_all()
        })
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        let changed = || failed("the monitors have changed");
        let (_, filter) = self.displays.get(screen.index).ok_or_else(changed)?;
        let (points, pixels) = screen.covering(area);
        let part = autoreleasepool(|_| shoot(filter, points, (pixels.width as usize, pixels.height as usize)))?;
        part.crop(ImageRect { x: area.x - pixels.x, y: area.y - pixels.y, ..area }).ok_or_else(changed)
    }
}
