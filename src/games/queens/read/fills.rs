//! Each cell's colour, without its mark, its stripes or the pointer.

use super::checker::SAME;
use crate::config::theme::Sampling;
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Side};
use crate::vision::colour::{Colour, bytes, distance, luma, mean, mean_of};
use crate::vision::ring::{ALIKE, CellView, Ring};
use crate::vision::stats::median;
use crate::vision::{CellFrame, Grid};

/// The band that average sampling covers, in cells from the centre.
const BAND: std::ops::RangeInclusive<f32> = 0.27..=0.41;
/// The blur that a grainy picture gets, in pixels: the period of the usual dither.
const GRAIN_BLUR: i32 = 4;
/// Less than this share of a ring is its fill only under stripes, a pattern or the pointer.
pub const IMPURE: f32 = 0.8;
/// A picture is grainy if this share of its cells are.
const GRAINY: f32 = 0.4;
/// A board is patterned if over this share of its cells are.
const PATTERNED: f32 = 0.125;
/// Pale stripes are brighter than this grey level, and no channel is below the fill by more than the noise.
const PALE: f32 = 200.0;
/// Neighbours that differ by this many times the usual step are of two regions.
const OTHER_REGION: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Fill {
    /// What the cell shows behind its mark and its stripes.
    pub plain: Rgb,
    /// What is compared with other cells.
    pub colour: Colour,
    pub stripes: Option<Rgb>,
    /// The share of the ring that has the prevailing colour.
    pub purity: f32,
}

impl Fill {
    /// The cell as it is, given the colour under any stripes.
    pub fn new(view: &CellView, ring: &Ring, plain: [f32; 3]) -> Self {
        let stripes = if ring.purity < 1.0 { view.stripes(bytes(plain)) } else { None };
        Self { plain: bytes(plain), colour: Colour::new(plain), stripes, purity: ring.purity }
    }

    /// The mean of all that is around the mark. A pattern's lightest and darkest colours count as fill and stripes.
    pub fn averaged(view: &CellView) -> Self {
        let mut pixels: Vec<Rgb> = band(&view.frame).map(|(u, v)| view.frame.pixel(view.picture, u, v)).collect();
        let colour = Colour::new(mean_of(pixels.iter().copied()));
        let (tail, count) = (pixels.len() / 25, pixels.len());
        let [dark, light] = [tail, count - 1 - tail]
            .map(|rank| *pixels.select_nth_unstable_by(rank, |a, b| luma(*a).total_cmp(&luma(*b))).1);
        match luma(light) - luma(dark) > 2.0 * f32::from(ALIKE) {
            true => Self { plain: light, colour, stripes: Some(dark), purity: 1.0 },
            false => Self { plain: colour.bytes(), colour, stripes: None, purity: 1.0 },
        }
    }
}

/// Every cell, row by row, blurred if the picture is dithered or noisy.
pub fn views<'a>(picture: &'a Picture, grid: &Grid) -> Vec<CellView<'a>> {
    let view = |cell: Cell| CellView { picture, frame: grid.frame(cell), blur: 1 };
    let mut views: Vec<CellView> = Cell::all(grid.size()).map(view).collect();
    let probed = views.iter().step_by(grid.size() / 2 + 1);
    if probed.clone().filter(|view| view.is_grainy()).count() as f32 >= GRAINY * probed.count() as f32 {
        let blur = ((grid.pitch() / 10.0) as i32).min(GRAIN_BLUR);
        views.iter_mut().for_each(|view| view.blur = blur);
    }
    views
}

pub fn measure(views: &[CellView], sampling: Sampling) -> Vec<Fill> {
    if sampling == Sampling::Average {
        return views.iter().map(Fill::averaged).collect();
    }
    let rings: Vec<Ring> = views.iter().map(Ring::of).collect();
    views.iter().zip(&rings).map(|(view, ring)| Fill::new(view, ring, under_stripes(ring, &rings))).collect()
}

/// Whether many cells have more than one colour around their marks.
pub fn are_patterned(views: &[CellView]) -> bool {
    let patterned = views.iter().filter(|view| Fill::averaged(view).stripes.is_some());
    patterned.count() as f32 > PATTERNED * views.len() as f32
}

/// Of a ring's two colours, the one that plain cells have too; failing that, the one that is not red or pale.
fn under_stripes(ring: &Ring, all: &[Ring]) -> [f32; 3] {
    let (first, Some(second)) = (ring.prevailing, ring.rival) else { return ring.prevailing };
    let is_plain = |colour: [f32; 3]| {
        all.iter().any(|other| other.rival.is_none() && distance(bytes(other.prevailing), bytes(colour)) <= ALIKE / 2)
    };
    let paler = first.iter().zip(second).all(|(&a, b)| a >= b - f32::from(SAME)) && luma(bytes(first)) > PALE;
    match (is_plain(first), is_plain(second)) {
        (false, true) => second,
        (false, false) if paler || is_reddened(bytes(first), bytes(second)) => second,
        _ => first,
    }
}

/// Whether `colour` is `base` under a layer of red.
pub fn is_reddened(colour: Rgb, base: Rgb) -> bool {
    let redness = |[r, g, b]: Rgb| 2 * i32::from(r) - i32::from(g) - i32::from(b);
    redness(colour) > redness(base) + 2 * i32::from(ALIKE) && colour[1] < base[1].min(colour[0])
}

/// Where average sampling looks.
pub fn band(frame: &CellFrame) -> impl Iterator<Item = (f32, f32)> + use<> {
    let steps = (frame.width() as i32 / 2).clamp(8, 48);
    let places = (-steps..=steps).map(move |step| step as f32 / steps as f32 * 0.5);
    let all = places.clone().flat_map(move |v| places.clone().map(move |u| (u, v)));
    all.filter(|(u, v)| BAND.contains(&u.abs().max(v.abs())))
}

/// Takes out a gradient across the whole board. Most neighbours share a region, so their median step is its slope.
pub fn levelled(size: usize, colours: &[Colour]) -> Vec<Colour> {
    let slope = |vertical: bool| {
        let pairs = Side::all(size).filter(|side| side.is_vertical() == vertical);
        let pairs: Vec<_> = pairs.map(|side| side.indices(size).map(|cell| colours[cell])).collect();
        let usual = median(pairs.iter().map(|[a, b]| a.delta(*b)));
        let within = pairs.iter().filter(|[a, b]| a.delta(*b) <= OTHER_REGION * usual);
        mean(within.map(|[a, b]| [0, 1, 2].map(|i| ((b.rgb[i] + 1.0) / (a.rgb[i] + 1.0)).ln())))
    };
    let (across, down, middle) = (slope(true), slope(false), (size - 1) as f32 / 2.0);
    let level = |(cell, colour): (Cell, &Colour)| {
        let rise = |i: usize| across[i] * (cell.col as f32 - middle) + down[i] * (cell.row as f32 - middle);
        Colour::new([0, 1, 2].map(|i| colour.rgb[i] / rise(i).exp()))
    };
    Cell::all(size).zip(colours).map(level).collect()
}
