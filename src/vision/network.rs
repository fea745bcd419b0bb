//! Runs the trained network. `training/network.py` defines it, and writes `weights.bin`.
//!
//! Encoders look at each tile alone: one at all of it, and two more closely at its middle and at its sides. So what has
//! been seen before costs nothing. A few blocks then let each tile see its neighbours and the whole grid.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::quality::FixedState;

use super::Grid;
use super::layer::{Layer, ONE, fixed};
use super::tiles::{self, CHANNELS, Straightened};
use crate::pixels::Picture;
use crate::puzzle::Cell;

struct Encoder {
    /// The side of the windows that it looks at, and the top left corner of each in a tile.
    side: usize,
    corners: &'static [(usize, usize)],
    /// Its layers, among all of them.
    layers: Range<usize>,
}

const ENCODERS: [Encoder; 3] = [
    Encoder { side: tiles::SIDE, corners: &[(0, 0)], layers: 0..4 },
    Encoder { side: 16, corners: &[(4, 4)], layers: 4..9 },
    Encoder { side: 8, corners: &[(8, 20), (20, 8)], layers: 9..12 },
];
const JUDGE: Range<usize> = 12..24;
/// It is asked only about a board of letters. One more layer gives its answers.
const LETTERS: Encoder = Encoder { side: 20, corners: &[(2, 2)], layers: 24..29 };
/// This many windows are encoded together, which keeps them in the processor's cache.
const BATCH: usize = 8;
/// An encoder's memory of windows is emptied when it holds this many.
const REMEMBERED: usize = 2048;

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let files: [&[u8]; 2] = [include_bytes!("weights.bin"), include_bytes!("letters.bin")];
    files.into_iter().flat_map(|mut bytes| std::iter::from_fn(move || Layer::parse(&mut bytes))).collect()
});

#[derive(Default)]
pub struct Network {
    /// What each encoder has made of the windows that it has seen, by their hashes.
    windows: [HashMap<u64, Vec<f32>>; ENCODERS.len()],
    /// What they made of each row of tiles at the latest glance, after the hash of its source.
    rows: Vec<(Option<u64>, Vec<f32>)>,
}

/// The windows that wait for one encoder.
#[derive(Default)]
struct Batch {
    keys: Vec<u64>,
    values: Vec<i16>,
}

impl Network {
    /// A row of outputs for each tile of a square, whose outermost tiles are the ring.
    pub fn run(&mut self, picture: &Picture, grid: &Grid) -> Vec<f32> {
        judge(&self.encode(picture, grid, 0..grid.size() + 2), grid.size() + 2)
    }

    /// The same for a board that is being watched. Only the rows that have changed are straightened again.
    pub fn glance(&mut self, picture: &Picture, grid: &Grid) -> Vec<f32> {
        self.rows.resize(grid.size() + 2, (None, Vec::new()));
        for row in 0..grid.size() + 2 {
            let key = tiles::source(picture, grid, row).map(|from| FixedState::default().hash_one((grid.size(), from)));
            if key.is_none() || key != self.rows[row].0 {
                self.rows[row] = (key, self.encode(picture, grid, row..row + 1));
            }
        }
        judge(&self.rows.iter().map(|row| &row.1[..]).collect::<Vec<_>>().concat(), grid.size() + 2)
    }

    fn encode(&mut self, picture: &Picture, grid: &Grid, tiles: Range<usize>) -> Vec<f32> {
        self.windows.iter_mut().filter(|memory| memory.len() > REMEMBERED).for_each(HashMap::clear);
        let (side, straightened) = (grid.size() + 2, Straightened::of(picture, grid, tiles.clone()));
        let (mut batches, mut keys, mut fills) = (ENCODERS.map(|_| Batch::default()), Vec::new(), Vec::new());
        for at in Cell::all(side).filter(|at| tiles.contains(&at.row)) {
            let (tile, is_ring) = (straightened.tile(at), at.row % (side - 1) == 0 || at.col % (side - 1) == 0);
            for (nth, (encoder, batch)) in ENCODERS.iter().zip(&mut batches).enumerate() {
                for &corner in encoder.corners {
                    let is_seen = !(is_ring && encoder.is_close());
                    keys.push(is_seen.then(|| batch.add(encoder, &tile.values, corner, &self.windows[nth])));
                    if batch.keys.len() == BATCH {
                        batch.encode(encoder, &mut self.windows[nth]);
                    }
                }
            }
            fills.push(tile.fill);
        }
        for (nth, batch) in batches.iter_mut().enumerate() {
            batch.encode(&ENCODERS[nth], &mut self.windows[nth]);
        }
        let (mut keys, mut rows) = (keys.into_iter(), Vec::new());
        for fill in fills {
            for (encoder, memory) in ENCODERS.iter().zip(&self.windows) {
                for key in keys.by_ref().take(encoder.corners.len()) {
                    match key {
                        Some(key) => rows.extend_from_slice(&memory[&key]),
                        None => rows.resize(rows.len() + encoder.outputs(), 0.0),
                    }
                }
            }
            rows.extend(fill);
        }
        rows
    }
}

/// A row of outputs for each cell of a board of letters.
pub fn letters(picture: &Picture, grid: &Grid) -> Vec<f32> {
    let straightened = Straightened::of(picture, grid, 1..grid.size() + 1);
    let (mut batch, mut memory, mut keys) = (Batch::default(), HashMap::new(), Vec::new());
    for cell in Cell::all(grid.size()) {
        let tile = straightened.tile(Cell::new(cell.row + 1, cell.col + 1));
        keys.push(batch.add(&LETTERS, &tile.values, LETTERS.corners[0], &memory));
        if batch.keys.len() == BATCH || keys.len() == grid.size().pow(2) {
            batch.encode(&LETTERS, &mut memory);
        }
    }
    let encoded: Vec<f32> = keys.iter().flat_map(|key| &memory[key]).copied().collect();
    LAYERS[LETTERS.layers.end].apply(&fixed(&encoded, 0.0), 1)
}

impl Encoder {
    /// A close look is taken only inside the ring.
    fn is_close(&self) -> bool {
        self.side < tiles::SIDE
    }

    fn outputs(&self) -> usize {
        LAYERS[self.layers.end - 1].outputs
    }
}

impl Batch {
    /// The hash of a window, which is added unless it is known.
    fn add(
        &mut self,
        encoder: &Encoder,
        tile: &[[i16; CHANNELS]],
        (top, left): (usize, usize),
        memory: &HashMap<u64, Vec<f32>>,
    ) -> u64 {
        let start = self.values.len();
        for row in tile.chunks_exact(tiles::SIDE).skip(top).take(encoder.side) {
            self.values.extend_from_slice(row[left..][..encoder.side].as_flattened());
        }
        let key = FixedState::default().hash_one(&self.values[start..]);
        if memory.contains_key(&key) || self.keys.contains(&key) {
            self.values.truncate(start);
            return key;
        } else if encoder.is_close() {
            even(&mut self.values[start..]);
        }
        self.keys.push(key);
        key
    }

    fn encode(&mut self, encoder: &Encoder, memory: &mut HashMap<u64, Vec<f32>>) {
        let [first, others @ ..] = &LAYERS[encoder.layers.clone()] else { unreachable!("the weights are built in") };
        self.values.extend(fixed(&[], 0.0));
        let (mut values, mut side) = (first.apply(&self.values, encoder.side), first.side_after(encoder.side));
        for layer in others {
            (values, side) = (layer.apply(&fixed(&values, 0.0), side), layer.side_after(side));
        }
        let values = normalised(&values, encoder.outputs());
        let rows = values.chunks_exact(encoder.outputs()).map(|row| row.iter().map(|value| value.max(0.0)).collect());
        memory.extend(self.keys.drain(..).zip(rows));
        self.values.clear();
    }
}

/// Takes a window's mean from it, and evens its contrast.
fn even(window: &mut [i16]) {
    /// A whole number of squares, and of any processor's vectors.
    const RUN: usize = 8 * CHANNELS;
    let (count, runs) = ((window.len() / CHANNELS) as i32, window.as_chunks_mut::<RUN>().0);
    let (mut sums, mut squares) = ([0; RUN], [0; RUN]);
    runs.iter().for_each(|run| sums.iter_mut().zip(run).for_each(|(sum, &value)| *sum += i32::from(value)));
    let mut means: [i32; CHANNELS] = std::array::from_fn(|channel| sums.iter().skip(channel).step_by(CHANNELS).sum());
    let brightness = means[..4].iter().sum::<i32>() / 4;
    means[..4].fill(brightness);
    let means: [i16; RUN] = std::array::from_fn(|nth| (means[nth % CHANNELS] / count) as i16);
    for run in runs.iter_mut() {
        for ((value, mean), square) in run.iter_mut().zip(&means).zip(&mut squares) {
            *value -= mean;
            *square += i32::from(*value).pow(2);
        }
    }
    let spread = (squares.iter().map(|&square| square as f32).sum::<f32>() / window.len() as f32).sqrt() / ONE;
    let gain = (0.5 * ONE / (spread + 0.1)) as i32;
    window
        .iter_mut()
        .for_each(|value| *value = ((i32::from(*value) * gain + ONE as i32 / 2) >> ONE.log2() as u32) as i16);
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

fn judge(encoded: &[f32], side: usize) -> Vec<f32> {
    let [first, blocks @ .., hidden, last] = &LAYERS[JUDGE] else { unreachable!("the weights are built in") };
    let signed = |values: &[f32]| fixed(values, f32::MIN);
    let (mut state, width) = (first.apply(&signed(encoded), 1), first.outputs);
    for [near, whole, back] in blocks.as_chunks().0 {
        let level = normalised(&state, width);
        let mut padded = vec![0.0; (side + 2).pow(2) * width];
        for (row, values) in level.chunks_exact(side * width).enumerate() {
            padded[((row + 1) * (side + 2) + 1) * width..][..side * width].copy_from_slice(values);
        }
        let mut values = near.apply(&signed(&padded), side + 2);
        add(&mut values, &whole.apply(&signed(&pooled(&level, side, width)), 1));
        add(&mut state, &back.apply(&fixed(&values, 0.0), 1));
    }
    let level = normalised(&state, width);
    let rows = level.chunks_exact(width).zip(encoded.chunks_exact(encoded.len() / side.pow(2)));
    let both = rows.flat_map(<[&[f32]; 2]>::from).collect::<Vec<_>>().concat();
    last.apply(&fixed(&hidden.apply(&signed(&both), 1), 0.0), 1)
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
