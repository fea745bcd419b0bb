//! A picture's brightness, with its axes as they are or swapped, so that the fine pass is written once for both.

use std::ops::Range;

use super::streaks::grey;
use crate::pixels::Picture;

#[derive(Clone, Copy)]
pub struct View<'a> {
    bytes: &'a [u8],
    across: Stride,
    down: Stride,
}

/// The pixels along one axis, and the bytes from each to the next.
#[derive(Clone, Copy)]
struct Stride {
    count: usize,
    step: usize,
}

impl Stride {
    /// Of the nearest pixel inside the picture.
    #[inline]
    fn offset(self, at: i32) -> usize {
        (at.max(0) as usize).min(self.count - 1) * self.step
    }
}

impl<'a> View<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        let across = Stride { count: picture.width(), step: picture.layout().bytes() };
        Self {
            bytes: picture.bytes(),
            across,
            down: Stride { count: picture.height(), step: across.count * across.step },
        }
    }

    #[must_use]
    pub fn swapped(self) -> Self {
        Self { across: self.down, down: self.across, ..self }
    }

    pub fn height(self) -> f32 {
        self.down.count as f32
    }

    #[inline]
    fn grey(self, offset: usize) -> u8 {
        let pixel = &self.bytes[offset..offset + 3];
        grey(pixel[0], pixel[1], pixel[2])
    }

    /// How far a pixel's channels are apart.
    pub fn chroma(self, x: i32, y: i32) -> u8 {
        let pixel = &self.bytes[self.across.offset(x) + self.down.offset(y)..][..3];
        pixel[0].max(pixel[1]).max(pixel[2]) - pixel[0].min(pixel[1]).min(pixel[2])
    }

    /// The summed brightness of three rows, at any column.
    #[inline]
    pub fn summed(self, rows: [i32; 3]) -> impl Fn(i32) -> i32 + Copy {
        let [a, b, c] = [self.down.offset(rows[0]), self.down.offset(rows[1]), self.down.offset(rows[2])];
        move |x| {
            let x = self.across.offset(x);
            i32::from(self.grey(a + x)) + i32::from(self.grey(b + x)) + i32::from(self.grey(c + x))
        }
    }

    /// The brightness down each of some columns, one column after another.
    pub fn columns(self, xs: &[i32], rows: Range<usize>) -> Vec<u8> {
        /// Where a column crosses the picture's rows, all are read this far at a time, while those rows are in the cache.
        const STRETCH: usize = 16;
        let mut greys = vec![0; xs.len() * rows.len()];
        let stretch = if self.down.step < self.across.step { rows.len().max(1) } else { STRETCH };
        for first in (0..rows.len()).step_by(stretch) {
            for (column, &x) in greys.chunks_exact_mut(rows.len()).zip(xs) {
                let mut offset = self.across.offset(x) + (rows.start + first) * self.down.step;
                for out in &mut column[first..rows.len().min(first + stretch)] {
                    *out = self.grey(offset);
                    offset += self.down.step;
                }
            }
        }
        greys
    }
}
