//! Evenly spaced lines in a picture whose perspective has been corrected.

use std::ops::Range;

use super::squares::{Axis, longest_stretch};
use super::{DEPTH, MAX_CELLS, MIN_CELLS, MIN_PITCH, SLACK};
use crate::vision::plane::Plane;
use crate::vision::stats::{lowest, quantile};

/// Rows are averaged in pieces of this many, so that grain cancels and a slanting line still does not.
const PIECE: usize = 8;
/// A line is this many times deeper than the grain.
const OVER_GRAIN: f32 = 2.5;
/// Darker paper than this is taken to be this bright, since noise does not fade with the light.
const MIN_PAPER: f32 = 100.0;
/// The least that each line of a comb must add to its score.
const MIN_SCORE: f32 = 0.12;
/// A band is of the grid if this share of the crossing lines' pieces are there. Text reaches 0.3.
const RULED: f32 = 0.5;
/// How far a piece of a curved line may be from the line's place, in pixels.
const WANDER: usize = 3;
/// A place is a line if more than this share of its pieces are. A column of digits reaches 0.3.
const LINE: f32 = 0.42;
/// A comb's ends are the best lines within this many pixels.
const PEAK_REACH: usize = 5;
/// Most dips in brightness are the paper's grain, so this quantile measures it.
const GRAIN: f32 = 0.4;
/// The score that a line would lose by lying a whole cell from its even place.
const OFF_PLACE: f32 = 0.6;
/// The same for the lines that cross a band.
const CROSSING_SLACK: f32 = 0.1;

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
}

impl Comb {
    /// The comb from end to end of `extent` that suits both axes best.
    pub fn spanning(axes: [&Ridges; 2], extent: Range<f32>) -> Option<Self> {
        let shares = axes.map(|ridges| ridges.shares(extent.clone()));
        let combs = (MIN_CELLS..=MAX_CELLS).map(|cells| Self {
            start: extent.start,
            pitch: (extent.end - extent.start) / cells as f32,
            cells,
        });
        let (best, cost) = lowest(combs, |comb| -score(&shares[0], comb).midpoint(score(&shares[1], comb)))?;
        (cost < 0.0).then_some(best)
    }

    pub fn extent(&self) -> Range<f32> {
        self.start..self.start + self.pitch * self.cells as f32
    }
}

impl Ridges {
    /// `grey` gives the brightness at a column and a row of a square, if that is inside the picture.
    pub fn of(side: usize, grey: impl Fn(f32, f32) -> Option<f32>) -> Self {
        let mean = |x: usize, piece: usize| {
            let rows = (1..PIECE).step_by(2).map(|row| grey(x as f32 + 0.5, (piece * PIECE + row) as f32 + 0.5));
            rows.sum::<Option<f32>>().map_or(f32::NAN, |sum| sum / (PIECE / 2) as f32)
        };
        let means = Plane::from_fn(side, side / PIECE, mean);
        let beside = |x: usize, y: usize, by: isize| means.at(x.saturating_add_signed(by).min(side - 1), y);
        let depths = Plane::from_fn(side, means.height, |x, y| {
            let here = means.at(x, y);
            let depth = |reach: isize| beside(x, y, -reach).min(beside(x, y, reach)) - here;
            let is_lowest = here <= beside(x, y, -1) && here <= beside(x, y, 1);
            if is_lowest { depth(3).max(depth(7)).max(f32::EPSILON) / here.max(MIN_PAPER) } else { 0.0 }
        });
        let grain =
            quantile(&mut depths.values.iter().copied().filter(|&depth| depth > 0.0).collect::<Vec<_>>(), GRAIN);
        let least = DEPTH.max(OVER_GRAIN * grain);
        let around = |x: usize, reach: usize| x.saturating_sub(reach)..(x + reach + 1).min(side);
        // A line goes on above and below. The strokes of print do not.
        let long = Plane::from_fn(side, means.height, |x, y| {
            let goes_on = |y: usize| around(x, 1).any(|x| depths.at(x, y.min(means.height - 1)) > least);
            f32::from(depths.at(x, y) > least && goes_on(y.saturating_sub(1)) && goes_on(y + 1))
        });
        let pieces = Plane::from_fn(side, means.height, |x, y| {
            let near = around(x, WANDER).any(|x| long.at(x, y) > 0.0);
            if !near && (beside(x, y, -4) + beside(x, y, 4)).is_nan() { f32::NAN } else { f32::from(near) }
        });
        Self { pieces }
    }

    fn pieces_in(&self, rows: Range<f32>) -> Range<usize> {
        let piece = |row: f32| ((row / PIECE as f32).round() as usize).min(self.pieces.height);
        piece(rows.start)..piece(rows.end).max(piece(rows.start) + 1).min(self.pieces.height)
    }

    /// For each column, the share of `rows` in which it holds a line.
    fn shares(&self, rows: Range<f32>) -> Vec<f32> {
        let pieces = self.pieces_in(rows);
        let share = |x: usize| {
            let known = pieces.clone().map(|y| self.pieces.at(x, y)).filter(|value| !value.is_nan());
            known.clone().sum::<f32>() / known.count().max(pieces.len() / 2).max(1) as f32
        };
        (0..self.pieces.width).map(share).collect()
    }

    /// The best comb, judged on `rows` alone.
    pub fn comb(&self, rows: Range<f32>) -> Option<Comb> {
        let shares = self.shares(rows);
        let peaks = peaks(&shares);
        let ends = peaks
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| peaks[index + 1..].iter().map(move |&last| (first, last)));
        let combs = ends.flat_map(|(start, last)| {
            (MIN_CELLS - 2..=MAX_CELLS).map(move |cells| Comb { start, pitch: (last - start) / cells as f32, cells })
        });
        let (best, cost) = lowest(combs.filter(|comb| comb.pitch >= MIN_PITCH), |comb| -score(&shares, comb))?;
        (-cost >= MIN_SCORE * (best.cells + 1) as f32).then_some(best)
    }

    /// The lines of `comb` that bound bands through which these ridges run, at the places of `crossing`.
    /// A frame may be out of the picture or lost in print, so a further band is tried at each end.
    pub fn ruled(&self, comb: &Comb, crossing: &Comb) -> Option<Axis> {
        let places: Vec<f32> = (0..comb.cells + 3).map(|line| comb.start + (line as f32 - 1.0) * comb.pitch).collect();
        let slack = (CROSSING_SLACK * crossing.pitch) as usize;
        let runs_through = |rows: Range<f32>| {
            let lines = (0..=crossing.cells).map(|line| (crossing.start + line as f32 * crossing.pitch) as usize);
            let near = |x: usize, y: usize| {
                (x.saturating_sub(slack)..(x + slack + 1).min(self.pieces.width)).any(|x| self.pieces.at(x, y) > 0.0)
            };
            let all: Vec<bool> = lines.flat_map(|x| self.pieces_in(rows.clone()).map(move |y| near(x, y))).collect();
            all.iter().filter(|&&line| line).count() as f32 > RULED * all.len() as f32
        };
        let ruled: Vec<bool> = places
            .windows(2)
            .map(|band| runs_through(band[0] + SLACK * comb.pitch..band[1] - SLACK * comb.pitch))
            .collect();
        let bands = longest_stretch(&ruled, |_| true)?;
        Some(Axis::around(&places, bands, &ruled))
    }
}

/// The middles of the places where most pieces are lines.
fn peaks(shares: &[f32]) -> Vec<f32> {
    let is_top = |x: &usize| {
        shares[*x] > LINE
            && shares[x.saturating_sub(PEAK_REACH)..(x + PEAK_REACH + 1).min(shares.len())]
                .iter()
                .all(|&near| near <= shares[*x])
    };
    let tops: Vec<usize> = (0..shares.len()).filter(is_top).collect();
    tops.chunk_by(|a, b| b - a <= PEAK_REACH).map(|top| (top[0] + top[top.len() - 1] + 1) as f32 / 2.0).collect()
}

/// The lines that show, less those that should and do not.
fn score(shares: &[f32], &Comb { start, pitch, cells }: &Comb) -> f32 {
    let near = |place: f32, slack: f32| {
        let around = (place - slack) as usize..((place + slack + 1.0) as usize).min(shares.len());
        let shares = shares.get(around.clone()).unwrap_or_default().iter().zip(around);
        shares.map(|(share, x)| share - OFF_PLACE * (x as f32 + 0.5 - place).abs() / pitch).fold(0.0, f32::max)
    };
    let lines = (0..=cells).map(|line| near(start + line as f32 * pitch, SLACK * pitch) - LINE);
    // A missing line is stronger evidence than a present one, since print is full of lines.
    lines.map(|evidence| if evidence < 0.0 { 2.0 * evidence } else { evidence }).sum()
}
