//! A board's first answer, which must be a game's: a mark in the middle of the cell, on a board that stays where it is.

use std::time::Duration;

use super::{Delivery, Guard};
use crate::desktop::{Button, ScreenPoint};
use crate::pixels::Picture;
use crate::play::changes::{self, Spot};
use crate::play::player::{Player, is_right};
use crate::play::tracker::Tracker;
use crate::play::{Clock, Gesture, Move, Result, Stop};
use crate::puzzle::{Cell, Mark};

/// The first drag goes this far, in the pointer's units, before it waits to see whether the board comes along.
const PROBE: f32 = 14.0;
/// A map, a card or a menu has shown itself by then.
const TIME_TO_SHOW: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(20);
/// A menu that opens at the pointer covers a place this far to its right, and above or below it.
const IN_A_MENU: i32 = 24;

impl Guard<'_> {
    /// Where in a cell a gesture between two cells goes.
    pub(super) fn spot(&self, cell: Cell, [from, to]: [Cell; 2]) -> Spot {
        let (down, right) = if self.budget.is_answered() { (0.0, 0.0) } else { changes::aim(from, to) };
        (cell.row as f32 + 0.5 + down, cell.col as f32 + 0.5 + right)
    }

    /// Lets go, and takes the pointer and its tint far from a cell.
    pub(in crate::play) fn leave(&mut self, cell: Cell, board: &Tracker) -> Result<()> {
        let size = board.grid().size();
        let far = Cell::new((cell.row + size / 2) % size, (cell.col + size / 2) % size);
        self.devices.let_go()?;
        self.devices.move_to(board.point(self.spot(far, [far; 2])))
    }

    /// Sends one click alone, and the rest only if the board answers it: its cell takes another clear mark, and no cell
    /// outside the move becomes right, as they would if one picture had given way to another.
    pub(super) fn click_first(
        &mut self,
        (cell, button, times): (Cell, Button, u8),
        whole: &Move,
        board: &mut Tracker,
        player: &dyn Player,
    ) -> Result<Delivery> {
        let (before, picture) = (board.marks.clone(), board.picture().clone());
        self.deliver(Gesture::Click(cell, button, 1), board)?;
        if button == Button::Right && self.closes_menu(cell, board)? {
            return Ok(Delivery::Ignored);
        }
        let first = self.await_answer(board, (&picture, &before), [cell; 2], |board| {
            let mut others =
                board.cells().zip(&before).filter(|&((other, _), &was)| !whole.changes(other) && was != Mark::Unclear);
            ![before[board.index(cell)], Mark::Unclear].contains(&board.mark(cell))
                && !others.any(|((other, is), &was)| is_right(player, other, is) && !is_right(player, other, was))
        })?;
        self.takes_right_clicks |= button == Button::Right && first == Delivery::Sent;
        if first != Delivery::Sent || times == 1 || player.accepts(cell, board.mark(cell)) {
            return Ok(first);
        }
        let delivery = self.send(Gesture::Click(cell, button, times - 1), whole, board, player)?;
        if delivery == Delivery::Sent {
            self.log = vec![Gesture::Click(cell, button, times)];
        }
        Ok(delivery)
    }

    /// Whether a right-click has opened a menu, which is then closed. Where windows are hidden, a menu hides the board.
    fn closes_menu(&mut self, cell: Cell, board: &mut Tracker) -> Result<bool> {
        let (before, at) = (board.mark(cell), board.point(self.spot(cell, [cell; 2])));
        while self.now() < self.sent_at + 3 * TIME_TO_SHOW {
            self.wait(POLL)?;
            let is_in_view = board.glance();
            let mut has_menu = self.window.is_none() && !is_in_view;
            for down in [IN_A_MENU, -IN_A_MENU] {
                let window = self.devices.window_at(ScreenPoint::new(at.x + IN_A_MENU, at.y + down))?;
                has_menu |= window != self.window;
            }
            if has_menu {
                return self.devices.escape().map(|()| true);
            } else if is_in_view && ![before, Mark::Unclear].contains(&board.mark(cell)) {
                break;
            }
        }
        Ok(false)
    }

    /// Sends a drag to a board that has not answered yet. Both its ends must then take other clear marks, and no cell
    /// outside the move may.
    pub(super) fn drag_first(&mut self, gesture: Gesture, whole: &Move, board: &mut Tracker) -> Result<Delivery> {
        let (before, picture, path) = (board.marks.clone(), board.picture().clone(), gesture.path());
        if self.drag(gesture, board)? == Delivery::Interrupted {
            return Ok(Delivery::Interrupted);
        }
        let ends = [path[0], path[path.len() - 1]];
        self.await_answer(board, (&picture, &before), ends, |board| {
            let has_changed = |cell: Cell| {
                let (was, is) = (before[board.index(cell)], board.mark(cell));
                was != is && was != Mark::Unclear && is != Mark::Unclear
            };
            ends.into_iter().all(has_changed)
                && board.cells().all(|(cell, _)| whole.changes(cell) || !has_changed(cell))
        })
    }

    /// Starts the first drag, and gives the share of the way that it has gone. If the board comes along, as a map or a card
    /// does, it is put back and let go.
    pub(super) fn stays_put(
        &mut self,
        start: ScreenPoint,
        towards: ScreenPoint,
        board: &mut Tracker,
    ) -> Result<Option<f32>> {
        let (before, share) = (board.picture().clone(), (PROBE / start.distance(towards)).min(1.0));
        self.devices.may_carry = true;
        for share in [0.25, 0.5, 0.75, 1.0].map(|part| part * share) {
            let along = |from: i32, to: i32| from + (share * (to - from) as f32) as i32;
            self.wait(POLL / 4)?;
            self.devices.move_to(ScreenPoint::new(along(start.x, towards.x), along(start.y, towards.y)))?;
        }
        let deadline = self.now() + TIME_TO_SHOW;
        while self.now() < deadline {
            self.wait(POLL)?;
            if self.devices.is_carrying()? == Some(true) || !board.glance() || board.share_changed(&before) > 0.5 {
                self.devices.move_to(start)?;
                self.wait(POLL)?;
                return self.devices.let_go().map(|()| None);
            }
        }
        self.devices.may_carry = false;
        Ok(Some(share))
    }

    /// Waits for the answer to the gesture between `ends` that has just been sent, at which the board looked as `before`.
    fn await_answer(
        &mut self,
        board: &mut Tracker,
        (before, marks): (&Picture, &[Mark]),
        ends: [Cell; 2],
        is_answer: impl Fn(&Tracker) -> bool,
    ) -> Result<Delivery> {
        let (searches, deadline) = (board.searches, self.sent_at + self.timeout.usual());
        // A brush takes no mark away, as a click that takes a path back does.
        let emptied = |board: &Tracker| {
            board.cells().zip(marks).filter(|&((_, is), was)| is == Mark::Empty && was.number() != 0).count()
        };
        let follows =
            |board: &Tracker| board.searches == searches && emptied(board) == 0 && board.follows_pointer(before, ends);
        let (is_free, is_in_its_cells) =
            (!self.devices.is_holding(), |board: &Tracker| is_answer(board) && !follows(board));
        board.watch(deadline, &mut self.devices, |board, _| if follows(board) { is_free } else { is_answer(board) })?;
        // Some desktops draw the pointer into captures. That leaves with the pointer, and a brush's mark stays.
        if is_free && follows(board) {
            self.leave(ends[1], board)?;
            let deadline = deadline.max(self.now() + TIME_TO_SHOW);
            board.watch(deadline, &mut self.devices, |board, _| is_in_its_cells(board))?;
        }
        if !is_in_its_cells(board) {
            if follows(board) {
                return Err(Stop::Tool.into());
            } else if self.devices.is_holding() {
                // Let go where it began, it is a click there, which some pages want first.
                self.devices.move_to(board.point(self.spot(ends[0], ends)))?;
            }
            self.devices.let_go()?;
            return Ok(Delivery::Ignored);
        }
        // A board that had to be found again may only have been read differently.
        if board.searches != searches {
            return Ok(Delivery::Interrupted);
        }
        self.budget.note_answer();
        self.timeout.answered_in(self.now() - self.sent_at);
        Ok(Delivery::Sent)
    }
}
