//! The spread within regions and the gaps between them, over all samples, and the tolerance that they leave room for.

use super::Sample;
use super::regions::Division;
use crate::config::theme::HexColour;
use crate::games::queens::Board;
use crate::pixels::Rgb;
use crate::puzzle::Cell;
use crate::vision::colour::Colour;
use crate::vision::stats::lowest;

/// The gap must be this many times the spread, or the next board's noise will close it.
const MIN_RATIO: f32 = 1.5;
/// Fills nearer than this ΔE are the same to the eye, and rounding can swap them.
const MIN_GAP: f32 = 1.0;
/// No tolerance is wider, because a later board may bring a colour that the samples did not.
const MAX_TOLERANCE: f32 = 6.0;
/// A wide spread overrides that, and is given this much room.
const OVER_SPREAD: f32 = 1.25;

/// One region of one sample.
#[derive(Clone, Debug)]
pub struct Swatch {
    pub colour: Rgb,
    pub letter: char,
    pub first_cell: Cell,
    pub sample: String,
}

impl std::fmt::Display for Swatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "region {} ({}, at {} of {})", self.letter, HexColour(self.colour), self.first_cell, self.sample)
    }
}

/// Differences are in CIEDE2000.
#[derive(Clone, Debug)]
pub struct Measures {
    pub palette: Vec<Rgb>,
    /// The furthest that any cell is from its region's colour.
    pub spread: f32,
    /// The distance between `closest`.
    pub gap: f32,
    /// The two regions of one board that are most alike.
    pub closest: [Swatch; 2],
}

impl Measures {
    pub(super) fn of(samples: &[Sample], divisions: &[Division]) -> Option<Self> {
        let ((sample, division), gap) = lowest(samples.iter().zip(divisions), |(_, division)| division.closest().2)?;
        let (a, b, _) = division.closest();
        let closest = [a, b].map(|region| Swatch {
            colour: division.means[region].bytes(),
            letter: Board::letter(region),
            first_cell: Cell::at(
                division.labels.iter().position(|&label| label == region).unwrap_or(0),
                division.grid.size(),
            ),
            sample: sample.name.clone(),
        });
        let spread = divisions.iter().map(|division| division.spread).fold(0.0, f32::max);
        let mut measures = Self { palette: Vec::new(), spread, gap, closest };
        for &mean in divisions.iter().flat_map(|division| &division.means) {
            if measures.palette.iter().all(|&known| Colour::from(known).delta(mean) > measures.tolerance()) {
                measures.palette.push(mean.bytes());
            }
        }
        Some(measures)
    }

    pub(super) fn ratio(&self) -> f32 {
        self.gap / self.spread
    }

    pub(super) fn separates(&self) -> bool {
        self.gap >= MIN_GAP && self.ratio() >= MIN_RATIO
    }

    /// Midway between the spread and the gap, to a tenth.
    pub fn tolerance(&self) -> f32 {
        let midway = self.spread.midpoint(self.gap).min(MAX_TOLERANCE.max(OVER_SPREAD * self.spread));
        (10.0 * midway).round().clamp(1.0, 500.0) / 10.0
    }

    /// How far the tolerance is from the nearer of the two.
    pub fn margin(&self) -> f32 {
        (self.tolerance() - self.spread).min(self.gap - self.tolerance())
    }
}
