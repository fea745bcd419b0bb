//! The colours around a cell's mark, where a page shows that the cell is selected: a fill, or an outline.

use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::Grid;

/// How far each square ring of samples is from the cell's centre, in cells.
const RINGS: [f32; 7] = [0.32, 0.37, 0.41, 0.44, 0.46, 0.48, 0.5];
/// This many rings are clear of the grid's lines.
const INNER: usize = 3;
/// Where each side of a ring is sampled. A round highlight reaches these places too.
const ALONG: [f32; 5] = [-0.24, -0.12, 0.0, 0.12, 0.24];
/// The palest selection differs from its ground by about twice this, in levels of a channel.
const ALIKE: u8 = 5;

/// The median colour of each ring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Surround([Rgb; RINGS.len()]);

/// The rings that show a selection, and their colours.
pub struct Highlight(Vec<(usize, Rgb)>);

fn alike(a: Rgb, b: Rgb) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= ALIKE)
}

fn ring_colour(picture: &Picture, grid: &Grid, cell: Cell, reach: f32) -> Rgb {
    let frame = grid.frame(cell);
    let places = ALONG.map(|at| [(at, -reach), (at, reach), (-reach, at), (reach, at)]);
    let mut samples: Vec<Rgb> = places.as_flattened().iter().map(|&(u, v)| frame.pixel(picture, u, v)).collect();
    samples.sort_unstable_by_key(|colour| colour.map(u32::from).iter().sum::<u32>());
    samples[samples.len() / 2]
}

impl Surround {
    pub fn of(picture: &Picture, grid: &Grid, cell: Cell) -> Self {
        Self(RINGS.map(|reach| ring_colour(picture, grid, cell, reach)))
    }

    fn differs_at(&self, other: &Self, ring: usize) -> bool {
        !alike(self.0[ring], other.0[ring])
    }

    pub fn has_fill_of(&self, other: &Self) -> bool {
        !(0..INNER).any(|ring| self.differs_at(other, ring))
    }

    pub fn rings_unlike(&self, other: &Self) -> usize {
        (0..RINGS.len()).filter(|&ring| self.differs_at(other, ring)).count()
    }

    pub fn shows(&self, highlight: &Highlight) -> bool {
        highlight.0.iter().all(|&(ring, colour)| alike(self.0[ring], colour))
    }
}

impl Highlight {
    /// What a cell has gained, if anything.
    pub fn gained(before: &Surround, now: &Surround) -> Option<Self> {
        Self::of_rings(now, |ring| now.differs_at(before, ring))
    }

    /// What a cell has gained that a twin, which looked the same, has not. Each pair is the look before and now.
    pub fn gained_alone([before, now]: [&Surround; 2], [twin_before, twin_now]: [&Surround; 2]) -> Option<Self> {
        // A tint that both have runs out to their lines, where it need not look the same.
        if !now.has_fill_of(before) && now.has_fill_of(twin_now) {
            return None;
        }
        Self::of_rings(now, |ring| {
            !before.differs_at(twin_before, ring) && now.differs_at(before, ring) && now.differs_at(twin_now, ring)
        })
    }

    fn of_rings(now: &Surround, counts: impl Fn(usize) -> bool) -> Option<Self> {
        let mut rings: Vec<_> = now.0.into_iter().enumerate().filter(|&(ring, _)| counts(ring)).collect();
        // The outer rings vary with the lines beside each cell, so they are used only for an outline.
        if rings.first()?.0 < INNER {
            rings.retain(|&(ring, _)| ring < INNER);
        }
        Some(Self(rings))
    }
}
