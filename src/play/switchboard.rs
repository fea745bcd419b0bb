//! The page's controls beside the board: where each is, and whether it still shows there.

use super::place::Place;
use super::{Control, Lookout, Result, stillness};
use crate::desktop::ScreenPoint;
use crate::pixels::{ImageRect, Picture};

/// A label is compared with this many pixels around it, so that a thin one has its ground too.
const MARGIN: i32 = 3;

/// A control's label, as it looked when it was found.
struct Label {
    area: ImageRect,
    look: Picture,
}

#[derive(Default)]
pub struct Switchboard {
    /// From digit 1 up.
    pad: Vec<Label>,
    notes: Option<Label>,
}

impl Switchboard {
    fn label(&self, control: Control) -> Option<&Label> {
        match control {
            Control::Digit(digit) => self.pad.get(usize::from(digit) - 1),
            Control::Notes => self.notes.as_ref(),
        }
    }

    pub fn knows(&self, control: Control) -> bool {
        self.label(control).is_some()
    }

    /// Searches around the board for a control. What is known stays if nothing is found: pads hide used-up digits.
    pub fn search(&mut self, control: Control, lookout: &mut Lookout, place: &Place) -> Result<()> {
        let (width, height) = (place.screen.width, place.screen.height);
        let whole = ImageRect { x: 0, y: 0, width: width as i32, height: height as i32 };
        let picture = lookout.capture.region(&place.screen, whole)?;
        let label = |bounds: ImageRect| {
            let area = bounds.grown(MARGIN).clipped(width, height)?;
            Some(Label { area, look: picture.crop(area)? })
        };
        if control == Control::Notes {
            let found = lookout.reader.notes_button(&place.reading, &picture).and_then(label);
            self.notes = found.or(self.notes.take());
        } else if let Some(keys) = lookout.reader.number_pad(&place.reading, &picture) {
            self.pad = keys.into_iter().map_while(label).collect();
        }
        Ok(())
    }

    /// Where to press a known control, if its label shows at this moment.
    pub fn in_view(&self, control: Control, lookout: &mut Lookout, place: &Place) -> Option<ScreenPoint> {
        let label = self.label(control)?;
        // This fails when a monitor has changed, which the next look at the board finds out.
        let now = lookout.capture.region(&place.screen, label.area).ok()?;
        stillness::same_figure(&label.look, &now).then(|| place.pointer_at(label.area.centre()))
    }
}
