//! The sides between neighbouring cells, and how the line on each one looks.

use super::Grid;
use super::colour::luma;
use crate::pixels::Picture;
use crate::puzzle::Side;

/// How far a profile reaches to either side of a line, in cells: past the thickest border, short of any mark.
pub(super) const REACH: f32 = 0.15;
/// Longer profiles are thinned to this many samples.
const MAX_SAMPLES: usize = 41;
/// Where a side is crossed: three times, so that a pointer or a stripe on one place is outvoted.
pub(super) const CROSSINGS: [f32; 3] = [0.27, 0.5, 0.73];
/// A border or a frame is this many times heavier than a plain line. One pixel against two, resampled, gives 1.5.
pub const HEAVIER: f32 = 1.4;

impl Side {
    /// The median of `measure` over brightness profiles that run from the first cell into the second.
    /// It is given each profile, and the pixels from one sample to the next.
    pub fn measure<const N: usize>(
        self,
        picture: &Picture,
        grid: &Grid,
        measure: impl Fn(&[f32], f32) -> [f32; N],
    ) -> [f32; N] {
        let (start, end) =
            (grid.corner(self.second.row, self.second.col), grid.corner(self.first.row + 1, self.first.col + 1));
        let (from, to) = (grid.centre(self.first), grid.centre(self.second));
        let (across, down) = (2.0 * REACH * (to.x - from.x), 2.0 * REACH * (to.y - from.y));
        let length = across.abs().max(down.abs()).max(1.0);
        let step = (length / (MAX_SAMPLES - 1) as f32).max(1.0);
        let half = ((length / step / 2.0 + 0.5) as usize).clamp(3, MAX_SAMPLES / 2);
        let (dx, dy) = (across / length * step, down / length * step);
        let (mut profile, mut results) = ([0.0; MAX_SAMPLES], [[0.0; N]; CROSSINGS.len()]);
        for (result, along) in results.iter_mut().zip(CROSSINGS) {
            let middle = start.towards(end, along);
            let (mut x, mut y) = (middle.x - dx * half as f32, middle.y - dy * half as f32);
            for value in &mut profile[..=2 * half] {
                *value = luma(picture.pixel(x as i32, y as i32));
                (x, y) = (x + dx, y + dy);
            }
            *result = measure(&profile[..=2 * half], step);
        }
        let [mut medians, second, third] = results;
        for (first, (b, c)) in medians.iter_mut().zip(second.into_iter().zip(third)) {
            *first = first.min(b).max(first.max(b).min(c));
        }
        medians
    }
}

/// How the line on one side looks, in grey levels.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// The range of brightness across it.
    pub contrast: f32,
    /// The brightness at its middle.
    pub level: f32,
    /// The pixels of black that it is worth.
    pub weight: f32,
}

fn contrast(profile: &[f32]) -> f32 {
    // Plain comparisons are one instruction each, where `min` and `max` also look for what is not a number.
    let widen = |(low, high): (f32, f32), &value: &f32| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    };
    let (low, high) = profile.iter().fold((f32::MAX, f32::MIN), widen);
    high - low
}

/// The line's own brightness: of the three middle samples, the one that is least like the fills.
fn level(profile: &[f32]) -> f32 {
    let (middle, fill) = (profile.len() / 2, profile[0].midpoint(profile[profile.len() - 1]));
    profile[middle - 1..=middle + 1]
        .iter()
        .fold(fill, |own, &value| if (value - fill).abs() > (own - fill).abs() { value } else { own })
}

/// Darkness against the fill on each side, summed: blur and resampling spread it, but keep the sum.
fn weight(profile: &[f32], step: f32) -> f32 {
    /// Less darkness than this is noise.
    const NOISE: f32 = 0.06;
    let darkest =
        (0..profile.len()).fold(0, |darkest, index| if profile[index] < profile[darkest] { index } else { darkest });
    let (before, after) = (profile[0].max(profile[1]), profile[profile.len() - 1].max(profile[profile.len() - 2]));
    let darkness = |values: &[f32], fill: f32| {
        let scale = fill.max(1.0).recip();
        values.iter().map(|value| 1.0 - value * scale).filter(|&dark| dark > NOISE).sum::<f32>()
    };
    step * (darkness(&profile[..darkest], before)
        + darkness(&profile[darkest..=darkest], before.min(after))
        + darkness(&profile[darkest + 1..], after))
}

/// The line on every inner side.
pub fn strokes(picture: &Picture, grid: &Grid) -> Vec<Stroke> {
    let stroke = |side: Side| {
        let [contrast, level, weight] =
            side.measure(picture, grid, |profile, step| [contrast(profile), level(profile), weight(profile, step)]);
        Stroke { contrast, level, weight }
    };
    Side::all(grid.size()).map(stroke).collect()
}
