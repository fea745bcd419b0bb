//! Tango moves: step each cell through the page's click cycle.

use super::board::{MOON, SUN, is_symbol, name, opposite};
use crate::button::Button;
use crate::game::player::{HasControl, Loss};
use crate::game::{Gesture, Halt, Move, Player};
use crate::puzzle::{Cell, Mark};

pub struct TangoPlayer {
    answer: Vec<Mark>,
    /// What one click makes of an empty cell. With other icons than suns and moons it has to be seen.
    first: Mark,
    is_cycle_known: bool,
    /// Whether the latest plan starts with a move that can only land if `first` is right.
    is_testing: std::cell::Cell<bool>,
}

impl TangoPlayer {
    pub fn new(answer: Vec<Mark>) -> Self {
        Self { answer, first: SUN, is_cycle_known: false, is_testing: false.into() }
    }

    fn wanted(&self, cell: Cell) -> Mark {
        self.answer[cell.index(self.answer.len().isqrt())]
    }

    fn after_click(&self, mark: Mark) -> Mark {
        match mark {
            SUN | MOON if mark == self.first => opposite(mark),
            SUN | MOON => Mark::Empty,
            _ => self.first,
        }
    }
}

impl Player for TangoPlayer {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        mark == self.wanted(cell)
    }

    fn plan(&self, marks: &[Mark], hurry: bool) -> Vec<Move> {
        let cells = Cell::all(marks.len().isqrt()).zip(marks.iter().copied());
        let mut open: Vec<(Cell, Mark)> = cells.filter(|&(cell, mark)| !self.accepts(cell, mark)).collect();
        let tests = |&(cell, mark): &(Cell, Mark)| {
            !self.is_cycle_known && mark == Mark::Empty && self.wanted(cell) == self.first
        };
        // Wrong symbols go early, so that the page has no mistake to stripe.
        open.sort_by_key(|each| (!tests(each), !is_symbol(each.1)));
        self.is_testing.set(open.first().is_some_and(tests));
        let hurry = hurry && self.is_cycle_known;
        let moves = open.into_iter().map(|(cell, mark)| {
            let next = self.after_click(mark);
            let (clicks, leaves) = if hurry && next != self.wanted(cell) { (2, self.wanted(cell)) } else { (1, next) };
            Move::on(cell, leaves, name(leaves), vec![Gesture::Click(cell, Button::Left, clicks)])
        });
        moves.collect()
    }

    fn landed(&mut self) {
        self.is_cycle_known |= self.is_testing.get();
    }

    fn lost(&mut self, loss: Loss, _: HasControl) -> Result<(), Halt> {
        if loss.before == Mark::Empty && loss.after == opposite(self.first) {
            (self.first, self.is_cycle_known) = (loss.after, false);
        }
        Ok(())
    }
}
