//! One layer of the network: a convolution of 16-bit values with 8-bit weights, which are used where they lie in the program.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// A value of 1, as a layer takes it.
pub const ONE: f32 = 256.0;
/// Weights are stored for this many outputs at a time, and within those for this many inputs.
const BLOCK: usize = 16;
const QUAD: usize = 4;
/// This many pixels are worked on together, each in a register of its own.
const PIXELS: usize = 8;

/// An array with a value for each of those. As a loop, it would be four times as slow in the tests' build.
macro_rules! each_pixel {
    (|$pixel:ident| $value:expr) => { each_pixel!($pixel, $value, 0 1 2 3 4 5 6 7) };
    ($pixel:ident, $value:expr, $($nth:literal)*) => { [$({ let $pixel = $nth; $value }),*] };
}

/// A layer that is no convolution has a kernel of 1.
pub struct Layer {
    kernel: usize,
    stride: usize,
    channels: usize,
    pub outputs: usize,
    scales: Vec<f32>,
    biases: Vec<f32>,
    /// By block of outputs, row of the kernel, quad of inputs, and output.
    weights: &'static [u8],
}

impl Layer {
    /// Takes the next layer from what `serialised` in `training/network.py` wrote.
    pub fn parse(bytes: &mut &'static [u8]) -> Option<Self> {
        let mut words = |count: usize| Some(bytes.split_off(..4 * count)?.as_chunks::<4>().0.iter().copied());
        let shape: Vec<usize> = words(4)?.map(|word| u32::from_le_bytes(word) as usize).collect();
        let [kernel, stride, channels, outputs] = shape.try_into().ok()?;
        let padded = outputs.next_multiple_of(BLOCK);
        let scales = words(padded)?.map(|word| f32::from_le_bytes(word) / ONE).collect();
        let biases = words(padded)?.map(f32::from_le_bytes).collect();
        let weights = bytes.split_off(..padded * kernel * (kernel * channels).next_multiple_of(QUAD))?;
        Some(Self { kernel, stride, channels, outputs, scales, biases, weights })
    }

    /// The side of what becomes of an image.
    pub fn side_after(&self, side: usize) -> usize {
        (side - self.kernel) / self.stride + 1
    }

    /// Convolves some square images, whose channels come last, as [`fixed`] gives them.
    pub fn apply(&self, images: &[i16], side: usize) -> Vec<f32> {
        let (after, line) = (self.side_after(side), side * self.channels);
        let mut starts = Vec::new();
        for image in 0..(images.len() - QUAD) / (side * line) {
            for top in (0..after).map(|row| (image * side + row * self.stride) * line) {
                starts.extend((0..after).map(|col| top + col * self.stride * self.channels));
            }
        }
        let count = starts.len();
        starts.resize(count.next_multiple_of(PIXELS), 0);
        let mut results = vec![0.0; starts.len() * self.outputs + BLOCK];
        dispatch!(Level::new(), simd => self.convolve(simd, images, line, &starts, &mut results));
        results.truncate(count * self.outputs);
        results
    }

    /// `starts` has each window's place in `images`, and `line` is the way from one of its rows to the next.
    #[inline(always)]
    fn convolve<S: Simd>(&self, simd: S, images: &[i16], line: usize, starts: &[usize], results: &mut [f32]) {
        let (lanes, quads) = (S::i32s::LEN, (self.kernel * self.channels).div_ceil(QUAD));
        let weights = self.weights.as_chunks::<{ BLOCK * QUAD }>().0;
        // The last outputs go first, since their padding runs over the next pixel's first.
        for output in (0..self.outputs.div_ceil(lanes)).rev().map(|nth| nth * lanes) {
            let scales = S::f32s::from_slice(simd, &self.scales[output..][..lanes]);
            let biases = S::f32s::from_slice(simd, &self.biases[output..][..lanes]);
            let lane = output % BLOCK / lanes * lanes;
            for (group, starts) in starts.as_chunks::<PIXELS>().0.iter().enumerate() {
                let mut sums = [S::i32s::splat(simd, 0); PIXELS];
                for row in 0..self.kernel {
                    let weights = &weights[(output / BLOCK * self.kernel + row) * quads..][..quads];
                    let runs =
                        each_pixel!(|pixel| &images[starts[pixel] + row * line..].as_chunks::<QUAD>().0[..quads]);
                    for (quad, weights) in weights.iter().enumerate() {
                        let bytes = S::u8s::from_slice(simd, &weights[QUAD * lane..][..QUAD * lanes]);
                        let both = S::i16s::from_bytes(bytes);
                        let (low, high) = ((both << 8) >> 8, both >> 8);
                        sums = each_pixel!(|pixel| {
                            let [a, b, c, d] = runs[pixel][quad];
                            let sum = sums[pixel] + low.pairwise_dot_product(pair(simd, [a, b]));
                            sum + high.pairwise_dot_product(pair(simd, [c, d]))
                        });
                    }
                }
                let sums = each_pixel!(|pixel| S::f32s::float_from(sums[pixel]).mul_add(scales, biases));
                for (pixel, sum) in (group * PIXELS..).zip(&sums) {
                    sum.store_slice(&mut results[pixel * self.outputs + output..][..lanes]);
                }
            }
        }
    }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, values: [i16; 2]) -> S::i16s {
    S::i32s::splat(simd, bytemuck::cast(values)).bitcast()
}

/// Values as a layer takes them, with none below `least`. A few more follow, which the last quad may run into.
pub fn fixed(values: &[f32], least: f32) -> Vec<i16> {
    #[inline(always)]
    fn convert<S: Simd>(simd: S, values: &[f32], least: f32) -> Vec<i16> {
        let (lanes, mut fixed) = (S::f32s::LEN, vec![0; values.len() + QUAD]);
        for (from, to) in values.chunks_exact(2 * lanes).zip(fixed.chunks_exact_mut(2 * lanes)) {
            let (low, high) = (S::f32s::from_slice(simd, &from[..lanes]), S::f32s::from_slice(simd, &from[lanes..]));
            let low = S::i32s::truncate_from((low.max(least) * ONE).round_ties_even());
            low.saturating_narrow(S::i32s::truncate_from((high.max(least) * ONE).round_ties_even())).store_slice(to);
        }
        for nth in values.len() - values.len() % (2 * lanes)..values.len() {
            fixed[nth] = (values[nth].max(least) * ONE).round_ties_even() as i16;
        }
        fixed
    }
    dispatch!(Level::new(), simd => convert(simd, values, least))
}
