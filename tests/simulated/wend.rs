//! Wend on the simulated desktop.

use image::RgbImage;
use queensbot::unstable::game::{AnyBoard, Game as _};
use queensbot::unstable::games::wend;
use queensbot::unstable::pixels::Rgb;
use queensbot::unstable::puzzle::{Cell, Mark, Random, Side};

use crate::game::Game;
use crate::screen::View;

const CELL: Rgb = [0xF8, 0xFA, 0xFD];
const FOUND: Rgb = [0xC4, 0xE8, 0xF0];

pub struct Wend {
    board: AnyBoard,
    answer: Vec<Vec<Cell>>,
    words: Vec<Vec<Cell>>,
    /// The last of the words is being drawn.
    is_in_hand: bool,
    /// Letters that are no right word stay on the board, if they are at least this many.
    shortest: usize,
    /// A drag that starts on a word goes on from there.
    extends: bool,
}

impl Wend {
    pub fn fresh(size: usize, seed: u64) -> Box<Self> {
        let board = wend::Wend.generate(size, seed).unwrap();
        let answer = wend::paths(&board.only_solution().unwrap());
        Box::new(Self { board, answer, words: Vec::new(), is_in_hand: false, shortest: 3, extends: true })
    }

    /// A board with some right words, and a few letters that were drawn at random.
    pub fn started(mut self: Box<Self>, right: usize, random: &mut Random) -> Box<Self> {
        self.words = self.answer[..right].to_vec();
        self.press(random.pick(&self.open_cells()).unwrap());
        for _ in 0..4 {
            let onward: Vec<Cell> = Cell::all(self.size()).filter(|&cell| self.can_enter(cell)).collect();
            random.pick(&onward).into_iter().for_each(|cell| self.enter(cell));
        }
        self.release();
        self
    }

    pub fn any(random: &mut Random, seed: u64) -> Box<Self> {
        let game = Self::fresh(5 + random.below(3), seed);
        let mut game = if random.below(3) == 0 { game } else { game.started(random.below(3), random) };
        (game.shortest, game.extends) = ([3, 3, usize::MAX][random.below(3)], random.below(4) > 0);
        game
    }

    fn can_enter(&self, cell: Cell) -> bool {
        let head = self.words.last().filter(|_| self.is_in_hand).and_then(|word| word.last());
        head.is_some_and(|&head| Side::between(head, cell).is_some())
            && self.answer.concat().contains(&cell)
            && !self.words.concat().contains(&cell)
    }

    fn found(&self) -> Vec<Cell> {
        let judged = &self.words[..self.words.len() - usize::from(self.is_in_hand)];
        judged.iter().filter(|word| self.answer.contains(word)).flatten().copied().collect()
    }
}

impl Game for Wend {
    fn size(&self) -> usize {
        self.board.size()
    }

    fn shown(&self) -> Vec<(Rgb, Mark)> {
        let found = self.found();
        let fills = Cell::all(self.size()).map(|cell| if found.contains(&cell) { FOUND } else { CELL });
        fills.zip(wend::marks(self.size(), &self.words)).collect()
    }

    fn is_dragged(&self) -> bool {
        true
    }

    fn paint(&self, view: &View, _: Option<(View, RgbImage)>) -> RgbImage {
        view.daily(self.board.clone())
    }

    fn click(&mut self, cell: Cell) {
        self.press(cell);
        self.release();
    }

    fn press(&mut self, cell: Cell) {
        self.release();
        let old = self.words.iter().position(|word| word.contains(&cell));
        if !self.open_cells().contains(&cell) || old.is_some_and(|old| !self.extends && self.words[old][0] != cell) {
            return;
        }
        let mut word = old.map_or(vec![cell], |old| self.words.remove(old));
        word.truncate(word.iter().position(|&own| own == cell).unwrap() + 1);
        self.words.push(word);
        self.is_in_hand = true;
    }

    fn enter(&mut self, cell: Cell) {
        if self.can_enter(cell) {
            self.words.last_mut().unwrap().push(cell);
        }
    }

    fn release(&mut self) {
        if std::mem::take(&mut self.is_in_hand) {
            self.words.pop_if(|word| word.len() < self.shortest && !self.answer.contains(word));
        }
    }

    fn open_cells(&self) -> Vec<Cell> {
        let found = self.found();
        self.answer.concat().into_iter().filter(|cell| !found.contains(cell)).collect()
    }

    fn needs_one_move(&self) -> bool {
        let rest: Vec<Cell> =
            self.open_cells().into_iter().filter(|cell| !self.words.concat().contains(cell)).collect();
        rest.iter().all(|cell| cell.row == rest[0].row) || rest.iter().all(|cell| cell.col == rest[0].col)
    }

    /// A right word locks.
    fn undone(&self) -> usize {
        0
    }
}
