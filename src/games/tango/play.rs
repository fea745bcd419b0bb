//! Tango moves: step each cell through the page's click cycle.

use super::board::{MOON, SUN, is_symbol, name};
use crate::button::Button;
use crate::game::cycle::Cycle;
use crate::game::player::{Effect, HasControl};
use crate::game::{Gesture, Halt, Move, Player};
use crate::puzzle::{Cell, Mark};

pub struct TangoPlayer {
    answer: Vec<Mark>,
    cycle: Cycle,
}

impl TangoPlayer {
    pub fn new(answer: Vec<Mark>, button: Button) -> Self {
        Self { answer, cycle: Cycle::new(button, &[SUN, MOON], &[SUN, MOON]) }
    }
}

impl Player for TangoPlayer {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        mark == self.answer[cell.index(self.answer.len().isqrt())]
    }

    fn plan(&self, marks: &[Mark], hurry: bool) -> Vec<Move> {
        let cells = Cell::all(marks.len().isqrt()).zip(marks.iter().copied());
        let mut open: Vec<(Cell, Mark)> = cells.filter(|&(cell, mark)| !self.accepts(cell, mark)).collect();
        // With other icons than suns and moons, the first symbol has to be seen before two clicks are sent at once.
        let (first, is_known) = self.cycle.first();
        let tests = |&(cell, mark): &(Cell, Mark)| !is_known && mark == Mark::Empty && self.accepts(cell, first);
        // Wrong symbols go early, so that the page has no mistake to stripe. Single clicks go last: a double one shows a
        // wrong symbol on its way, and a page may judge a board that is nearly full.
        open.sort_by_key(|each| (!tests(each), !is_symbol(each.1), self.accepts(each.0, first)));
        let moves = open.into_iter().map(|(cell, mark)| {
            let (button, times, leaves) = self.cycle.towards(mark, |mark| self.accepts(cell, mark), hurry && is_known);
            Move::on(cell, leaves, name(leaves), vec![Gesture::Click(cell, button, times)])
        });
        moves.collect()
    }

    fn landed(&mut self, effect: &Effect) {
        self.cycle.learn(effect);
    }

    fn lost(&mut self, effect: &Effect, _: HasControl) -> Result<(), Halt> {
        self.cycle.learn(effect);
        Ok(())
    }
}
