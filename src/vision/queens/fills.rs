//! Each cell's colour, without its mark, its stripes or the pointer.

use crate::config::theme::{self, Sampling};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::colour::{Colour, distance, luma, mean};
use crate::vision::grid::{CellFrame, Grid};
use crate::vision::sides;
use crate::vision::stats::median;

const PER_SIDE: usize = 10;
const SAMPLES: usize = 4 * PER_SIDE;
/// The ring of samples, in cells from the centre: outside a crown, inside the thickest border.
const RING: [f32; 2] = [0.31, 0.35];
/// Each side of the ring stops this far along, because large crosses reach into the corners.
const ALONG: f32 = 0.25;
/// Samples this close in every channel are one colour, given JPEG's noise.
const ALIKE: u8 = 14;
/// A second colour with this share of the ring may be the fill, and the first the stripes.
const RIVAL_SHARE: f32 = 0.25;
/// The band that average sampling covers, in cells from the centre.
const BAND: std::ops::RangeInclusive<f32> = 0.27..=0.41;

#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub colour: Colour,
    /// The colour of stripes that run across the whole cell.
    pub stripes: Option<Rgb>,
    /// The share of the ring that has the fill's colour.
    pub purity: f32,
}

/// What the ring of one cell holds.
pub struct Ring {
    pub prevailing: [f32; 3],
    pub rival: Option<[f32; 3]>,
    samples: [Rgb; SAMPLES],
}

/// Where a cell is sampled.
pub fn sample_places() -> [(f32, f32); SAMPLES] {
    std::array::from_fn(|index| {
        let step = index % PER_SIDE;
        let (out, along) = (RING[step % 2], ALONG * (2.0 * step as f32 / (PER_SIDE - 1) as f32 - 1.0));
        [(along, -out), (out, along), (along, out), (-out, along)][index / PER_SIDE]
    })
}

impl Ring {
    pub fn of(picture: &Picture, frame: &CellFrame) -> Self {
        let samples = sample_places().map(|(u, v)| frame.pixel(picture, u, v));
        if samples.iter().all(|&sample| sample == samples[0]) {
            return Self { prevailing: samples[0].map(f32::from), rival: None, samples };
        }
        let (prevailing, _) = mode(&samples);
        let rest: Vec<Rgb> =
            samples.into_iter().filter(|&sample| distance(sample, bytes(prevailing)) > 2 * ALIKE).collect();
        let rival = Some(mode(&rest)).filter(|&(_, count)| count as f32 >= RIVAL_SHARE * SAMPLES as f32);
        Self { prevailing, rival: rival.map(|(colour, _)| colour), samples }
    }

    /// The cell as it is, given that `fill` is the colour under any stripes.
    pub fn filled_with(&self, fill: [f32; 3]) -> Fill {
        let apart = |sample: &Rgb| distance(*sample, bytes(fill));
        let off = |sample: &Rgb| apart(sample) > 2 * ALIKE;
        // Stripes cross every side of the ring. A pointer or a large mark reaches one or two.
        let sides = self.samples.chunks(PER_SIDE);
        let striped = sides.filter(|side| side.iter().any(off) && !side.iter().all(off)).count() == 4;
        let mut strays: Vec<Rgb> = self.samples.into_iter().filter(off).collect();
        strays.sort_by_key(apart);
        let purity = 1.0 - strays.len() as f32 / SAMPLES as f32;
        Fill {
            colour: Colour::new(fill),
            stripes: strays.get(strays.len() * 3 / 4).copied().filter(|_| striped),
            purity,
        }
    }
}

pub fn bytes(rgb: [f32; 3]) -> Rgb {
    rgb.map(|channel| (channel + 0.5) as u8)
}

/// The mean of the largest bunch of alike samples, and their number.
fn mode(samples: &[Rgb]) -> ([f32; 3], usize) {
    let near = |centre: Rgb| samples.iter().filter(move |&&sample| distance(sample, centre) <= ALIKE);
    let centre = samples.iter().step_by(2).max_by_key(|&&sample| near(sample).count()).copied().unwrap_or_default();
    let average = |centre: Rgb| mean(near(centre).map(|sample| sample.map(f32::from)));
    let centre = bytes(average(centre));
    (average(centre), near(centre).count())
}

/// Every cell's fill, row by row.
pub fn measure(picture: &Picture, grid: &Grid, how: &theme::Colour) -> Vec<Fill> {
    let frames: Vec<CellFrame> = Cell::all(grid.size()).map(|cell| grid.frame(cell)).collect();
    let rings: Vec<Ring> = frames.iter().map(|frame| Ring::of(picture, frame)).collect();
    let mut fills: Vec<Fill> = rings.iter().map(|ring| ring.filled_with(under_stripes(ring, &rings))).collect();
    if how.sampling == Sampling::Average {
        for (fill, frame) in fills.iter_mut().zip(&frames) {
            (fill.colour, fill.purity) = (average(picture, frame), 1.0);
        }
    }
    fills
}

/// Of a ring's two colours, the one that plain cells have too; failing that, the one that is not red or pale.
fn under_stripes(ring: &Ring, all: &[Ring]) -> [f32; 3] {
    let (first, Some(second)) = (ring.prevailing, ring.rival) else { return ring.prevailing };
    let is_plain = |colour: [f32; 3]| {
        all.iter().any(|other| other.rival.is_none() && distance(bytes(other.prevailing), bytes(colour)) <= ALIKE / 2)
    };
    let paler = first.iter().zip(second).all(|(&a, b)| a >= b - 3.0) && luma(bytes(first)) > 200.0;
    match (is_plain(first), is_plain(second)) {
        (false, true) => second,
        (false, false) if paler || is_reddened(bytes(first), bytes(second)) => second,
        _ => first,
    }
}

/// Whether `colour` is `base` under a layer of red.
pub fn is_reddened(colour: Rgb, base: Rgb) -> bool {
    let redness = |[r, g, b]: Rgb| 2 * i32::from(r) - i32::from(g) - i32::from(b);
    redness(colour) > redness(base) + 2 * i32::from(ALIKE) && colour[1] < base[1]
}

fn average(picture: &Picture, frame: &CellFrame) -> Colour {
    let steps = (frame.width() as i32 / 2).clamp(8, 48);
    let places = (-steps..=steps).map(|step| step as f32 / steps as f32 * 0.5);
    let all = places.clone().flat_map(|v| places.clone().map(move |u| (u, v)));
    let band = all.filter(|(u, v)| BAND.contains(&u.abs().max(v.abs())));
    Colour::mean(band.map(|(u, v)| frame.pixel(picture, u, v).map(f32::from)))
}

/// Takes out a gradient across the whole board. Most neighbours share a region, so their median step is its slope.
pub fn levelled(size: usize, colours: &[Colour]) -> Vec<Colour> {
    let slope = |vertical: bool| {
        let pairs = sides::all(size).filter(|side| side.is_vertical() == vertical);
        let pairs: Vec<_> = pairs.map(|side| [side.first, side.second].map(|cell| colours[cell.index(size)])).collect();
        let usual = median(pairs.iter().map(|[a, b]| a.delta(*b)));
        let within = pairs.iter().filter(|[a, b]| a.delta(*b) <= 1.5 * usual);
        mean(within.map(|[a, b]| [0, 1, 2].map(|i| ((b.rgb[i] + 1.0) / (a.rgb[i] + 1.0)).ln())))
    };
    let (across, down, middle) = (slope(true), slope(false), (size - 1) as f32 / 2.0);
    let level = |(cell, colour): (Cell, &Colour)| {
        let rise = |i: usize| across[i] * (cell.col as f32 - middle) + down[i] * (cell.row as f32 - middle);
        Colour::new([0, 1, 2].map(|i| colour.rgb[i] / rise(i).exp()))
    };
    Cell::all(size).zip(colours).map(level).collect()
}
