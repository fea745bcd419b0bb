//! A Zip board, and paths on it.

use std::ops::RangeInclusive;

use crate::game::check_size;
pub use crate::puzzle::links::sides;
use crate::puzzle::{Cell, Mark, Side, links};

pub const SIZES: RangeInclusive<usize> = 3..=12;

/// Numbered discs and walls on a square of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) size: usize,
    /// The discs, in order.
    pub(super) numbers: Vec<Cell>,
    /// In rising order.
    pub(super) walls: Vec<Side>,
}

impl Board {
    /// A mistake says the cause and the next step.
    pub fn new(size: usize, numbers: Vec<Cell>, mut walls: Vec<Side>) -> Result<Self, String> {
        check_size("Zip", SIZES, size)?;
        let mut cells = numbers.iter().chain(walls.iter().map(|wall| &wall.second));
        if let Some(cell) = cells.find(|cell| cell.row >= size || cell.col >= size) {
            return Err(format!("{cell} is off a board of {size} a side; check the numbers and the walls"));
        }
        if let Some((_, cell)) = numbers.iter().enumerate().find(|&(at, cell)| numbers[..at].contains(cell)) {
            return Err(format!("{cell} has two numbers; give each a cell of its own"));
        }
        if numbers.len() < 2 {
            return Err("a Zip board needs at least the numbers 1 and 2, for the ends of its path; add them".into());
        }
        walls.sort_unstable();
        walls.dedup();
        Ok(Self { size, numbers, walls })
    }

    pub fn numbers(&self) -> &[Cell] {
        &self.numbers
    }

    pub fn walls(&self) -> &[Side] {
        &self.walls
    }

    /// The number of a cell's disc, from 1.
    pub fn number_at(&self, cell: Cell) -> Option<usize> {
        self.numbers.iter().position(|&disc| disc == cell).map(|index| index + 1)
    }

    pub fn has_wall(&self, a: Cell, b: Cell) -> bool {
        Side::between(a, b).is_some_and(|side| self.walls.binary_search(&side).is_ok())
    }

    /// The line that `marks` show from disc 1 on, as far as it goes without a fork. Empty if none leaves that disc.
    pub fn path(&self, marks: &[Mark]) -> Vec<Cell> {
        let path = links::follow(self.numbers[0], self.size, &links::joined(marks).collect::<Vec<_>>());
        if path.len() == 1 { Vec::new() } else { path }
    }

    /// The marks that a path leaves.
    pub fn marks(&self, path: &[Cell]) -> Vec<Mark> {
        links::marks(self.size, [], sides(path))
    }

    /// Checks that a path could have been drawn, right or not.
    pub(super) fn check_path(&self, path: &[Cell]) -> Result<(), String> {
        if let Some(start) = path.first().filter(|&&start| start != self.numbers[0]) {
            return Err(format!("the path starts at {start}, and not at the 1; start it there"));
        }
        for (at, pair) in path.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            if Side::between(from, to).is_none() {
                return Err(format!("the path jumps from {from} to {to}; give every cell on its way"));
            } else if path[..at].contains(&to) {
                return Err(format!("the path enters {to} twice; end it before that"));
            }
        }
        Ok(())
    }
}

/// How many cells two paths share before they part.
pub fn shared_start(one: &[Cell], other: &[Cell]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}
