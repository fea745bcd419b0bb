//! Finds a board on screen: waits for one to appear, and to hold still.

use std::time::Duration;

use super::place::{Place, as_known};
use super::rank::Interest;
use super::{Clock, Rank, Result, Stop, player_for};
use crate::desktop::{Capture, Shot};
use crate::game::{Reading, Verdict};
use crate::puzzle::Mark;
use crate::reader::Reader;
use crate::vision::ocr::ReadError;

/// How often the whole desktop is searched while waiting.
pub const SEARCH_PERIOD: Duration = Duration::from_millis(100);
/// A crisp board that was there at the first look need only stay the same from one frame to the next.
const BRIEF_HOLD: Duration = Duration::from_millis(25);
/// One that has just appeared, or is pale, may be fading in by jerks.
const LONG_HOLD: Duration = Duration::from_millis(300);
/// Black lines on pastel fills have a contrast above 0.8.
const CRISP: f32 = 0.7;
/// A refusal that waiting cannot cure must last this long, since a board that is fading in can be misread.
const REFUSAL_HOLD: Duration = Duration::from_millis(400);
/// A board with an endless animation never rests. It will do once its place, marks and contrast have for this long.
const STEADY_HOLD: Duration = Duration::from_millis(1200);
/// Less than any fade changes the contrast in that time.
const STEADY_CONTRAST: f32 = 0.01;
/// A board that is still moving when the wait ends gets this much longer.
const GRACE: Duration = Duration::from_secs(4);

/// What to look for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    /// How long a board may take to appear.
    pub wait: Duration,
    /// The board is expected to be there already, so every millisecond counts.
    pub eager: bool,
    /// No input will follow, so a pale board that has one solution is as good as a crisp one.
    pub only_looks: bool,
    /// Boards with fewer cells a side are passed over while there is time.
    pub min_size: usize,
}

/// The best that any monitor showed.
pub struct Found {
    pub shot: Shot,
    pub verdict: Verdict,
    /// How long reading took.
    pub read_time: Duration,
    captured: Duration,
    interest: Interest,
    /// Why some monitor could not be read.
    unreadable: Option<ReadError>,
}

impl Found {
    /// Whether it is a board that no amount of waiting will make playable.
    fn is_hopeless(&self) -> bool {
        self.interest == Interest::Unsolvable
            || matches!(&self.verdict, Verdict::Unsure(doubt) if doubt.refusal.reason.is_lasting())
    }
}

pub struct Finder<'a> {
    pub capture: &'a mut dyn Capture,
    pub reader: &'a mut Reader,
    /// A board that was read before, and may be the one in view.
    pub known: Option<Reading>,
}

/// A board that may lie behind a dialog's backdrop is played only if nothing better comes in time.
fn is_dimmed(place: &Place) -> bool {
    player_for(&place.reading).is_ok_and(|player| player.is_dimmed(place.contrast))
}

fn is_steady(before: &Place, after: &Place) -> bool {
    (before.screen, before.area) == (after.screen, after.area)
        && before.reading.marks == after.reading.marks
        && before.reading.board.is_same(after.reading.board.as_ref())
        && (before.contrast - after.contrast).abs() < STEADY_CONTRAST
}

impl Finder<'_> {
    /// Waits for a solvable board to appear and hold still. When time is up, or waiting cannot help, it returns whatever
    /// there is.
    pub fn find(&mut self, search: Search, clock: &mut dyn Clock) -> Result<Found> {
        let deadline = clock.now() + search.wait;
        let mut eager = search.eager;
        let mut steady: Option<(Place, Duration)> = None;
        let mut hopeless_since = None;
        loop {
            let mut found = self.survey(search, clock)?;
            if self.capture.flashes() {
                return Ok(found);
            }
            hopeless_since = found.is_hopeless().then(|| hopeless_since.unwrap_or(found.captured));
            if hopeless_since.is_some_and(|since| found.captured >= since + REFUSAL_HOLD) {
                return Ok(found);
            }
            match &found.verdict {
                Verdict::Sure(reading) if found.interest >= Interest::Won => {
                    let place = Place::new(&found.shot, reading.clone()).ok_or(Stop::Covered)?;
                    if is_dimmed(&place) && clock.now() < deadline {
                        eager = false;
                        clock.wait(SEARCH_PERIOD)?;
                        continue;
                    }
                    let is_plain =
                        || place.contrast > CRISP || search.only_looks && reading.board.only_solution().is_some();
                    let hold = if eager && is_plain() { BRIEF_HOLD } else { LONG_HOLD };
                    steady = steady.filter(|(before, _)| is_steady(before, &place));
                    let steady_for = steady.as_ref().map_or(Duration::ZERO, |(_, since)| found.captured - *since);
                    if steady_for >= STEADY_HOLD || place.rests_until(found.captured + hold, self.capture, clock)? {
                        return Ok(found);
                    } else if found.captured > deadline + GRACE {
                        return Err(Stop::Restless.into());
                    }
                    steady.get_or_insert((place, found.captured));
                }
                _ if clock.now() >= deadline => {
                    return found.unreadable.take().map_or(Ok(found), |why| Err(why.into()));
                }
                _ => steady = None,
            }
            eager = false;
            // Never more than half of the time goes into searching.
            clock.wait_until(found.captured + SEARCH_PERIOD.max(2 * found.read_time))?;
        }
    }

    /// Reads every monitor once.
    fn survey(&mut self, search: Search, clock: &dyn Clock) -> Result<Found> {
        let shots = self.capture.screens()?;
        let (captured, mut unreadable) = (clock.now(), None);
        let read = |shot: Shot| {
            // A board that needs a missing tool must not hide one on another monitor.
            let verdict = self.reader.read_upright(&shot.picture).unwrap_or_else(|error| {
                unreadable = Some(error);
                Verdict::no_board("")
            });
            let known = self.known.as_ref().filter(|known| known.board.only_solution().is_some());
            let verdict = match known.and_then(|known| as_known(known, &verdict, &shot.picture, self.reader)) {
                Some(reading) if !reading.marks.contains(&Mark::Unclear) => Verdict::Sure(reading),
                _ => verdict,
            };
            (Rank::of(&verdict, search.min_size), shot, verdict)
        };
        let best = shots.into_iter().map(read).max_by_key(|(rank, ..)| *rank);
        let (Rank { interest, .. }, shot, verdict) = best.ok_or(Stop::Covered)?;
        Ok(Found { shot, verdict, read_time: clock.now() - captured, captured, interest, unreadable })
    }
}
