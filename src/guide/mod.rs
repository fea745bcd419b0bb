//! The answer or a hint, drawn over the live board. It sends no input.
//!
//! The reader never sees the overlay. While that shows, only the pixels that it leaves free are watched. When they tell
//! of a move, it is cut away from the cells that have changed, and those are read among the others as they last were.
//! Only a scroll or a new board takes it all down.

mod changes;
mod hint;
mod sheet;

use std::time::{Duration, Instant};

use changes::{Change, Drawn};
pub use hint::Lit;

use crate::desktop::{Capture, Overlay, Result};
use crate::pixels::Picture;
use crate::play::{Place, at_rest};
use crate::puzzle::Mark;
use crate::reader::Reader;
use crate::render::Scene;

/// How often `follow` should be called.
pub const PERIOD: Duration = Duration::from_millis(100);
/// A board that has been out of sight for this long has gone. A smooth scroll or a zoom is over sooner.
const GONE: Duration = Duration::from_secs(2);
/// The overlay is on screen this long after it was shown, and off it within that long after it was hidden.
const TIME_TO_SHOW: Duration = Duration::from_millis(80);
const TIME_TO_CLEAR: Duration = Duration::from_secs(1);
/// A frame and a half. Without a compositor, the browser must paint what the overlay hid.
const FRAME: Duration = Duration::from_millis(25);
/// Looks that showed nothing new, such as the two of a blinking caret, are known for this many.
const REMEMBERED: usize = 4;

pub struct Guide {
    overlay: Box<dyn Overlay>,
    place: Place,
    /// Each cell's latest clear mark.
    marks: Vec<Mark>,
    /// Without one, the whole answer is shown.
    pub hint: Option<Lit>,
    drawn: Option<Drawn>,
    /// The board as it shows `marks`, without the overlay.
    clean: Picture,
    /// Captures of the board that are known to show them too, and the latest capture.
    known: Vec<Picture>,
    latest: Option<Picture>,
    /// The latest capture differs from those known, and is read once it has stayed the same.
    is_changing: bool,
    lost_since: Option<Instant>,
}

impl Guide {
    /// Shows it at once. `None` if there is nothing to show, because the board is won.
    pub fn start(overlay: Box<dyn Overlay>, place: Place, hint: Option<Lit>) -> Result<Option<Self>> {
        let (marks, clean) = (place.reading.marks.clone(), place.picture.clone());
        let mut guide = Self {
            overlay,
            place,
            marks,
            hint,
            drawn: None,
            clean,
            known: Vec::new(),
            latest: None,
            is_changing: false,
            lost_since: None,
        };
        Ok(guide.draw()?.then_some(guide))
    }

    /// Takes the overlay down until the next `follow`, and returns once a capture no longer shows it.
    pub fn clear(&mut self, capture: &mut dyn Capture) {
        let Some(drawn) = self.drawn.take() else { return };
        std::thread::sleep(TIME_TO_SHOW.saturating_sub(drawn.since.elapsed()));
        self.overlay.hide();
        self.once_clear(capture, |picture| drawn.shows_in(picture, None));
    }

    /// Whether the board that it is drawn for is still on the screen. It must have been cleared.
    pub fn sees_its_board(&mut self, capture: &mut dyn Capture, reader: &mut Reader) -> Result<bool> {
        Ok(self.look(capture, reader)?.is_some())
    }

    /// A capture, once it is at rest and no longer shows ink that has been taken away.
    fn once_clear(&self, capture: &mut dyn Capture, shows_ink: impl Fn(&Picture) -> bool) -> Option<Picture> {
        let (deadline, mut clean): (_, Option<Picture>) = (Instant::now() + TIME_TO_CLEAR, None);
        while let Some(picture) = self.capture(capture).filter(|_| Instant::now() < deadline) {
            if clean.is_some_and(|before| at_rest(&before, &picture)) && !shows_ink(&picture) {
                return Some(picture);
            }
            clean = Some(picture).filter(|picture| !shows_ink(picture));
            std::thread::sleep(if clean.is_some() { FRAME } else { FRAME / 5 });
        }
        None
    }

    /// Keeps up with the board. False once there is no more to show.
    pub fn follow(&mut self, capture: &mut dyn Capture, reader: &mut Reader) -> Result<bool> {
        self.overlay.attend();
        if let Some(drawn) = &self.drawn {
            let picture = self.capture(capture);
            let is_new = picture != self.latest;
            let known = || self.known.iter().chain([&self.clean]);
            let change = match &picture {
                None => Change::Moved,
                Some(_) if !is_new && !self.is_changing => Change::None,
                Some(now) => known().map(|known| drawn.change(known, now)).min().unwrap_or(Change::Moved),
            };
            let has_settled = self.latest.iter().zip(&picture).any(|(a, b)| drawn.change(a, b) == Change::None);
            self.is_changing = change != Change::None;
            self.latest = picture;
            if change == Change::None || change == Change::Marks && !has_settled {
                return Ok(true);
            } else if let Some(cause) = self.latest.take().filter(|_| change == Change::Marks)
                && self.peek(cause, capture, reader)?
            {
                return self.draw();
            }
            self.clear(capture);
        }
        let Some(picture) = self.look(capture, reader)? else {
            return Ok(self.lost_since.get_or_insert_with(Instant::now).elapsed() < GONE);
        };
        (self.lost_since, self.clean) = (None, picture);
        self.draw()
    }

    /// Reads the cells that have changed in the capture `cause`, while the rest of the overlay stays. False if the board
    /// cannot be read so.
    fn peek(&mut self, cause: Picture, capture: &mut dyn Capture, reader: &mut Reader) -> Result<bool> {
        let Some(drawn) = &self.drawn else { return Ok(false) };
        let holes = drawn.changed_parts(&self.clean, &cause);
        std::thread::sleep(TIME_TO_SHOW.saturating_sub(drawn.since.elapsed()));
        self.overlay.show(&drawn.sheet_without(&holes))?;
        let Some(now) = self.once_clear(capture, |picture| drawn.shows_in(picture, Some(&holes))) else {
            return Ok(false);
        };
        let picture = changes::patched(&self.clean, &now, &holes);
        let marks = self.place.marks_in(&picture, reader).filter(|_| changes::is_in_place(&self.place, &picture));
        let Some(marks) = marks else { return Ok(false) };
        self.known.push(cause);
        self.known.drain(..self.known.len().saturating_sub(REMEMBERED));
        self.clean = picture;
        self.note(marks);
        Ok(true)
    }

    /// This fails when a monitor has changed. If capture itself is broken, the search says so.
    fn capture(&self, capture: &mut dyn Capture) -> Option<Picture> {
        capture.region(&self.place.screen, self.place.area).ok()
    }

    /// Reads the board wherever it now rests, and returns its picture.
    fn look(&mut self, capture: &mut dyn Capture, reader: &mut Reader) -> Result<Option<Picture>> {
        if let Some(picture) = self.capture(capture).filter(|picture| changes::is_in_place(&self.place, picture))
            && let Some(marks) = self.place.marks_in(&picture, reader)
        {
            self.note(marks);
            return Ok(Some(picture));
        }
        let Some(place) = capture.screens()?.iter().find_map(|shot| self.place.found_in(shot, reader)) else {
            return Ok(None);
        };
        (self.place, self.lost_since) = (place, None);
        self.known.clear();
        self.note(self.place.reading.marks.clone());
        std::thread::sleep(FRAME);
        Ok(self.capture(capture).filter(|now| at_rest(&self.place.picture, now)).map(|_| self.place.picture.clone()))
    }

    fn note(&mut self, seen: Vec<Mark>) {
        let clear = |(seen, &was): (Mark, &Mark)| if seen == Mark::Unclear { was } else { seen };
        let marks: Vec<Mark> = seen.into_iter().zip(&self.marks).map(clear).collect();
        if marks != self.marks {
            self.known.clear();
            self.hint.iter_mut().for_each(|hint| hint.follow(&self.place.reading.board, &marks));
            self.marks = marks;
        }
    }

    /// False if there is nothing to draw.
    fn draw(&mut self) -> Result<bool> {
        let (board, mut scene) = (&self.place.reading.board, Scene::new(self.place.size()));
        match &self.hint {
            Some(hint) => hint.draw(&self.place, &mut scene),
            None => {
                let answer = board.solve(&self.marks).ok().and_then(|found| found.into_first());
                answer.iter().for_each(|answer| board.draw_remaining(&self.marks, answer, &mut scene));
            }
        }
        let Some((sheet, area)) = sheet::of(&scene, &self.place) else { return Ok(false) };
        self.overlay.show(&sheet)?;
        (self.drawn, self.latest, self.is_changing) = (Some(Drawn::new(sheet, area, &self.place)), None, false);
        Ok(true)
    }
}
