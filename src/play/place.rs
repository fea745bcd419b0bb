//! A board's place on screen, and how it looked there.

use std::time::Duration;

use super::{Clock, Result, changes, stillness};
use crate::desktop::{Capture, Screen, ScreenPoint, Shot};
use crate::game::{Reading, Verdict};
use crate::pixels::{ImagePoint, ImageRect, Picture};
use crate::puzzle::{Cell, Mark};
use crate::reader::Reader;
use crate::vision::Grid;

/// Each look takes in this much around the grid, in cells, so that its frame is whole.
const MARGIN: f32 = 0.25;
/// A board found again with less than this share of its contrast is behind a translucent cover.
const UNVEILED: f32 = 0.85;
/// A white veil leaves a white board's fills as they were. Highlights come and go in play, so this share is lower.
const UNVEILED_IN_PLAY: f32 = 0.6;

pub struct Place {
    pub reading: Reading,
    pub screen: Screen,
    /// The part of the screen that each look captures, and the reading's grid within it.
    pub area: ImageRect,
    pub grid: Grid,
    /// That part when the board was found.
    pub picture: Picture,
    pub contrast: f32,
}

/// A board that was read before, if it is where a fresh reading has failed. A wrong mark can spoil that, and yet leave the
/// board plain to see for one who knows its givens.
pub(super) fn as_known(old: &Reading, verdict: &Verdict, picture: &Picture, reader: &mut Reader) -> Option<Reading> {
    let grid = match verdict {
        Verdict::Sure(fresh) if fresh.board.only_solution().is_some() => return None,
        Verdict::Unsure(doubt) if doubt.refusal.reason.is_lasting() => return None,
        verdict => verdict.place()?.1.clone(),
    };
    let marks = reader.glance(old, &grid, picture)?;
    Some(Reading { grid, marks, ..old.clone() })
}

impl Place {
    /// `None` for a grid outside the shot.
    pub fn new(shot: &Shot, reading: Reading) -> Option<Self> {
        let margin = (MARGIN * reading.grid.pitch()) as i32;
        let area = reading.grid.bbox().grown(margin).clipped(shot.screen.width, shot.screen.height)?;
        let (picture, grid) = (shot.picture.crop(area)?, reading.grid.relative_to(area.x, area.y));
        let contrast = stillness::contrast(&picture.crop(grid.bbox())?);
        Some(Self { reading, screen: shot.screen, area, grid, picture, contrast })
    }

    pub fn size(&self) -> usize {
        self.grid.size()
    }

    pub fn pointer_at(&self, point: ImagePoint) -> ScreenPoint {
        self.screen.pointer_at(point)
    }

    pub fn centre(&self, cell: Cell) -> ScreenPoint {
        self.pointer_at(self.reading.grid.centre(cell))
    }

    /// The marks in a capture of `area`, if the board is still there and not veiled.
    pub fn marks_in(&self, picture: &Picture, reader: &mut Reader) -> Option<Vec<Mark>> {
        // A glance has less around the board to go by than the reading had.
        let as_read = || (*picture == self.picture).then(|| self.reading.marks.clone());
        let marks = reader.glance(&self.reading, &self.grid, picture).or_else(as_read);
        let mut marks = marks.filter(|_| !self.is_veiled(picture))?;
        // A cell can stand out because all around it has changed. One that looks as it did holds what it did.
        for ((cell, mark), &was) in Cell::all(self.size()).zip(&mut marks).zip(&self.reading.marks) {
            let differs = if *mark == Mark::Unclear { changes::is_overlaid } else { changes::has_changed };
            if *mark != was && was != Mark::Unclear && !differs([&self.picture, picture], &self.grid, cell) {
                *mark = was;
            }
        }
        Some(marks)
    }

    /// A dialog on the board has a contrast of its own, and shows by its backdrop.
    fn is_veiled(&self, picture: &Picture) -> bool {
        stillness::contrast(picture) < UNVEILED_IN_PLAY * self.contrast
            || stillness::has_backdrop(&self.picture, picture)
    }

    /// This board's place in `shot`, if it is there and not veiled.
    pub fn found_in(&self, shot: &Shot, reader: &mut Reader) -> Option<Self> {
        let reading = match reader.read_upright(&shot.picture).ok()? {
            Verdict::Sure(reading) if reading.board.is_same(self.reading.board.as_ref()) => reading,
            verdict => as_known(&self.reading, &verdict, &shot.picture, reader)?,
        };
        let is_clear = |new: &Self| new.contrast >= UNVEILED * self.contrast && !self.is_veiled(&new.picture);
        let new = Self::new(shot, reading).filter(is_clear)?;
        // The contrast stays the best that was seen, so that a cover cannot creep in by steps.
        Some(Self { contrast: new.contrast.max(self.contrast), ..new })
    }

    /// Whether it still looks the same at `time`.
    pub fn rests_until(&self, time: Duration, capture: &mut dyn Capture, clock: &mut dyn Clock) -> Result<bool> {
        clock.wait_until(time)?;
        Ok(stillness::at_rest(&self.picture, &capture.region(&self.screen, self.area)?))
    }
}
