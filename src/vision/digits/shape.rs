//! Compares glyphs by correlation, at one size.

use super::glyph::{Glyph, dot};

/// The side of the square on which glyphs are compared, in pixels, and the part of it that the ink spans.
const SIDE: usize = 18;
const SPAN: f32 = 15.0;
/// A glyph's broad outline is this many passes of blur, and this share of it is taken away. All blurred digits have
/// much the same one, so what is left is what sets a digit apart.
const BROAD_PASSES: usize = 6;
const BROAD_SHARE: f32 = 0.7;

/// A glyph as a vector of length 1.
#[derive(Clone, Debug)]
pub struct Shape(Vec<f32>);

impl Shape {
    pub fn of(glyph: &Glyph) -> Self {
        let step = glyph.extent.1.max(glyph.extent.0) / SPAN;
        let small = glyph.resampled(SIDE, (step, step));
        let detail = small.zip(&small.blurred(BROAD_PASSES), |fine, broad| fine - BROAD_SHARE * broad);
        let mean = detail.values.iter().sum::<f32>() / detail.values.len() as f32;
        let centred = detail.map(|value| value - mean);
        let length = dot(&centred.values, &centred.values).sqrt().max(f32::EPSILON);
        Self(centred.map(|value| value / length).values)
    }

    /// One less the correlation.
    pub fn distance(&self, other: &Self) -> f32 {
        1.0 - dot(&self.0, &other.0)
    }
}
