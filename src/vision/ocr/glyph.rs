//! One character's ink, cut out of a cell or a button.

use crate::pixels::Picture;
use crate::vision::CellFrame;
use crate::vision::colour::luma;
use crate::vision::plane::{Blob, Plane};
use crate::vision::stats::{median, quantile};

/// A cell is looked at in this many pixels a side, of which this many on each side may hold its lines.
const CELL: usize = 64;
const LINES: usize = 6;
/// A glyph's outline is at this share of full ink.
const OUTLINE: f32 = 0.4;
/// The margin around a glyph's ink, in pixels: room for its soft edge.
const PAD: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// From 0 to 1, with a margin around it.
    ink: Plane,
    /// How far below its cell's middle its own is, in pixels.
    pub drop: f32,
}

impl Glyph {
    /// One piece of a plane of ink.
    pub fn cut(plane: &Plane, blob: &Blob) -> Self {
        let ink = Plane::from_fn(blob.xs.len() + 2 * PAD, blob.ys.len() + 2 * PAD, |x, y| {
            let (x, y) = ((blob.xs.start + x).wrapping_sub(PAD), (blob.ys.start + y).wrapping_sub(PAD));
            if x < plane.width && y < plane.height { (plane.at(x, y) / blob.peak).clamp(0.0, 1.0) } else { 0.0 }
        });
        Self { ink, drop: 0.0 }
    }

    /// What is printed in the middle of a cell, darker or lighter than its fill.
    pub fn in_cell(picture: &Picture, frame: &CellFrame) -> Option<Self> {
        let (side, place) = (CELL - 2 * LINES, |at: usize| (at + LINES) as f32 / CELL as f32 - 0.5);
        let grey = Plane::from_fn(side, side, |x, y| luma(picture.interpolated(frame.point(place(x), place(y)))));
        let fill = median(grey.values.iter().copied());
        let middle =
            |plane: &Plane| Plane::from_fn(side / 2, side / 2, |x, y| plane.at(x + side / 4, y + side / 4)).values;
        let [darkest, lightest] = [0.02, 0.98].map(|share| quantile(&mut middle(&grey), share));
        let ink = if fill - darkest >= lightest - fill { grey } else { grey.map(|value| -value) }.black_hat(CELL / 5);
        let mut pieces = ink.blobs(OUTLINE * quantile(&mut middle(&ink), 0.99).max(1.0));
        let is_central = |middle: f32| (middle / side as f32 - 0.5).abs() < 0.33;
        pieces.retain(|piece| is_central(piece.centre().0) && is_central(piece.centre().1) && piece.xs.len() < side);
        pieces.sort_by_key(|piece| piece.pixels.len());
        let mut whole = pieces.pop()?;
        // A second digit, or what a thin stroke has left apart.
        let least = whole.pixels.len() / 6;
        pieces.iter().filter(|piece| piece.pixels.len() > least).for_each(|piece| whole.absorb(piece));
        Some(Self { drop: whole.centre().1 - side as f32 / 2.0, ..Self::cut(&ink, &whole) })
    }

    /// In pixels, without the margin.
    pub fn extent(&self) -> (f32, f32) {
        ((self.ink.width - 2 * PAD) as f32, (self.ink.height - 2 * PAD) as f32)
    }

    /// The glyph in the middle of a new plane, each of whose pixels spans `steps` of its own, across and down.
    pub fn drawn(&self, width: usize, height: usize, steps: (f32, f32), drop: f32) -> Plane {
        let ink = self.ink.blurred((steps.1 * steps.1 / 2.0) as usize);
        let place = |at: usize, length: usize, step: f32, own: usize| {
            (at as f32 + 0.5 - length as f32 / 2.0) * step + own as f32 / 2.0
        };
        Plane::from_fn(width, height, |x, y| {
            let (x, y) = (place(x, width, steps.0, ink.width), place(y, height, steps.1, ink.height) - drop);
            let is_inside = (0.0..ink.width as f32).contains(&x) && (0.0..ink.height as f32).contains(&y);
            if is_inside { ink.sample(x, y) } else { 0.0 }
        })
    }
}
