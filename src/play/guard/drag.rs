//! Drags: in small steps, with an eye on the board.

use std::time::Duration;

use super::{Delivery, Guard};
use crate::play::tracker::Tracker;
use crate::play::{Clock, Gesture, Result};
use crate::puzzle::{Cell, Mark};

/// At the usual zoom a step is then about 12 pixels.
const STEPS_A_CELL: usize = 5;
/// The pauses between steps, in milliseconds. A browser reports one position a frame, and the first keeps the pointer in
/// each cell for longer than that. A page that loses a part of a drag gets the next.
const PAUSES: [u64; 3] = [5, 12, 30];
/// The button stays down at the end for this many pauses, so that the page has seen the last position.
const PAUSES_AT_THE_END: u32 = 6;
/// A drag within one cell starts and ends this far from its middle, in cells.
const WITHIN_A_CELL: f32 = 0.2;
/// If the board was lost from sight in this many drags, the page draws something of its own during them.
const MOST_ALARMS: u32 = 2;

#[derive(Default)]
pub struct Drags {
    /// An index into `PAUSES`.
    pace: usize,
    alarms: u32,
    /// The ends of the latest trace. The pointer is at the second.
    trace: Option<(Cell, Cell)>,
    /// Where a drag began that was let go before its end, unless something has been sent since.
    pub cut_short: Option<Cell>,
}

/// A row and a column, in cells.
type Spot = (f32, f32);

fn middle(cell: Cell, offset: f32) -> Spot {
    (cell.row as f32 + 0.5 + offset, cell.col as f32 + 0.5 + offset)
}

/// Whether `cell` is in the rectangle with these opposite corners.
fn is_between(cell: Cell, a: Cell, b: Cell) -> bool {
    (a.row.min(b.row)..=a.row.max(b.row)).contains(&cell.row)
        && (a.col.min(b.col)..=a.col.max(b.col)).contains(&cell.col)
}

impl Guard<'_> {
    /// Learns that a drag showed only in part.
    pub(in crate::play) fn slow_drags(&mut self) {
        self.drags.pace = (self.drags.pace + 1).min(PAUSES.len() - 1);
    }

    pub(in crate::play) fn cut_short(&self) -> Option<Cell> {
        self.drags.cut_short
    }

    /// If a gesture needs no press, because it starts on the trace that is still held: where the pointer is.
    pub(in crate::play) fn held_for(&self, gesture: Gesture) -> Option<Cell> {
        let (start, end) = self.drags.trace.filter(|_| self.devices.is_holding())?;
        matches!(gesture, Gesture::Trace(from, _) if is_between(from, start, end)).then_some(end)
    }

    /// Sends a drag to a board that has not answered yet. Both its ends must then take other clear marks, and no cell
    /// beside it may, as they would under the ghost of a picture that the browser is dragging away.
    pub(super) fn drag_first(&mut self, gesture: Gesture, ends: [Cell; 2], board: &mut Tracker) -> Result<Delivery> {
        let before = board.marks.clone();
        if self.drag(gesture, ends, board)? == Delivery::Interrupted {
            return Ok(Delivery::Interrupted);
        }
        self.await_answer(board, |board| {
            let has_changed = |cell: Cell| {
                let (was, is) = (before[board.index(cell)], board.mark(cell));
                was != is && was != Mark::Unclear && is != Mark::Unclear
            };
            ends.into_iter().all(has_changed)
                && board.cells().all(|(cell, _)| is_between(cell, ends[0], ends[1]) || !has_changed(cell))
        })
    }

    /// The only place where a drag goes out.
    pub(super) fn drag(&mut self, gesture: Gesture, [from, to]: [Cell; 2], board: &mut Tracker) -> Result<Delivery> {
        let (held_at, offset) = (self.held_for(gesture), if from == to { WITHIN_A_CELL } else { 0.0 });
        let (start, end) = (middle(from, -offset), middle(to, offset));
        let is_trace = matches!(gesture, Gesture::Trace(..));
        if held_at.is_some() {
            self.budget.spend_held(from)?;
        } else {
            self.budget.spend(gesture)?;
            self.approach(board.point(start))?;
            self.devices.press()?;
            self.clicked_at = Some(self.now());
        }
        self.log.push(gesture);
        (self.drags.trace, self.drags.cut_short) = (is_trace.then_some((from, to)), (!is_trace).then_some(from));
        let has_arrived = held_at.map_or(Ok(true), |at| self.slide(middle(at, 0.0), start, board))?
            && self.slide(start, end, board)?;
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
    fn slide(&mut self, from: Spot, to: Spot, board: &mut Tracker) -> Result<bool> {
        let (down, across) = (to.0 - from.0, to.1 - from.1);
        let steps = (down.hypot(across) * STEPS_A_CELL as f32).ceil() as usize;
        let mut due = self.now();
        for step in 1..=steps {
            self.wait_until(due + self.pause())?;
            due = self.now();
            let share = step as f32 / steps as f32;
            self.devices.move_to(board.point((from.0 + share * down, from.1 + share * across)))?;
            if step % STEPS_A_CELL == 0 && step + STEPS_A_CELL <= steps && !self.still_sees(board) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn still_sees(&mut self, board: &mut Tracker) -> bool {
        let is_seen = self.drags.alarms >= MOST_ALARMS || board.glance();
        self.drags.alarms += u32::from(!is_seen);
        is_seen
    }
}
