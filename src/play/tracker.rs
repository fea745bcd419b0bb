//! Keeps a board in sight while it is played, and finds it again when it moves.

use std::time::Duration;

use super::buttons::Buttons;
use super::finder::SEARCH_PERIOD;
use super::place::Place;
use super::player::FindControls;
use super::{Clock, Control, Finder, Result, Stop, changes};
use crate::desktop::ScreenPoint;
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::Cell;
use crate::puzzle::Mark;
use crate::vision::Grid;

/// How long a board that has left its place is searched for: a smooth scroll or a zoom is over well within this.
const SEARCH_TIME: Duration = Duration::from_secs(2);
const MOST_SEARCHES: u32 = 20;
/// The shortest time between two looks while waiting for a paint. They thin out as the wait grows.
const POLL: Duration = Duration::from_millis(1);
/// A mark lies within this distance of its cell's centre, in cells.
const MARK_REACH: f32 = 0.4;

pub struct Tracker<'a> {
    finder: Finder<'a>,
    place: Place,
    /// The capture that `marks` came from, so that an unchanged one is not read again.
    seen: Option<Picture>,
    buttons: Buttons,
    /// Each cell's latest clear mark, or `Unclear` if input may have changed it since.
    remembered: Vec<Mark>,
    /// What the board showed at the latest look.
    pub marks: Vec<Mark>,
    /// How often the board has been lost from sight since a move last landed.
    pub searches: u32,
    /// By when everything sent so far will have been painted.
    pub quiet_at: Duration,
}

impl<'a> Tracker<'a> {
    pub fn new(finder: Finder<'a>, place: Place, find_controls: FindControls) -> Self {
        let (marks, seen) = (place.reading.marks.clone(), Some(place.picture.clone()));
        let (buttons, remembered) = (Buttons::new(find_controls), marks.clone());
        Self { finder, place, seen, buttons, remembered, marks, searches: 0, quiet_at: Duration::ZERO }
    }

    /// The board at the latest look.
    pub fn picture(&self) -> &Picture {
        self.seen.as_ref().unwrap_or(&self.place.picture)
    }

    /// The grid in that picture.
    pub fn grid(&self) -> &Grid {
        &self.place.grid
    }

    /// The share of the cells that have changed since an earlier picture.
    pub fn share_changed(&self, before: &Picture) -> f32 {
        let changed =
            self.cells().filter(|&(cell, _)| changes::has_changed([before, self.picture()], self.grid(), cell));
        changed.count() as f32 / self.marks.len() as f32
    }

    /// Whether a first gesture between two cells has drawn where the pointer was, since an earlier picture.
    pub fn follows_pointer(&self, before: &Picture, [from, to]: [Cell; 2]) -> bool {
        changes::follows_pointer([before, self.picture()], self.grid(), from, to)
    }

    /// Whether the empty cells outside a drag look as they last did. It needs no reading, which a drag's own drawing may spoil.
    pub fn is_undisturbed(&mut self, is_dragged: impl Fn(Cell) -> bool) -> bool {
        let Ok(now) = self.finder.capture.region(&self.place.screen, self.place.area) else { return false };
        let watched: Vec<Cell> =
            Mark::Empty.cells_in(&self.marks).into_iter().filter(|&cell| !is_dragged(cell)).collect();
        // One may be the cell that the pointer has left.
        let changed = watched.iter().filter(|&&cell| changes::has_changed([self.picture(), &now], self.grid(), cell));
        changed.count() < 2
    }

    /// The part of that picture where a cell's mark is drawn.
    pub fn middle_of(&self, cell: Cell) -> Option<Picture> {
        let centre = self.grid().centre(cell);
        let point = ImageRect { x: centre.x as i32, y: centre.y as i32, width: 1, height: 1 };
        self.picture().crop(point.grown((MARK_REACH * self.grid().pitch()) as i32))
    }

    /// A cell's mark, or while that is unclear, the one that it had before.
    pub fn remembered(&self, cell: Cell) -> Mark {
        if self.mark(cell) == Mark::Unclear { self.remembered[self.index(cell)] } else { self.mark(cell) }
    }

    /// Learns that input was sent to change a cell.
    pub fn forget(&mut self, cell: Cell) {
        self.remembered[cell.index(self.place.size())] = Mark::Unclear;
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.index(self.place.size())
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        self.marks[self.index(cell)]
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, Mark)> {
        Cell::all(self.place.size()).zip(self.marks.iter().copied())
    }

    pub fn centre(&self, cell: Cell) -> ScreenPoint {
        self.place.centre(cell)
    }

    /// The place of a row and a column, in cells from the board's corner.
    pub fn point(&self, (row, col): (f32, f32)) -> ScreenPoint {
        self.place.pointer_at(self.place.reading.grid.point(row, col))
    }

    pub fn has_control(&mut self, control: Control) -> Result<bool> {
        if !self.buttons.knows(control) {
            self.buttons.search(control, &mut self.finder, &self.place)?;
        }
        Ok(self.buttons.knows(control))
    }

    /// Where to press a control, if it shows at this moment.
    pub fn control_in_view(&mut self, control: Control) -> Option<ScreenPoint> {
        self.buttons.in_view(control, &mut self.finder, &self.place)
    }

    /// Waits until a control is in view. False if the board had to be searched for meanwhile.
    pub fn await_control(&mut self, control: Control, clock: &mut dyn Clock) -> Result<bool> {
        let deadline = clock.now() + SEARCH_TIME;
        for attempt in 0.. {
            if self.control_in_view(control).is_some() {
                return Ok(true);
            } else if attempt > 1 && clock.now() > deadline {
                break;
            }
            clock.wait(SEARCH_PERIOD * attempt.min(1))?;
            self.buttons.search(control, &mut self.finder, &self.place)?;
            if !self.look(clock)? {
                return Ok(false);
            }
        }
        Err(Stop::Covered.into())
    }

    /// Brings the marks up to date. False if the board had to be searched for.
    pub fn look(&mut self, clock: &mut dyn Clock) -> Result<bool> {
        if self.glance() {
            return Ok(true);
        }
        clock.let_go()?;
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            return Err(Stop::Restless.into());
        }
        // Whatever was in flight must show before anything is concluded from the marks.
        clock.wait_until(self.quiet_at)?;
        let (deadline, mut searched) = (clock.now() + SEARCH_TIME, Vec::new());
        loop {
            let last_chance = clock.now() > deadline;
            if self.glance() || self.search(&mut searched, clock)? {
                return Ok(false);
            } else if last_chance {
                return Err(Stop::Covered.into());
            }
        }
    }

    /// Keeps looking until `done`, or until a look that began after `deadline`. Says whether it was done.
    pub fn watch(
        &mut self,
        deadline: Duration,
        clock: &mut dyn Clock,
        mut done: impl FnMut(&Self, Duration) -> bool,
    ) -> Result<bool> {
        let started = clock.now();
        loop {
            let too_late = clock.now() >= deadline;
            self.look(clock)?;
            if done(self, clock.now()) {
                return Ok(true);
            } else if too_late {
                return Ok(false);
            }
            clock.wait(POLL.max((clock.now() - started) / 16))?;
        }
    }

    /// Whether the board is exactly where it was. If so, the marks are up to date.
    pub fn glance(&mut self) -> bool {
        // This fails when a monitor has changed. If capture itself is broken, the search will say so.
        let Ok(picture) = self.finder.capture.region(&self.place.screen, self.place.area) else { return false };
        if self.seen.as_ref() != Some(&picture) {
            let Some(marks) = self.place.marks_in(&picture, self.finder.reader) else { return false };
            let clear = self.remembered.iter_mut().zip(&marks).filter(|(_, mark)| **mark != Mark::Unclear);
            clear.for_each(|(remembered, &mark)| *remembered = mark);
            (self.marks, self.seen) = (marks, Some(picture));
        }
        true
    }

    /// Searches every monitor once. Says whether the board was found, and was still there a moment later.
    ///
    /// `searched` is what the monitors showed at the latest search in vain. Such a picture is not read again.
    fn search(&mut self, searched: &mut Vec<Picture>, clock: &mut dyn Clock) -> Result<bool> {
        let shots = self.finder.capture.screens()?;
        let captured = clock.now();
        let found = shots
            .iter()
            .filter(|shot| !searched.contains(&shot.picture))
            .find_map(|shot| self.place.found_in(shot, self.finder.reader));
        *searched = shots.into_iter().filter(|_| found.is_none()).map(|shot| shot.picture).collect();
        clock.wait_until(captured + SEARCH_PERIOD)?;
        let Some(place) = found else { return Ok(false) };
        self.place = place;
        self.seen = None;
        self.buttons.forget();
        // A click in flight may have met any cell.
        self.remembered.fill(Mark::Unclear);
        Ok(self.glance())
    }
}
