//! A board's place on screen, and how it looked there.

use std::time::Duration;

use super::{Clock, Result, stillness};
use crate::desktop::{Capture, Screen, ScreenPoint, Shot};
use crate::game::Reading;
use crate::pixels::{ImagePoint, ImageRect, Picture};
use crate::puzzle::Cell;
use crate::vision::Grid;

/// Each look takes in this much around the grid, in cells, so that its frame is whole.
const MARGIN: f32 = 0.25;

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

    /// Whether it still looks the same at `time`.
    pub fn rests_until(&self, time: Duration, capture: &mut dyn Capture, clock: &mut dyn Clock) -> Result<bool> {
        clock.wait_until(time)?;
        Ok(stillness::at_rest(&self.picture, &capture.region(&self.screen, self.area)?))
    }
}
