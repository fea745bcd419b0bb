//! Sudoku on the simulated desktop.

use image::RgbImage;
use queensbot::unstable::games::sudoku;
use queensbot::unstable::pixels::Rgb;
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::puzzle::Mark;

use crate::game::Game;
use crate::painter::Sheet;
use crate::screen::{PITCH, View};

const SIZE: usize = 6;
const PAPER: Rgb = [255; 3];
const SELECTED: Rgb = [187, 222, 251];
const PEER: Rgb = [232, 239, 246];

pub struct Sudoku {
    givens: sudoku::Board,
    answer: sudoku::Board,
    digits: sudoku::Board,
    boxes: Vec<usize>,
    pub selected: Option<Cell>,
    /// The selected cell's row, column and box are tinted too.
    pub tints_peers: bool,
    undone: usize,
}

impl Sudoku {
    pub fn fresh(seed: u64) -> Box<Self> {
        let givens = sudoku::generate(SIZE, seed).unwrap();
        let answer = givens.solve().unwrap().into_first().unwrap();
        let boxes = Cell::all(SIZE).map(|cell| givens.shape().box_of(cell)).collect();
        Box::new(Self { digits: givens.clone(), givens, answer, boxes, selected: None, tints_peers: false, undone: 0 })
    }

    /// Boxes that lie one above the other trade a cell each.
    pub fn jigsaw(seed: u64) -> Box<Self> {
        let mut game = Self::fresh(seed);
        for (upper, lower) in [((1, 0), (2, 2)), ((3, 5), (4, 3))] {
            game.boxes.swap(upper.0 * SIZE + upper.1, lower.0 * SIZE + lower.1);
        }
        game
    }

    fn fill(&self, cell: Cell) -> Rgb {
        match self.selected {
            Some(selected) if selected == cell => SELECTED,
            Some(selected) if self.tints_peers && self.givens.shape().are_peers(selected, cell) => PEER,
            _ => PAPER,
        }
    }
}

impl Game for Sudoku {
    fn size(&self) -> usize {
        SIZE
    }

    fn shown(&self) -> Vec<(Rgb, Mark)> {
        Cell::all(SIZE)
            .map(|cell| self.fill(cell))
            .zip(self.digits.digits().iter().copied().map(Mark::numbered).collect::<Vec<_>>())
            .collect()
    }

    fn paint(&self, view: &View, _: Option<(View, RgbImage)>) -> RgbImage {
        let entered = Cell::all(SIZE).zip(&view.cells).map(|(cell, (_, mark))| (cell, mark.number())).collect();
        let (fills, boxes) = (view.cells.iter().map(|cell| cell.0).collect(), self.boxes.clone());
        Sheet { entered, fills, boxes, pitch: PITCH, pen: [20; 3], ..Sheet::of(self.givens.clone()) }.print()
    }

    fn click(&mut self, cell: Cell) {
        self.selected = Some(cell);
    }

    fn open_cells(&self) -> Vec<Cell> {
        Cell::all(SIZE).filter(|&cell| self.digits.digit(cell) != self.answer.digit(cell)).collect()
    }

    fn undone(&self) -> usize {
        self.undone
    }

    fn buttons(&self) -> Vec<char> {
        (1..=SIZE as u8).map(sudoku::symbol).collect()
    }

    fn key(&mut self, key: char) {
        let (Some(cell), Some(digit)) = (self.selected, key.to_digit(10)) else { return };
        if self.givens.digit(cell) == 0 {
            let right = self.answer.digit(cell);
            self.undone += usize::from(self.digits.digit(cell) == right && digit != u32::from(right));
            self.digits = self.digits.with(cell, digit as u8);
        }
    }
}
