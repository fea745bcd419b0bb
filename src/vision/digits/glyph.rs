//! One piece of ink, cut out and measured.

use crate::pixels::Rgb;
use crate::vision::plane::{Blob, Plane};

/// A glyph's outline is at this share of full ink.
pub const OUTLINE: f32 = 0.4;
/// The margin around a glyph's ink, in pixels: room for its soft edge.
const PAD: usize = 4;
/// Under this height in pixels, a soft edge is one pixel wide and the next character may be two away.
const TINY: usize = 16;
/// Ink is kept in full where the blurred blob is at least this strong, and fades out beyond.
const REACHED: f32 = 0.125;
/// The radius over which a resampled pixel averages, in its own size: enough to hide where the pixels fell.
const SMOOTHING: f32 = 1.2;

/// What may be a digit.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// From 0 to 1, with a margin around it.
    pub ink: Plane,
    /// The ink's width and height in pixels of `ink`, to a fraction.
    pub extent: (f32, f32),
    /// The middle of that box.
    pub centre: (f32, f32),
    /// The pixels of `ink` that a cell spans.
    pub cell_side: f32,
    /// How far below the cell's centre its own is, in cells.
    pub drop: f32,
    pub contrast: f32,
    pub colour: Rgb,
    /// Whether other marks like it share the cell.
    pub is_crowded: bool,
}

impl Glyph {
    /// One piece of a plane of ink, without its neighbours. `contrast` is the strength of full ink.
    pub fn cut(plane: &Plane, blob: &Blob, contrast: f32) -> Self {
        let (width, height) = (blob.xs.len() + 2 * PAD, blob.ys.len() + 2 * PAD);
        let mut mask = Plane { width, height, values: vec![0.0; width * height] };
        let mut level = f32::INFINITY;
        for &index in &blob.pixels {
            let (x, y) = (index % plane.width + PAD - blob.xs.start, index / plane.width + PAD - blob.ys.start);
            mask.values[y * width + x] = 1.0;
            level = level.min(plane.values[index]);
        }
        // The soft edge just outside the blob is a part of the shape. Ink as strong as the blob's is a neighbour's.
        let reach = mask.blurred(if blob.ys.len() < TINY { 1 } else { 3 });
        let ink = Plane::from_fn(width, height, |x, y| {
            let (column, row) = ((blob.xs.start + x).wrapping_sub(PAD), (blob.ys.start + y).wrapping_sub(PAD));
            let depth = if column < plane.width && row < plane.height { plane.at(column, row) } else { 0.0 };
            let is_neighbour = mask.at(x, y) == 0.0 && depth >= level;
            if is_neighbour { 0.0 } else { (depth / contrast).clamp(0.0, 1.0) * (reach.at(x, y) / REACHED).min(1.0) }
        });
        let (left, right) = span((0..width).map(|x| (0..height).map(|y| ink.at(x, y)).fold(0.0, f32::max)).collect());
        let (top, bottom) = span(ink.values.chunks(width).map(|row| row.iter().copied().fold(0.0, f32::max)).collect());
        Self {
            ink,
            extent: (right - left, bottom - top),
            centre: (left.midpoint(right), top.midpoint(bottom)),
            cell_side: plane.width as f32,
            drop: blob.centre().1 / plane.width as f32 - 0.5,
            contrast,
            colour: Rgb::default(),
            is_crowded: false,
        }
    }

    /// A square of `side` pixels around the glyph's centre, each of which spans `steps` of its own, across and down.
    pub fn resampled(&self, side: usize, steps: (f32, f32)) -> Plane {
        let across = tent_filters(self.ink.width, self.centre.0, side, steps.0);
        let mut row = vec![0.0; self.ink.width];
        let mut values = Vec::with_capacity(side * side);
        for (first, weights) in tent_filters(self.ink.height, self.centre.1, side, steps.1) {
            row.fill(0.0);
            for (source, weight) in self.ink.values.chunks_exact(self.ink.width).skip(first).zip(weights) {
                row.iter_mut().zip(source).for_each(|(sum, value)| *sum += weight * value);
            }
            values.extend(across.iter().map(|(first, weights)| dot(&row[*first..], weights)));
        }
        Plane { width: side, height: side, values }
    }

    /// In cells.
    pub fn height(&self) -> f32 {
        self.extent.1 / self.cell_side
    }

    /// Width over height.
    pub fn aspect(&self) -> f32 {
        self.extent.0 / self.extent.1
    }

    pub fn is_upright(&self) -> bool {
        self.extent.1 >= self.extent.0
    }

    /// The same glyph a quarter turn anticlockwise, to match [`Grid::turned`](crate::vision::Grid::turned).
    #[must_use]
    pub fn turned(&self) -> Self {
        let ink = Plane::from_fn(self.ink.height, self.ink.width, |x, y| self.ink.at(self.ink.width - 1 - y, x));
        let centre = (self.centre.1, self.ink.width as f32 - self.centre.0);
        Self { ink, extent: (self.extent.1, self.extent.0), centre, drop: 0.0, ..*self }
    }
}

/// For each of `count` places `step` apart around `centre`, the first of the pixels that it averages and their weights.
fn tent_filters(length: usize, centre: f32, count: usize, step: f32) -> Vec<(usize, Vec<f32>)> {
    let radius = (SMOOTHING * step).max(1.0);
    let mut filters = Vec::with_capacity(count);
    for index in 0..count {
        let place = centre + (index as f32 + 0.5 - count as f32 / 2.0) * step - 0.5;
        let [first, end] = [place - radius, place + radius].map(|edge| ((edge + 1.0) as usize).min(length));
        let weights = (first..end).map(|pixel| (1.0 - (pixel as f32 - place).abs() / radius) / radius);
        filters.push((first, weights.collect()));
    }
    filters
}

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Where a profile first and last crosses the outline, to a fraction of a pixel.
fn span(profile: Vec<f32>) -> (f32, f32) {
    let start = first_crossing(profile.iter().copied());
    let end = profile.len() as f32 - first_crossing(profile.iter().rev().copied());
    (start, end.max(start + 1.0))
}

fn first_crossing(profile: impl Iterator<Item = f32>) -> f32 {
    let mut before = 0.0;
    for (index, value) in profile.enumerate() {
        if value >= OUTLINE {
            return index as f32 - 0.5 + (OUTLINE - before) / (value - before);
        }
        before = value;
    }
    0.0
}
