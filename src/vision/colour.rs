//! Colour arithmetic: Lab, CIEDE2000, and "the same colour, shaded".

use palette::color_difference::Ciede2000;
use palette::{FromColor, Srgb};

use crate::pixels::Rgb;

/// A display profile pushes a channel past full by no more than this factor.
const MAX_CLIPPING: f32 = 1.12;
/// A fill within this many levels of what it was, in every channel, has not changed.
pub const UNCHANGED: u8 = 10;
/// A channel this high may have been clipped.
const FULL: f32 = 254.0;
/// Such a channel counts for this share in fitting a shade.
const CLIPPED_WEIGHT: f32 = 0.2;

pub type Lab = palette::Lab;

/// A measured colour: sRGB from 0 to 255, not rounded, and the same in Lab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub rgb: [f32; 3],
    pub lab: Lab,
}

impl Colour {
    pub fn new(rgb: [f32; 3]) -> Self {
        let rgb = rgb.map(|channel| channel.clamp(0.0, 255.0));
        let [r, g, b] = rgb.map(|channel| channel / 255.0);
        Self { rgb, lab: Lab::from_color(Srgb::new(r, g, b)) }
    }

    /// The mean of some colours; black if there are none.
    pub fn mean(colours: impl IntoIterator<Item = [f32; 3]>) -> Self {
        Self::new(mean(colours))
    }

    pub fn bytes(self) -> Rgb {
        bytes(self.rgb)
    }

    /// CIEDE2000.
    pub fn delta(self, other: Self) -> f32 {
        if self.rgb == other.rgb { 0.0 } else { self.lab.difference(other.lab) }
    }

    /// CIE94, made symmetric: near enough to CIEDE2000 to rank colours, at a tenth of the cost.
    pub fn rough_delta(self, other: Self) -> f32 {
        let (a, b) = (self.lab, other.lab);
        let [first, second] = [a, b].map(|lab| (lab.a * lab.a + lab.b * lab.b).sqrt());
        let (chroma, step) = (first.midpoint(second), first - second);
        let hue = ((a.a - b.a).powi(2) + (a.b - b.b).powi(2) - step * step).max(0.0);
        ((a.l - b.l).powi(2) + (step / (1.0 + 0.045 * chroma)).powi(2) + hue / (1.0 + 0.015 * chroma).powi(2)).sqrt()
    }

    /// How far it is from grey, in Lab.
    pub fn chroma(self) -> f32 {
        self.lab.a.hypot(self.lab.b)
    }

    /// The brightest channel.
    pub fn value(self) -> f32 {
        self.rgb.into_iter().fold(0.0, f32::max)
    }

    /// The gain that best turns `base` into this colour, and the ΔE that it leaves.
    pub fn as_shade_of(self, base: Self) -> (f32, f32) {
        // A channel that is full may have been clipped, and then its shade shows how much there was.
        let unclipped =
            |rgb: [f32; 3]| [0, 1, 2].map(|i| if base.rgb[i] < FULL { rgb[i] } else { CLIPPED_WEIGHT * rgb[i] });
        let gain = ratio(unclipped(self.rgb), unclipped(base.rgb));
        let shade = |i: usize| {
            let most = if base.rgb[i] < FULL { 1.0 } else { MAX_CLIPPING };
            self.rgb[i].clamp(base.rgb[i] * gain, base.rgb[i] * gain * most)
        };
        (gain, self.delta(Self::new([0, 1, 2].map(shade))))
    }

    /// The share of white that best turns `base` into this colour, and the ΔE that it leaves.
    pub fn as_tint_of(self, base: Self) -> (f32, f32) {
        let from_white = |colour: Self| colour.rgb.map(|channel| 255.0 - channel);
        let kept = ratio(from_white(self), from_white(base));
        (1.0 - kept, self.delta(Self::new(from_white(base).map(|channel| 255.0 - channel * kept))))
    }
}

impl From<Rgb> for Colour {
    fn from(rgb: Rgb) -> Self {
        Self::new(rgb.map(f32::from))
    }
}

/// The least-squares factor from `base` to `colour`.
fn ratio(colour: [f32; 3], base: [f32; 3]) -> f32 {
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    dot(colour, base) / dot(base, base).max(1.0)
}

pub fn bytes(rgb: [f32; 3]) -> Rgb {
    rgb.map(|channel| (channel + 0.5) as u8)
}

pub fn mean(colours: impl IntoIterator<Item = [f32; 3]>) -> [f32; 3] {
    let add = |(sum, count): ([f32; 3], f32), rgb: [f32; 3]| ([0, 1, 2].map(|i| sum[i] + rgb[i]), count + 1.0);
    let (sum, count) = colours.into_iter().fold(([0.0; 3], 0.0), add);
    sum.map(|channel| channel / count.max(1.0))
}

/// The mean of some pixels; black if there are none.
#[inline]
pub fn mean_of(pixels: impl Iterator<Item = Rgb>) -> [f32; 3] {
    let add = |[r, g, b, count]: [u32; 4], pixel: Rgb| {
        [r + u32::from(pixel[0]), g + u32::from(pixel[1]), b + u32::from(pixel[2]), count + 1]
    };
    let [r, g, b, count] = pixels.fold([0; 4], add);
    let count = count.max(1) as f32;
    [r as f32 / count, g as f32 / count, b as f32 / count]
}

/// Brightness from 0 to 255, with JPEG's weights: the one channel that it keeps at full resolution.
#[inline]
pub fn luma([r, g, b]: Rgb) -> f32 {
    0.299 * f32::from(r) + 0.587 * f32::from(g) + 0.114 * f32::from(b)
}

/// The largest difference in any channel.
#[inline]
pub fn distance(a: Rgb, b: Rgb) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// The one of these colours that is nearest to all the others, or black if there are none.
pub fn typical(colours: &[Rgb]) -> Rgb {
    let apart = |colour: &Rgb| colours.iter().map(|&other| u32::from(distance(*colour, other))).sum::<u32>();
    colours.iter().copied().min_by_key(apart).unwrap_or_default()
}

/// How far a pixel is from every blend of two colours.
pub fn off_blend(pixel: Rgb, from: Rgb, to: Rgb) -> f32 {
    /// Compression rings this far past a colour.
    const OVERSHOOT: f32 = 1.15;
    let offset = |colour: Rgb| [0, 1, 2].map(|i| f32::from(colour[i]) - f32::from(from[i]));
    let (pixel, line) = (offset(pixel), offset(to));
    let dot = |a: [f32; 3]| (0..3).map(|i| a[i] * line[i]).sum::<f32>();
    let along = (dot(pixel) / dot(line).max(1.0)).clamp(0.0, OVERSHOOT);
    (0..3).map(|i| (pixel[i] - along * line[i]).abs()).fold(0.0, f32::max)
}
