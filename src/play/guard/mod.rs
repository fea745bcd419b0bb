//! The one way from a plan to the desktop. The guard owns the input, looks at the board itself before each gesture,
//! and refuses whatever the board has not shown to be harmless.

mod answer;
mod budget;
mod devices;
mod drag;
mod highlight;
mod selection;

use std::time::Duration;

use budget::Budget;
use devices::Devices;
use drag::Drags;
use selection::Selections;

use super::pace::Timeout;
use super::player::Player;
use super::tracker::Tracker;
use super::{Clock, Control, Gesture, Move, Result, Stop};
use crate::desktop::{Button, Input, ScreenPoint, WindowId};
use crate::pixels::Picture;
use crate::puzzle::Cell;
use crate::puzzle::Mark;

/// Longer than the slowest double click that a desktop's settings offer.
const BEYOND_DOUBLE_CLICK: Duration = Duration::from_millis(1100);
/// A window gets the keyboard a little after the click that focuses it, and well within this.
const FOCUS_TIME: Duration = Duration::from_secs(1);
const FOCUS_POLL: Duration = Duration::from_millis(10);
/// Two clicks this far to either side of a cell's middle, in cells, make no double click.
const APART: f32 = 0.14;

/// What became of a gesture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Delivery {
    Sent,
    /// It had to show before the move could go on, and did not.
    Ignored,
    /// The board moved or changed, and the move must be planned again.
    Interrupted,
}

/// Waiting on a guard also watches for Escape and for the mouse. Dropping it lets go and puts the pointer back.
pub struct Guard<'a> {
    devices: Devices<'a>,
    budget: Budget,
    selections: Selections,
    drags: Drags,
    /// The board's window, where the system can tell.
    window: Option<WindowId>,
    /// No time has been spent waiting since the user's hands and the board were last checked.
    is_ready: bool,
    takes_right_clicks: bool,
    /// While clicks are kept from making a double click: how far to the right of its cell's middle the latest went.
    apart: Option<f32>,
    /// The cell that the latest key was for, and what was drawn in it then.
    key_target: Option<(Cell, Option<Picture>)>,
    /// The gestures sent since they were last taken.
    log: Vec<Gesture>,
    /// When the latest gesture went out, and when the latest click did.
    sent_at: Duration,
    clicked_at: Option<Duration>,
    pub(super) timeout: Timeout,
}

impl<'a> Guard<'a> {
    pub fn new(input: Box<dyn Input>, clock: &'a mut dyn Clock) -> Self {
        Self {
            devices: Devices::new(input, clock),
            budget: Budget::default(),
            selections: Selections::default(),
            drags: Drags::default(),
            window: None,
            is_ready: false,
            takes_right_clicks: false,
            apart: None,
            key_target: None,
            log: Vec::new(),
            sent_at: Duration::ZERO,
            clicked_at: None,
            timeout: Timeout::default(),
        }
    }

    /// Moves the pointer, once that would be no drag, and leaves it there for the user.
    pub fn point_at(self, point: ScreenPoint) -> Result<()> {
        self.devices.point_at(point)
    }

    /// Sees the pointer get to `point`, and puts it back.
    pub fn try_pointer(mut self, point: ScreenPoint) -> Result<()> {
        self.devices.move_to(point)
    }

    pub(super) fn sent_at(&self) -> Duration {
        self.sent_at
    }

    pub(super) fn clicked_at(&self) -> Option<Duration> {
        self.clicked_at
    }

    pub(super) fn take_sent(&mut self) -> Vec<Gesture> {
        std::mem::take(&mut self.log)
    }

    /// Whether what is drawn in the selected cell has changed since the latest key.
    pub(super) fn key_redrew(&self, board: &Tracker) -> bool {
        self.key_target.as_ref().is_some_and(|(cell, before)| board.middle_of(*cell) != *before)
    }

    /// Waits for the user to let go, and then looks. False if the board had to be searched for.
    pub(super) fn get_ready(&mut self, board: &mut Tracker) -> Result<bool> {
        if let (Some(clicked), false) = (self.clicked_at, self.budget.is_answered()) {
            self.devices.wait_until(clicked + BEYOND_DOUBLE_CLICK)?;
        }
        self.devices.await_release()?;
        self.is_ready = board.look(&mut self.devices)?;
        Ok(self.is_ready)
    }

    /// Notes the board's window, and what a theme vouches for. Says whether it is known where a key would go.
    pub(super) fn begin(&mut self, board: &Tracker, player: &dyn Player) -> Result<bool> {
        self.window = self.window_of(board)?;
        let sees_keyboard =
            self.window.map(|window| self.devices.has_keyboard(window)).transpose()?.flatten().is_some();
        self.budget = Budget::new(player.is_vouched_for(), sees_keyboard);
        Ok(sees_keyboard)
    }

    /// Sends one gesture of a move, or stops the run.
    pub(super) fn send(
        &mut self,
        gesture: Gesture,
        whole: &Move,
        board: &mut Tracker,
        player: &dyn Player,
    ) -> Result<Delivery> {
        let cell = whole.cell;
        match gesture {
            Gesture::Press(control) if !board.await_control(control, self)? => return Ok(Delivery::Interrupted),
            _ if gesture.needs_keyboard() => self.await_keyboard()?,
            _ => {}
        }
        let is_ready = self.is_ready || self.get_ready(board)?;
        self.is_ready = false;
        if !is_ready || board.mark(gesture.cell().unwrap_or(cell)) == Mark::Unclear {
            return Ok(Delivery::Interrupted);
        }
        self.budget.note_marks(&board.marks, player);
        // A key can add to the small marks in a cell without changing its mark. A caret blinks only in an empty one.
        if self.key_redrew(board) && self.key_target.as_ref().is_some_and(|key| board.mark(key.0) != Mark::Empty) {
            self.budget.note_key_shown();
        }
        let is_key = matches!(gesture, Gesture::Type(_) | Gesture::Press(Control::Key(_)));
        self.key_target = is_key.then(|| (cell, board.middle_of(cell)));
        match gesture {
            Gesture::Select(cell) if !player.is_vouched_for() => self.select(cell, board, player),
            Gesture::Click(cell, button, times) if !self.has_answered(button) => {
                self.click_first((cell, button, times), whole, board, player)
            }
            _ if gesture.is_drag() && !self.budget.is_answered() => self.drag_first(gesture, whole, board),
            _ if gesture.is_drag() => self.drag(gesture, board),
            _ => self.deliver(gesture, board).map(|()| Delivery::Sent),
        }
    }

    /// Learns that clicks did not do as they should. A page may take a double click for something else, or may need one.
    pub(super) fn lost_clicks(&mut self, times: u8) {
        self.apart = (times > 1 && self.apart.is_none()).then_some(APART);
    }

    /// A board that takes left clicks may still open a menu at a right one.
    fn has_answered(&self, button: Button) -> bool {
        self.budget.is_answered() && (button == Button::Left || self.takes_right_clicks)
    }

    /// The only place where a click or a key goes out.
    fn deliver(&mut self, gesture: Gesture, board: &mut Tracker) -> Result<()> {
        self.budget.spend(gesture)?;
        match gesture {
            Gesture::Click(cell, button, times) if self.apart.is_some() && self.budget.is_answered() => {
                let logged = self.log.len() + 1;
                for _ in 0..times {
                    self.apart = self.apart.map(|shift| -shift);
                    let (row, col) = self.spot(cell, [cell; 2]);
                    self.click(gesture, board.point((row, col + self.apart.unwrap_or_default())), button, 1)?;
                    self.log.truncate(logged);
                }
            }
            Gesture::Click(cell, button, times) => {
                self.click(gesture, board.point(self.spot(cell, [cell; 2])), button, times)?
            }
            Gesture::Select(cell) => self.click(gesture, board.point(self.spot(cell, [cell; 2])), Button::Left, 1)?,
            Gesture::Drag(..) | Gesture::Trace(..) | Gesture::Sweep(..) => unreachable!("`send` gives drags to `drag`"),
            Gesture::Press(control) => {
                self.click(gesture, board.control_in_view(control).ok_or(Stop::Covered)?, Button::Left, 1)?;
            }
            _ if !self.has_keyboard()? => return Err(Stop::NoKeyboard.into()),
            Gesture::Type(character) | Gesture::Shortcut(character, _) => {
                self.log.push(gesture);
                self.devices.type_key(character)?;
            }
            Gesture::Tap(key) => {
                self.log.push(gesture);
                self.devices.tap_key(key)?;
            }
        }
        self.drags.cut_short = None;
        self.note_sent(board);
        Ok(())
    }

    fn note_sent(&mut self, board: &mut Tracker) {
        self.sent_at = self.now();
        board.quiet_at = self.sent_at + self.timeout.usual();
    }

    /// Puts the pointer, with no button down, where one is about to be pressed.
    fn approach(&mut self, point: ScreenPoint) -> Result<()> {
        self.devices.let_go()?;
        self.devices.move_to(point)?;
        if self.window.is_some() && self.devices.window_at(point)? != self.window {
            return Err(Stop::OtherWindow.into());
        }
        Ok(())
    }

    fn click(&mut self, gesture: Gesture, point: ScreenPoint, button: Button, times: u8) -> Result<()> {
        self.approach(point)?;
        self.log.push(gesture);
        self.devices.click(point, button, times)?;
        self.clicked_at = Some(self.now());
        Ok(())
    }

    /// The window that most of the board's diagonal lies in.
    fn window_of(&mut self, board: &Tracker) -> Result<Option<WindowId>> {
        let diagonal = board.cells().filter(|(cell, _)| cell.row == cell.col);
        let windows: Vec<_> =
            diagonal.map(|(cell, _)| self.devices.window_at(board.centre(cell))).collect::<Result<_>>()?;
        let commonest = windows.iter().max_by_key(|&window| windows.iter().filter(|&other| other == window).count());
        Ok(commonest.copied().flatten())
    }

    /// True also where the system cannot tell.
    fn has_keyboard(&mut self) -> Result<bool> {
        let Some(window) = self.window else { return Ok(true) };
        Ok(self.devices.has_keyboard(window)?.unwrap_or(true))
    }

    fn await_keyboard(&mut self) -> Result<()> {
        let deadline = self.now() + FOCUS_TIME;
        while !self.has_keyboard()? && self.now() < deadline {
            self.wait(FOCUS_POLL)?;
        }
        Ok(())
    }
}

impl Clock for Guard<'_> {
    fn now(&self) -> Duration {
        self.devices.now()
    }

    fn nap(&mut self, length: Duration) -> Result<()> {
        self.is_ready = false;
        self.devices.nap(length)
    }

    fn let_go(&mut self) -> Result<()> {
        self.devices.let_go()
    }
}
