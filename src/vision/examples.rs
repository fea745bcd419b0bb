//! The parts of a board as small patches, and what each may mean. A theme keeps some as examples of one site's look.

use serde::{Deserialize, Serialize};

use super::Grid;
use super::classes::{Badge, Content, Line};
use crate::pixels::Picture;
use crate::puzzle::{Cell, Side};

/// The samples a side of a patch.
pub const SAMPLES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Cell(Cell),
    Side(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Meaning {
    Side(Line),
    Cell(Holding),
}

/// What is in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Holding {
    pub content: Content,
    pub badge: Badge,
    pub number: usize,
    pub sun: bool,
    pub taken: bool,
    pub given: bool,
}

impl Holding {
    pub fn print(number: Option<usize>) -> Self {
        number.map_or(Self::default(), |number| Self { content: Content::Print, number, ..Self::default() })
    }
}

impl Part {
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        Cell::all(size).map(Self::Cell).chain(Side::all(size).map(Self::Side))
    }

    pub fn may_mean(self, meaning: Meaning) -> bool {
        matches!(self, Self::Cell(_)) == matches!(meaning, Meaning::Cell(_))
    }

    /// The mean colours around its middle, row by row. Every side is turned to lie the same way.
    pub fn patch(self, picture: &Picture, grid: &Grid) -> Vec<u8> {
        let (a, b, width) = match self {
            Self::Cell(cell) => (cell, cell, 0.72),
            Self::Side(side) => (side.first, side.second, 0.36),
        };
        let (pixels, step) = ((2.0 * width * grid.pitch()) as i32 / SAMPLES as i32 + 1, width / SAMPLES as f32);
        let place = |a: usize, b: usize, at: usize| (a + b + 1) as f32 / 2.0 + (at as f32 + 0.5) * step - width / 2.0;
        let samples = Cell::all(SAMPLES).map(|at| if a.row == b.row { at } else { Cell::new(at.col, at.row) });
        let points = samples.map(|at| grid.point(place(a.row, b.row, at.row), place(a.col, b.col, at.col)));
        points
            .flat_map(|point| picture.mean(point.x as i32 - pixels / 2, point.y as i32 - pixels / 2, pixels))
            .collect()
    }
}
