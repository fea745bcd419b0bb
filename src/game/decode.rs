//! From what each cell and side may be to one puzzle: the likeliest reading whose answer suits its rivals too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{AnyBoard, Started};
use crate::puzzle::{Cell, Mark, Side, Solutions};
use crate::vision::classes::{Choice, Classes};
use crate::vision::{Reason, Refusal};

/// The rules may overrule the network by this cost in all, so a clue that is plain to see is never explained away.
pub const MAX_REPAIR: f32 = 3.5;
/// A reading that costs less than this much more is a rival.
const MARGIN: f32 = 3.5;
/// The same for a board with several solutions, on which a clue that went unseen leaves no trace.
const STRICT_MARGIN: f32 = 4.0;
/// With more readings than these to write down, or to solve, the picture is too unclear.
const MAX_READINGS: usize = 2000;
const MAX_SOLVED: usize = 300;

/// What each cell may hold, row by row, and each side, in the order of `Side::all`.
pub struct Clues<C, S> {
    pub cells: Vec<Choice<C>>,
    pub sides: Vec<Choice<S>>,
    /// What a cover may hide. A reading that supposes it can be a rival, and is never believed.
    unseen: Option<C>,
    /// Whether every puzzle of the game has one solution, so that a reading with several lacks a clue.
    is_unique: bool,
}

/// Why no reading is believed, and the likeliest one.
pub struct Unsettled {
    pub refusal: Refusal,
    pub guess: Option<Started>,
}

/// One cell or side, read as something other than its likeliest.
#[derive(Clone, Copy)]
struct Change {
    /// The sides count on from the cells.
    place: usize,
    option: usize,
    cost: f32,
}

/// A reading that has a solution.
struct Solvable {
    changes: Vec<Change>,
    started: Started,
    solutions: Solutions<Vec<Mark>>,
}

fn total(changes: &[Change]) -> f32 {
    changes.iter().map(|change| change.cost).sum()
}

fn changes<T: Copy + PartialEq>(choices: &[Choice<T>], first_place: usize) -> impl Iterator<Item = Change> {
    (first_place..).zip(choices).flat_map(|(place, choice)| {
        let options = choice.options();
        let others =
            (1..options.len()).map(move |option| Change { place, option, cost: options[option].1 - options[0].1 });
        others.take_while(|change| change.cost < MAX_REPAIR + STRICT_MARGIN)
    })
}

fn chosen<T: Copy + PartialEq>(choices: &[Choice<T>], first_place: usize, changes: &[Change]) -> Vec<T> {
    let option = |place: usize| changes.iter().find(|change| change.place == place).map_or(0, |change| change.option);
    (first_place..).zip(choices).map(|(place, choice)| choice.options()[option(place)].0).collect()
}

/// Every set of changes, cheapest first. Each set leads to two: with the next change as well as its last, or instead.
fn cheapest_first(mut all: Vec<Change>) -> impl Iterator<Item = Vec<Change>> {
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    // The bits of a positive number are in the order of its value.
    let mut open = BinaryHeap::from([Reverse((0, Vec::<usize>::new()))]);
    std::iter::from_fn(move || {
        let Reverse((_, set)) = open.pop()?;
        let next = set.last().map_or(0, |last| last + 1);
        for kept in (set.len().saturating_sub(1)..=set.len()).filter(|_| next < all.len()) {
            let set = [&set[..kept], &[next]].concat();
            open.push(Reverse((set.iter().map(|&index| all[index].cost).sum::<f32>().to_bits(), set)));
        }
        Some(set.into_iter().map(|index| all[index]).collect())
    })
}

fn is_solved_by(board: &AnyBoard, answer: &[Mark]) -> bool {
    board.solve(answer).is_ok_and(|found| found.first().is_some_and(|own| own == answer))
}

impl<C: Copy + PartialEq, S: Copy + PartialEq> Clues<C, S> {
    pub fn new(cells: Vec<Choice<C>>, sides: Vec<Choice<S>>) -> Self {
        Self { cells, sides, unseen: None, is_unique: false }
    }

    #[must_use]
    pub fn with_one_solution(self) -> Self {
        Self { is_unique: true, ..self }
    }

    /// The same for a game in which a lost clue can leave one other solution: a cell that looks `blank` may hide `unseen`.
    #[must_use]
    pub fn or_hidden(self, classes: &Classes, blank: C, unseen: C) -> Self {
        let cells = Cell::all(classes.size()).zip(self.cells).map(|(cell, own)| {
            let cost = classes.hidden(cell).min(own.map(|clue| clue == blank).cost(false));
            if own.best() == blank { Choice::new([own.options(), &[(unseen, cost)]].concat()) } else { own }
        });
        Self { cells: cells.collect(), unseen: Some(unseen), ..self }
    }

    fn supposes(&self, change: &Change) -> bool {
        self.cells.get(change.place).is_some_and(|cell| Some(cell.options()[change.option].0) == self.unseen)
    }

    /// `write` makes a puzzle of one reading, unless that breaks the game's notation.
    pub fn decode(&self, write: impl Fn(&[C], &[S]) -> Result<Started, Refusal>) -> Result<Started, Unsettled> {
        let count = self.cells.len();
        let write = |changes: &[Change]| write(&chosen(&self.cells, 0, changes), &chosen(&self.sides, count, changes));
        let unsettled = |refusal: Refusal| Unsettled { refusal, guess: write(&[]).ok() };
        let unclear = |changes: &[Change]| {
            unsettled(Refusal::new(Reason::Symbols, "some clues cannot be made out").at(self.cells_of(changes)))
        };
        let all: Vec<Change> = changes(&self.cells, 0).chain(changes(&self.sides, count)).collect();
        let doubtful: Vec<Change> = all.iter().copied().filter(|change| change.cost < MARGIN).collect();
        let (mut found, mut limit, mut solved) = (Vec::<Solvable>::new(), MAX_REPAIR, 0);
        for (nth, changes) in cheapest_first(all).enumerate() {
            if total(&changes) > limit {
                break;
            } else if nth > MAX_READINGS || solved > MAX_SOLVED {
                return Err(unclear(&doubtful));
            }
            let is_repeated =
                (1..changes.len()).any(|at| changes[..at].iter().any(|other| other.place == changes[at].place));
            let Some(started) = (!is_repeated).then(|| write(&changes).ok()).flatten() else { continue };
            solved += 1;
            let solutions = started.0.solve(&started.1).map_err(|_| unclear(&doubtful))?;
            if solutions.first().is_some() {
                if found.is_empty() {
                    limit = total(&changes) + if solutions.is_unique() { MARGIN } else { STRICT_MARGIN };
                }
                found.push(Solvable { changes, started, solutions });
            }
        }
        let Some(first) = found.first() else {
            return Err(match write(&[]) {
                _ if !doubtful.is_empty() => unclear(&doubtful),
                Ok(_) => unsettled(Refusal::new(Reason::Conflict, "the clues that were seen have no solution")),
                Err(refusal) => unsettled(refusal),
            });
        };
        // Leaving a clue out can give any board solutions, so several are believed only of the clues as they look.
        let is_believed = |own: &&Solvable| {
            total(&own.changes) <= MAX_REPAIR
                && (own.solutions.is_unique() || own.changes.is_empty() && !self.is_unique)
                && !own.changes.iter().any(|change| self.supposes(change))
        };
        let suits_all = |own: &&Solvable| found.iter().all(|other| std::ptr::eq(*own, other) || own.suits(other));
        match found.iter().filter(is_believed).take(2).find(suits_all) {
            Some(best) => Ok(best.started.clone()),
            None if self.is_unique && !found.iter().any(|own| is_believed(&own)) && first.changes.is_empty() => {
                Err(unsettled(Refusal::new(Reason::Ambiguous, "the clues that were seen allow several solutions")))
            }
            None => {
                let rivals = found.iter().filter(|other| !first.suits(other)).take(1).chain([first]);
                Err(unclear(&rivals.flat_map(|rival| rival.changes.clone()).collect::<Vec<_>>()))
            }
        }
    }

    fn cells_of(&self, changes: &[Change]) -> Vec<Cell> {
        let (count, size) = (self.cells.len(), self.cells.len().isqrt());
        let cells = changes.iter().flat_map(|change| {
            match change.place.checked_sub(count).and_then(|nth| Side::all(size).nth(nth)) {
                Some(side) => [side.first, side.second],
                None => [Cell::at(change.place, size); 2],
            }
        });
        cells.collect()
    }
}

impl Solvable {
    /// Whether its answer is right if the other reading is the true one.
    fn suits(&self, other: &Self) -> bool {
        let (own, others) = (self.solutions.first(), other.solutions.first());
        own == others || other.solutions.are_several() && own.is_some_and(|own| is_solved_by(&other.started.0, own))
    }
}
