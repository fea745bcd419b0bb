//! The loop: look, make the first move of the plan, and see what became of it.

use std::time::Duration;

use super::moves::{self, Goal, Loss};
use super::pace::{Gap, Patience};
use super::place::Place;
use super::tracker::Tracker;
use super::{Action, Clock, Control, Halt, Hand, Lookout, Move, Result, Stop};
use crate::config::theme::Pacing;
use crate::desktop::{Button, Shot};
use crate::puzzle::Cell;
use crate::vision::{Mark, Reading};

/// Moves lost in a row before giving up: on a page that has never answered, and on one that has.
const TRIES_UNANSWERED: u32 = 6;
const TRIES: u32 = 10;
/// A run ends after this many moves for each one planned at the start, plus [`SPARE_MOVES`].
const MOVES_EACH: usize = 6;
const SPARE_MOVES: usize = 30;
/// A window gets the keyboard a little after the click that focuses it, and keys sent sooner go elsewhere.
/// It grows with each loss until the page answers, since until then no pace can be learned.
const FOCUS_TIME: Duration = Duration::from_millis(150);
/// There are few tries at a page's switch, so each gets more time than any page is known to need between clicks.
const SWITCH_TIME: Duration = Duration::from_millis(350);
/// A won page shows its results within about two seconds.
const RESULTS_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The won board was seen.
    Won,
    /// The board gave way to another page at the winning move.
    Replaced,
}

pub struct Played {
    /// Every move that was made, lost ones included.
    pub moves: Vec<Move>,
    pub ending: Result<Ending>,
}

/// Plays `reading`, found in `shot`, with at least the pauses of `pacing` and of the reading's theme.
pub fn play(lookout: Lookout, hand: Hand, shot: &Shot, reading: &Reading, pacing: Pacing) -> Played {
    let least = |pick: fn(Pacing) -> u16| Duration::from_millis(pick(pacing).max(pick(reading.theme.pacing)).into());
    let (goal, place) = match (moves::goal(reading), Place::new(shot, reading.clone())) {
        (Ok(goal), Some(place)) => (goal, place),
        (goal, _) => return Played { moves: Vec::new(), ending: Err(goal.err().unwrap_or(Stop::Covered).into()) },
    };
    let mut run = Run {
        board: Tracker::new(lookout, place),
        hand,
        goal,
        known: vec![false; reading.marks.len()],
        within: Gap::at_least(least(|pacing| pacing.click_gap_ms)),
        between: Gap::at_least(least(|pacing| pacing.move_gap_ms)),
        patience: Patience::default(),
        moves: Vec::new(),
        clicked: None,
        sent: Duration::ZERO,
        losses: 0,
        finishing: false,
    };
    let ending = match run.until_won() {
        Err(Halt::Stop(Stop::Covered)) if run.finishing => Ok(Ending::Replaced),
        ending => ending.map(|()| Ending::Won),
    };
    Played { moves: run.moves, ending }
}

struct Run<'a, 'b> {
    board: Tracker<'a>,
    hand: Hand<'b>,
    goal: Box<dyn Goal>,
    /// Cells that have been right or been played. When one of them is unclear, clicking it would be a guess.
    known: Vec<bool>,
    /// The pause between two events for one cell, and between the clicks of two cells.
    within: Gap,
    between: Gap,
    patience: Patience,
    moves: Vec<Move>,
    /// When the latest click went out, and when the latest event of any kind did.
    clicked: Option<Duration>,
    sent: Duration,
    /// Moves lost since the last that landed.
    losses: u32,
    /// The latest move wins if it lands.
    finishing: bool,
}

/// The cells that keep the board from being won. One that was played and is unclear may still hold a wrong mark.
fn open_cells(goal: &dyn Goal, board: &Tracker, moves: &[Move]) -> Vec<(Cell, Mark)> {
    let doubtful = |cell, mark| mark == Mark::Unclear && moves.iter().any(|made| made.cell == cell);
    board.cells().filter(|&(cell, mark)| !goal.accepts(cell, mark) || doubtful(cell, mark)).collect()
}

impl Run<'_, '_> {
    fn until_won(&mut self) -> Result<()> {
        let most_moves = MOVES_EACH * self.plan().len() + SPARE_MOVES;
        if self.open_cells().iter().any(|&(_, mark)| mark == Mark::Unclear) {
            self.await_change(self.hand.now() + self.patience.usual())?;
        }
        for _ in 0..most_moves {
            if let Some(next) = self.next_move()? {
                self.make(next)?;
                continue;
            }
            // Anything left cannot be made out. It may yet settle, and a page that has been won may say so by leaving.
            let open = self.open_cells();
            let Some(&(first, _)) = open.first() else { return Ok(()) };
            self.finishing = open.iter().all(|&(cell, _)| self.moves.iter().any(|made| made.cell == cell));
            if !self.await_change(self.hand.now() + RESULTS_TIME)? {
                return Err(Stop::Unreadable(first).into());
            }
        }
        Err(Stop::NoProgress(self.moves.len()).into())
    }

    fn open_cells(&self) -> Vec<(Cell, Mark)> {
        open_cells(self.goal.as_ref(), &self.board, &self.moves)
    }

    /// Whether the open cells, or what they show, change by `deadline`.
    fn await_change(&mut self, deadline: Duration) -> Result<bool> {
        let (before, goal) = (self.open_cells(), self.goal.as_ref());
        self.board.watch(deadline, &mut self.hand, |board, _| open_cells(goal, board, &self.moves) != before)
    }

    fn plan(&self) -> Vec<Move> {
        let mut plan = self.goal.plan(&self.board.marks, self.losses == 0 && self.within.length().is_zero());
        plan.retain(|next| !(self.known[self.board.index(next.cell)] && self.board.mark(next.cell) == Mark::Unclear));
        plan
    }

    /// Whether `next` carries on with the cell of the move before.
    fn continues(&self, next: &Move) -> bool {
        self.moves.last().is_some_and(|last| last.cell == next.cell)
    }

    fn gap(&mut self, continuing: bool) -> &mut Gap {
        if continuing { &mut self.within } else { &mut self.between }
    }

    /// Waits until a move may be made, and plans it from a look taken after all the waiting.
    fn next_move(&mut self) -> Result<Option<Move>> {
        let Some(likely) = self.plan().into_iter().next() else { return Ok(None) };
        if let Some(clicked) = self.clicked {
            let gap = self.gap(self.continues(&likely)).length();
            self.hand.wait_until(clicked + gap)?;
        }
        let before = self.board.marks.clone();
        for (known, (cell, mark)) in self.known.iter_mut().zip(self.board.cells()) {
            *known |= self.goal.accepts(cell, mark);
        }
        while !self.ready()? {}
        if self.outwait_spoiling(&before)? {
            while !self.ready()? {}
        }
        Ok(self.plan().into_iter().next())
    }

    /// Waits for the user to let go, and then looks. False if the board had to be searched for.
    fn ready(&mut self) -> Result<bool> {
        self.hand.await_release()?;
        self.board.look(&mut self.hand)
    }

    /// Sends the move's events. False if the board moved meanwhile, and the move was abandoned.
    fn send(&mut self, next: &Move) -> Result<bool> {
        for (nth, &action) in next.actions.iter().enumerate() {
            if nth > 0 {
                let care = if next.actions.contains(&Action::Press(Control::Notes)) {
                    SWITCH_TIME
                } else if self.patience.page_has_answered() {
                    Duration::ZERO
                } else {
                    FOCUS_TIME * self.losses.max(1)
                };
                self.hand.wait_until(self.sent + self.within.length().max(care))?;
                if !self.ready()? {
                    return Ok(false);
                }
            }
            match action {
                Action::Click(button, times) => self.hand.click(self.board.centre(next.cell), button, times)?,
                Action::Press(control) => match self.board.await_control(control, &mut self.hand)? {
                    Some(point) => self.hand.click(point, Button::Left, 1)?,
                    None => return Ok(false),
                },
                Action::Type(character) => self.hand.type_key(character)?,
            }
            self.sent = self.hand.now();
            self.board.quiet_at = self.sent + self.patience.usual();
            if !matches!(action, Action::Type(_)) {
                self.clicked = Some(self.sent);
            }
        }
        Ok(true)
    }

    fn make(&mut self, next: Move) -> Result<()> {
        let (before, index, searches) = (self.board.marks.clone(), self.board.index(next.cell), self.board.searches);
        let wins = self.plan().len() == 1 && self.goal.accepts(next.cell, next.expect);
        let (continuing, interval) = (self.continues(&next), self.clicked.map(|clicked| self.hand.now() - clicked));
        (self.finishing, self.known[index]) = (false, true);
        self.moves.push(next.clone());
        if !self.send(&next)? {
            self.goal.abandoned();
            return Ok(());
        }
        self.finishing = wins;
        let (landed, astray) = self.see_land(&next, &before)?;
        let loss = Loss { cell: next.cell, before: before[index], after: self.board.marks[index], astray };

        let fair = self.board.searches == searches;
        // Nothing is learned about pace from a move that the board slid away from, or from a page that takes none.
        let telling = fair && self.patience.page_has_answered();
        if let (Some(interval), true) = (interval, telling) {
            // If any of a move showed, its first event did arrive.
            self.gap(continuing).record(interval, landed || loss.after != loss.before);
        }
        if telling && next.events() > 1 {
            self.within.record(Duration::ZERO, landed);
        }
        match (landed, fair) {
            (true, _) => self.confirm(&before),
            (false, true) => self.count_loss(loss),
            (false, false) => {
                self.finishing = false;
                self.goal.abandoned();
                Ok(())
            }
        }
    }

    /// Waits for a move to show: whether it did in its own cell, and whether it did in another.
    fn see_land(&mut self, made: &Move, before: &[Mark]) -> Result<(bool, bool)> {
        let (searches, deadline) = (self.board.searches, self.sent + self.patience.after(self.losses));
        let (mut landed, mut astray, mut shown) = (false, false, before[self.board.index(made.cell)]);
        self.board.watch(deadline, &mut self.hand, |board, now| {
            let mark = board.mark(made.cell);
            landed = mark == made.expect || (self.goal.accepts(made.cell, mark) && mark != Mark::Unclear);
            let appeared = |(&was, &is): (&Mark, &Mark)| is == made.expect && was != is;
            astray = !landed && self.goal.can_stray(made.expect) && before.iter().zip(&board.marks).any(appeared);
            if (std::mem::replace(&mut shown, mark) != mark || astray) && board.searches == searches {
                self.patience.answered_in(now - self.sent);
            }
            landed || astray
        })?;
        Ok((landed, astray))
    }

    fn count_loss(&mut self, loss: Loss) -> Result<()> {
        self.finishing = false;
        // A move that changed its cell, if not as it should, got through.
        self.losses = if loss.after == loss.before { self.losses + 1 } else { 1 };
        self.patience.lost_one();
        if self.losses >= if self.patience.page_has_answered() { TRIES } else { TRIES_UNANSWERED } {
            return Err(Stop::NoEffect { cell: loss.cell, tries: self.losses }.into());
        }
        self.goal.lost(loss, &mut |control| self.board.has_control(control))
    }

    /// After a move has landed, waits out anything that might not last.
    fn confirm(&mut self, before: &[Mark]) -> Result<()> {
        self.goal.landed();
        self.board.searches = 0;
        if std::mem::take(&mut self.losses) > 0 && self.finishing {
            // If the lost move was only late, it is what landed, and its repeat is yet to show.
            self.await_change(self.sent + self.patience.usual())?;
        }
        self.outwait_spoiling(before).map(drop)
    }

    /// A right cell that turns wrong by itself is more often an animation than a change. Says whether there was one.
    fn outwait_spoiling(&mut self, before: &[Mark]) -> Result<bool> {
        let right = |cell, mark| self.goal.accepts(cell, mark);
        let spoiled =
            |board: &Tracker| board.cells().zip(before).any(|((cell, is), &was)| right(cell, was) && !right(cell, is));
        if !spoiled(&self.board) {
            return Ok(false);
        }
        let deadline = self.hand.now() + self.patience.usual();
        self.board.watch(deadline, &mut self.hand, |board, _| !spoiled(board)).map(|_| true)
    }
}
