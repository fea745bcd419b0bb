//! Isolates a cell's glyph, and tells large digits from pencil marks and dirt by geometry alone.

use super::cell::CellImage;
use crate::pixels::Rgb;
use crate::vision::plane::{Blob, Plane};
use crate::vision::stats::{median, quantile};

/// Fainter than this, in grey levels, is grain or print showing through.
const MIN_CONTRAST: f32 = 9.0;
/// A glyph's outline is at this share of its peak.
const OUTLINE: f32 = 0.4;
/// A serif's hairlines, and the diagonal of a blurred 4, reach only this share.
const HAIRLINE: f32 = 0.25;
/// A piece that never reaches this share of the peak is not of the glyph.
const SOLID: f32 = 0.55;
/// How far from a cell's centre a digit's may be, in cells.
const OFF_CENTRE: f32 = 0.24;
/// The smallest digit on any site, in cells.
const MIN_HEIGHT: f32 = 0.17;
/// Under this share of the digits' height is a pencil mark. Small letters such as `a` reach 0.72.
const SMALL: f32 = 0.78;
const SMALL_LETTER: f32 = 0.62;
/// Under this share of the digits' contrast is dirt. Grey givens beside black digits reach 0.4.
const FAINT: f32 = 0.27;
/// This many times wider than the digits, for its height, is the grain of a shaded cell.
const BLOT: f32 = 1.55;
/// The margin around a glyph's ink, in pixels: room for its soft edge.
const PAD: usize = 4;
/// Under this height in pixels, a soft edge is one pixel wide and the next character may be two away.
const TINY: usize = 16;
/// The radius over which a resampled pixel averages, in its own size: enough to hide where the pixels fell.
const SMOOTHING: f32 = 1.2;
/// The side of the square on which glyphs are compared.
const SHAPE_SIDE: usize = 18;

/// What may be a digit.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// From 0 to 1, with a margin around it.
    pub ink: Plane,
    /// The ink's width and height in pixels of `ink`, to a fraction.
    pub extent: (f32, f32),
    /// The middle of that box.
    pub centre: (f32, f32),
    /// The pixels of `ink` that a cell spans.
    pub cell_side: f32,
    /// How far below the cell's centre its own is, in cells.
    pub drop: f32,
    pub contrast: f32,
    pub colour: Rgb,
    /// Whether other marks like it share the cell.
    crowded: bool,
}

/// What a cell holds, before it is compared with the others.
pub struct Finding {
    pub glyph: Option<Glyph>,
    /// The strongest ink that is not a line.
    pub ink: f32,
    pub background: Rgb,
}

/// `pairs` allows two digits side by side, for the boards that count past 9.
pub fn isolate(image: &CellImage, pairs: bool) -> Finding {
    let side = image.ink.width as f32;
    let inside = |blob: &Blob| blob.xs.start.min(blob.ys.start) > 0 && blob.xs.end.max(blob.ys.end) < image.ink.width;
    let (peak, background) = (image.peak(), image.background);
    if peak < MIN_CONTRAST {
        let corners = image.ink.blobs(3.0 * MIN_CONTRAST);
        let marks = corners
            .iter()
            .filter(|blob| inside(blob) && blob.ys.len() as f32 > 0.1 * side && blob.xs.len() * 2 < image.ink.width);
        return Finding { background, glyph: None, ink: marks.map(|blob| blob.peak).fold(0.0, f32::max) };
    }
    let off_centre = |blob: &Blob| (blob.centre().0 / side - 0.5).abs().max((blob.centre().1 / side - 0.5).abs());
    // A digit that touches what is left of a line comes free at a higher level.
    let pieces = |level: f32| {
        let mut blobs = image.ink.blobs(level * peak);
        blobs.retain(|blob| blob.peak >= SOLID * peak && off_centre(blob) < 0.42);
        blobs.sort_by_key(|blob| std::cmp::Reverse((off_centre(blob) <= OFF_CENTRE, blob.pixels.len())));
        blobs
    };
    let is_free = |blobs: &Vec<Blob>| blobs.first().is_some_and(|blob| inside(blob) && off_centre(blob) <= OFF_CENTRE);
    let mut blobs = [HAIRLINE, OUTLINE, 0.55].into_iter().map(pieces).find(is_free).unwrap_or_else(|| pieces(0.5));
    let ink = if blobs.iter().any(inside) { peak } else { 0.0 };
    if blobs.is_empty() {
        return Finding { background, glyph: None, ink };
    }
    let mut main = blobs.remove(0);
    while let Some(index) = blobs.iter().position(|blob| belongs(&main, blob, side, pairs)) {
        main.absorb(&blobs.remove(index));
    }
    let like_it = |blob: &&Blob| inside(blob) && 10 * blob.ys.len() >= 7 * main.ys.len() && blob.xs.len() > 2;
    let crowded = blobs.iter().any(|blob| like_it(&blob));
    let fits = off_centre(&main) <= OFF_CENTRE && main.ys.len().max(main.xs.len()) as f32 >= MIN_HEIGHT * side;
    let core = main.pixels.iter().copied().filter(|&index| image.ink.values[index] >= 0.8 * peak.min(main.peak));
    let glyph = || Glyph { colour: image.colour(core), crowded, ..Glyph::cut(&image.ink, &main, peak) };
    Finding { background, glyph: fits.then(glyph), ink }
}

/// Whether a piece is a part of the glyph that a thin stroke left apart, or its second digit.
fn belongs(main: &Blob, piece: &Blob, side: f32, pairs: bool) -> bool {
    let gap =
        |a: &std::ops::Range<usize>, b: &std::ops::Range<usize>| a.start.max(b.start) as f32 - a.end.min(b.end) as f32;
    let (across, down) = (gap(&main.xs, &piece.xs), gap(&main.ys, &piece.ys));
    let level = -down >= 0.8 * main.ys.len().max(piece.ys.len()) as f32;
    let is_pair = pairs && level && across <= 0.4 * main.ys.len() as f32;
    let tall = (main.ys.end.max(piece.ys.end) - main.ys.start.min(piece.ys.start)) as f32;
    is_pair || across < 0.0 && down <= 0.02 * side && tall < 0.88 * side
}

impl Glyph {
    /// One piece of a plane of ink, without its neighbours. `contrast` is the strength of full ink.
    pub fn cut(plane: &Plane, blob: &Blob, contrast: f32) -> Self {
        let (width, height) = (blob.xs.len() + 2 * PAD, blob.ys.len() + 2 * PAD);
        let mut mask = Plane { width, height, values: vec![0.0; width * height] };
        let mut level = f32::INFINITY;
        for &index in &blob.pixels {
            let (x, y) = (index % plane.width + PAD - blob.xs.start, index / plane.width + PAD - blob.ys.start);
            mask.values[y * width + x] = 1.0;
            level = level.min(plane.values[index]);
        }
        // The soft edge just outside the blob is a part of the shape. Ink as strong as the blob's is a neighbour's.
        let reach = mask.blurred(if blob.ys.len() < TINY { 1 } else { 3 });
        let ink = Plane::from_fn(width, height, |x, y| {
            let (column, row) = ((blob.xs.start + x).wrapping_sub(PAD), (blob.ys.start + y).wrapping_sub(PAD));
            let depth = if column < plane.width && row < plane.height { plane.at(column, row) } else { 0.0 };
            let is_neighbour = mask.at(x, y) == 0.0 && depth >= level;
            if is_neighbour { 0.0 } else { (depth / contrast).clamp(0.0, 1.0) * (8.0 * reach.at(x, y)).min(1.0) }
        });
        let (left, right) = span((0..width).map(|x| (0..height).map(|y| ink.at(x, y)).fold(0.0, f32::max)).collect());
        let (top, bottom) = span(ink.values.chunks(width).map(|row| row.iter().copied().fold(0.0, f32::max)).collect());
        Self {
            ink,
            extent: (right - left, bottom - top),
            centre: (left.midpoint(right), top.midpoint(bottom)),
            cell_side: plane.width as f32,
            drop: blob.centre().1 / plane.width as f32 - 0.5,
            contrast,
            colour: Rgb::default(),
            crowded: false,
        }
    }

    /// A square of `side` pixels around the glyph's centre, each of which spans `steps` of its own, across and down.
    pub fn resampled(&self, side: usize, steps: (f32, f32)) -> Plane {
        let across = tent_filters(self.ink.width, self.centre.0, side, steps.0);
        let mut row = vec![0.0; self.ink.width];
        let mut values = Vec::with_capacity(side * side);
        for (first, weights) in tent_filters(self.ink.height, self.centre.1, side, steps.1) {
            row.fill(0.0);
            for (source, weight) in self.ink.values.chunks_exact(self.ink.width).skip(first).zip(weights) {
                row.iter_mut().zip(source).for_each(|(sum, value)| *sum += weight * value);
            }
            values.extend(across.iter().map(|(first, weights)| dot(&row[*first..], weights)));
        }
        Plane { width: side, height: side, values }
    }

    /// In cells.
    pub fn height(&self) -> f32 {
        self.extent.1 / self.cell_side
    }

    pub fn is_upright(&self) -> bool {
        self.extent.1 >= self.extent.0
    }

    /// The same glyph a quarter turn anticlockwise, as it looks from the next side of [`Grid::turned`](crate::vision::Grid::turned).
    #[must_use]
    pub fn turned(&self) -> Self {
        let ink = Plane::from_fn(self.ink.height, self.ink.width, |x, y| self.ink.at(self.ink.width - 1 - y, x));
        let centre = (self.centre.1, self.ink.width as f32 - self.centre.0);
        Self { ink, extent: (self.extent.1, self.extent.0), centre, drop: 0.0, ..*self }
    }

    /// The glyph at a standard size, for comparing with others.
    pub fn shape(&self) -> Shape {
        let step = 1.2 * self.extent.1.max(self.extent.0) / SHAPE_SIDE as f32;
        let small = self.resampled(SHAPE_SIDE, (step, step));
        // Without its broad outline, which all blurred digits share, a shape is mostly what sets it apart.
        let detail = small.zip(&small.blurred(6), |fine, broad| fine - 0.7 * broad);
        let mean = detail.values.iter().sum::<f32>() / detail.values.len() as f32;
        let length = detail.values.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt().max(f32::EPSILON);
        Shape(detail.map(|value| (value - mean) / length).values)
    }
}

/// For each of `count` places `step` apart around `centre`, the first of the pixels that it averages and their weights.
fn tent_filters(length: usize, centre: f32, count: usize, step: f32) -> Vec<(usize, Vec<f32>)> {
    let radius = (SMOOTHING * step).max(1.0);
    let mut filters = Vec::with_capacity(count);
    for index in 0..count {
        let place = centre + (index as f32 + 0.5 - count as f32 / 2.0) * step - 0.5;
        let [first, end] = [place - radius, place + radius].map(|edge| ((edge + 1.0) as usize).min(length));
        let weights = (first..end).map(|pixel| (1.0 - (pixel as f32 - place).abs() / radius) / radius);
        filters.push((first, weights.collect()));
    }
    filters
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Where a profile first and last crosses the outline, to a fraction of a pixel.
fn span(profile: Vec<f32>) -> (f32, f32) {
    let rise = |values: &mut dyn Iterator<Item = f32>| {
        let mut before = 0.0;
        let crossing = values.enumerate().find_map(|(index, value)| {
            let last = std::mem::replace(&mut before, value);
            (value >= OUTLINE).then(|| index as f32 - 0.5 + (OUTLINE - last) / (value - last))
        });
        crossing.unwrap_or(0.0)
    };
    let start = rise(&mut profile.iter().copied());
    (start, (profile.len() as f32 - rise(&mut profile.iter().rev().copied())).max(start + 1.0))
}

/// A glyph as a vector of length 1.
#[derive(Clone, Debug)]
pub struct Shape(Vec<f32>);

impl Shape {
    /// One less the correlation.
    pub fn distance(&self, other: &Self) -> f32 {
        1.0 - dot(&self.0, &other.0)
    }
}

/// How one board's digits look.
#[derive(Clone, Copy, Debug, Default)]
pub struct Print {
    /// In cells.
    pub height: f32,
    pub contrast: f32,
    /// Width over height.
    pub aspect: f32,
    pub has_letters: bool,
}

impl Print {
    /// Taken from the tallest common size, since pencil marks may outnumber the digits.
    pub fn of<'a>(glyphs: impl Iterator<Item = &'a Glyph> + Clone, has_letters: bool) -> Self {
        let alone = glyphs.filter(|glyph| !glyph.crowded);
        let strong = quantile(&mut alone.clone().map(|glyph| glyph.contrast).collect::<Vec<_>>(), 0.85);
        let clear = alone.filter(|glyph| glyph.contrast >= FAINT * strong);
        let tall = quantile(&mut clear.clone().map(Glyph::height).collect::<Vec<_>>(), 0.75);
        let digits = clear.filter(|glyph| glyph.height() >= SMALL * tall);
        Self {
            height: median(digits.clone().map(Glyph::height)),
            aspect: median(digits.clone().map(|glyph| glyph.extent.0 / glyph.extent.1)),
            contrast: median(digits.map(|glyph| glyph.contrast)),
            has_letters,
        }
    }

    pub fn is_digit(&self, glyph: &Glyph) -> bool {
        let least = match (glyph.crowded, self.has_letters) {
            (true, _) => 0.9,
            (false, true) => SMALL_LETTER,
            (false, false) => SMALL,
        };
        let is_blot = !self.has_letters && glyph.extent.0 / glyph.extent.1 > BLOT * self.aspect.max(0.6);
        glyph.height() >= least * self.height && self.is_ink(glyph.contrast) && !is_blot
    }

    pub fn is_ink(&self, contrast: f32) -> bool {
        contrast >= FAINT * self.contrast
    }
}
