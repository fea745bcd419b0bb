//! The quadrilateral around a large piece of ink: two of its lines from each of two families.
//!
//! It need not be the grid's frame. Any four lines of a grid fix the perspective, so print that touches it does no harm.

use std::f32::consts::PI;

use crate::pixels::ImagePoint;
use crate::vision::stats::lowest;

/// Angles in a half turn.
const ANGLES: usize = 180;
/// How far perspective turns a family's lines from their middle one, in steps of angle.
const FAN: isize = 18;
/// The other family lies within this many steps of square.
const SKEW: isize = 25;
/// Pixels a step of distance: wide enough to hold a slightly curved line.
const BIN: f32 = 3.0;
/// A line counts if it has this share of the votes of its family's best.
const STRONG: f32 = 0.45;
/// No more points than this vote.
const MAX_POINTS: usize = 6000;
/// Peaks within this many steps of distance are one line.
const SAME_LINE: usize = 4;

/// The points whose offset along `angle`, from the centre of the ink, is `distance`.
#[derive(Clone, Copy)]
struct HoughLine {
    angle: f32,
    distance: f32,
}

/// The Hough transform.
struct Votes {
    bins: usize,
    counts: Vec<u32>,
}

/// Top left, top right, bottom right, bottom left, with the least rotation.
pub fn around(points: &[ImagePoint]) -> Option<[ImagePoint; 4]> {
    let mean = |pick: fn(&ImagePoint) -> f32| points.iter().map(pick).sum::<f32>() / points.len() as f32;
    let centre = ImagePoint::new(mean(|point| point.x), mean(|point| point.y));
    let votes = Votes::of(points, centre);
    let sharpest = |angles: std::ops::RangeInclusive<isize>| {
        lowest(angles, |&angle| -votes.sharpness(angle)).map(|(angle, _)| angle)
    };
    let quarter = ANGLES as isize / 2;
    let first = sharpest(-quarter / 2..=3 * quarter / 2 - 1)?;
    let other = if first < quarter / 2 { first + quarter } else { first - quarter };
    let second = sharpest(other - SKEW..=other + SKEW)?;
    let ([left, right], [top, bottom]) = (votes.outermost(first.min(second))?, votes.outermost(first.max(second))?);
    let corners = [(top, left), (top, right), (bottom, right), (bottom, left)].map(|(a, b)| crossing(a, b));
    Some(corners.map(|corner| ImagePoint::new(corner.x + centre.x, corner.y + centre.y)))
}

impl Votes {
    fn of(points: &[ImagePoint], centre: ImagePoint) -> Self {
        let reach = points.iter().map(|point| point.distance(centre)).fold(0.0, f32::max);
        let bins = 2 * ((reach / BIN) as usize + 2);
        let some = points.iter().step_by(points.len().div_ceil(MAX_POINTS).max(1));
        let offsets: Vec<(f32, f32)> =
            some.map(|point| ((point.x - centre.x) / BIN, (point.y - centre.y) / BIN)).collect();
        let mut counts = vec![0; ANGLES * bins];
        for (angle, row) in counts.chunks_exact_mut(bins).enumerate() {
            let (sin, cos) = (angle as f32 * PI / ANGLES as f32).sin_cos();
            for &(x, y) in &offsets {
                row[(x * cos + y * sin + (bins / 2) as f32) as usize] += 1;
            }
        }
        Self { bins, counts }
    }

    /// Past a half turn the same lines come again, with their distances reversed.
    fn at(&self, angle: isize, bin: usize) -> f32 {
        let row = angle.rem_euclid(ANGLES as isize);
        self.counts[row as usize * self.bins + if row == angle { bin } else { self.bins - 1 - bin }] as f32
    }

    fn sharpness(&self, angle: isize) -> f32 {
        (2..self.bins).map(|bin| (self.at(angle, bin) - self.at(angle, bin - 2)).powi(2)).sum()
    }

    /// The first and the last strong line of the family around `angle`.
    fn outermost(&self, angle: isize) -> Option<[HoughLine; 2]> {
        let strength =
            |angle: isize, bin: usize| self.at(angle, bin) + 0.5 * (self.at(angle, bin - 1) + self.at(angle, bin + 1));
        let best_angle = |bin: usize| {
            lowest(angle - FAN..=angle + FAN, |&angle| -strength(angle, bin)).map(|(angle, votes)| (bin, angle, -votes))
        };
        let best: Vec<(usize, isize, f32)> = (1..self.bins - 1).filter_map(best_angle).collect();
        let most = best.iter().map(|line| line.2).fold(0.0, f32::max);
        let is_peak = |line: &&(usize, isize, f32)| {
            line.2 >= STRONG * most
                && best.iter().all(|other| other.0.abs_diff(line.0) > SAME_LINE || other.2 <= line.2)
        };
        let mut strong = best.iter().filter(is_peak).map(|&(bin, angle, _)| HoughLine {
            angle: angle as f32 * PI / ANGLES as f32,
            distance: (bin as f32 + 0.5 - (self.bins / 2) as f32) * BIN,
        });
        Some([strong.next()?, strong.next_back()?])
    }
}

fn crossing(a: HoughLine, b: HoughLine) -> ImagePoint {
    let ((sin_a, cos_a), (sin_b, cos_b)) = (a.angle.sin_cos(), b.angle.sin_cos());
    let determinant = cos_a * sin_b - sin_a * cos_b;
    ImagePoint::new(
        (a.distance * sin_b - b.distance * sin_a) / determinant,
        (b.distance * cos_a - a.distance * cos_b) / determinant,
    )
}
