//! The built-in reader of one printed character: a small neural network, which `scripts/train-digits` trains.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::features;
use super::glyph::Glyph;

/// The values 0 to 9, and 10 to 16 for A to G in either case.
const VALUES: usize = 17;
/// The sizes of the network's layers. The last output is for "no character".
const SIZES: [usize; 4] = [features::COUNT, 256, 96, VALUES + 1];
/// For each layer: a scale and then a bias for each output, as little-endian `f32`; then each input's weights, as `i8`.
const WEIGHTS: &[u8; layer_bytes(0) + layer_bytes(1) + layer_bytes(2)] = include_bytes!("weights.bin");
/// A choice at least this probable is sure.
const SURE: f32 = 0.9;
/// What a character that is not allowed counts for: enough that a clear A is no 4, too little for g to unsettle a 9.
const UNEXPECTED: f32 = 0.02;

static NETWORK: LazyLock<[Layer; 3]> = LazyLock::new(|| std::array::from_fn(Layer::load));

/// How probable it is that a glyph is each character, or none.
#[derive(Clone, Copy, Debug)]
pub struct Guess([f32; VALUES + 1]);

/// Reads one upright character, from about 8 pixels high.
pub fn classify(glyph: &Glyph) -> Guess {
    let scores = NETWORK.iter().fold(features::of(glyph), |inputs, layer| layer.apply(&inputs));
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    Guess(std::array::from_fn(|class| (scores[class] - best).exp()))
}

impl Guess {
    /// The probability of each allowed value. What they lack of 1 is that of the glyph being something else.
    pub fn probabilities(&self, allowed: RangeInclusive<u8>) -> impl Iterator<Item = (u8, f32)> + use<> {
        let prior = |value: u8| if allowed.contains(&value) { 1.0 } else { UNEXPECTED };
        let characters = (0..VALUES as u8).zip(self.0);
        let total = self.0[VALUES] + characters.clone().map(|(value, odds)| prior(value) * odds).sum::<f32>();
        characters.filter(move |(value, _)| allowed.contains(value)).map(move |(value, odds)| (value, odds / total))
    }

    /// The best and the second choice, with their probabilities. A choice that `allowed` has no room for has none.
    pub fn among(&self, allowed: RangeInclusive<u8>) -> [(u8, f32); 2] {
        let mut choices: Vec<(u8, f32)> = self.probabilities(allowed.clone()).collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        [0, 1].map(|rank| choices.get(rank).copied().unwrap_or((*allowed.start(), 0.0)))
    }

    /// The best choice, or `None` for "not sure".
    pub fn sure(&self, allowed: RangeInclusive<u8>) -> Option<u8> {
        let [(value, probability), _] = self.among(allowed);
        (probability >= SURE).then_some(value)
    }
}

struct Layer {
    biases: Vec<f32>,
    /// A row for each input.
    weights: Vec<f32>,
}

const fn layer_bytes(layer: usize) -> usize {
    (2 * size_of::<f32>() + SIZES[layer]) * SIZES[layer + 1]
}

impl Layer {
    fn load(layer: usize) -> Self {
        let outputs = SIZES[layer + 1];
        let bytes = &WEIGHTS[(0..layer).map(layer_bytes).sum()..][..layer_bytes(layer)];
        let (floats, rows) = bytes.split_at(2 * size_of::<f32>() * outputs);
        let mut scales: Vec<f32> = floats.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let biases = scales.split_off(outputs);
        let mut weights = Vec::with_capacity(rows.len());
        for row in rows.chunks_exact(outputs) {
            weights.extend(row.iter().zip(&scales).map(|(&byte, scale)| f32::from(byte as i8) * scale));
        }
        Self { biases, weights }
    }

    /// Passing over the inputs that are not positive is the ReLU between layers, and saves most of the work.
    fn apply(&self, inputs: &[f32]) -> Vec<f32> {
        let mut outputs = self.biases.clone();
        for (row, input) in self.weights.chunks_exact(outputs.len()).zip(inputs).filter(|(_, input)| **input > 0.0) {
            outputs.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        outputs
    }
}
