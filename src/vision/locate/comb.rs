//! Evenly spaced lines in a picture whose perspective has been corrected.

use std::ops::Range;

use super::{MAX_CELLS, MIN_CELLS, MIN_PITCH};
use crate::vision::plane::Plane;
use crate::vision::stats::lowest;

/// Rows are averaged in pieces of this many, so that grain cancels and a slanting line still does not.
pub const PIECE: usize = 12;
/// A line is darker than the paper on both sides by this share.
const DEPTH: f32 = 0.012;
/// How far a piece of a curved line may be from the line's place, in pixels.
const WANDER: usize = 3;
/// A place is a line if more than this share of its pieces are. A column of digits reaches 0.4.
const LINE: f32 = 0.55;

/// Which pieces of which columns hold a vertical line.
pub struct Ridges {
    /// 1 for a line and 0 for none; not a number outside the picture.
    pieces: Plane,
}

/// The lines of a grid along one axis.
#[derive(Clone, Copy, Debug)]
pub struct Comb {
    pub start: f32,
    pub pitch: f32,
    pub cells: usize,
    /// The lines that show, less those that should and do not.
    pub score: f32,
}

impl Comb {
    pub fn extent(&self) -> Range<f32> {
        self.start..self.start + self.pitch * self.cells as f32
    }
}

impl Ridges {
    /// `grey` gives the brightness at a column and a row, if that is inside the picture.
    pub fn of(width: usize, height: usize, grey: impl Fn(f32, f32) -> Option<f32>) -> Self {
        let mean = |x: usize, piece: usize| {
            let rows = (1..PIECE).step_by(3).map(|row| grey(x as f32 + 0.5, (piece * PIECE + row) as f32 + 0.5));
            rows.sum::<Option<f32>>().map_or(f32::NAN, |sum| sum / PIECE.div_ceil(3) as f32)
        };
        let means = Plane::from_fn(width, height / PIECE, mean);
        let beside = |x: usize, y: usize, by: isize| means.at(x.saturating_add_signed(by).min(width - 1), y);
        let ridges = Plane::from_fn(width, means.height, |x, y| {
            let here = means.at(x, y);
            let depth = |reach: isize| beside(x, y, -reach).min(beside(x, y, reach)) - here;
            let lowest = here <= beside(x, y, -1) && here <= beside(x, y, 1);
            f32::from(lowest && depth(3).max(depth(7)) > (DEPTH * here).max(1.5))
        });
        let pieces = Plane::from_fn(width, means.height, |x, y| {
            let near =
                (x.saturating_sub(WANDER)..(x + WANDER + 1).min(width)).map(|x| ridges.at(x, y)).fold(0.0, f32::max);
            if near == 0.0 && (beside(x, y, -4) + beside(x, y, 4)).is_nan() { f32::NAN } else { near }
        });
        Self { pieces }
    }

    /// The best comb of each size, judged on `rows` alone.
    pub fn combs(&self, rows: Range<f32>) -> Vec<Comb> {
        let piece = |row: f32| ((row / PIECE as f32).round() as usize).min(self.pieces.height);
        let pieces = piece(rows.start)..piece(rows.end);
        let share = |x: usize| {
            let known = pieces.clone().map(|y| self.pieces.at(x, y)).filter(|value| !value.is_nan());
            // A line outside the picture counts neither way.
            if 3 * known.clone().count() > pieces.len() {
                known.clone().sum::<f32>() / known.count() as f32
            } else {
                LINE + 0.02
            }
        };
        let shares: Vec<f32> = (0..self.pieces.width).map(share).collect();
        let peaks = peaks(&shares);
        let best = |cells: usize| {
            let ends = peaks
                .iter()
                .enumerate()
                .flat_map(|(index, &first)| peaks[index + 1..].iter().map(move |&last| (first, last)));
            // Inner lines span the comb, because the frame may be out of the picture.
            let combs = ends
                .map(|(first, last)| (first, (last - first) / (cells - 2) as f32))
                .filter(|&(_, pitch)| pitch >= MIN_PITCH);
            let scored = combs.map(|(first, pitch)| Comb {
                start: first - pitch,
                pitch,
                cells,
                score: score(&shares, first - pitch, pitch, cells),
            });
            lowest(scored, |comb| -comb.score).map(|(comb, _)| comb)
        };
        (MIN_CELLS..=MAX_CELLS).filter_map(best).collect()
    }
}

/// The middles of the places where most pieces are lines.
fn peaks(shares: &[f32]) -> Vec<f32> {
    let is_top = |x: &usize| {
        shares[*x] > LINE + 0.03
            && shares[x.saturating_sub(5)..(x + 6).min(shares.len())].iter().all(|&near| near <= shares[*x])
    };
    let tops: Vec<usize> = (0..shares.len()).filter(is_top).collect();
    tops.chunk_by(|a, b| b - a <= 5).map(|top| (top[0] + top[top.len() - 1] + 1) as f32 / 2.0).collect()
}

fn score(shares: &[f32], start: f32, pitch: f32, cells: usize) -> f32 {
    let near = |place: f32, slack: f32| {
        let around = (place - slack) as usize..((place + slack + 1.0) as usize).min(shares.len());
        let shares = shares.get(around.clone()).unwrap_or_default().iter().zip(around);
        shares.map(|(share, x)| share - 0.6 * (x as f32 + 0.5 - place).abs() / pitch).fold(0.0, f32::max)
    };
    let lines = (0..=cells).map(|line| near(start + line as f32 * pitch, 0.15 * pitch) - LINE);
    // A missing line tells more than a present one, since print is full of lines.
    lines.map(|evidence| if evidence < 0.0 { 2.0 * evidence } else { evidence }).sum()
}
