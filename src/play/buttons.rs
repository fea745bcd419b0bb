//! The page's buttons beside the board: where each is, and whether it still shows there.

use super::place::Place;
use super::player::FindControls;
use super::{Control, Finder, Result, stillness};
use crate::desktop::ScreenPoint;
use crate::pixels::{ImageRect, Picture};

/// A label is compared with this many pixels around it, so that a thin one has its ground too.
const MARGIN: i32 = 3;

/// A control's label, as it looked when it was found.
struct Label {
    control: Control,
    area: ImageRect,
    look: Picture,
}

pub struct Buttons {
    find: FindControls,
    labels: Vec<Label>,
}

impl Buttons {
    pub fn new(find: FindControls) -> Self {
        Self { find, labels: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.labels.clear();
    }

    fn label(&self, control: Control) -> Option<&Label> {
        self.labels.iter().find(|label| label.control == control)
    }

    pub fn knows(&self, control: Control) -> bool {
        self.label(control).is_some()
    }

    /// Searches around the board for a control. What is known stays if nothing is found: pages hide used-up keys.
    pub fn search(&mut self, control: Control, finder: &mut Finder, place: &Place) -> Result<()> {
        let (width, height) = (place.screen.width, place.screen.height);
        let whole = ImageRect { x: 0, y: 0, width: width as i32, height: height as i32 };
        let picture = finder.capture.region(&place.screen, whole)?;
        for (control, bounds) in (self.find)(control, &mut finder.reader.ocr, &place.reading.grid, &picture) {
            let Some(area) = bounds.grown(MARGIN).clipped(width, height) else { continue };
            self.labels.retain(|label| label.control != control);
            self.labels.extend(picture.crop(area).map(|look| Label { control, area, look }));
        }
        Ok(())
    }

    /// Where to press a known control, if its label shows at this moment.
    pub fn in_view(&self, control: Control, finder: &mut Finder, place: &Place) -> Option<ScreenPoint> {
        let label = self.label(control)?;
        // This fails when a monitor has changed, which the next look at the board finds out.
        let now = finder.capture.region(&place.screen, label.area).ok()?;
        stillness::same_figure(&label.look, &now).then(|| place.pointer_at(label.area.centre()))
    }
}
