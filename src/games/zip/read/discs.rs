//! The numbered discs. Their colour and their size are taken from the board itself.

use std::f32::consts::FRAC_1_SQRT_2;

use super::Colours;
use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::colour::{distance, luma, typical};
use crate::vision::digits::number::Number;
use crate::vision::plane::{Plane, brightness};
use crate::vision::stats::median;
use crate::vision::{CellFrame, Grid};

/// A circle of this radius, in cells, lies mostly on the smallest disc and clear of its number.
pub const AROUND_NUMBER: f32 = 0.19;
/// A disc differs from its cell, and its number from it, by at least this many levels.
const CONTRAST: u8 = 60;
/// Two discs differ by less than this.
const ALIKE: u8 = 45;
/// A disc's rim is looked for in this many steps, from its cell's corner inwards.
const STEPS: usize = 32;
const FURTHEST: f32 = 0.48;
/// A number lies within this share of its disc's radius, and is sampled on a square of this many places a side.
const NUMBER_REACH: f32 = 0.86;
const SAMPLES: usize = 48;
const DIAGONALS: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];

#[derive(Debug)]
pub struct Discs {
    pub colour: Rgb,
    /// In cells.
    radius: f32,
}

impl Discs {
    /// The look that most cells with something printed on something drawn have in common.
    pub fn find(picture: &Picture, grid: &Grid, colours: &[Colours]) -> Option<Self> {
        let is_printed = |(cell, Colours { fill, middle }): &(Cell, &Colours)| {
            let (frame, place) = (grid.frame(*cell), |step: usize| 0.03 * step as f32 - 0.09);
            let is_ink = |at: Cell| distance(frame.pixel(picture, place(at.col), place(at.row)), *middle) >= CONTRAST;
            distance(*fill, *middle) >= CONTRAST && Cell::all(7).any(is_ink)
        };
        let mut printed: Vec<(Cell, &Colours)> = Cell::all(grid.size()).zip(colours).filter(is_printed).collect();
        let count = printed.len();
        let mut discs =
            Self { colour: typical(&printed.iter().map(|(_, cell)| cell.middle).collect::<Vec<_>>()), radius: 0.0 };
        printed.retain(|(_, cell)| discs.is_one(**cell));
        discs.radius = median(printed.iter().flat_map(|&(cell, _)| discs.radii(picture, grid.frame(cell))));
        (printed.len() >= 2 && 2 * printed.len() > count && discs.radius > AROUND_NUMBER).then_some(discs)
    }

    pub fn is_one(&self, cell: Colours) -> bool {
        self.is_like(cell.middle) && !self.is_like(cell.fill)
    }

    pub fn is_like(&self, colour: Rgb) -> bool {
        distance(colour, self.colour) < ALIKE
    }

    /// Gives the discs' colour to the middles that a wide number fills. A disc that is missed may change the answer.
    pub fn show_through(&self, picture: &Picture, grid: &Grid, colours: &mut [Colours]) {
        for (cell, colours) in Cell::all(grid.size()).zip(colours) {
            let is_rim = |radius: &f32| (radius / self.radius - 1.0).abs() < 0.25;
            if !self.is_like(colours.middle)
                && self.radii(picture, grid.frame(cell)).into_iter().filter(is_rim).count() >= 3
            {
                colours.middle = self.colour;
            }
        }
    }

    /// Whether a disc lies squarely in its cell. It may have swollen, and a pointer may hide a part of it.
    pub fn is_in_place(&self, picture: &Picture, grid: &Grid, cell: Cell) -> bool {
        let radii = self.radii(picture, grid.frame(cell));
        radii.iter().filter(|&&radius| (0.75 * self.radius..FURTHEST).contains(&radius)).count() >= 3
    }

    pub fn number(&self, picture: &Picture, grid: &Grid, cell: Cell) -> Option<Number> {
        let frame = grid.frame(cell);
        // The grid may be a little off, and so may a disc.
        let [a, b, c, d] = self.radii(picture, frame).map(|radius| radius.clamp(0.8 * self.radius, 1.2 * self.radius));
        let (u, v) = ((b + d - a - c) * FRAC_1_SQRT_2 / 2.0, (c + d - a - b) * FRAC_1_SQRT_2 / 2.0);
        let (reach, level) = (NUMBER_REACH * self.radius, luma(self.colour));
        let place = |step: usize| (2 * step + 1) as f32 / SAMPLES as f32 - 1.0;
        let ink = Plane::from_fn(SAMPLES, SAMPLES, |x, y| {
            let (x, y) = (place(x), place(y));
            if x * x + y * y > 1.0 {
                0.0
            } else {
                (brightness(picture, frame.point(u + x * reach, v + y * reach)) - level).abs()
            }
        });
        Number::read(&ink, CONTRAST.into())
    }

    /// How far the disc reaches along each diagonal, where neither a wall nor its number is in the way.
    fn radii(&self, picture: &Picture, frame: CellFrame) -> [f32; 4] {
        DIAGONALS.map(|(u, v)| {
            let mut places = (0..=STEPS).rev().map(|step| FURTHEST * step as f32 / STEPS as f32);
            let is_disc =
                |out: &f32| self.is_like(frame.pixel(picture, u * out * FRAC_1_SQRT_2, v * out * FRAC_1_SQRT_2));
            places.find(is_disc).unwrap_or(0.0)
        })
    }
}
