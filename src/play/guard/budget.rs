//! How much input a board may still get, given what it has shown.

use crate::button::NamedKey;
use crate::game::{Control, Gesture, Stop};
use crate::play::player::{Player, is_right};
use crate::puzzle::{Cell, Mark, Side};

/// Enough for a swallowed click and a lost one.
const BEFORE_ANSWER: u32 = 3;
/// Clicks and keys since the count of right cells was last at a new best. Finding a page's way of entry takes 15.
const WITHOUT_PROGRESS: u32 = 20;
/// Gestures in a row on a cell that shows nothing of them. Something that looks like a cell may lie over it.
const AT_ONE_CELL: u32 = 3;
/// The most for a cell or an on-screen key, where losses are the likely cause because repeating has helped before.
const AT_ONE_LOSSY_TARGET: u32 = 6;
/// One key that shows nowhere, typed or pressed on screen, is the least that can tell that keys go elsewhere.
const UNSEEN_KEYS: u32 = 1;
/// A switch shows nothing on the board, so it gets this many presses in a whole run.
const SWITCH_PRESSES: u32 = 3;

#[derive(Default)]
pub struct Budget {
    size: usize,
    marks: Vec<Mark>,
    /// The gestures on all cells, and those on each since it last showed one.
    at_cells: u32,
    unseen_at: Vec<u32>,
    answered: bool,
    /// A theme lets keys and buttons be used before the answer, which any changed mark then is.
    is_vouched_for: bool,
    /// The system tells which window has the keyboard.
    sees_keyboard: bool,
    /// The most right cells seen, and the clicks and keys since.
    best: usize,
    since_best: u32,
    /// Traces since then that went on with the button held.
    held_since_best: usize,
    /// How often a cell has shown a gesture after one that it did not. Each time earns every cell one more try.
    losses_made_good: u32,
    latest_cell: Option<Cell>,
    unseen_typed: u32,
    unseen_pressed: u32,
    keys_work: bool,
    on_screen_keys_work: bool,
    switch_presses: u32,
    /// The latest key, unless a cell has been selected since.
    latest: Option<Gesture>,
}

impl Budget {
    pub fn new(is_vouched_for: bool, sees_keyboard: bool) -> Self {
        Self { is_vouched_for, sees_keyboard, ..Self::default() }
    }

    pub fn is_answered(&self) -> bool {
        self.answered
    }

    pub fn note_answer(&mut self) {
        self.answered = true;
    }

    /// Takes in a fresh look at the board.
    pub fn note_marks(&mut self, marks: &[Mark], player: &dyn Player) {
        if self.marks.is_empty() {
            (self.size, self.marks) = (marks.len().isqrt(), marks.to_vec());
            self.unseen_at = vec![0; marks.len()];
        }
        let mut right = 0;
        for (cell, &mark) in Cell::all(self.size).zip(marks) {
            // An unclear cell counts as what it last showed, so that a cover that comes and goes is no progress.
            let index = cell.index(self.size);
            let was = self.marks[index];
            if mark != Mark::Unclear && mark != was {
                self.marks[index] = mark;
                self.answered |= self.is_vouched_for && self.latest.is_some();
                self.note_cell_responded(cell);
                // Small print that turns up in an empty cell may be a notification's.
                if (was, mark) != (Mark::Empty, Mark::Note) {
                    self.note_key_shown();
                }
            }
            right += usize::from(is_right(player, cell, self.marks[index]));
        }
        if right > self.best {
            (self.best, self.since_best, self.held_since_best) = (right, 0, 0);
        }
    }

    pub fn note_cell_responded(&mut self, cell: Cell) {
        let unseen = std::mem::take(&mut self.unseen_at[cell.index(self.size)]);
        self.losses_made_good += u32::from(unseen > 1 && self.latest_cell == Some(cell));
    }

    /// The latest key changed something on the board.
    pub fn note_key_shown(&mut self) {
        match self.latest {
            Some(Gesture::Type(_) | Gesture::Tap(_)) => (self.unseen_typed, self.keys_work) = (0, true),
            Some(Gesture::Press(Control::Key(_))) => (self.unseen_pressed, self.on_screen_keys_work) = (0, true),
            _ => {}
        }
    }

    /// Counts a gesture that is about to be sent, or refuses it.
    pub fn spend(&mut self, gesture: Gesture) -> Result<(), Stop> {
        let is_slight = match gesture {
            Gesture::Trace(from, to) => Side::between(from, to).is_some(),
            _ => (gesture.cell().is_some() || self.is_vouched_for) && gesture.events() == 1,
        };
        if !self.answered && (!is_slight || self.at_cells >= BEFORE_ANSWER && gesture.cell().is_some()) {
            return Err(Stop::NoAnswer);
        }
        if self.since_best + gesture.events() > WITHOUT_PROGRESS {
            return Err(Stop::NoProgress(self.since_best));
        }
        match gesture {
            Gesture::Click(cell, ..)
            | Gesture::Select(cell)
            | Gesture::Drag(cell, _)
            | Gesture::Trace(cell, _)
            | Gesture::Sweep(cell, ..) => self.count_at(cell)?,
            // It ends what an arrow has just been seen to draw, and may show nothing itself.
            Gesture::Tap(NamedKey::Enter) if self.unseen_typed == 0 && self.latest.is_some_and(is_arrow) => {}
            Gesture::Type(_) | Gesture::Tap(_) => {
                let most = UNSEEN_KEYS + u32::from(self.keys_work && self.sees_keyboard);
                count(&mut self.unseen_typed, most, Stop::KeysIgnored)?;
            }
            Gesture::Press(Control::Key(_)) => {
                let most = if self.on_screen_keys_work { AT_ONE_LOSSY_TARGET } else { UNSEEN_KEYS };
                count(&mut self.unseen_pressed, most, Stop::KeysIgnored)?;
            }
            Gesture::Press(Control::Switch(name)) | Gesture::Shortcut(_, name) => {
                count(&mut self.switch_presses, SWITCH_PRESSES, Stop::Mode(name))?
            }
        }
        self.since_best += gesture.events();
        self.latest = if matches!(gesture, Gesture::Click(..)) { self.latest } else { Some(gesture) };
        Ok(())
    }

    /// The same for a trace that needs no press. Drawing a path again from its start may take one for every cell.
    pub fn spend_held(&mut self, from: Cell) -> Result<(), Stop> {
        self.held_since_best += 1;
        if self.held_since_best > self.marks.len() + WITHOUT_PROGRESS as usize {
            return Err(Stop::NoProgress(self.since_best));
        }
        self.count_at(from)
    }

    fn count_at(&mut self, cell: Cell) -> Result<(), Stop> {
        let most = (AT_ONE_CELL + self.losses_made_good).min(AT_ONE_LOSSY_TARGET);
        count(&mut self.unseen_at[cell.index(self.size)], most, Stop::NoEffect { cell, tries: most })?;
        self.at_cells += 1;
        self.latest_cell = Some(cell);
        Ok(())
    }
}

fn is_arrow(gesture: Gesture) -> bool {
    matches!(gesture, Gesture::Tap(key) if key != NamedKey::Enter)
}

fn count(counter: &mut u32, most: u32, refusal: Stop) -> Result<(), Stop> {
    if *counter >= most {
        return Err(refusal);
    }
    *counter += 1;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::desktop::Button;
    use crate::play::Move;

    /// Wants every cell empty.
    struct Eraser;

    impl Player for Eraser {
        fn accepts(&self, _: Cell, mark: Mark) -> bool {
            mark == Mark::Empty
        }

        fn plan(&self, _: &[Mark], _: bool) -> Vec<Move> {
            Vec::new()
        }
    }

    const CELL: Cell = Cell::new(0, 0);
    const WRONG: Mark = Mark::Symbol(1);

    fn budget(answered: bool) -> Budget {
        let mut budget = Budget { answered, ..Budget::default() };
        budget.note_marks(&[WRONG; 4], &Eraser);
        budget
    }

    fn allowed(mut budget: Budget, gesture: Gesture) -> usize {
        (0..100).take_while(|_| budget.spend(gesture).is_ok()).count()
    }

    #[test]
    fn each_gesture_that_shows_nothing_has_its_limit_before_and_after_the_answer() {
        for (gesture, limits) in [
            (Gesture::Select(CELL), [3, 3]),
            (Gesture::Click(CELL, Button::Left, 2), [0, 3]),
            (Gesture::Drag(CELL, Cell::new(1, 1)), [3, 3]),
            (Gesture::Trace(CELL, Cell::new(0, 1)), [3, 3]),
            (Gesture::Trace(CELL, Cell::new(0, 2)), [0, 3]),
            (Gesture::Type('1'), [0, 1]),
            (Gesture::Press(Control::Key('1')), [0, 1]),
            (Gesture::Press(Control::Switch("Mode")), [0, 3]),
        ] {
            assert_eq!([false, true].map(|answered| allowed(budget(answered), gesture)), limits, "{gesture}");
        }
    }

    #[test]
    fn a_cell_that_goes_right_and_wrong_by_turns_is_progress_once() {
        let mut budget = budget(true);
        let sent = [Mark::Empty, WRONG].into_iter().cycle().take(100).take_while(|&mark| {
            let spent = budget.spend(Gesture::Type('1'));
            budget.note_marks(&[mark, WRONG, WRONG, WRONG], &Eraser);
            spent.is_ok()
        });
        assert_eq!(sent.count(), 1 + WITHOUT_PROGRESS as usize);
    }
}
