//! Prints Sudoku boards, and photographs pictures.

use image::{RgbImage, imageops};
use imageproc::geometric_transformations::Projection;
use queensbot::unstable::games::sudoku::{self, Board, Shape};
use queensbot::unstable::pixels::{ImagePoint, ImageRect, Rgb};
use queensbot::unstable::puzzle::{Cell, Random};
use queensbot::unstable::render::{Canvas, text_width};
use queensbot::unstable::vision::Grid;

use crate::painter::between;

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
    pub pencilled: bool,
    /// Whether each cell is ruled into thirds.
    pub thirds: bool,
    /// Whether heavy lines are drawn around the boxes.
    pub boxed: bool,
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
            givens,
            entered: Vec::new(),
            pitch: 48,
            paper: [255; 3],
            ink: [20; 3],
            pen: [30, 90, 200],
            rule: [190; 3],
            highlight: None,
            pencilled: false,
            thirds: false,
            boxed: true,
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
            if let Some((_, colour)) =
                self.highlight.filter(|&(chosen, _)| chosen == cell || shape.are_peers(chosen, cell))
            {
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
        for (heavy, width, colour) in
            [(false, 1.5, self.rule), (true, 3.0, self.ink)].into_iter().take(1 + usize::from(self.boxed))
        {
            for line in 0..=shape.size() {
                if !heavy || line % shape.box_rows() == 0 {
                    canvas.line(grid.corner(line, 0), grid.corner(line, shape.size()), width, colour);
                }
                if !heavy || line % shape.box_cols() == 0 {
                    canvas.line(grid.corner(0, line), grid.corner(shape.size(), line), width, colour);
                }
            }
        }
        image
    }
}

pub fn write(canvas: &mut Canvas, centre: ImagePoint, size: f32, text: &str, ink: Rgb) {
    canvas.text(ImagePoint::new(centre.x - text_width(text, size) / 2.0, centre.y + 0.365 * size), size, text, ink);
}

/// Where a sheet's corners lie in a frame, clockwise from its top left.
pub type Pose = [(f32, f32); 4];

/// A sheet of `side` pixels around `centre`, turned by `angle`, with its far edge shorter by `tilt`.
pub fn pose(centre: (f32, f32), side: f32, angle: f32, tilt: f32) -> Pose {
    let (sin, cos) = angle.sin_cos();
    [(tilt - 1.0, -1.0), (1.0 - tilt, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y): (f32, f32)| {
        (centre.0 + side / 2.0 * (x * cos - y * sin), centre.1 + side / 2.0 * (x * sin + y * cos))
    })
}

pub fn projection(sheet: &RgbImage, pose: Pose) -> Projection {
    let (width, height) = (sheet.width() as f32, sheet.height() as f32);
    Projection::from_control_points([(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)], pose).unwrap()
}

/// A sheet on a table, under a shadow that deepens to the right. `curl` bends the paper by that many pixels.
pub fn photograph(sheet: &RgbImage, pose: Pose, curl: f32, (width, height): (u32, u32), seed: u64) -> RgbImage {
    let (back, mut random) = (projection(sheet, pose).invert(), Random::new(seed));
    RgbImage::from_fn(width, height, |x, y| {
        let (u, v) = back * (x as f32, y as f32);
        let v = v + curl * (std::f32::consts::PI * u / sheet.width() as f32).sin();
        let colour = imageops::interpolate_bilinear(sheet, u, v).map_or([110, 90, 70], |pixel| pixel.0);
        let (light, grain) = (0.92 - 0.3 * x as f32 / width as f32, between(&mut random, -3.0, 3.0));
        colour.map(|channel| (f32::from(channel) * light + grain) as u8).into()
    })
}
