//! Keeps a board in sight while it is played, and finds it again when it moves.

use std::time::Duration;

use super::lookout::SEARCH_PERIOD;
use super::place::Place;
use super::switchboard::Switchboard;
use super::{Clock, Control, Lookout, Result, Stop, stillness};
use crate::desktop::{ScreenPoint, Shot};
use crate::pixels::Picture;
use crate::puzzle::Cell;
use crate::vision::{Doubt, Mark, Reading, Sight};

/// How long a board that has left its place is searched for: a smooth scroll or a zoom is over well within this.
const SEARCH_TIME: Duration = Duration::from_secs(2);
const MOST_SEARCHES: u32 = 20;
/// A board found again with less than this share of its contrast is behind a translucent cover.
const UNVEILED: f32 = 0.85;
/// A white veil leaves a white board's fills as they were. Highlights come and go in play, so this share is lower.
const UNVEILED_IN_PLAY: f32 = 0.6;
/// The shortest time between two looks while waiting for a paint. They thin out as the wait grows.
const POLL: Duration = Duration::from_millis(1);

pub struct Tracker<'a> {
    lookout: Lookout<'a>,
    place: Place,
    /// The capture that `marks` came from, so that an unchanged one is not read again.
    seen: Option<Picture>,
    controls: Switchboard,
    /// What the board showed at the latest look.
    pub marks: Vec<Mark>,
    /// How often the board has been lost from sight since a move last landed.
    pub searches: u32,
    /// By when everything sent so far will have been painted.
    pub quiet_at: Duration,
}

impl<'a> Tracker<'a> {
    pub fn new(lookout: Lookout<'a>, place: Place) -> Self {
        let (marks, seen) = (place.reading.marks.clone(), Some(place.picture.clone()));
        Self { lookout, place, seen, controls: Switchboard::default(), marks, searches: 0, quiet_at: Duration::ZERO }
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

    pub fn has_control(&mut self, control: Control) -> Result<bool> {
        if !self.controls.knows(control) {
            self.controls.search(control, &mut self.lookout, &self.place)?;
        }
        Ok(self.controls.knows(control))
    }

    /// Where to press a control, once it is seen there. `None` if the board had to be searched for meanwhile.
    pub fn await_control(&mut self, control: Control, clock: &mut dyn Clock) -> Result<Option<ScreenPoint>> {
        let deadline = clock.now() + SEARCH_TIME;
        for attempt in 0.. {
            if let Some(point) = self.controls.in_view(control, &mut self.lookout, &self.place) {
                return Ok(Some(point));
            } else if attempt > 1 && clock.now() > deadline {
                break;
            }
            clock.wait(SEARCH_PERIOD * attempt.min(1))?;
            self.controls.search(control, &mut self.lookout, &self.place)?;
            if !self.look(clock)? {
                return Ok(None);
            }
        }
        Err(Stop::Covered.into())
    }

    /// Brings the marks up to date. False if the board had to be searched for.
    pub fn look(&mut self, clock: &mut dyn Clock) -> Result<bool> {
        if self.glance() {
            return Ok(true);
        }
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            return Err(Stop::Restless.into());
        }
        // Whatever was in flight must show before anything is concluded from the marks.
        clock.wait_until(self.quiet_at)?;
        let deadline = clock.now() + SEARCH_TIME;
        loop {
            let last_chance = clock.now() > deadline;
            if self.glance() || self.search(clock)? {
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
    fn glance(&mut self) -> bool {
        // This fails when a monitor has changed. If capture itself is broken, the search will say so.
        let Ok(picture) = self.lookout.capture.region(&self.place.screen, self.place.area) else { return false };
        if self.seen.as_ref() != Some(&picture) {
            let marks = self.lookout.reader.glance(&self.place.reading, &self.place.grid, &picture);
            let veiled = || stillness::contrast(&picture) < UNVEILED_IN_PLAY * self.place.contrast;
            let Some(marks) = marks.filter(|_| !veiled()) else { return false };
            (self.marks, self.seen) = (marks, Some(picture));
        }
        true
    }

    /// Searches every monitor once. Says whether the board was found, and was still there a moment later.
    fn search(&mut self, clock: &mut dyn Clock) -> Result<bool> {
        let shots = self.lookout.capture.screens()?;
        let captured = clock.now();
        let found = shots.iter().find_map(|shot| self.recognise(shot));
        clock.wait_until(captured + SEARCH_PERIOD)?;
        let Some(place) = found else { return Ok(false) };
        // The contrast stays the best that was seen, so that a cover cannot creep in by steps.
        self.place = Place { contrast: place.contrast.max(self.place.contrast), ..place };
        self.seen = None;
        self.controls = Switchboard::default();
        Ok(self.glance())
    }

    /// This board's place in `shot`, if it is there and not veiled.
    fn recognise(&mut self, shot: &Shot) -> Option<Place> {
        let (reader, old) = (&mut self.lookout.reader, &self.place.reading);
        let reading = match reader.read_upright(&shot.picture).ok()? {
            Sight::Board(reading) if reading.same_puzzle(old) => reading,
            // A move gone astray can spoil a fresh reading, and yet leave the board plain to see for the old one.
            Sight::Board(Reading { grid, .. }) | Sight::Unsure(Doubt { grid, .. }) => {
                (grid.size() == old.grid.size()).then(|| reader.glance(old, &grid, &shot.picture))??;
                Reading { grid, ..old.clone() }
            }
            Sight::NoBoard => return None,
        };
        Place::new(shot, reading).filter(|new| new.contrast >= UNVEILED * self.place.contrast)
    }
}
