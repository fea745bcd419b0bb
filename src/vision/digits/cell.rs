//! One cell with its perspective, its background and its lines taken out: what is left is ink.

use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::colour::{bytes, mean};
use crate::vision::plane::Plane;
use crate::vision::stats::{median, quantile};
use crate::vision::{CellFrame, Grid};

/// The side of a cell's image in pixels: its own size, within what a digit needs and what is quick.
const SIDE: (f32, f32) = (56.0, 64.0);
/// No blurred digit is solid for twice this, in cells. Highlights, discs and shadows are.
const STROKE: f32 = 0.22;
/// This margin of a cell holds its lines.
pub const LINE_MARGIN: f32 = 0.12;
/// Inside this margin is its digit, and no line even on curved paper.
const DIGIT_MARGIN: f32 = 0.2;
/// The share of a cell's middle that even a thin digit has at full strength.
const FULL_INK: f32 = 0.01;
/// A colour channel is used instead of brightness where it shows the ink this much better.
const CHANNEL_GAIN: f32 = 1.8;
/// A camera's noise in one channel reaches this far, in grey levels.
const MIN_CHANNEL: f32 = 45.0;
/// At least this share of a cell is bare, so the ink found there is the paper's grain.
const BARE: f32 = 0.3;
/// A row or column holds a line if this share of it has more than a trace of ink, in grey levels.
const LINE_LENGTH: f32 = 0.8;
const TRACE: f32 = 2.0;
/// The share of a row through a digit that has only the line in it.
const BESIDE_DIGIT: f32 = 0.12;
/// A grid line's ink is taken away this many times over, since it is uneven.
const UNEVEN: f32 = 1.2;
const LUMA: [f32; 3] = [0.299, 0.587, 0.114];

pub struct CellImage {
    /// How far each pixel is from the background, in grey levels.
    pub ink: Plane,
    pub background: Rgb,
    colours: Vec<[f32; 3]>,
}

/// Every `step`th of the values inside a margin of a square image.
fn within<T: Copy>(values: &[T], margin: f32, step: usize) -> Vec<T> {
    let side = values.len().isqrt();
    let inside = (margin * side as f32) as usize..side - (margin * side as f32) as usize;
    let mut kept = Vec::with_capacity(values.len() / step + side);
    for y in inside.clone() {
        kept.extend(values[y * side..][inside.clone()].iter().skip(2 * y % step).step_by(step));
    }
    kept
}

impl CellImage {
    pub fn of(picture: &Picture, grid: &Grid, cell: Cell) -> Self {
        let side = grid.pitch().clamp(SIDE.0, SIDE.1) as usize;
        let colours = resample(picture, &grid.frame(cell), side);
        let samples = within(&colours, LINE_MARGIN, 7);
        let background = [0, 1, 2].map(|channel| median(samples.iter().map(|colour| colour[channel])));
        let weights = darkening_weights(&within(&colours, DIGIT_MARGIN, 3), background);
        let values = colours.iter().map(|&colour| dot(colour, weights)).collect();
        let mut ink = Plane { width: side, height: side, values }.black_hat((STROKE * side as f32) as usize);
        let grain = quantile(&mut within(&ink.values, LINE_MARGIN, 7), BARE);
        ink.values.iter_mut().for_each(|depth| *depth = (*depth - grain).max(0.0));
        erase_lines(&mut ink);
        Self { ink, background: bytes(background), colours }
    }

    /// The strength of the ink in the cell's middle.
    pub fn peak(&self) -> f32 {
        quantile(&mut within(&self.ink.values, DIGIT_MARGIN, 1), 1.0 - FULL_INK / 2.0)
    }

    /// The mean colour of some pixels.
    pub fn colour(&self, pixels: impl Iterator<Item = usize>) -> Rgb {
        bytes(mean(pixels.map(|index| self.colours[index])))
    }
}

fn dot(colour: [f32; 3], weights: [f32; 3]) -> f32 {
    colour[0] * weights[0] + colour[1] * weights[1] + colour[2] * weights[2]
}

/// The weights of red, green and blue that make the ink darkest. Ink is the extreme that is furthest from the
/// background: dark on a light cell, light on a dark one, or of another hue.
fn darkening_weights(colours: &[[f32; 3]], background: [f32; 3]) -> [f32; 3] {
    let mut best = (0.0, LUMA);
    for (weights, handicap) in [(LUMA, 1.0), ([1.0, 0.0, 0.0], CHANNEL_GAIN), ([0.0, 0.0, 1.0], CHANNEL_GAIN)] {
        let ground = dot(background, weights);
        let mut offsets: Vec<f32> = colours.iter().map(|&colour| dot(colour, weights) - ground).collect();
        let needed = if weights == LUMA { 0.0 } else { MIN_CHANNEL.max(handicap * best.0) };
        if offsets.iter().all(|offset| offset.abs() < needed) {
            continue;
        }
        let (dark, light) = (-quantile(&mut offsets, FULL_INK), quantile(&mut offsets, 1.0 - FULL_INK));
        if dark.max(light) > needed {
            best = (dark.max(light) / handicap, weights.map(|weight| if dark >= light { weight } else { -weight }));
        }
    }
    best.1
}

/// The two pixels along one axis that a sample is taken between, and the second one's share.
#[derive(Clone, Copy)]
struct Between(i32, i32, f32);

impl Between {
    /// The nearest two, or where a sample spans about two pixels or more, one from each half of it.
    #[inline]
    fn at(place: f32, span: f32) -> Self {
        match span > 1.8 {
            true => Self((place - span / 4.0) as i32, (place + span / 4.0) as i32, 0.5),
            false => Self((place - 0.5) as i32, (place + 0.5) as i32, (place + 0.5) - (place + 0.5) as i32 as f32),
        }
    }

    #[inline]
    fn colour(self, picture: &Picture, y: i32) -> [f32; 3] {
        let ([a, b, c], [d, e, f]) = (picture.pixel(self.0, y), picture.pixel(self.1, y));
        blend([a.into(), b.into(), c.into()], [d.into(), e.into(), f.into()], self.2)
    }
}

#[inline]
fn blend([a, b, c]: [f32; 3], [d, e, f]: [f32; 3], share: f32) -> [f32; 3] {
    [a + (d - a) * share, b + (e - b) * share, c + (f - c) * share]
}

/// A cell as a square of `side` pixels: interpolated where it is smaller, and averaged where it is larger.
fn resample(picture: &Picture, frame: &CellFrame, side: usize) -> Vec<[f32; 3]> {
    let span = frame.width() / side as f32;
    let places = (0..side).map(|step| (step as f32 + 0.5) / side as f32 - 0.5);
    let mut colours = Vec::with_capacity(side * side);
    if !frame.is_upright() {
        for v in places.clone() {
            colours.extend(places.clone().map(|u| frame.point(u, v)).map(|point| {
                let (x, y) = (Between::at(point.x, span), Between::at(point.y, span));
                blend(x.colour(picture, y.0), x.colour(picture, y.1), y.2)
            }));
        }
        return colours;
    }
    // On a screen every row has the same columns, and most rows of the picture serve two of the cell's.
    let columns: Vec<Between> = places.clone().map(|u| Between::at(frame.point(u, 0.0).x, span)).collect();
    let mut rows = [(i32::MIN, Vec::new()), (i32::MIN, Vec::new())];
    for y in places.map(|v| Between::at(frame.point(0.0, v).y, span)) {
        if rows[1].0 == y.0 {
            rows.swap(0, 1);
        }
        for ((held, row), wanted) in rows.iter_mut().zip([y.0, y.1]) {
            if std::mem::replace(held, wanted) != wanted {
                row.clear();
                row.extend(columns.iter().map(|x| x.colour(picture, wanted)));
            }
        }
        colours.extend(rows[0].1.iter().zip(&rows[1].1).map(|(&above, &below)| blend(above, below, y.2)));
    }
    colours
}

/// Takes from each row and column what runs nearly all along it: grid lines, selection frames and rules inside cells.
fn erase_lines(ink: &mut Plane) {
    let side = ink.width;
    let most_gaps = ((1.0 - LINE_LENGTH) * side as f32) as usize;
    let mut line = Vec::with_capacity(side);
    for (along, across) in [(1, side), (side, 1)] {
        for index in 0..side {
            let pixels = (0..side).map(|step| index * across + step * along);
            if pixels.clone().filter(|&pixel| ink.values[pixel] <= TRACE).nth(most_gaps).is_some() {
                continue;
            }
            line.clear();
            line.extend(pixels.clone().map(|pixel| ink.values[pixel]));
            let is_grid_line = index.min(side - 1 - index) as f32 <= (LINE_MARGIN * side as f32).ceil();
            let level =
                if is_grid_line { UNEVEN * quantile(&mut line, 0.5) } else { quantile(&mut line, BESIDE_DIGIT) };
            pixels.for_each(|pixel| ink.values[pixel] = (ink.values[pixel] - level).max(0.0));
        }
    }
}
