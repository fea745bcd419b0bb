//! Finds a board on screen, and keeps it in sight.

use std::time::Duration;

use super::{Clock, Control, Result, Stop, moves_to_win, stillness};
use crate::desktop::{Capture, Screen, ScreenPoint, Shot};
use crate::pixels::{ImagePoint, ImageRect, Picture};
use crate::puzzle::Cell;
use crate::vision::{Grid, Mark, Reader, Reading, Sight};

/// How often the whole desktop is searched while waiting.
const SEARCH_PERIOD: Duration = Duration::from_millis(100);
/// A crisp board that was there at the first look need only stay the same from one frame to the next.
const BRIEF_HOLD: Duration = Duration::from_millis(25);
/// One that has just appeared, or is pale, may be fading in by jerks.
const LONG_HOLD: Duration = Duration::from_millis(300);
/// Black lines on pastel fills have a contrast above 0.8.
const CRISP: f32 = 0.6;
/// A board that is still moving when the wait ends gets this much longer.
const GRACE: Duration = Duration::from_secs(3);
/// A board found again with less than this share of its contrast is behind a translucent cover.
const UNVEILED: f32 = 0.85;
/// Each look takes in this much around the grid, in cells, so that its frame is whole.
const MARGIN: f32 = 0.25;

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// How long a board may take to appear.
    pub wait: Duration,
    /// Boards with fewer cells a side are passed over while there is time.
    pub min_size: usize,
}

/// The best that any monitor showed.
pub struct Found {
    pub shot: Shot,
    pub sight: Sight,
    /// How long reading took.
    pub read_time: Duration,
}

/// How much a sight deserves attention, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    Nothing,
    Small,
    Unsure,
    Unsolvable,
    /// Such as a solution picture on the other monitor.
    Won,
    Open,
}

impl Search {
    fn interest(&self, sight: &Sight) -> (Interest, i64) {
        let (interest, grid) = match sight {
            Sight::NoBoard => return (Interest::Nothing, 0),
            Sight::Unsure(doubt) => (Interest::Unsure, &doubt.grid),
            Sight::Board(reading) if reading.grid.size() < self.min_size => (Interest::Small, &reading.grid),
            Sight::Board(reading) => match moves_to_win(reading) {
                Err(_) => (Interest::Unsolvable, &reading.grid),
                Ok(moves) => (if moves.is_empty() { Interest::Won } else { Interest::Open }, &reading.grid),
            },
        };
        (interest, grid.bbox().area())
    }
}

/// A board's place on screen, and how it looked there.
pub(super) struct Place {
    pub reading: Reading,
    screen: Screen,
    area: ImageRect,
    /// The reading's grid, within `area`.
    grid: Grid,
    contrast: f32,
    /// The latest capture of `area` and what it showed, so that an unchanged one is not read again.
    latest: (Picture, Option<Vec<Mark>>),
    pad: Option<Vec<ImagePoint>>,
    notes: Option<ImagePoint>,
}

impl Place {
    pub fn new(shot: &Shot, reading: &Reading) -> Option<Self> {
        let margin = (MARGIN * reading.grid.pitch()) as i32;
        let area = reading.grid.bbox().grown(margin).clipped(shot.screen.width, shot.screen.height)?;
        let picture = shot.picture.crop(area)?;
        Some(Self {
            reading: reading.clone(),
            screen: shot.screen,
            area,
            grid: reading.grid.relative_to(area.x, area.y),
            contrast: stillness::contrast(&picture.crop(reading.grid.relative_to(area.x, area.y).bbox())?),
            latest: (picture, Some(reading.marks.clone())),
            pad: None,
            notes: None,
        })
    }

    pub fn centre(&self, cell: Cell) -> ScreenPoint {
        self.screen.pointer_at(self.reading.grid.centre(cell))
    }
}

pub struct Lookout<'a> {
    capture: &'a mut dyn Capture,
    reader: &'a mut Reader,
}

impl<'a> Lookout<'a> {
    pub fn new(capture: &'a mut dyn Capture, reader: &'a mut Reader) -> Self {
        Self { capture, reader }
    }

    /// Waits for a solvable board to appear and hold still. When time is up, it returns whatever there is.
    pub fn find(&mut self, search: Search, clock: &mut dyn Clock) -> Result<Found> {
        let deadline = clock.now() + search.wait;
        let mut first_look = true;
        loop {
            let started = clock.now();
            let shots = self.capture.screens()?;
            let captured = clock.now();
            let (mut seen, mut unreadable) = (Vec::new(), None);
            for shot in shots {
                // A Sudoku without Tesseract on one monitor must not hide Queens on another.
                let sight = self.reader.read(&shot.picture).unwrap_or_else(|error| {
                    unreadable = Some(error);
                    Sight::NoBoard
                });
                seen.push((search.interest(&sight), shot, sight));
            }
            let read_time = clock.now() - captured;
            let ((interest, _), shot, sight) = seen.into_iter().max_by_key(|(rank, ..)| *rank).ok_or(Stop::Covered)?;
            let (mut moving, found) = (false, Found { shot, sight, read_time });
            if let (Sight::Board(reading), Interest::Won | Interest::Open) = (&found.sight, interest) {
                let place = Place::new(&found.shot, reading).ok_or(Stop::Covered)?;
                let hold = if first_look && place.contrast > CRISP { BRIEF_HOLD } else { LONG_HOLD };
                if self.rests_until(&place, captured + hold, clock)? {
                    return Ok(found);
                }
                moving = true;
            }
            match moving {
                true if started > deadline + GRACE => return Err(Stop::Restless.into()),
                false if clock.now() >= deadline => return unreadable.map_or(Ok(found), |error| Err(error.into())),
                _ => first_look = false,
            }
            // Never more than half of the time goes into searching.
            clock.wait_until((started + SEARCH_PERIOD).max(clock.now() + read_time))?;
        }
    }

    fn rests_until(&mut self, place: &Place, time: Duration, clock: &mut dyn Clock) -> Result<bool> {
        clock.wait_until(time)?;
        Ok(stillness::at_rest(&place.latest.0, &self.capture.region(&place.screen, place.area)?))
    }

    /// What each cell shows, if the board is exactly where it was.
    pub(super) fn glance(&mut self, place: &mut Place) -> Result<Option<Vec<Mark>>> {
        // This fails when a monitor has changed. If capture itself is broken, searching again will say so.
        let Ok(picture) = self.capture.region(&place.screen, place.area) else { return Ok(None) };
        if picture != place.latest.0 {
            let marks = self.reader.glance(&place.reading, &place.grid, &picture);
            place.latest = (picture, marks);
        }
        Ok(place.latest.1.clone())
    }

    /// Searches once for the board of `old`, uncovered and at rest.
    pub(super) fn find_again(&mut self, old: &Place, clock: &mut dyn Clock) -> Result<Option<Place>> {
        let shots = self.capture.screens()?;
        let captured = clock.now();
        for shot in shots {
            let Ok(Sight::Board(reading)) = self.reader.read(&shot.picture) else { continue };
            let same = |new: &Place| reading.same_puzzle(&old.reading) && new.contrast >= UNVEILED * old.contrast;
            if let Some(place) = Place::new(&shot, &reading).filter(same) {
                return Ok(self.rests_until(&place, captured + SEARCH_PERIOD, clock)?.then_some(place));
            }
        }
        clock.wait_until(captured + SEARCH_PERIOD).map(|()| None)
    }

    /// Where a control is, if the page has it.
    pub(super) fn control(&mut self, place: &mut Place, control: Control) -> Result<Option<ScreenPoint>> {
        let whole = ImageRect { x: 0, y: 0, width: place.screen.width as i32, height: place.screen.height as i32 };
        let point = match control {
            Control::Digit(digit) => {
                if place.pad.is_none() {
                    place.pad = self.reader.number_pad(&place.reading, &self.capture.region(&place.screen, whole)?);
                }
                place.pad.as_ref().and_then(|keys| keys.get(usize::from(digit) - 1).copied())
            }
            Control::Notes => place.notes,
        };
        Ok(point.map(|point| place.screen.pointer_at(point)))
    }
}
