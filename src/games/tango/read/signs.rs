//! The signs between cells: ink on the middle of a side that the rest of its line does not have.

use super::symbols::is_reddened;
use crate::games::tango::board::Sign;
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Side};
use crate::vision::Grid;
use crate::vision::colour::luma;
use crate::vision::plane::{Plane, interpolated};
use crate::vision::stats::{correlation, median};

/// How far from the middle of a side a sign reaches, in cells.
const REACH: f32 = 0.15;
/// Where the line is measured without its sign, in cells along the side.
const BARE: f32 = 0.27;
/// A sign is sampled on a square of this many places a side.
const SAMPLES: usize = 25;
/// Fainter ink than this, in grey levels, is noise.
const MIN_INK: f32 = 22.0;
/// Ink under this share of the other signs' is no sign, and above it but under the next it cannot be told from one.
const FAINT: (f32, f32) = (0.3, 0.5);
/// A sign correlates at least this well with its own figure, and by this much more than with the other.
const MATCH: (f32, f32) = (0.55, 0.06);
/// In smaller cells than this, in pixels, compression can turn one sign into the other, so it must lead by this much.
const BLURRED: (f32, f32) = (28.0, 0.14);
/// Ink that is spread over more than this share of the square is the rim of something in the cells.
const MAX_SPREAD: f32 = 0.3;
/// The half widths of a stroke that are tried, in spreads of the sign's ink. Small signs are mostly blur.
const STROKES: [f32; 3] = [0.3, 0.55, 0.85];

/// The signs, and the sides with ink that is neither sign.
pub fn read(picture: &Picture, grid: &Grid, is_striped: impl Fn(Cell) -> bool) -> (Vec<Sign>, Vec<Side>) {
    let inked = Side::all(grid.size()).filter(|&side| is_inked(picture, grid, side));
    let is_beside_stripes = |side: Side| is_striped(side.first) || is_striped(side.second);
    let level = |side: Side| if is_beside_stripes(side) { without_red } else { luma };
    let mut inked: Vec<(Side, Plane)> =
        inked.map(|side| (side, ink(picture, grid, side, SAMPLES, level(side)))).collect();
    inked.retain(|(side, ink)| peak(ink) >= 1.5 * MIN_INK || !is_beside_stripes(*side));
    let usual = median(inked.iter().map(|(_, ink)| peak(ink)));
    let lead = if grid.pitch() < BLURRED.0 { BLURRED.1 } else { MATCH.1 };
    let (mut signs, mut smudged) = (Vec::new(), Vec::new());
    for (side, ink) in inked.iter().filter(|(_, ink)| peak(ink) >= FAINT.0 * usual) {
        match is_equal(ink, lead).filter(|_| peak(ink) >= FAINT.1 * usual) {
            Some(is_equal) => signs.push(Sign { side: *side, is_equal }),
            None => smudged.push(*side),
        }
    }
    (signs, smudged)
}

pub fn is_inked(picture: &Picture, grid: &Grid, side: Side) -> bool {
    peak(&ink(picture, grid, side, SAMPLES / 2, luma)) >= MIN_INK
}

/// The brightness of a colour as it would be without a red stripe: of the channel that red changes least.
fn without_red(colour @ [red, green, _]: Rgb) -> f32 {
    if is_reddened(colour, [0; 3]) { f32::from(if green > u8::MAX / 2 { red } else { green }) } else { luma(colour) }
}

fn peak(ink: &Plane) -> f32 {
    ink.values.iter().copied().fold(0.0, f32::max)
}

/// How much further from the fills each place near the middle of a side is than the line's own cross-section.
fn ink(picture: &Picture, grid: &Grid, side: Side, samples: usize, level: fn(Rgb) -> f32) -> Plane {
    let frame = grid.frame(side.first);
    let grey = |across: f32, along: f32| {
        interpolated(
            picture,
            if side.is_vertical() { frame.point(0.5 + across, along) } else { frame.point(along, 0.5 + across) },
            level,
        )
    };
    let place = |step: usize| REACH * ((2 * step + 1) as f32 / samples as f32 - 1.0);
    let towards_ink = if grey(-REACH, BARE) + grey(REACH, -BARE) > 255.0 { -1.0 } else { 1.0 };
    let bare: Vec<f32> = (0..samples)
        .map(|step| (towards_ink * grey(place(step), -BARE)).max(towards_ink * grey(place(step), BARE)))
        .collect();
    let across = |x: usize, y: usize| if side.is_vertical() { (x, y) } else { (y, x) };
    let seen =
        Plane::from_fn(samples, samples, |x, y| towards_ink * grey(place(across(x, y).0), place(across(x, y).1)));
    let [fill, line] = [f32::min, f32::max].map(|pick| bare.iter().copied().reduce(pick).unwrap_or(0.0));
    // A sign interrupts its line, so taking a faint line from it would only dent it.
    let is_faint = line - fill < FAINT.1 * (seen.values.iter().copied().fold(fill, f32::max) - fill);
    Plane::from_fn(samples, samples, |x, y| {
        (seen.at(x, y) - if is_faint { line } else { bare[across(x, y).0] }).max(0.0)
    })
}

/// Whether the ink is an `=` or an `x`, by correlation with each, drawn at the ink's own place and spread.
/// The better figure must win by `lead`.
fn is_equal(ink: &Plane, lead: f32) -> Option<bool> {
    let floor = FAINT.0 * peak(ink);
    let weights: Vec<(f32, f32, f32)> = ink
        .values
        .iter()
        .enumerate()
        .map(|(at, value)| ((at % ink.width) as f32, (at / ink.width) as f32, (value - floor).max(0.0)))
        .collect();
    let mean = |of: &dyn Fn(f32, f32) -> f32| {
        weights.iter().map(|&(x, y, weight)| weight * of(x, y)).sum::<f32>()
            / weights.iter().map(|each| each.2).sum::<f32>()
    };
    let (middle_x, middle_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let (spread_x, spread_y) =
        (mean(&|x, _| (x - middle_x).powi(2)).sqrt(), mean(&|_, y| (y - middle_y).powi(2)).sqrt());
    let off_centre = [middle_x, middle_y].map(|middle| (middle / SAMPLES as f32 - 0.48).abs());
    if spread_x.max(spread_y) > MAX_SPREAD * SAMPLES as f32 || off_centre.iter().any(|&off| off > MAX_SPREAD / 1.5) {
        return None;
    }
    let near = weights
        .iter()
        .map(|&(x, y, weight)| ((x - middle_x).abs() / spread_x, (y - middle_y).abs() / spread_y, weight));
    let near: Vec<(f32, f32, f32)> = near.filter(|&(u, v, _)| u.max(v) < 2.2).collect();
    // Each figure is the distance from a place to its strokes.
    let fit = |figure: fn(f32, f32) -> f32| {
        let fits = STROKES.map(|stroke| {
            correlation(near.iter().map(|&(u, v, weight)| (weight, (-(figure(u, v) / stroke).powi(2)).exp())))
        });
        fits.into_iter().fold(f32::MIN, f32::max)
    };
    let level = fit(|u, v| (v - 0.95).hypot((u - 1.5).max(0.0)));
    let equal = level.max(fit(|u, v| (u - 0.95).hypot((v - 1.5).max(0.0))));
    let cross = fit(|u, v| ((u - v) / 1.4).hypot((u.midpoint(v) - 1.45).max(0.0) * 1.4));
    (equal.max(cross) >= MATCH.0 && (equal - cross).abs() >= lead).then_some(equal > cross)
}
