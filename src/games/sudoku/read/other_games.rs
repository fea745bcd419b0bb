//! Cheap signs that a grid without boxes belongs to another game. Every grid in every picture comes this way.

use std::f32::consts::TAU;

use crate::pixels::Picture;
use crate::puzzle::Cell;
use crate::vision::colour::distance;
use crate::vision::digits::glyph::Glyph;
use crate::vision::digits::votes::{self, NO_DIGIT};
use crate::vision::stats::quantile;
use crate::vision::{CellFrame, Grid};

/// A circle of this radius, in cells, lies inside the smallest disc and outside the number on it.
const CIRCLE: f32 = 0.21;
const CIRCLE_SAMPLES: usize = 16;
/// A cell's own colour shows this far from its centre along both axes: beyond any badge, short of any wall.
const CORNER: f32 = 0.38;
/// A mark stands this many levels from its cell's colour.
const MARKED: f32 = 40.0;
/// A badge leaves at most this share of the circle bare: a wide one its top and bottom, a long number its sides.
const GAPS: f32 = 0.2;
/// The number on a badge reaches at most this share of the circle.
const NUMBER: f32 = 0.3;
/// Over the rest of the circle, a badge's weakest contrast is at least this share of its strongest.
const EVEN: f32 = 0.5;

/// A grid is given up once it has shown this many more glyphs that are no digits than glyphs that are.
const MAX_DEFICIT: i32 = 5;
/// It is screened no further once it has shown this many more digits.
const ENOUGH: i32 = 3;
/// A glyph smaller than this, in cells, may be a pencil mark or dirt, and shows nothing.
const MIN_HEIGHT: f32 = 0.25;

/// Whether most marks are solid shapes, with or without a number on them. A Sudoku's digits stand on the cell itself.
pub fn has_badges(picture: &Picture, grid: &Grid) -> bool {
    let marks: Vec<bool> = Cell::all(grid.size()).filter_map(|cell| is_badge(picture, &grid.frame(cell))).collect();
    2 * marks.iter().filter(|&&is_badge| is_badge).count() > marks.len()
}

/// `None` for a cell with no mark.
fn is_badge(picture: &Picture, frame: &CellFrame) -> Option<bool> {
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(u, v)| frame.pixel(picture, u * CORNER, v * CORNER));
    let mut contrasts: [f32; CIRCLE_SAMPLES] = std::array::from_fn(|step| {
        let (sin, cos) = (TAU * step as f32 / CIRCLE_SAMPLES as f32).sin_cos();
        let pixel = frame.pixel(picture, CIRCLE * cos, CIRCLE * sin);
        corners.iter().map(|&corner| distance(corner, pixel)).fold(u8::MAX, u8::min).into()
    });
    let [weakest, usual, strongest] = [GAPS, 1.0 - NUMBER, 1.0].map(|share| quantile(&mut contrasts, share));
    (strongest >= MARKED).then_some(weakest >= EVEN * usual.max(MARKED))
}

/// Asks the classifier about a grid's first glyphs, to spare the work on the rest.
#[derive(Default)]
pub struct Screening {
    /// The digits so far, less the other glyphs.
    balance: i32,
}

impl Screening {
    /// Counts one more glyph, and says whether the grid holds something else than digits.
    pub fn rules_out(&mut self, glyph: &Glyph) -> bool {
        let is_telling = glyph.height() >= MIN_HEIGHT && glyph.contrast >= MARKED && !glyph.is_crowded;
        if is_telling && self.balance < ENOUGH {
            self.balance += if is_digit_at_any_turn(glyph) { 1 } else { -1 };
        }
        self.balance <= -MAX_DEFICIT
    }
}

/// Any digit counts, since the grid may be a part of a larger board.
pub fn is_digit_at_any_turn(glyph: &Glyph) -> bool {
    let turns = std::iter::successors(Some(glyph.clone()), |glyph| Some(glyph.turned())).take(4);
    turns.map(|glyph| votes::classified(&glyph, votes::MAX_DIGIT)).any(|votes| votes::winner(&votes) != NO_DIGIT)
}
