//! What goes in a cell: a crown, a cross or a digit. Shapes are given in cells and drawn through the grid's map.

use std::f32::consts::TAU;

use super::Canvas;
use super::lettering::{self, DIGIT_HEIGHT};
use crate::pixels::{ImagePoint, Rgb};
use crate::puzzle::{Cell, sudoku};
use crate::vision::{Grid, Mark};

/// Right of and below the middle of the cell. The crown is as wide as the real game's, a little over half a cell.
pub(super) const CROWN: [(f32, f32); 7] =
    [(-0.2, 0.13), (-0.255, -0.12), (-0.105, -0.005), (0.0, -0.2), (0.105, -0.005), (0.255, -0.12), (0.2, 0.13)];
pub(super) const CROWN_BAND: [(f32, f32); 4] = [(-0.2, 0.16), (0.2, 0.16), (0.2, 0.235), (-0.2, 0.235)];
pub(super) const PEARL_RADIUS: f32 = 0.045;
const PEARL_SIDES: usize = 16;
pub(super) const CROSS_ARM: f32 = 0.085;
const CROSS_WIDTH: f32 = 0.035;
/// A little over half a cell, as in print.
pub(super) const DIGIT_SHARE: f32 = 0.52;

/// The tips of the crown.
pub(super) fn pearls() -> impl Iterator<Item = (f32, f32)> {
    CROWN.into_iter().skip(1).step_by(2)
}

/// One cell of a grid, to draw in.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub grid: &'a Grid,
    pub cell: Cell,
}

impl Spot<'_> {
    /// The pixel at `x` cells right of the middle and `y` below it.
    pub fn at(self, x: f32, y: f32) -> ImagePoint {
        self.grid.point(self.cell.row as f32 + 0.5 + y, self.cell.col as f32 + 0.5 + x)
    }

    /// The corners of a square around the middle. A `reach` of 0.5 is the whole cell.
    pub fn square(self, reach: f32) -> [ImagePoint; 4] {
        [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)].map(|(x, y)| self.at(x, y))
    }

    pub fn draw(self, canvas: &mut Canvas, mark: Mark, ink: Rgb) {
        match mark {
            Mark::Queen => self.crown(canvas, ink),
            Mark::Cross => self.cross(canvas, ink),
            Mark::Digit(digit) => self.digit(canvas, digit, (0.0, 0.0), DIGIT_SHARE, ink),
            Mark::Empty | Mark::Pencil | Mark::Unclear => {}
        }
    }

    /// A digit `height` cells tall, centred on an offset from the middle.
    pub fn digit(self, canvas: &mut Canvas, digit: u8, (x, y): (f32, f32), height: f32, ink: Rgb) {
        let (text, em) = (sudoku::symbol(digit).to_string(), height / DIGIT_HEIGHT);
        let (left, baseline) = (x - lettering::text_width(&text, em) / 2.0, y + height / 2.0);
        canvas.fill(lettering::trace(&text, |x, y| self.at(left + x * em, baseline + y * em)), ink);
    }

    fn crown(self, canvas: &mut Canvas, ink: Rgb) {
        canvas.polygon(&CROWN.map(|(x, y)| self.at(x, y)), ink);
        canvas.polygon(&CROWN_BAND.map(|(x, y)| self.at(x, y)), ink);
        for (x, y) in pearls() {
            let pearl: [ImagePoint; PEARL_SIDES] = std::array::from_fn(|corner| {
                let (sin, cos) = (TAU * corner as f32 / PEARL_SIDES as f32).sin_cos();
                self.at(x + PEARL_RADIUS * cos, y + PEARL_RADIUS * sin)
            });
            canvas.polygon(&pearl, ink);
        }
    }

    fn cross(self, canvas: &mut Canvas, ink: Rgb) {
        let [a, b, c, d] = self.square(CROSS_ARM);
        for (from, to) in [(a, c), (b, d)] {
            canvas.line(from, to, CROSS_WIDTH * self.grid.pitch(), ink);
        }
    }
}
