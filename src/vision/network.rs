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
const BATCH: usize = 40_000;
/// An encoder's memory of windows is emptied when it holds this many.
const REMEMBERED: usize = 2048;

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

/// The network, and what each encoder has made of the windows that it has seen.
#[derive(Default)]
pub struct Network([Memory; ENCODERS.len()]);

#[derive(Default)]
struct Memory(HashMap<u64, Vec<f32>>);

impl Network {
    /// A row of outputs for each tile of a square, whose outermost tiles are the ring.
    pub fn run(&mut self, tiles: &[Tile]) -> Vec<f32> {
        let mut layers = &LAYERS[..];
        let [whole, middle, sides] = ENCODERS
            .each_ref()
            .map(|encoder| (encoder, layers.split_off(..encoder.convolutions.len()).unwrap_or_default()));
        let [of_whole, of_middle, of_sides] = &mut self.0;
        // The two close looks together are about as much work as the whole tile.
        let mut close = [Vec::new(), Vec::new()];
        let whole = std::thread::scope(|scope| {
            scope.spawn(|| close = [of_middle.encode(middle, tiles), of_sides.encode(sides, tiles)]);
            of_whole.encode(whole, tiles)
        });
        let mut rows = Vec::new();
        for (nth, tile) in tiles.iter().enumerate() {
            for encoded in [&whole, &close[0], &close[1]] {
                let width = encoded.len() / tiles.len();
                rows.extend_from_slice(&encoded[nth * width..][..width]);
            }
            rows.extend(tile.fill);
        }
        judge(layers, &rows, tiles.len().isqrt())
    }
}

impl Memory {
    /// A row for each window of each tile. A close look is taken only inside the ring.
    fn encode(&mut self, (encoder, layers): (&Encoder, &[Layer]), tiles: &[Tile]) -> Vec<f32> {
        if self.0.len() > REMEMBERED {
            self.0.clear();
        }
        let (side, is_close, width) =
            (tiles.len().isqrt(), encoder.side < tiles::SIDE, layers[layers.len() - 1].outputs());
        let (mut keys, mut new_keys, mut values, mut window, mut room) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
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
                if !self.0.contains_key(&key) && !new_keys.contains(&key) {
                    new_keys.push(key);
                    append(&mut values, &window, is_close);
                }
            }
            if values.len() > BATCH || keys.len() == tiles.len() * encoder.corners.len() {
                let (mut values, mut side) = (std::mem::take(&mut values), encoder.side);
                for (layer, &(kernel, stride)) in layers.iter().zip(encoder.convolutions) {
                    values = layer.convolve(&values, side, (kernel, stride), &mut room);
                    side = (side - kernel) / stride + 1;
                    values = rectified(if side == 1 { normalised(&values, width) } else { values });
                }
                self.0.extend(new_keys.drain(..).zip(values.chunks_exact(width).map(<[f32]>::to_vec)));
            }
        }
        let nothing = vec![0.0; width];
        keys.into_iter().map(|key| key.map_or(&nothing[..], |key| &self.0[&key])).collect::<Vec<_>>().concat()
    }
}

fn judge(layers: &[Layer], encoded: &[f32], side: usize) -> Vec<f32> {
    let [first, blocks @ .., hidden, last] = layers else { unreachable!("the weights are built in") };
    let (mut state, width, mut room) = (first.apply(encoded), first.outputs(), Vec::new());
    for [near, whole, back] in blocks.as_chunks().0 {
        let level = normalised(&state, width);
        let mut padded = vec![0.0; (side + 2).pow(2) * width];
        for (row, values) in level.chunks_exact(side * width).enumerate() {
            padded[((row + 1) * (side + 2) + 1) * width..][..side * width].copy_from_slice(values);
        }
        let mut values = near.convolve(&padded, side + 2, (3, 1), &mut room);
        add(&mut values, &whole.apply(&pooled(&level, side, width)));
        add(&mut state, &back.apply(&rectified(values)));
    }
    let level = normalised(&state, width);
    let rows = level.chunks_exact(width).zip(encoded.chunks_exact(encoded.len() / side.pow(2)));
    last.apply(&rectified(hidden.apply(&rows.flat_map(<[&[f32]; 2]>::from).collect::<Vec<_>>().concat())))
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
