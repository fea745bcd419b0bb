//! A small one-channel picture to compute on.

use std::ops::Range;

use imageproc::union_find::DisjointSetForest;

use super::colour::luma;
use crate::pixels::{ImageRect, Picture};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

/// Connected pixels of a plane.
#[derive(Clone, Debug)]
pub struct Blob {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
    /// Row-major indices.
    pub pixels: Vec<usize>,
    pub peak: f32,
}

impl Blob {
    pub fn absorb(&mut self, other: &Self) {
        self.xs = self.xs.start.min(other.xs.start)..self.xs.end.max(other.xs.end);
        self.ys = self.ys.start.min(other.ys.start)..self.ys.end.max(other.ys.end);
        self.pixels.extend(&other.pixels);
        self.peak = self.peak.max(other.peak);
    }

    pub fn bounds(&self) -> ImageRect {
        let [x, y, width, height] = [self.xs.start, self.ys.start, self.xs.len(), self.ys.len()].map(|at| at as i32);
        ImageRect { x, y, width, height }
    }

    pub fn centre(&self) -> (f32, f32) {
        ((self.xs.start + self.xs.end) as f32 / 2.0, (self.ys.start + self.ys.end) as f32 / 2.0)
    }
}

impl Plane {
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    /// A picture's brightness, with `factor` pixels a side made into one.
    pub fn reduced(picture: &Picture, factor: usize) -> Self {
        let (width, height) = (picture.width() / factor, picture.height() / factor);
        let (bytes, mut values) = (picture.layout().bytes(), Vec::with_capacity(width * height));
        // Three rows of a pixel are enough to keep a thin line from falling between them.
        let rows = (0..factor).step_by(factor.div_ceil(3));
        let (share, mut sums) = (((rows.len() * factor) as f32).recip(), vec![0; picture.width() * bytes]);
        let weights = picture
            .layout()
            .ordered([0, 1, 2])
            .map(|channel| share * luma(std::array::from_fn(|nth| u8::from(nth == usize::from(channel)))));
        for y in 0..height {
            sums.fill(0);
            for row in rows.clone().map(|row| picture.row(y * factor + row)) {
                sums.iter_mut().zip(row).for_each(|(sum, &level): (&mut u16, _)| *sum += u16::from(level));
            }
            let grey = |pixel: &[u16]| (0..3).map(|channel| weights[channel] * f32::from(pixel[channel])).sum::<f32>();
            values.extend(sums.chunks_exact(factor * bytes).map(|run| run.chunks_exact(bytes).map(grey).sum::<f32>()));
        }
        Self { width, height, values }
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    /// The value at any place, interpolated. Pixel centres are at halves, and the edge goes on for ever.
    #[inline]
    pub fn sample(&self, x: f32, y: f32) -> f32 {
        let split = |place: f32, length: usize| {
            let place = (place - 0.5).max(0.0).min((length as i32 - 1) as f32);
            let low = place as i32;
            (low as usize, (low as usize + 1).min(length - 1), place - low as f32)
        };
        let ((x0, x1, tx), (y0, y1, ty)) = (split(x, self.width), split(y, self.height));
        let row = |y: usize| self.at(x0, y) + (self.at(x1, y) - self.at(x0, y)) * tx;
        row(y0) + (row(y1) - row(y0)) * ty
    }

    #[must_use]
    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { values: self.values.iter().map(|&value| change(value)).collect(), ..*self }
    }

    #[must_use]
    pub fn zip(&self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self { values: self.values.iter().zip(&other.values).map(|(&a, &b)| join(a, b)).collect(), ..*self }
    }

    /// Each pixel joined with those `step` to each side of it, first across and then down.
    fn spread(&self, step: usize, join: impl Fn(f32, f32, f32) -> f32) -> Self {
        let (width, mut across) = (self.width, self.clone());
        let mut padded = Vec::with_capacity(width + 2 * step);
        for row in across.values.chunks_exact_mut(width) {
            padded.clear();
            padded.extend(std::iter::repeat_n(row[0], step));
            padded.extend_from_slice(row);
            padded.extend(std::iter::repeat_n(row[width - 1], step));
            for ((value, &left), &right) in row.iter_mut().zip(&padded).zip(&padded[2 * step..]) {
                *value = join(left, *value, right);
            }
        }
        let row = |y: usize| &across.values[y.min(self.height - 1) * width..][..width];
        let mut values = Vec::with_capacity(self.values.len());
        for y in 0..self.height {
            let rows = row(y.saturating_sub(step)).iter().zip(row(y)).zip(row(y + step));
            values.extend(rows.map(|((&above, &value), &below)| join(above, value, below)));
        }
        Self { values, ..*self }
    }

    /// Close to a Gaussian blur whose variance is half of `passes`.
    /// With imageproc's separable filter in its place, reading a photo takes 1.0 s of CPU and not 0.8 s.
    #[must_use]
    pub fn blurred(&self, passes: usize) -> Self {
        (0..passes).fold(self.clone(), |plane, _| plane.spread(1, |a, b, c| (a + b + b + c) * 0.25))
    }

    /// The best value within `radius` of each pixel. The window triples with each pass.
    fn best_within(&self, radius: usize, better: impl Fn(f32, f32) -> f32) -> Self {
        let (mut plane, mut covered) = (self.clone(), 0);
        while covered < radius {
            let step = (2 * covered + 1).min(radius - covered);
            plane = plane.spread(step, |a, b, c| better(better(a, b), c));
            covered += step;
        }
        plane
    }

    /// How far each pixel is below its surroundings, counting only what is narrower than twice `radius`.
    #[must_use]
    pub fn black_hat(&self, radius: usize) -> Self {
        let widest = self.best_within(radius, |a, b| if a > b { a } else { b });
        widest.best_within(radius, |a, b| if a < b { a } else { b }).zip(self, |level, value| level - value)
    }

    /// The pieces of at least `level`, joined also by their corners, in order of first appearance.
    /// Whole runs are joined, which is several times as fast as imageproc's labelling of each pixel.
    pub fn blobs(&self, level: f32) -> Vec<Blob> {
        let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
        for (y, row) in self.values.chunks_exact(self.width.max(1)).enumerate() {
            let mut end = 0;
            while let Some(start) = row[end..].iter().position(|&value| value >= level).map(|skipped| end + skipped) {
                end = start + row[start..].iter().take_while(|&&value| value >= level).count();
                runs.push((y, start..end));
            }
        }
        let (mut sets, mut above) = (DisjointSetForest::new(runs.len()), 0);
        for (nth, (y, xs)) in runs.iter().enumerate() {
            above += runs[above..].iter().take_while(|run| (run.0 + 1, run.1.end) < (*y, xs.start)).count();
            for other in (above..nth).take_while(|&other| (runs[other].0 + 1, runs[other].1.start) <= (*y, xs.end)) {
                sets.union(nth, other);
            }
        }
        let (mut blobs, mut places) = (Vec::<Blob>::new(), vec![None; runs.len()]);
        for (nth, (y, xs)) in runs.into_iter().enumerate() {
            let place = *places[sets.root(nth)].get_or_insert(blobs.len());
            if place == blobs.len() {
                blobs.push(Blob { xs: xs.clone(), ys: y..y, pixels: Vec::new(), peak: level });
            }
            let (blob, pixels) = (&mut blobs[place], y * self.width + xs.start..y * self.width + xs.end);
            (blob.xs, blob.ys.end) = (blob.xs.start.min(xs.start)..blob.xs.end.max(xs.end), y + 1);
            blob.peak = self.values[pixels.clone()].iter().copied().fold(blob.peak, f32::max);
            blob.pixels.extend(pixels);
        }
        blobs
    }

    /// As 8-bit grey, with values from 0 to 255.
    pub fn to_grey(&self) -> image::GrayImage {
        let levels = self.values.iter().map(|&value| value as u8).collect();
        image::GrayImage::from_vec(self.width as u32, self.height as u32, levels).unwrap_or_default()
    }
}
