//! The weight of the line on each side, and the areas that the heavy ones enclose.

use crate::puzzle::Side;
use crate::vision::sides::{HEAVIER, Stroke};
use crate::vision::stats::{median, two_levels};

/// A dark line blacks out at least this many pixels.
const DARK_LINE: f32 = 0.12;
/// Borders agree with regions if they differ on no more than one side in this many.
const SIDES_A_MISMATCH: usize = 10;

/// Both lists are in the order of `Side::all`.
pub struct Borders {
    /// The pixels of black that each line is worth.
    weights: Vec<f32>,
    /// Which lines are heavy, if the board has two weights.
    pub heavy: Option<Vec<bool>>,
}

impl Borders {
    pub fn of(strokes: &[Stroke], may_be_weighted: bool) -> Self {
        let weights: Vec<f32> = strokes.iter().map(|stroke| stroke.weight).collect();
        let levels = two_levels(&weights).filter(|&(light, heavy)| heavy >= HEAVIER * light && heavy > 2.0 * DARK_LINE);
        let split = |(light, heavy): (f32, f32)| weights.iter().map(|&weight| weight > light.midpoint(heavy)).collect();
        Self { heavy: levels.filter(|_| may_be_weighted).map(split), weights }
    }

    /// Whether the cells are ruled in a colour darker than theirs.
    pub fn are_dark(&self) -> bool {
        median(self.weights.iter().copied()) >= DARK_LINE
    }

    /// A number for each cell, the same for cells that only light lines divide.
    pub fn areas(&self, size: usize) -> Option<Vec<usize>> {
        let light = Side::all(size).zip(self.heavy.as_ref()?).filter(|&(_, &heavy)| !heavy);
        Some(Side::components(size, light.map(|(side, _)| side)))
    }

    /// Whether every side has a dark line, and the heavy ones are just where `labels` change.
    pub fn match_exactly(&self, size: usize, labels: &[usize]) -> bool {
        let divides = Side::all(size).map(|side| side.divides(size, labels));
        self.weights.iter().all(|&weight| weight >= DARK_LINE)
            && self.heavy.as_ref().is_some_and(|heavy| divides.eq(heavy.iter().copied()))
    }

    /// Whether the heavy lines are, nearly all, just where `labels` change.
    pub fn agree_with(&self, size: usize, labels: &[usize]) -> bool {
        self.heavy.as_ref().is_some_and(|heavy| {
            let divides = Side::all(size).map(|side| side.divides(size, labels));
            SIDES_A_MISMATCH * divides.zip(heavy).filter(|&(divides, &heavy)| divides != heavy).count() <= heavy.len()
        })
    }
}
