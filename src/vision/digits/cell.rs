//! One cell with its perspective, its background and its lines taken out: what is left is ink.

use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::Grid;
use crate::vision::colour::{bytes, mean};
use crate::vision::plane::Plane;
use crate::vision::stats::{median, quantile};

/// The side of a cell's image in pixels: its own size, within what a digit needs and what is quick.
const SIDE: (f32, f32) = (56.0, 80.0);
/// No blurred digit is solid for twice this, in cells. Highlights, discs and shadows are.
const STROKE: f32 = 0.22;
/// This margin of a cell holds its lines.
const CLEAR: f32 = 0.12;
/// Inside this margin is its digit, and no line even on curved paper.
const MARGIN: f32 = 0.2;
/// A colour channel is used instead of brightness where it shows the ink this much better.
const CHANNEL_GAIN: f32 = 1.8;
/// A camera's noise in one channel reaches this far.
const MIN_CHANNEL: f32 = 45.0;
const LUMA: [f32; 3] = [0.299, 0.587, 0.114];

pub struct CellImage {
    /// How far each pixel is from the background, in grey levels.
    pub ink: Plane,
    pub background: Rgb,
    colours: Vec<[f32; 3]>,
}

/// The pixels inside a margin, in a image of `side` pixels.
fn within(side: usize, margin: f32) -> impl Iterator<Item = usize> + Clone {
    let inside = (margin * side as f32) as usize..side - (margin * side as f32) as usize;
    inside.clone().flat_map(move |y| inside.clone().map(move |x| y * side + x))
}

impl CellImage {
    pub fn of(picture: &Picture, grid: &Grid, cell: Cell) -> Self {
        let side = grid.pitch().clamp(SIDE.0, SIDE.1) as usize;
        let colours = resample(picture, grid, cell, side);
        let sparse = || within(side, MARGIN).step_by(3).map(|index| colours[index]);
        let usual =
            [0, 1, 2].map(|channel| median(within(side, CLEAR).step_by(5).map(|index| colours[index][channel])));
        // Ink is the rarer extreme: dark on a light cell, light on a dark one, or of another hue.
        let mut best = (0.0, LUMA);
        for (weights, handicap) in [(LUMA, 1.0), ([1.0, 0.0, 0.0], CHANNEL_GAIN), ([0.0, 0.0, 1.0], CHANNEL_GAIN)] {
            let mut offsets: Vec<f32> = sparse().map(|colour| dot(colour, weights) - dot(usual, weights)).collect();
            let (dark, light) = (-quantile(&mut offsets, 0.01), quantile(&mut offsets, 0.99));
            if dark.max(light) / handicap > best.0 && (weights == LUMA || dark.max(light) >= MIN_CHANNEL) {
                best = (dark.max(light) / handicap, weights.map(|weight| if dark >= light { weight } else { -weight }));
            }
        }
        let grey =
            Plane { width: side, height: side, values: colours.iter().map(|&colour| dot(colour, best.1)).collect() };
        let mut ink = grey.black_hat((STROKE * side as f32) as usize);
        // Grain makes shallow hollows everywhere.
        let floor =
            quantile(&mut within(side, CLEAR).step_by(5).map(|index| ink.values[index]).collect::<Vec<_>>(), 0.3);
        ink = ink.map(|depth| (depth - floor).max(0.0));
        erase_lines(&mut ink);
        Self { ink, background: bytes(usual), colours }
    }

    /// The strength of the ink in the cell's middle.
    pub fn peak(&self) -> f32 {
        quantile(&mut within(self.ink.width, MARGIN).map(|index| self.ink.values[index]).collect::<Vec<_>>(), 0.995)
    }

    /// The mean colour of some pixels.
    pub fn colour(&self, pixels: impl Iterator<Item = usize>) -> Rgb {
        bytes(mean(pixels.map(|index| self.colours[index])))
    }
}

fn dot(colour: [f32; 3], weights: [f32; 3]) -> f32 {
    colour[0] * weights[0] + colour[1] * weights[1] + colour[2] * weights[2]
}

/// A cell as a square of `side` pixels: interpolated where it is smaller, and averaged where it is larger.
fn resample(picture: &Picture, grid: &Grid, cell: Cell, side: usize) -> Vec<[f32; 3]> {
    let frame = grid.frame(cell);
    let spread = (frame.width() / side as f32 / 2.0).max(0.5);
    let mut colours = Vec::with_capacity(side * side);
    let places = (0..side).map(|step| (step as f32 + 0.5) / side as f32 - 0.5);
    for v in places.clone() {
        colours.extend(places.clone().map(|u| {
            let point = frame.point(u, v);
            let split = |place: f32| match spread > 0.9 {
                true => ((place - spread / 2.0) as i32, (place + spread / 2.0) as i32, 0.5),
                false => ((place - 0.5) as i32, (place + 0.5) as i32, (place + 0.5) - (place + 0.5) as i32 as f32),
            };
            let ((x0, x1, tx), (y0, y1, ty)) = (split(point.x), split(point.y));
            let [a, b, c, d] = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(|(x, y)| picture.pixel(x, y));
            let blend = |from: f32, to: f32, t: f32| from + (to - from) * t;
            [0, 1, 2].map(|i| blend(blend(a[i].into(), b[i].into(), tx), blend(c[i].into(), d[i].into(), tx), ty))
        }));
    }
    colours
}

/// Takes from each row and column what runs nearly all along it: grid lines, selection frames and rules inside cells.
fn erase_lines(ink: &mut Plane) {
    let side = ink.width;
    let mut line = Vec::with_capacity(side);
    for (along, across) in [(1, side), (side, 1)] {
        for start in (0..side).map(|index| index * across) {
            let pixels = (0..side).map(|step| start + step * along);
            // Most lines of most cells are empty.
            if pixels.clone().filter(|&index| ink.values[index] > 2.0).count() * 10 >= 8 * side {
                line.clear();
                line.extend(pixels.clone().map(|index| ink.values[index]));
                let near_edge = (start / across).min(side - 1 - start / across) < side / 7;
                let level = if near_edge { quantile(&mut line, 0.5) * 1.2 } else { quantile(&mut line, 0.12) };
                pixels.for_each(|index| ink.values[index] = (ink.values[index] - level).max(0.0));
            }
        }
    }
}
