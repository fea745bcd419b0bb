//! The loop: look, make the first move of the plan, and see what became of it.

use std::mem::replace;
use std::time::Duration;

use super::guard::Delivery;
use super::pace::Gap;
use super::place::Place;
use super::player::{Effect, Player, is_right};
use super::tracker::Tracker;
use super::{Clock, Control, Finder, Gesture, Guard, Halt, Move, Result, Stop, player_for};
use crate::config::theme::Pacing;
use crate::desktop::Shot;
use crate::game::Reading;
use crate::puzzle::Cell;
use crate::puzzle::Mark;

/// A cell that has lost this many moves waits until the others are done, in case something lies over it.
const LOSSES_TO_POSTPONE: u32 = 2;
/// A button that has not worked yet gets few tries, so each waits longer than any page is known to need between clicks.
const BUTTON_TIME: Duration = Duration::from_millis(600);
/// A won page shows its results within about two seconds.
const RESULTS_TIME: Duration = Duration::from_secs(4);
/// A backdrop changes over this share of the cells, and no highlight or trail of tints does.
const DIMMED: f32 = 0.9;
/// The guard's budgets end a run that sends input. This ends one whose board flickers so that none can be sent.
const MOST_IDLE_TURNS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The won board was seen.
    Won,
    /// The board gave way to another page at the winning move, before it was seen won.
    Replaced,
}

pub struct Played {
    /// Every move that was made, lost ones included, with the gestures that were sent for it.
    pub moves: Vec<Move>,
    pub ending: Result<Ending>,
    /// Where a drag began that had to be let go before its end, and whose result is still on the board.
    pub cut_short: Option<Cell>,
    /// The cells in which a run that did not win has left a wrong entry of its own.
    pub left_wrong: Vec<Cell>,
}

/// What became of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Landed,
    /// Its mark turned up in another cell.
    Astray,
    Lost,
    /// The board moved or changed meanwhile, so it says nothing about the page.
    Void,
}

/// Plays `reading`, found in `shot`, with at least the pauses of `pacing` and of the reading's theme.
pub fn play(finder: Finder, guard: Guard, shot: &Shot, reading: &Reading, pacing: Pacing) -> Played {
    let least = |pick: fn(Pacing) -> u16| Duration::from_millis(pick(pacing).max(pick(reading.theme.pacing)).into());
    let (player, place) = match (player_for(reading), Place::new(shot, reading.clone())) {
        (Ok(player), Some(place)) => (player, place),
        (player, _) => {
            let ending = Err(player.err().unwrap_or(Stop::Covered).into());
            return Played { moves: Vec::new(), ending, cut_short: None, left_wrong: Vec::new() };
        }
    };
    let mut run = Run {
        board: Tracker::new(finder, place, player.control_finder()),
        guard,
        player,
        within: Gap::at_least(least(|pacing| pacing.click_gap_ms)),
        between: Gap::at_least(least(|pacing| pacing.move_gap_ms)),
        moves: Vec::new(),
        losses: 0,
        losses_at: vec![0; reading.marks.len()],
        keys_landed: false,
        finishing: false,
    };
    let ending = match run.until_won() {
        Err(Halt::Stop(Stop::Covered)) if run.finishing => Ok(Ending::Replaced),
        ending => ending.map(|()| Ending::Won),
    };
    let is_ours =
        |&(cell, mark): &(Cell, Mark)| run.player.is_entry(mark) && mark != reading.marks[run.board.index(cell)];
    let left_wrong =
        run.open_cells().into_iter().filter(|open| ending.is_err() && is_ours(open)).map(|open| open.0).collect();
    Played { cut_short: run.guard.cut_short().filter(|_| ending.is_err()), left_wrong, moves: run.moves, ending }
}

struct Run<'a, 'b> {
    board: Tracker<'a>,
    guard: Guard<'b>,
    player: Box<dyn Player>,
    /// The pause between two events for one cell, and between the clicks of two cells.
    within: Gap,
    between: Gap,
    moves: Vec<Move>,
    /// Moves lost since the last that landed, and moves ever lost at each cell.
    losses: u32,
    losses_at: Vec<u32>,
    /// A move with an on-screen key has landed.
    keys_landed: bool,
    /// The latest move wins if it lands.
    finishing: bool,
}

/// The cells that keep the board from being won. An unclear one may hold a wrong mark, unless it was seen right and has
/// been left alone since.
fn open_cells(player: &dyn Player, board: &Tracker) -> Vec<(Cell, Mark)> {
    board.cells().filter(|&(cell, _)| !is_right(player, cell, board.remembered(cell))).collect()
}

fn presses_key(each: &Move) -> bool {
    each.gestures.iter().any(|gesture| matches!(gesture, Gesture::Press(Control::Key(_))))
}

impl Run<'_, '_> {
    fn until_won(&mut self) -> Result<()> {
        if !self.guard.begin(&self.board, self.player.as_ref())? {
            self.player.avoid_keys(&mut |control| self.board.has_control(control))?;
        }
        let mut idle_turns = 0;
        while idle_turns < MOST_IDLE_TURNS {
            let made = self.moves.len();
            if let Some(next) = self.next_move()? {
                let (outcome, effect) = self.make(&next)?;
                self.learn(outcome, &effect)?;
            } else if let Some(&(first, _)) = self.open_cells().first() {
                self.guard.leave(first, &self.board)?;
                // What is left cannot be made out. It may yet settle, and a page that has been won may say so by leaving.
                self.finishing = made > 0 && self.open_cells().iter().all(|&(cell, _)| self.may_be_right(cell));
                if !self.await_change(self.guard.now() + RESULTS_TIME)? {
                    return Err(Stop::Unreadable(first).into());
                }
                self.finishing &= self.plan().is_empty();
            } else {
                return Ok(());
            }
            idle_turns = if self.moves.len() == made { idle_turns + 1 } else { 0 };
        }
        Err(Stop::Restless.into())
    }

    fn open_cells(&self) -> Vec<(Cell, Mark)> {
        open_cells(self.player.as_ref(), &self.board)
    }

    /// Whether a cell that cannot be made out was last given its right mark, or needs none and was not seen to have one.
    fn may_be_right(&self, cell: Cell) -> bool {
        let given = self.moves.iter().rev().flat_map(|made| &made.leaves).find(|&&(changed, _)| changed == cell);
        let likely = match (given, self.board.remembered(cell)) {
            (Some(&(_, mark)), _) => mark,
            (None, Mark::Unclear) => Mark::Empty,
            (None, seen) => seen,
        };
        self.player.accepts(cell, likely)
    }

    /// Whether the open cells, or what they show, change by `deadline`.
    fn await_change(&mut self, deadline: Duration) -> Result<bool> {
        let (before, player) = (self.open_cells(), self.player.as_ref());
        self.board.watch(deadline, &mut self.guard, |board, _| open_cells(player, board) != before)
    }

    fn plan(&self) -> Vec<Move> {
        let mut plan = self.player.plan(&self.board.marks, self.losses == 0 && self.within.length().is_zero());
        // A move must wait for a cell that cannot be made out, and for an earlier move on one of its cells.
        let mut is_blocked: Vec<bool> = self.board.marks.iter().map(|&mark| mark == Mark::Unclear).collect();
        plan.retain(|next| {
            let blocked =
                next.leaves.iter().filter(|(cell, _)| replace(&mut is_blocked[self.board.index(*cell)], true));
            blocked.count() == 0
        });
        plan.sort_by_key(|next| self.losses_at[self.board.index(next.cell)] >= LOSSES_TO_POSTPONE);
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
        if let Some(clicked) = self.guard.clicked_at() {
            let gap = self.gap(self.continues(&likely)).length();
            self.guard.wait_until(clicked + gap)?;
        }
        let before = self.board.marks.clone();
        while !self.guard.get_ready(&mut self.board)? {}
        if self.outwait_spoiling(&before)? {
            while !self.guard.get_ready(&mut self.board)? {}
        }
        Ok(self.plan().into_iter().next())
    }

    fn await_marks(&mut self, made: &Move) -> Result<bool> {
        let deadline = self.guard.sent_at() + self.guard.timeout.after(self.losses);
        self.board.watch(deadline, &mut self.guard, |board, _| {
            made.leaves.iter().all(|&(cell, mark)| board.mark(cell) == mark)
        })
    }

    /// Hands the move's gestures to the guard, until one does not get through.
    fn send(&mut self, next: &Move) -> Result<Delivery> {
        let switches = next.gestures.iter().any(|gesture| matches!(gesture, Gesture::Press(Control::Switch(_))));
        let care = if switches || presses_key(next) && !self.keys_landed { BUTTON_TIME } else { Duration::ZERO };
        for (nth, &gesture) in next.gestures.iter().enumerate() {
            if nth > 0 {
                self.guard.wait_until(self.guard.sent_at() + self.within.length().max(care))?;
            }
            // What an arrow draws must show before the key that ends it.
            if nth > 0 && matches!(next.gestures[nth - 1], Gesture::Tap(_)) && !self.await_marks(next)? {
                return Ok(Delivery::Ignored);
            }
            let delivery = self.guard.send(gesture, next, &mut self.board, self.player.as_ref())?;
            if delivery != Delivery::Sent {
                return Ok(delivery);
            }
        }
        Ok(Delivery::Sent)
    }

    /// Sends a move, and keeps a record of as much of it as went out, even if the run stops.
    fn send_and_record(&mut self, next: &Move) -> Result<Delivery> {
        let wins = self.open_cells().iter().all(|&(cell, _)| next.changes(cell) || self.player.may_fill_itself(cell))
            && next.leaves.iter().all(|&(cell, mark)| self.player.accepts(cell, mark));
        let delivery = self.send(next);
        let gestures = self.guard.take_sent();
        let is_whole = gestures == next.gestures;
        self.finishing = wins && is_whole;
        if !gestures.is_empty() {
            next.leaves.iter().for_each(|&(cell, _)| self.board.forget(cell));
            let leaves = if is_whole { next.leaves.clone() } else { Vec::new() };
            self.moves.push(Move { gestures, leaves, ..next.clone() });
        }
        delivery
    }

    /// Sends a move, and sees what becomes of it.
    fn make(&mut self, next: &Move) -> Result<(Outcome, Effect)> {
        let (before, picture, searches) = (self.board.marks.clone(), self.board.picture().clone(), self.board.searches);
        let (continuing, made) = (self.continues(next), self.moves.len());
        let is_held = next.gestures.iter().any(|&gesture| self.guard.held_for(gesture).is_some());
        let interval = self.guard.clicked_at().filter(|_| !is_held).map(|clicked| self.guard.now() - clicked);
        let delivery = self.send_and_record(next)?;
        let seen = if delivery == Delivery::Sent { self.see_land(next, &before)? } else { Outcome::Lost };
        let is_fair = self.board.searches == searches && delivery != Delivery::Interrupted;
        let outcome = if is_fair || seen == Outcome::Landed { seen } else { Outcome::Void };
        let sent = self.moves.get(made).and_then(|made| made.gestures.last().copied());
        // The first selection may be tried on another cell.
        let cell = if let Some(Gesture::Select(tried)) = sent { tried } else { next.cell };
        let effect = Effect {
            cell,
            sent,
            before: before[self.board.index(cell)],
            after: self.board.mark(cell),
            redrawn: self.guard.key_redrew(&self.board),
            astray: outcome == Outcome::Astray,
            empties: next.leaves.iter().any(|&(_, mark)| mark == Mark::Empty),
        };
        // Nothing is learned about pace from a page that takes no move.
        if is_fair && self.guard.timeout.page_has_answered() {
            // If any of a move showed in its own cell, its first event did arrive.
            let went_on = delivery == Delivery::Sent && next.gestures.len() > 1 && !effect.astray;
            let began = outcome == Outcome::Landed || effect.after != effect.before || went_on;
            interval.into_iter().for_each(|interval| self.gap(continuing).record(interval, began));
            if delivery == Delivery::Sent && next.events() > 1 {
                self.within.record(Duration::ZERO, outcome == Outcome::Landed);
            }
        }
        match outcome {
            Outcome::Landed => self.confirm(&before)?,
            // The dialog that follows a win may leave the board in view, and hard to read.
            Outcome::Lost if self.finishing && self.board.share_changed(&picture) > DIMMED => {
                return Err(Stop::Covered.into());
            }
            _ => self.finishing = false,
        }
        Ok((outcome, effect))
    }

    /// Lets the player and the guard change their ways.
    fn learn(&mut self, outcome: Outcome, effect: &Effect) -> Result<()> {
        let has_changed = effect.after != effect.before;
        match outcome {
            Outcome::Landed => {
                self.keys_landed |= self.moves.last().is_some_and(presses_key);
                self.player.landed(effect);
            }
            Outcome::Void => self.player.abandoned(),
            Outcome::Lost | Outcome::Astray => {
                // A move that changed its cell, if not as it should, got through.
                self.losses = if has_changed { 1 } else { self.losses + 1 };
                self.losses_at[self.board.index(effect.cell)] += u32::from(!has_changed);
                self.guard.timeout.lost_one();
                match effect.sent {
                    Some(Gesture::Click(_, _, times)) => self.guard.lost_clicks(times),
                    Some(gesture) if gesture.is_drag() && has_changed => self.guard.slow_drags(),
                    // The page may have missed only a cell. If it shows nothing twice, it has lost the press.
                    Some(Gesture::Trace(..)) if self.guard.went_on_held() && self.losses == 1 => {
                        self.guard.slow_drags()
                    }
                    _ => self.guard.let_go()?,
                }
                if effect.sent.is_some() {
                    self.player.lost(effect, &mut |control| self.board.has_control(control))?;
                }
            }
        }
        Ok(())
    }

    /// Waits for a move to show, in its own cells or in another.
    fn see_land(&mut self, made: &Move, before: &[Mark]) -> Result<Outcome> {
        let (searches, sent, player) = (self.board.searches, self.guard.sent_at(), self.player.as_ref());
        let (mut landed, mut astray, mut shown) = (false, false, self.board.mark(made.cell));
        let mut answered = None;
        self.board.watch(sent + self.guard.timeout.after(self.losses), &mut self.guard, |board, now| {
            let shows =
                |&(cell, mark): &(Cell, Mark)| board.mark(cell) == mark || is_right(player, cell, board.mark(cell));
            let strayed = |&(_, mark): &(Cell, Mark)| {
                player.is_entry(mark) && before.iter().zip(&board.marks).any(|(&was, &is)| is == mark && was != is)
            };
            landed = made.leaves.iter().all(shows);
            astray = !landed && made.leaves.iter().any(strayed);
            let changed = replace(&mut shown, board.mark(made.cell)) != shown;
            if (changed || astray) && board.searches == searches {
                answered = Some(now - sent);
            }
            landed || astray
        })?;
        answered.into_iter().for_each(|time| self.guard.timeout.answered_in(time));
        Ok(if landed {
            Outcome::Landed
        } else if astray {
            Outcome::Astray
        } else {
            Outcome::Lost
        })
    }

    /// After a move has landed, waits out anything that might not last.
    fn confirm(&mut self, before: &[Mark]) -> Result<()> {
        self.board.searches = 0;
        // If a lost move was only late, it is what landed, and its repeat is yet to show.
        if std::mem::take(&mut self.losses) > 0 && self.finishing {
            self.await_change(self.guard.sent_at() + self.guard.timeout.usual())?;
        }
        if self.finishing && self.open_cells().iter().any(|&(cell, _)| self.player.may_fill_itself(cell)) {
            self.await_change(self.guard.sent_at() + self.guard.timeout.after(0))?;
        }
        self.outwait_spoiling(before)?;
        self.finishing &= self.plan().is_empty();
        Ok(())
    }

    /// A right cell that turns wrong by itself is more often an animation than a change. Says whether there was one.
    fn outwait_spoiling(&mut self, before: &[Mark]) -> Result<bool> {
        let right = |cell, mark| self.player.accepts(cell, mark);
        let spoiled =
            |board: &Tracker| board.cells().zip(before).any(|((cell, is), &was)| right(cell, was) && !right(cell, is));
        if !spoiled(&self.board) {
            return Ok(false);
        }
        let deadline = self.guard.now() + self.guard.timeout.usual();
        self.board.watch(deadline, &mut self.guard, |board, _| !spoiled(board)).map(|_| true)
    }
}
