//! Drags: in small steps, with an eye on the board.

use std::time::Duration;

use super::{Delivery, Guard};
use crate::play::changes::Spot;
use crate::play::tracker::Tracker;
use crate::play::{Clock, Gesture, Result};
use crate::puzzle::Cell;

/// At the usual zoom a step is then about 12 pixels.
const STEPS_A_CELL: usize = 5;
/// The pauses between steps, in milliseconds. A browser reports one position a frame, and the first keeps the pointer in
/// each cell for longer than that. A page that loses a part of a drag gets the next.
const PAUSES: [u64; 3] = [5, 12, 30];
/// The button stays down at the end for this many pauses, so that the page has seen the last position.
const PAUSES_AT_THE_END: u32 = 6;
/// A drag within one cell starts and ends this far from its middle, in cells.
const WITHIN_A_CELL: f32 = 0.2;
/// If the board was lost from sight in this many drags, the page draws something of its own during them, and only
/// the cells beside a drag are watched.
const MOST_ALARMS: u32 = 2;

#[derive(Default)]
pub struct Drags {
    /// An index into `PAUSES`.
    pace: usize,
    alarms: u32,
    /// The ends of the latest trace. The pointer is at the second.
    trace: Option<(Cell, Cell)>,
    /// Where in its last cell the latest drag ended.
    end: Spot,
    /// The latest drag needed no press.
    went_on_held: bool,
    /// Where a drag began that was let go before its end, unless something has been sent since.
    pub cut_short: Option<Cell>,
}

/// Whether `cell` is in the rectangle with these opposite corners.
fn is_between(cell: Cell, a: Cell, b: Cell) -> bool {
    (a.row.min(b.row)..=a.row.max(b.row)).contains(&cell.row)
        && (a.col.min(b.col)..=a.col.max(b.col)).contains(&cell.col)
}

fn between(from: Spot, to: Spot, share: f32) -> Spot {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

impl Guard<'_> {
    /// Learns that a drag showed only in part.
    pub(in crate::play) fn slow_drags(&mut self) {
        self.drags.pace = (self.drags.pace + 1).min(PAUSES.len() - 1);
    }

    pub(in crate::play) fn went_on_held(&self) -> bool {
        self.drags.went_on_held
    }

    pub(in crate::play) fn cut_short(&self) -> Option<Cell> {
        self.drags.cut_short
    }

    /// If a gesture needs no press, because it starts on the trace that is still held: where the pointer is.
    pub(in crate::play) fn held_for(&self, gesture: Gesture) -> Option<Cell> {
        let (start, end) = self.drags.trace.filter(|_| self.devices.is_holding())?;
        matches!(gesture, Gesture::Trace(from, _) if is_between(from, start, end)).then_some(end)
    }

    /// The only place where a drag goes out.
    pub(super) fn drag(&mut self, gesture: Gesture, board: &mut Tracker) -> Result<Delivery> {
        let (held_at, path) = (self.held_for(gesture), gesture.path());
        let ([from, to], is_trace) = ([path[0], path[path.len() - 1]], matches!(gesture, Gesture::Trace(..)));
        let mut spots: Vec<Spot> = held_at.iter().chain(&path).map(|&cell| self.spot(cell, [from, to])).collect();
        if from == to {
            spots = [-WITHIN_A_CELL, WITHIN_A_CELL].map(|off| (spots[0].0 + off, spots[0].1 + off)).into();
        }
        if held_at.is_some() {
            self.budget.spend_held(from)?;
            spots[0] = self.drags.end;
        } else {
            self.budget.spend(gesture)?;
            self.approach(board.point(spots[0]))?;
            self.devices.press()?;
            self.clicked_at = Some(self.now());
        }
        self.log.push(gesture);
        (self.drags.went_on_held, self.drags.end) = (held_at.is_some(), spots[spots.len() - 1]);
        (self.drags.trace, self.drags.cut_short) = (is_trace.then_some((from, to)), (!is_trace).then_some(from));
        if !self.budget.is_answered() {
            let Some(share) = self.stays_put(board.point(spots[0]), board.point(spots[1]), board)? else {
                self.drags.cut_short = None;
                self.note_sent(board);
                return Ok(Delivery::Interrupted);
            };
            spots[0] = between(spots[0], spots[1], share);
        }
        let mut has_arrived = true;
        for leg in spots.windows(2) {
            has_arrived = has_arrived && self.slide(leg[0], leg[1], &path, board)?;
        }
        if has_arrived && !is_trace {
            self.drags.cut_short = None;
            self.wait(PAUSES_AT_THE_END * self.pause())?;
            self.clicked_at = Some(self.now());
        }
        if !has_arrived || !is_trace {
            self.devices.let_go()?;
        }
        self.note_sent(board);
        Ok(if has_arrived { Delivery::Sent } else { Delivery::Interrupted })
    }

    fn pause(&self) -> Duration {
        Duration::from_millis(PAUSES[self.drags.pace])
    }

    /// Moves the pointer, and looks at the board once a cell. False if that was lost from sight.
    ///
    /// There is no look in the last cell, where a win may begin to change the page.
    fn slide(&mut self, from: Spot, to: Spot, path: &[Cell], board: &mut Tracker) -> Result<bool> {
        let steps = ((to.0 - from.0).hypot(to.1 - from.1) * STEPS_A_CELL as f32).ceil() as usize;
        let mut due = self.now();
        for step in 1..=steps {
            self.wait_until(due + self.pause())?;
            due = self.now();
            self.devices.move_to(board.point(between(from, to, step as f32 / steps as f32)))?;
            if step % STEPS_A_CELL == 0 && step + STEPS_A_CELL <= steps && !self.still_sees(path, board) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn still_sees(&mut self, path: &[Cell], board: &mut Tracker) -> bool {
        let is_dragged = |cell: Cell| path.windows(2).any(|leg| is_between(cell, leg[0], leg[1]));
        let is_seen = board.glance() || self.drags.alarms >= MOST_ALARMS && board.is_undisturbed(is_dragged);
        self.drags.alarms += u32::from(!is_seen);
        is_seen
    }
}
