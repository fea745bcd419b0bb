//! What the classifier sees of a glyph: the directions of its edges, a coarse picture of it, and its proportions.
//!
//! The trainer gets its samples through this same code, so any change here or in `Glyph::cut` needs new weights.

use std::f32::consts::SQRT_2;

use super::glyph::Glyph;
use crate::vision::plane::Plane;

/// The side of the square on which a glyph is measured, in pixels.
const SIDE: usize = 24;
/// The part of that side which the ink spans. The rest is for its soft edge.
const SPAN: f32 = 20.0;
/// Edges are summed in this many zones a side, and by this many directions.
const ZONES: usize = 6;
const DIRECTIONS: usize = 8;
const EDGES: usize = ZONES * ZONES * DIRECTIONS;
/// The side of the coarse picture.
const COARSE: usize = SIDE / 2;

pub const COUNT: usize = EDGES + COARSE * COARSE + 1;

/// `COUNT` numbers, each from 0 to about 1.
pub fn of(glyph: &Glyph) -> Vec<f32> {
    let (width, height) = glyph.extent;
    // The shorter side is stretched part of the way, so that condensed and wide fonts come closer and a 1 stays narrow.
    let longer = width.max(height);
    let square = glyph.resampled(SIDE, ((width * longer).sqrt() / SPAN, (height * longer).sqrt() / SPAN));
    let peak = square.values.iter().copied().fold(f32::EPSILON, f32::max);
    let square = square.map(|ink| ink / peak);

    let mut features = Vec::with_capacity(COUNT);
    // The root keeps a hairline's edges from being lost beside a stem's.
    features.extend(edges(&square).map(|strength| (strength / (SIDE / ZONES).pow(2) as f32).sqrt()));
    for y in (0..SIDE).step_by(2) {
        let pairs = (0..SIDE).step_by(2).map(|x| [x, x + 1].map(|x| square.at(x, y) + square.at(x, y + 1)));
        features.extend(pairs.map(|[left, right]| (left + right) / 4.0));
    }
    features.push(width / (width + height));
    features
}

/// The gradient's strength in each zone and direction.
fn edges(square: &Plane) -> [f32; EDGES] {
    let zones: [_; SIDE] = std::array::from_fn(nearest_zones);
    let mut sums = [0.0; EDGES];
    for y in 1..SIDE - 1 {
        for x in 1..SIDE - 1 {
            let (dx, dy) = (square.at(x + 1, y) - square.at(x - 1, y), square.at(x, y + 1) - square.at(x, y - 1));
            for (direction, strength) in nearest_directions(dx, dy) {
                for (row, down) in zones[y] {
                    for (column, across) in zones[x] {
                        sums[(row * ZONES + column) * DIRECTIONS + direction] += strength * down * across;
                    }
                }
            }
        }
    }
    sums
}

/// The two zones whose centres a pixel lies between, with its share in each.
fn nearest_zones(pixel: usize) -> [(usize, f32); 2] {
    let place = ((pixel as f32 + 0.5) * ZONES as f32 / SIDE as f32 - 0.5).clamp(0.0, (ZONES - 1) as f32);
    let first = (place as usize).min(ZONES - 2);
    let share = place - first as f32;
    [(first, 1.0 - share), (first + 1, share)]
}

/// A gradient as the sum of a step along an axis (directions 0 to 3) and one along a diagonal (4 to 7).
fn nearest_directions(dx: f32, dy: f32) -> [(usize, f32); 2] {
    let (left, up) = (usize::from(dx < 0.0), usize::from(dy < 0.0));
    let axis = if dx.abs() >= dy.abs() { left } else { 2 + up };
    [(axis, (dx.abs() - dy.abs()).abs()), (4 + left + 2 * up, SQRT_2 * dx.abs().min(dy.abs()))]
}
