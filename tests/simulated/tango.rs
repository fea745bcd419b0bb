//! Tango on the simulated desktop.

use std::sync::Arc;

use image::RgbImage;
use queensbot::unstable::game::Board as _;
use queensbot::unstable::games::tango::{self, MOON, SUN};
use queensbot::unstable::pixels::Rgb;
use queensbot::unstable::puzzle::{Cell, Mark, Random};

use crate::faults::Faults;
use crate::game::Game;
use crate::screen::View;
use crate::win;

const PLAIN: Rgb = [255; 3];
const SHADED: Rgb = [0xEE, 0xEB, 0xE7];

pub struct Tango {
    board: tango::Board,
    answer: Vec<Mark>,
    marks: Vec<Mark>,
    /// What the first click makes. With other icons it may be the cooler one.
    first: Mark,
    /// The board as the player left it, and how many of its right symbols were taken away.
    left: Vec<Mark>,
    undone: usize,
}

impl Tango {
    /// A board that a player may have been at, with right and wrong symbols.
    pub fn any(random: &mut Random, seed: u64) -> Box<Self> {
        let board = tango::generate([6, 6, 6, 8][random.below(4)], seed).unwrap();
        let (mut marks, size) = (board.givens(), board.size());
        let answer = board.solve(&marks).unwrap().into_first().unwrap();
        for cell in &random.shuffled(Mark::Empty.cells_in(&marks))[..random.below(2) * random.below(12)] {
            marks[cell.index(size)] = [SUN, MOON][random.below(2)];
        }
        Box::new(Self {
            board,
            answer,
            left: marks.clone(),
            marks,
            first: [SUN, SUN, SUN, MOON][random.below(4)],
            undone: 0,
        })
    }
}

impl Game for Tango {
    fn size(&self) -> usize {
        self.board.size()
    }

    fn shown(&self) -> Vec<(Rgb, Mark)> {
        let fills = self.board.givens().into_iter().map(|given| if given == Mark::Empty { PLAIN } else { SHADED });
        fills.zip(self.marks.iter().copied()).collect()
    }

    fn paint(&self, view: &View, _: Option<(View, RgbImage)>) -> RgbImage {
        view.daily(Arc::new(self.board.clone()))
    }

    fn click(&mut self, cell: Cell) {
        let index = cell.index(self.size());
        if self.board.givens()[index] == Mark::Empty {
            self.undone += usize::from(self.left[index] == self.answer[index]);
            self.marks[index] = match self.marks[index] {
                Mark::Empty => self.first,
                mark if mark == self.first => Mark::Symbol(3 - mark.number()),
                _ => Mark::Empty,
            };
        }
    }

    fn open_cells(&self) -> Vec<Cell> {
        Cell::all(self.size())
            .filter(|cell| self.marks[cell.index(self.size())] != self.answer[cell.index(self.size())])
            .collect()
    }

    fn undone(&self) -> usize {
        self.undone
    }
}

#[test]
fn tango_is_won_under_any_mix_of_faults_and_the_players_right_symbols_are_left_alone() {
    for seed in 0..24 {
        let random = &mut Random::new(seed);
        let faults = Faults::of_timing(random);
        let simulation = win(Tango::any(random, seed), faults, seed);
        let world = simulation.0.borrow();
        assert_eq!((world.game.undone(), world.record.strays), (0, 0), "seed {seed}: {faults:?}");
    }
}
