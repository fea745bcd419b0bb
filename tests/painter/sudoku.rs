//! Sudoku, as sites show it and newspapers print it.

use image::RgbImage;
use queensbot::unstable::games::sudoku::{self, Board, Shape};
use queensbot::unstable::pixels::{ImageRect, Rgb};
use queensbot::unstable::puzzle::{Cell, Random, Side};
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::Grid;

use super::write;

#[derive(Clone)]
pub struct Sheet {
    pub givens: Board,
    /// The player's digits.
    pub entered: Vec<(Cell, u8)>,
    pub pitch: i32,
    pub paper: Rgb,
    pub ink: Rgb,
    pub pen: Rgb,
    pub rule: Rgb,
    pub highlight: Option<(Cell, Rgb)>,
    /// Each cell's own fill, if any have one.
    pub fills: Vec<Rgb>,
    pub pencilled: bool,
    /// Whether each cell is ruled into thirds.
    pub thirds: bool,
    /// Each cell's box. Heavy lines lie between two.
    pub boxes: Vec<usize>,
    pub write: fn(u8) -> String,
}

/// A puzzle with one solution and about half of its digits, in any shape of box.
pub fn puzzle(box_rows: usize, box_cols: usize, seed: u64) -> Board {
    let (shape, random) = (Shape::new(box_rows, box_cols).unwrap(), &mut Random::new(seed));
    let size = shape.size();
    let names = random.shuffled(1..=size as u8);
    let digit = |cell: Cell| names[(cell.row % box_rows * box_cols + cell.row / box_rows + cell.col) % size];
    let full = Board::new(shape, Cell::all(size).map(digit).collect()).unwrap();
    let emptied = |board: Board, cell: Cell| {
        Some(board.with(cell, 0)).filter(|fewer| fewer.solve().unwrap().is_unique()).unwrap_or(board)
    };
    random.shuffled(Cell::all(size)).into_iter().take(size * size * 11 / 20).fold(full, emptied)
}

impl Sheet {
    pub fn of(givens: Board) -> Self {
        Self {
            boxes: Cell::all(givens.size()).map(|cell| givens.shape().box_of(cell)).collect(),
            givens,
            entered: Vec::new(),
            pitch: 48,
            paper: [255; 3],
            ink: [20; 3],
            pen: [30, 90, 200],
            rule: [190; 3],
            highlight: None,
            fills: Vec::new(),
            pencilled: false,
            thirds: false,
            write: |digit| sudoku::symbol(digit).into(),
        }
    }

    /// Every large digit.
    pub fn shown(&self) -> Board {
        self.entered.iter().fold(self.givens.clone(), |board, &(cell, digit)| board.with(cell, digit))
    }

    pub fn grid(&self) -> Grid {
        let side = self.pitch * self.givens.size() as i32;
        Grid::filling(self.givens.size(), ImageRect { x: 40, y: 40, width: side, height: side })
    }

    pub fn print(&self) -> RgbImage {
        let (grid, shape, shown, pitch) = (self.grid(), self.givens.shape(), self.shown(), self.pitch as f32);
        let side = grid.bbox().grown(40).width as u32;
        let mut image = RgbImage::from_pixel(side, side, self.paper.into());
        let canvas = &mut Canvas::new(&mut image);
        for cell in Cell::all(shape.size()) {
            let at = |down: f32, right: f32| grid.point(cell.row as f32 + down, cell.col as f32 + right);
            let lit = self.highlight.filter(|&(chosen, _)| chosen == cell || shape.are_peers(chosen, cell));
            if let Some(&colour) = lit.as_ref().map(|(_, colour)| colour).or(self.fills.get(cell.index(shape.size()))) {
                canvas.polygon(&[at(0.0, 0.0), at(0.0, 1.0), at(1.0, 1.0), at(1.0, 0.0)], colour);
            }
            for third in [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| self.thirds) {
                canvas.faint(0.4).line(at(third, 0.0), at(third, 1.0), 1.0, self.rule);
                canvas.faint(0.4).line(at(0.0, third), at(1.0, third), 1.0, self.rule);
            }
            let ink = if self.givens.digit(cell) == 0 { self.pen } else { self.ink };
            match shown.digit(cell) {
                0 if self.pencilled => {
                    (0..9).filter(|note| (note + cell.row * cell.col).is_multiple_of(2)).for_each(|note| {
                        write(
                            canvas,
                            at(0.22 + 0.28 * (note / 3) as f32, 0.22 + 0.28 * (note % 3) as f32),
                            0.24 * pitch,
                            &(note + 1).to_string(),
                            ink,
                        );
                    })
                }
                0 => {}
                digit => write(
                    canvas,
                    at(0.5, 0.5),
                    if (self.write)(10).len() > 1 { 0.5 } else { 0.64 } * pitch,
                    &(self.write)(digit),
                    ink,
                ),
            }
        }
        for line in 0..=shape.size() {
            canvas.line(grid.corner(line, 0), grid.corner(line, shape.size()), pitch.min(48.0) / 32.0, self.rule);
            canvas.line(grid.corner(0, line), grid.corner(shape.size(), line), pitch.min(48.0) / 32.0, self.rule);
        }
        if !self.boxes.is_empty() {
            canvas.outline(&grid.corners(), 3.0, self.ink);
            for Side { first, second } in Side::all(shape.size()).filter(|side| side.divides(shape.size(), &self.boxes))
            {
                canvas.line(
                    grid.corner(second.row, second.col),
                    grid.corner(first.row + 1, first.col + 1),
                    3.0,
                    self.ink,
                );
            }
        }
        image
    }
}
