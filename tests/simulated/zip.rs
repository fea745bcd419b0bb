//! Zip on the simulated desktop.

use std::sync::Arc;

use image::RgbImage;
use queensbot::unstable::game::Board as _;
use queensbot::unstable::games::zip;
use queensbot::unstable::pixels::Rgb;
use queensbot::unstable::puzzle::{Cell, Mark, Random, Side};

use crate::game::Game;
use crate::screen::View;

const CELL: Rgb = [0xF9, 0xFA, 0xFB];
const VISITED: Rgb = [0xF6, 0xD8, 0xD2];

/// What pages are said to differ in.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// A drag can start at the path's head, and not only at disc 1.
    pub resumes: bool,
    pub click_takes_back: bool,
    pub drag_takes_back: bool,
}

impl Habits {
    /// One of the eight kinds of page. Kind 0 can do everything.
    pub fn of_kind(kind: usize) -> Self {
        Self { resumes: kind & 1 == 0, click_takes_back: kind & 2 == 0, drag_takes_back: kind & 4 == 0 }
    }
}

pub struct Zip {
    board: zip::Board,
    answer: Vec<Cell>,
    path: Vec<Cell>,
    pub habits: Habits,
    is_grabbed: bool,
    undone: usize,
}

impl Zip {
    pub fn fresh(size: usize, seed: u64) -> Box<Self> {
        let board = zip::generate(size, seed).unwrap();
        let answer = board.path(&board.solve(&board.givens()).unwrap().into_first().unwrap());
        let (path, habits) = (vec![answer[0]], Habits::of_kind(0));
        Box::new(Self { board, answer, path, habits, is_grabbed: false, undone: 0 })
    }

    /// A board with `right` cells of the path, and then up to `more` that were chosen at random.
    pub fn started(mut self: Box<Self>, right: usize, more: usize, random: &mut Random) -> Box<Self> {
        self.path = self.answer[..right].to_vec();
        for _ in 0..more {
            let onward: Vec<Cell> = Cell::all(self.size()).filter(|&cell| self.can_enter(cell)).collect();
            self.path.extend(random.pick(&onward));
        }
        self
    }

    pub fn any(random: &mut Random, seed: u64) -> Box<Self> {
        let mut game = Self::fresh(6 + random.below(2), seed);
        game.habits = Habits::of_kind(random.below(8) * random.below(2));
        if random.below(3) == 0 { game } else { game.started(1 + random.below(28), random.below(6), random) }
    }

    fn can_enter(&self, cell: Cell) -> bool {
        let head = self.path[self.path.len() - 1];
        Side::between(head, cell).is_some() && !self.board.has_wall(head, cell) && !self.path.contains(&cell)
    }

    fn right_cells(&self) -> usize {
        self.path.iter().zip(&self.answer).take_while(|(own, right)| own == right).count()
    }

    fn cut_to(&mut self, length: usize) {
        self.undone += self.right_cells().saturating_sub(length);
        self.path.truncate(length);
    }
}

impl Game for Zip {
    fn size(&self) -> usize {
        self.board.size()
    }

    fn shown(&self) -> Vec<(Rgb, Mark)> {
        let is_won = self.open_cells().is_empty();
        let fills =
            Cell::all(self.size()).map(|cell| if self.path.contains(&cell) && !is_won { VISITED } else { CELL });
        fills.zip(self.board.marks(&self.path)).collect()
    }

    fn is_dragged(&self) -> bool {
        true
    }

    fn paint(&self, view: &View, _: Option<(View, RgbImage)>) -> RgbImage {
        view.daily(Arc::new(self.board.clone()))
    }

    fn click(&mut self, cell: Cell) {
        self.press(cell);
    }

    fn press(&mut self, cell: Cell) {
        let is_taken = |&step: &usize| step == 0 || step + 1 == self.path.len() || self.habits.click_takes_back;
        let step = self.path.iter().position(|&on| on == cell).filter(is_taken);
        step.into_iter().for_each(|step| self.cut_to(step + 1));
        self.is_grabbed = step.is_some_and(|step| step == 0 || self.habits.resumes);
    }

    fn enter(&mut self, cell: Cell) {
        if self.is_grabbed && self.can_enter(cell) {
            self.path.push(cell);
        } else if self.is_grabbed && self.habits.drag_takes_back && self.path.iter().rev().nth(1) == Some(&cell) {
            self.cut_to(self.path.len() - 1);
        }
    }

    fn open_cells(&self) -> Vec<Cell> {
        self.answer[self.right_cells()..].to_vec()
    }

    fn needs_one_move(&self) -> bool {
        let rest = &self.answer[self.right_cells() - 1..];
        rest.iter().all(|cell| cell.row == rest[0].row) || rest.iter().all(|cell| cell.col == rest[0].col)
    }

    fn undone(&self) -> usize {
        self.undone
    }
}
