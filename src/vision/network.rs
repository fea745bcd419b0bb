//! Runs the trained network. `training/network.py` defines it, and writes `weights.bin`.
//!
//! Encoders look at each tile alone: one at all of it, and two more closely at its middle and at its sides. So what has
//! been seen before costs nothing. A few blocks then let each tile see its neighbours and the whole grid.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use foldhash::quality::FixedState;

use super::tiles::{self, CHANNELS, Tile};
use crate::puzzle::Cell;

struct Encoder {
    /// The side of the windows that it looks at, and the top left corner of each in a tile.
    side: usize,
    corners: &'static [(usize, usize)],
    /// The kernel and the stride of each convolution.
    convolutions: &'static [(usize, usize)],
}

const ENCODERS: [Encoder; 3] = [
    Encoder { side: tiles::SIDE, corners: &[(0, 0)], convolutions: &[(4, 2), (3, 2), (3, 1), (4, 1)] },
    Encoder { side: 16, corners: &[(4, 4)], convolutions: &[(2, 1), (3, 2), (3, 1), (3, 2), (2, 1)] },
    Encoder { side: 8, corners: &[(8, 20), (20, 8)], convolutions: &[(3, 1), (3, 1), (4, 1)] },
];
/// About this many values are encoded together, which keeps them in the processor's cache.
const BATCH: usize = 16_000;
/// The memory of windows is emptied when it holds this many.
const REMEMBERED: usize = 4096;

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let mut bytes = &include_bytes!("weights.bin")[..];
    std::iter::from_fn(|| Layer::parse(&mut bytes)).collect()
});

struct Layer {
    /// A row for each input.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

impl Layer {
    /// Its inputs and outputs, a scale and a bias for each output, and then its 8-bit weights.
    fn parse(bytes: &mut &[u8]) -> Option<Self> {
        let mut words = |count: usize| Some(bytes.split_off(..4 * count)?.as_chunks::<4>().0.iter().copied());
        let shape: Vec<usize> = words(2)?.map(|word| u32::from_le_bytes(word) as usize).collect();
        let scales: Vec<f32> = words(shape[1])?.map(f32::from_le_bytes).collect();
        let biases = words(shape[1])?.map(f32::from_le_bytes).collect();
        let mut weights = Vec::with_capacity(shape[0] * shape[1]);
        for row in bytes.split_off(..shape[0] * shape[1])?.chunks_exact(shape[1]) {
            weights.extend(row.iter().zip(&scales).map(|(&weight, scale)| f32::from(weight as i8) * scale));
        }
        Some(Self { weights, biases })
    }

    fn outputs(&self) -> usize {
        self.biases.len()
    }

    /// A row of outputs for each row of inputs.
    fn apply(&self, values: &[f32]) -> Vec<f32> {
        let (inputs, outputs) = (self.weights.len() / self.outputs(), self.outputs());
        let rows = values.len() / inputs;
        let mut results = self.biases.repeat(rows);
        let (a, b, c) = (values.as_ptr(), self.weights.as_ptr(), results.as_mut_ptr());
        let (wide, narrow) = (inputs as isize, outputs as isize);
        // SAFETY: the three matrices lie row by row, and the lengths above are taken from their slices.
        unsafe { matrixmultiply::sgemm(rows, inputs, outputs, 1.0, a, wide, 1, b, narrow, 1, 1.0, c, narrow, 1) };
        results
    }

    /// Convolves some square images of `side` pixels, whose channels come last. `windows` is room to work in.
    fn convolve(
        &self,
        images: &[f32],
        side: usize,
        (kernel, stride): (usize, usize),
        windows: &mut Vec<f32>,
    ) -> Vec<f32> {
        let channels = self.weights.len() / self.outputs() / kernel.pow(2);
        windows.clear();
        for image in images.chunks_exact(side * side * channels) {
            for top in (0..=side - kernel).step_by(stride) {
                for left in (0..=side - kernel).step_by(stride) {
                    for row in top..top + kernel {
                        windows.extend_from_slice(&image[(row * side + left) * channels..][..kernel * channels]);
                    }
                }
            }
        }
        self.apply(windows)
    }
}

fn rectified(mut values: Vec<f32>) -> Vec<f32> {
    values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
    values
}

/// Each row scaled to a root mean square of about 1.
fn normalised(values: &[f32], width: usize) -> Vec<f32> {
    let mut values = values.to_vec();
    for row in values.chunks_exact_mut(width) {
        let scale = (row.iter().map(|value| value * value).sum::<f32>() / width as f32 + 0.01).sqrt().recip();
        row.iter_mut().for_each(|value| *value *= scale);
    }
    values
}

/// Appends the values of a window. Those of a close look lose their mean, and have their contrast evened.
fn append(values: &mut Vec<f32>, window: &[[i8; CHANNELS]], is_close: bool) {
    let start = values.len();
    values.extend(window.as_flattened().iter().map(|&value| f32::from(value) * tiles::UNIT.recip()));
    if is_close {
        let mut means = [0.0; CHANNELS];
        values[start..].chunks_exact(CHANNELS).for_each(|square| add(&mut means, square));
        let brightness = means[..4].iter().sum::<f32>() / 4.0;
        means[..4].fill(brightness);
        add(&mut values[start..], &means.map(|sum| -sum / window.len() as f32));
        let spread =
            (values[start..].iter().map(|value| value * value).sum::<f32>() / (values.len() - start) as f32).sqrt();
        values[start..].iter_mut().for_each(|value| *value *= 0.5 / (spread + 0.1));
    }
}

/// The network, and what it has made of the windows that it has seen.
#[derive(Default)]
pub struct Network {
    encoded: HashMap<u64, Vec<f32>>,
    windows: Vec<f32>,
}

impl Network {
    /// A row of outputs for each tile of a square, whose outermost tiles are the ring.
    pub fn run(&mut self, tiles: &[Tile]) -> Vec<f32> {
        if self.encoded.len() > REMEMBERED {
            self.encoded.clear();
        }
        let (mut rows, mut layers) = (vec![Vec::new(); tiles.len()], &LAYERS[..]);
        for encoder in &ENCODERS {
            let (own, rest) = layers.split_at(encoder.convolutions.len());
            let nothing = vec![0.0; own[own.len() - 1].outputs()];
            for (nth, key) in self.encode(encoder, own, tiles).into_iter().enumerate() {
                rows[nth / encoder.corners.len()].extend_from_slice(key.map_or(&nothing, |key| &self.encoded[&key]));
            }
            layers = rest;
        }
        rows.iter_mut().zip(tiles).for_each(|(row, tile)| row.extend(tile.fill));
        self.judge(layers, &rows.concat(), tiles.len().isqrt())
    }

    /// The key under which each window of each tile is remembered. A close look is taken only inside the ring.
    fn encode(&mut self, encoder: &Encoder, layers: &[Layer], tiles: &[Tile]) -> Vec<Option<u64>> {
        let (side, is_close) = (tiles.len().isqrt(), encoder.side < tiles::SIDE);
        let (mut keys, mut new_keys, mut values, mut window) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (at, tile) in Cell::all(side).zip(tiles) {
            for &(top, left) in encoder.corners {
                if is_close && (at.row % (side - 1) == 0 || at.col % (side - 1) == 0) {
                    keys.push(None);
                    continue;
                }
                window.clear();
                (top..top + encoder.side)
                    .for_each(|row| window.extend_from_slice(&tile.values[row * tiles::SIDE + left..][..encoder.side]));
                let key = FixedState::default().hash_one(window.as_flattened());
                keys.push(Some(key));
                if !self.encoded.contains_key(&key) && !new_keys.contains(&key) {
                    new_keys.push(key);
                    append(&mut values, &window, is_close);
                }
            }
            if values.len() > BATCH || keys.len() == tiles.len() * encoder.corners.len() {
                let (mut values, mut side) = (std::mem::take(&mut values), encoder.side);
                for (layer, &(kernel, stride)) in layers.iter().zip(encoder.convolutions) {
                    values = layer.convolve(&values, side, (kernel, stride), &mut self.windows);
                    side = (side - kernel) / stride + 1;
                    values = rectified(if side == 1 { normalised(&values, layer.outputs()) } else { values });
                }
                let rows = values.chunks_exact(layers[layers.len() - 1].outputs());
                self.encoded.extend(new_keys.drain(..).zip(rows.map(<[f32]>::to_vec)));
            }
        }
        keys
    }

    fn judge(&mut self, layers: &[Layer], encoded: &[f32], side: usize) -> Vec<f32> {
        let [first, blocks @ .., hidden, last] = layers else { unreachable!("the weights are built in") };
        let (mut state, width) = (first.apply(encoded), first.outputs());
        for [near, whole, back] in blocks.as_chunks().0 {
            let level = normalised(&state, width);
            let mut padded = vec![0.0; (side + 2).pow(2) * width];
            for (row, values) in level.chunks_exact(side * width).enumerate() {
                padded[((row + 1) * (side + 2) + 1) * width..][..side * width].copy_from_slice(values);
            }
            let mut values = near.convolve(&padded, side + 2, (3, 1), &mut self.windows);
            add(&mut values, &whole.apply(&pooled(&level, side, width)));
            add(&mut state, &back.apply(&rectified(values)));
        }
        let level = normalised(&state, width);
        let rows = level.chunks_exact(width).zip(encoded.chunks_exact(encoded.len() / side.pow(2)));
        last.apply(&rectified(hidden.apply(&rows.flat_map(<[&[f32]; 2]>::from).collect::<Vec<_>>().concat())))
    }
}

/// Adds `more` to `values`, again and again if it is shorter.
fn add(values: &mut [f32], more: &[f32]) {
    for row in values.chunks_exact_mut(more.len()) {
        row.iter_mut().zip(more).for_each(|(value, more)| *value += more);
    }
}

/// The mean of each column over the tiles inside the ring, and then its greatest value.
fn pooled(values: &[f32], side: usize, width: usize) -> Vec<f32> {
    let (mut means, mut greatest) = (vec![0.0; width], vec![f32::MIN; width]);
    let share = ((side - 2).pow(2) as f32).recip();
    for cell in Cell::all(side - 2) {
        let row = &values[Cell::new(cell.row + 1, cell.col + 1).index(side) * width..][..width];
        for ((mean, greatest), &value) in means.iter_mut().zip(&mut greatest).zip(row) {
            (*mean, *greatest) = (*mean + share * value, greatest.max(value));
        }
    }
    [means, greatest].concat()
}
