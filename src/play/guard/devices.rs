//! The pointer and keys, shared with a user who always has the last word.

use std::collections::VecDeque;
use std::time::Duration;

use crate::desktop::{Button, Controls, HeldSignals, Input, NamedKey, ScreenPoint, WindowId};
use crate::game::{Halt, Stop};
use crate::play::{Clock, Result};

/// A brush of the trackpad moves the pointer by a few pixels, and a hand that wants it by hundreds.
const TAKEOVER_DISTANCE: f32 = 50.0;
/// Play puts the pointer back on a cell many times a second, so the user's movement is added up over this long.
const TAKEOVER_TIME: Duration = Duration::from_millis(500);
/// Nobody holds a hotkey for this long.
const LONGEST_HOLD: Duration = Duration::from_secs(10);
/// Where the keys cannot be seen: about as long as it takes to lift the fingers from a hotkey.
const BLIND_RELEASE: Duration = Duration::from_millis(500);
/// A window manager on a busy machine can hold the pointer for this long after a click.
const LONGEST_ARRIVAL: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_micros(250);
/// macOS rounds positions.
const ARRIVED: f32 = 1.5;
/// Enough to be seen despite that rounding, and far too little to count as a drag.
const NUDGE: i32 = 2;
/// Play's own Escape has been seen, and has had its effect, after this long.
const OWN_ESCAPE: Duration = Duration::from_millis(150);

/// Waiting on these also watches for Escape and for the mouse. Dropping it lets go and puts the pointer back.
pub struct Devices<'a> {
    input: Box<dyn Input>,
    clock: &'a mut dyn Clock,
    started: Duration,
    /// Where the user had the pointer.
    home: Option<ScreenPoint>,
    /// Where it was last put, and where it was last seen. Until it has been put, the user may move it freely.
    placed: Option<(ScreenPoint, ScreenPoint)>,
    /// The user's recent movements: when, and how far.
    drift: VecDeque<(Duration, ScreenPoint)>,
    /// Where the pointer was last sent.
    sent_to: ScreenPoint,
    /// The left button is down, and that is our doing.
    is_holding: bool,
    /// The press may have picked something up. It stands in where the system cannot tell.
    pub may_carry: bool,
    /// From the first press on. It is dropped after the button is let go.
    signals: Option<HeldSignals>,
}

impl<'a> Devices<'a> {
    pub fn new(input: Box<dyn Input>, clock: &'a mut dyn Clock) -> Self {
        let (started, drift, sent_to) = (clock.now(), VecDeque::new(), ScreenPoint::default());
        Self {
            input,
            started,
            clock,
            home: None,
            placed: None,
            drift,
            sent_to,
            is_holding: false,
            may_carry: false,
            signals: None,
        }
    }

    pub fn is_holding(&self) -> bool {
        self.is_holding
    }

    /// Presses the left button where the pointer is, until `let_go`.
    pub fn press(&mut self) -> Result<()> {
        self.nap(Duration::ZERO)?;
        self.signals.get_or_insert_with(HeldSignals::hold);
        // A press that seems to fail may have gone out all the same.
        self.is_holding = true;
        Ok(self.input.hold_button(true)?)
    }

    /// Returns once the user has no key or button down.
    pub fn await_release(&mut self) -> Result<()> {
        let deadline = self.now() + LONGEST_HOLD;
        loop {
            match self.watch()? {
                None => return self.wait_until(self.started + BLIND_RELEASE),
                Some(controls) if !controls.held && (self.is_holding || !controls.left_button) => return Ok(()),
                Some(_) if self.now() > deadline => return Err(Stop::Held.into()),
                Some(_) => self.let_go().and_then(|()| self.clock.nap(4 * POLL))?,
            }
        }
    }

    pub fn window_at(&mut self, point: ScreenPoint) -> Result<Option<WindowId>> {
        Ok(self.input.window_at(point)?)
    }

    pub fn has_keyboard(&mut self, window: WindowId) -> Result<Option<bool>> {
        Ok(self.input.has_keyboard(window)?)
    }

    /// Clicks `times` times without a pause. The pointer has been moved to `point`.
    pub fn click(&mut self, point: ScreenPoint, button: Button, times: u8) -> Result<()> {
        self.clock.nap(Duration::ZERO)?;
        let clicked = (0..times).try_for_each(|_| {
            self.input.click(button)?;
            self.watch().map(drop)
        });
        if !matches!(clicked, Err(Halt::Stop(Stop::MouseMoved))) {
            // A window manager may hold a click back and deliver it wherever the pointer is by then. It holds later
            // motion back too, so once a nudge has arrived, so has the click.
            self.arrive(ScreenPoint::new(point.x + NUDGE, point.y))?;
        }
        clicked
    }

    pub fn type_key(&mut self, character: char) -> Result<()> {
        self.nap(Duration::ZERO)?;
        Ok(self.input.type_key(character)?)
    }

    pub fn tap_key(&mut self, key: NamedKey) -> Result<()> {
        self.nap(Duration::ZERO)?;
        Ok(self.input.tap_key(key)?)
    }

    pub fn is_carrying(&mut self) -> Result<Option<bool>> {
        Ok(self.input.is_carrying()?)
    }

    /// Closes a menu, or puts back what has been picked up. It is not taken for the user's Escape.
    pub fn escape(&mut self) -> Result<()> {
        self.input.tap_key(NamedKey::Escape)?;
        // A request to stop stands, so the next wait reports it.
        let _ = self.clock.nap(OWN_ESCAPE);
        Ok(self.input.controls().map(drop)?)
    }

    /// Moves the pointer, once that would be no drag, and leaves it there for the user.
    pub fn point_at(mut self, point: ScreenPoint) -> Result<()> {
        self.await_release()?;
        let moved = self.move_to(point);
        self.home = None;
        moved
    }

    pub fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        if let (Some(Controls { pointer, .. }), None) = (self.watch()?, self.placed) {
            (self.home, self.placed) = (Some(pointer), Some((pointer, pointer)));
        }
        self.arrive(point)
    }

    /// Sends the pointer to `point` and sees it get there. Only the mouse interrupts this; Escape is reported after.
    fn arrive(&mut self, point: ScreenPoint) -> Result<()> {
        let (deadline, mut escape) = (self.now() + LONGEST_ARRIVAL, false);
        self.sent_to = point;
        self.input.move_to(point)?;
        while let (Some(controls), Some((_, last))) = (self.input.controls()?, self.placed) {
            let seen = controls.pointer;
            escape |= controls.escape;
            if seen.distance(point) <= ARRIVED {
                self.placed = Some((seen, seen));
                break;
            }
            if seen != last {
                // The user moved it too, either before our motion or after.
                let from = if seen.distance(point) < seen.distance(last) { point } else { last };
                self.placed = Some((from, from));
                self.follow(seen)?;
                self.input.move_to(point)?;
            }
            if self.now() > deadline {
                return Err(Stop::PointerStuck.into());
            }
            // A request to stop stands, so the next wait reports it.
            let _ = self.clock.nap(POLL);
        }
        if escape { Err(Stop::Escape.into()) } else { Ok(()) }
    }

    fn watch(&mut self) -> Result<Option<Controls>> {
        let Some(controls) = self.input.controls()? else { return Ok(None) };
        self.follow(controls.pointer)?;
        if controls.escape { Err(Stop::Escape.into()) } else { Ok(Some(controls)) }
    }

    /// Counts any change of the pointer's place as the user's doing.
    fn follow(&mut self, seen: ScreenPoint) -> Result<()> {
        let Some((put, last)) = self.placed.filter(|&(_, last)| last != seen) else { return Ok(()) };
        let now = self.now();
        self.placed = Some((put, seen));
        self.drift.retain(|&(when, _)| now - when < TAKEOVER_TIME);
        self.drift.push_back((now, ScreenPoint::new(seen.x - last.x, seen.y - last.y)));
        let origin = ScreenPoint::default();
        let net = self.drift.iter().fold(origin, |sum, (_, step)| ScreenPoint::new(sum.x + step.x, sum.y + step.y));
        if net.distance(origin).max(seen.distance(put)) < TAKEOVER_DISTANCE {
            return Ok(());
        }
        // The pointer is theirs again, and must not be pulled away.
        self.home = None;
        Err(Stop::MouseMoved.into())
    }
}

impl Clock for Devices<'_> {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn nap(&mut self, length: Duration) -> Result<()> {
        self.clock.nap(length)?;
        if self.signals.as_ref().is_some_and(HeldSignals::is_pending) {
            return Err(Stop::Cancelled.into());
        }
        self.watch().map(drop)
    }

    fn let_go(&mut self) -> Result<()> {
        if !self.is_holding {
            return Ok(());
        }
        if self.is_carrying().ok().flatten().unwrap_or(self.may_carry) {
            // The button must come up, whatever becomes of this.
            let _ = self.escape();
        }
        self.input.hold_button(false)?;
        (self.is_holding, self.may_carry) = (false, false);
        let has_lost_the_pointer = self.placed.is_some() && self.home.is_none();
        // As after a click: once a nudge has arrived, so has the release.
        if has_lost_the_pointer {
            Ok(())
        } else {
            self.arrive(ScreenPoint::new(self.sent_to.x + NUDGE, self.sent_to.y))
        }
    }
}

impl Drop for Devices<'_> {
    fn drop(&mut self) {
        // The run's own outcome matters more than a pointer that could not be put back.
        let _ = self.let_go();
        let _ = self.home.map(|home| self.input.move_to(home));
    }
}
