//! The loop: look, make the first move of the plan, and see what became of it.

use std::time::Duration;

use super::lookout::Place;
use super::moves::{self, Goal, Loss};
use super::pace::{Gap, Patience};
use super::{Action, Clock, Halt, Hand, Lookout, Move, Result, Stop};
use crate::config::theme::Pacing;
use crate::desktop::{Button, Shot};
use crate::puzzle::Cell;
use crate::vision::{Mark, Reading};

/// Moves lost in a row before giving up: on a page that has never answered, and on one that has.
const TRIES: (u32, u32) = (6, 10);
/// A run ends after this many moves for each one planned at the start, plus [`SPARE_MOVES`].
const MOVES_EACH: usize = 6;
const SPARE_MOVES: usize = 30;
/// How long a board that has left its place is searched for: a smooth scroll or a zoom is over well within this.
const SEARCH_AGAIN: Duration = Duration::from_secs(2);
const MOST_RELOCATIONS: u32 = 20;
/// A window gets the keyboard a little after the click that focuses it, and keys sent sooner go elsewhere.
const FOCUS_TIME: Duration = Duration::from_millis(150);
/// The shortest time between two looks while waiting for a paint. They thin out as the wait grows.
const POLL: Duration = Duration::from_millis(1);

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
    let (goal, place) = match (moves::goal(reading), Place::new(shot, reading)) {
        (Ok(goal), Some(place)) => (goal, place),
        (goal, _) => return Played { moves: Vec::new(), ending: Err(goal.err().unwrap_or(Stop::Covered).into()) },
    };
    let mut run = Run {
        lookout,
        hand,
        goal,
        place,
        marks: reading.marks.clone(),
        known: vec![false; reading.marks.len()],
        within: Gap::at_least(least(|pacing| pacing.click_gap_ms)),
        between: Gap::at_least(least(|pacing| pacing.move_gap_ms)),
        patience: Patience::default(),
        moves: Vec::new(),
        clicked: None,
        sent: Duration::ZERO,
        losses: 0,
        relocations: 0,
        finishing: false,
    };
    let ending = match run.until_won() {
        Err(Halt::Stop(Stop::Covered)) if run.finishing => Ok(Ending::Replaced),
        ending => ending.map(|()| Ending::Won),
    };
    Played { moves: run.moves, ending }
}

struct Run<'a, 'b> {
    lookout: Lookout<'a>,
    hand: Hand<'b>,
    goal: Box<dyn Goal>,
    place: Place,
    /// What the board showed at the latest look.
    marks: Vec<Mark>,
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
    relocations: u32,
    /// The latest move wins if it lands.
    finishing: bool,
}

impl Run<'_, '_> {
    fn until_won(&mut self) -> Result<()> {
        let most_moves = MOVES_EACH * self.plan().len() + SPARE_MOVES;
        while let Some(next) = self.next_move()? {
            if self.moves.len() >= most_moves {
                return Err(Stop::NoProgress(most_moves).into());
            }
            self.make(next)?;
        }
        // What is left is unclear. A page that has been won may say so by leaving.
        if self.open_cell().is_some() {
            self.finishing = !self.moves.is_empty();
            self.watch(self.hand.now() + 2 * SEARCH_AGAIN, |run| run.open_cell().is_none())?;
        }
        self.open_cell().map_or(Ok(()), |cell| Err(Stop::Unreadable(cell).into()))
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, Mark)> {
        Cell::all(self.place.reading.grid.size()).zip(self.marks.iter().copied())
    }

    fn index(&self, cell: Cell) -> usize {
        cell.index(self.place.reading.grid.size())
    }

    fn open_cell(&self) -> Option<Cell> {
        self.cells().find(|&(cell, mark)| !self.goal.accepts(cell, mark)).map(|(cell, _)| cell)
    }

    fn plan(&self) -> Vec<Move> {
        let mut plan = self.goal.plan(&self.marks, self.losses == 0 && self.within.length().is_zero());
        plan.retain(|next| !(self.known[self.index(next.cell)] && self.marks[self.index(next.cell)] == Mark::Unclear));
        plan
    }

    /// Whether `next` carries on with the cell of the move before.
    fn continues(&self, next: &Move) -> bool {
        self.moves.last().is_some_and(|last| last.cell == next.cell)
    }

    fn gap_before(&mut self, next: &Move) -> &mut Gap {
        if self.continues(next) { &mut self.within } else { &mut self.between }
    }

    /// Waits until a move may be made, and plans it from a look taken after all the waiting.
    fn next_move(&mut self) -> Result<Option<Move>> {
        let Some(likely) = self.plan().into_iter().next() else { return Ok(None) };
        if let Some(clicked) = self.clicked {
            let gap = self.gap_before(&likely).length();
            self.hand.wait_until(clicked + gap)?;
        }
        let right: Vec<_> = self.cells().filter(|&(cell, mark)| self.goal.accepts(cell, mark)).collect();
        right.iter().for_each(|&(cell, _)| self.known[cell.index(self.place.reading.grid.size())] = true);
        while !self.ready()? {}
        Ok(self.plan().into_iter().next())
    }

    /// Waits for the user to let go, and then looks. False if the board had to be searched for.
    fn ready(&mut self) -> Result<bool> {
        self.hand.await_release()?;
        self.look()
    }

    /// Brings the marks up to date. False if the board had to be searched for.
    fn look(&mut self) -> Result<bool> {
        if let Some(marks) = self.lookout.glance(&mut self.place)? {
            self.marks = marks;
            return Ok(true);
        }
        self.relocations += 1;
        if self.relocations > MOST_RELOCATIONS {
            return Err(Stop::Restless.into());
        }
        // Whatever was in flight must show before anything is concluded from the marks.
        self.hand.wait_until(self.sent + self.patience.after(0))?;
        let deadline = self.hand.now() + SEARCH_AGAIN;
        loop {
            let last_chance = self.hand.now() > deadline;
            if let Some(marks) = self.lookout.glance(&mut self.place)? {
                self.marks = marks;
                return Ok(false);
            }
            if let Some(place) = self.lookout.find_again(&self.place, &mut self.hand)? {
                (self.marks, self.place) = (place.reading.marks.clone(), place);
                return Ok(false);
            }
            if last_chance {
                return Err(Stop::Covered.into());
            }
        }
    }

    /// Keeps looking until `done`, or until a look that began after `deadline`. Says whether it was done.
    fn watch(&mut self, deadline: Duration, mut done: impl FnMut(&mut Self) -> bool) -> Result<bool> {
        let started = self.hand.now();
        loop {
            let too_late = self.hand.now() >= deadline;
            self.look()?;
            if done(self) {
                return Ok(true);
            } else if too_late {
                return Ok(false);
            }
            self.hand.wait(POLL.max((self.hand.now() - started) / 32))?;
        }
    }

    /// Sends the move's events. False if the board moved meanwhile, and the move was abandoned.
    fn send(&mut self, next: &Move) -> Result<bool> {
        for (nth, &action) in next.actions.iter().enumerate() {
            let point = match action {
                Action::Press(control) => self.lookout.control(&mut self.place, control)?,
                _ => Some(self.place.centre(next.cell)),
            };
            if nth > 0 {
                let focusing = if self.patience.page_has_answered() { Duration::ZERO } else { FOCUS_TIME };
                self.hand.wait_until(self.sent + self.within.length().max(focusing))?;
                if !self.ready()? {
                    return Ok(false);
                }
            }
            let point = point.ok_or(Stop::Covered)?;
            match action {
                Action::Click(button, times) => self.hand.click(point, button, times)?,
                Action::Press(_) => self.hand.click(point, Button::Left, 1)?,
                Action::Type(character) => self.hand.type_key(character)?,
            }
            self.sent = self.hand.now();
            if !matches!(action, Action::Type(_)) {
                self.clicked = Some(self.sent);
            }
        }
        Ok(true)
    }

    fn make(&mut self, next: Move) -> Result<()> {
        let (before, index, relocations) = (self.marks.clone(), self.index(next.cell), self.relocations);
        let wins = self.plan().len() == 1 && self.goal.accepts(next.cell, next.expect);
        let (continues, interval) = (self.continues(&next), self.clicked.map(|clicked| self.hand.now() - clicked));
        (self.finishing, self.known[index]) = (false, true);
        self.moves.push(next.clone());
        if !self.send(&next)? {
            return Ok(());
        }
        self.finishing = wins;

        let (landed, astray) = self.see_land(&next, &before)?;
        if self.relocations == relocations {
            let after = self.marks[index];
            let single = matches!(next.actions[..], [Action::Click(_, 1)] | [Action::Type(_) | Action::Press(_)]);
            // If part of a move showed, its first event did arrive.
            let first_arrived = landed || (!single && after != before[index]);
            if let Some(interval) = interval {
                if continues { &mut self.within } else { &mut self.between }.record(interval, first_arrived);
            }
            if !single {
                self.within.record(Duration::ZERO, landed);
            }
            if !landed {
                return self.count_loss(next.cell, Loss { before: before[index], after, astray });
            }
        }
        if landed {
            self.goal.landed();
            self.let_settle(&before)?;
            self.losses = 0;
        }
        Ok(())
    }

    /// Waits for a move to show: whether it did in its own cell, and whether it did in another.
    fn see_land(&mut self, made: &Move, before: &[Mark]) -> Result<(bool, bool)> {
        let (index, relocations) = (self.index(made.cell), self.relocations);
        let (mut landed, mut astray, mut shown) = (false, false, before[index]);
        self.watch(self.sent + self.patience.after(self.losses), |run| {
            let mark = run.marks[index];
            landed = mark == made.expect || run.goal.accepts(made.cell, mark) && mark != Mark::Unclear;
            let appeared = |(&was, &is): (&Mark, &Mark)| is == made.expect && was != is;
            astray = !landed && run.goal.can_stray(made.expect) && before.iter().zip(&run.marks).any(appeared);
            if (std::mem::replace(&mut shown, mark) != mark || astray) && run.relocations == relocations {
                run.patience.answered_in(run.hand.now() - run.sent);
            }
            landed || astray
        })?;
        Ok((landed, astray))
    }

    fn count_loss(&mut self, cell: Cell, loss: Loss) -> Result<()> {
        self.finishing = false;
        self.losses += 1;
        if self.losses >= if self.patience.page_has_answered() { TRIES.1 } else { TRIES.0 } {
            return Err(Stop::NoEffect { cell, tries: self.losses }.into());
        }
        self.goal.lost(loss, &mut |control| Ok(self.lookout.control(&mut self.place, control)?.is_some()))
    }

    /// After a move has landed, waits out anything that might not last.
    fn let_settle(&mut self, before: &[Mark]) -> Result<()> {
        let deadline = self.sent + self.patience.after(0);
        if self.losses > 0 && self.finishing {
            // If the lost move was only late, it is what landed, and its repeat is yet to show.
            self.watch(deadline, |run| run.open_cell().is_some())?;
        }
        // A right cell that turns wrong by itself is more often an animation than a change.
        let spoiled = |run: &mut Self| {
            let wrong = |cell, mark| !run.goal.accepts(cell, mark);
            run.cells().zip(before).any(|((cell, is), &was)| wrong(cell, is) && !wrong(cell, was))
        };
        if spoiled(self) {
            self.watch(deadline, |run| !spoiled(run))?;
        }
        Ok(())
    }
}
