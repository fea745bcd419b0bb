//! Crosses and queens, told apart by shape, so that their colour does not matter.

use super::fills::{Fill, is_reddened};
use super::ring::CellView;
use super::stripes::{self, off_blend};
use crate::config::theme::Marks;
use crate::pixels::Rgb;
use crate::vision::Mark;
use crate::vision::colour::{distance, luma};

/// How far from the centre a mark is looked for, in cells.
const REACH: f32 = 0.34;
/// Every mark has ink this near the centre, on the upright or the level line through it.
const CORE: f32 = 0.16;
/// Samples from the centre to the edge, at most: enough for the thin cross of a phone screenshot.
const MAX_STEPS: i32 = 15;
/// Fainter than this, in levels of a channel, is noise even on a dark fill.
const MIN_INK: f32 = 14.0;
/// Ink is at least this share of the strongest, which keeps a blurred mark at its true size.
const OF_STRONGEST: f32 = 0.4;
/// How far a mark's middle may be from the cell's, in cells.
const OFF_CENTRE: f32 = 0.13;
/// A mark's width is at least this share of its height.
const MIN_ASPECT: f32 = 0.84;
/// A mark no wider than this many samples has no room for a thin stroke.
const FEW: i32 = 9;
/// The share of a clean mark that has a mirror image.
const SYMMETRIC: f32 = 0.85;

/// Places in a cell, in steps from its centre.
#[derive(Clone)]
struct Ink {
    steps: i32,
    set: Vec<bool>,
}

pub fn read(view: &CellView, fill: &Fill, theme: &Marks) -> Mark {
    // Half the blur tames the grain, and spares the strokes of a cross.
    let view = CellView { blur: view.blur / 2, ..*view };
    let steps = ((REACH * view.frame.width()).round() as i32).clamp(3, MAX_STEPS);
    let at = |x: i32, y: i32| view.pixel(x as f32 * REACH / steps as f32, y as f32 * REACH / steps as f32);
    let plain = fill.plain;
    let strength =
        |pixel: Rgb| fill.stripes.map_or(f32::from(distance(pixel, plain)), |stripes| off_blend(pixel, plain, stripes));
    let least = (theme.contrast.0 * fill.colour.value()).max(MIN_INK);
    let core = (CORE / REACH * steps as f32).ceil() as i32;
    let through_core = (-core..=core).flat_map(|i| [(i, 0), (0, i), (i, 1), (i, core / 2)]);
    let strongest = through_core.map(|(x, y)| strength(at(x, y))).fold(0.0, f32::max);
    if fill.stripes.is_some_and(|stripes| is_reddened(stripes, plain) && stripes::hide_a_crown(&view, plain, stripes)) {
        return Mark::Queen;
    }
    if strongest < least {
        return Mark::Empty;
    }
    let pixels: Vec<Rgb> = places(steps).map(|(x, y)| at(x, y)).collect();
    let threshold = least.max(OF_STRONGEST * strongest);
    let ink = Ink { steps, set: pixels.iter().map(|&pixel| strength(pixel) >= threshold).collect() };
    let clean = ink.is_centred_and_symmetric().then(|| ink.shape(theme));
    if let Some(mark @ (Mark::Cross | Mark::Queen)) = clean {
        return mark;
    }
    let is_white = |pixel: &Rgb| pixel.iter().all(|&channel| channel > 225) && luma(*pixel) > luma(plain) + 12.0;
    let pointer = Ink { steps, set: pixels.iter().map(is_white).collect() };
    match (ink.beside(&pointer), pointer.places().count() > 1 || fill.stripes.is_some()) {
        // The pointer may hide a crown's sides, but what is left is still too large for a cross.
        (Some(mark), true) if mark.shape(theme) == Mark::Unclear && mark.is_large(theme) => Mark::Queen,
        (Some(mark), _) => mark.shape(theme),
        (None, true) => Mark::Empty,
        (None, false) => Mark::Unclear,
    }
}

fn places(steps: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    (-steps..=steps).flat_map(move |y| (-steps..=steps).map(move |x| (x, y)))
}

impl Ink {
    fn has(&self, x: i32, y: i32) -> bool {
        x.abs().max(y.abs()) <= self.steps
            && self.set[((y + self.steps) * (2 * self.steps + 1) + x + self.steps) as usize]
    }

    fn has_near(&self, x: i32, y: i32, reach: i32) -> bool {
        self.has(x, y) || places(reach).any(|(dx, dy)| self.has(x + dx, y + dy))
    }

    fn places(&self) -> impl Iterator<Item = (i32, i32)> + Clone {
        let side = 2 * self.steps + 1;
        (0..).zip(&self.set).filter(|(_, set)| **set).map(move |(i, _)| (i % side - self.steps, i / side - self.steps))
    }

    /// Left, right, top and bottom.
    fn bounds(&self) -> [i32; 4] {
        let grow = |[l, r, t, b]: [i32; 4], (x, y): (i32, i32)| [l.min(x), r.max(x), t.min(y), b.max(y)];
        self.places().fold([self.steps, -self.steps, self.steps, -self.steps], grow)
    }

    fn in_cells(&self, steps: i32) -> f32 {
        steps as f32 * REACH / self.steps as f32
    }

    fn is_centred(&self) -> bool {
        let [left, right, top, bottom] = self.bounds();
        left < right && self.in_cells((left + right).abs().max((top + bottom).abs()) - 1) <= 2.0 * OFF_CENTRE
    }

    fn is_centred_and_symmetric(&self) -> bool {
        let [left, right, ..] = self.bounds();
        let mirrored = self.places().filter(|&(x, y)| (-1..=1).any(|dx| self.has(left + right - x + dx, y)));
        self.is_centred() && mirrored.count() as f32 >= SYMMETRIC * self.places().count() as f32
    }

    /// The mark that a pointer or some stray ink lies beside: what is mirrored, or may be so under the pointer.
    fn beside(&self, pointer: &Self) -> Option<Self> {
        let outline = (self.steps / 5).max(1);
        let own = |x: i32, y: i32| self.has(x, y) && !pointer.has_near(x, y, outline);
        let mirrored = |x: i32, y: i32| own(x, y) && (self.has_near(-x, y, 1) || pointer.has_near(-x, y, outline));
        let mark = Self {
            steps: self.steps,
            set: places(self.steps).map(|(x, y)| mirrored(x, y) || mirrored(-x, y)).collect(),
        };
        let seen = places(self.steps).filter(|&(x, y)| own(x, y)).count();
        let is_most = 2 * places(self.steps).filter(|&(x, y)| mirrored(x, y)).count() > seen;
        (is_most && mark.is_centred() && mark.has_near(0, 0, self.steps / 3)).then_some(mark)
    }

    fn is_large(&self, theme: &Marks) -> bool {
        let [left, right, top, bottom] = self.bounds();
        self.in_cells((right - left).max(bottom - top) + 1) >= theme.queen_width.0
    }

    /// A cross is small, or lies along its diagonals. A crown is closed at the bottom, or has ink off them.
    fn shape(&self, theme: &Marks) -> Mark {
        let [left, right, top, bottom] = self.bounds();
        let (width, height) = (right - left + 1, bottom - top + 1);
        // Digits are narrow, and no mark is.
        if (width + 1) as f32 / (height as f32) < MIN_ASPECT || 5 * height < 2 * width {
            return Mark::Unclear;
        }
        if !self.is_large(theme) {
            return Mark::Cross;
        }
        let from_middle = |(x, y): (i32, i32)| {
            ((2 * x - left - right).abs() as f32 / width as f32, (2 * y - top - bottom).abs() as f32 / height as f32)
        };
        let off_diagonal = self.places().map(from_middle).filter(|(u, v)| (u - v).abs() > 0.5).count();
        // A cross of a few pixels is too thick for that test, but is still open in the middle of each side.
        let (across, down) = (
            [(left + right).div_euclid(2), (left + right + 1).div_euclid(2)],
            [(top + bottom).div_euclid(2), (top + bottom + 1).div_euclid(2)],
        );
        let is_open = width <= FEW
            && [top, bottom].iter().all(|&y| !across.iter().all(|&x| self.has(x, y)))
            && [left, right].iter().all(|&x| !down.iter().all(|&y| self.has(x, y)));
        if (if is_open { 4 } else { 14 }) * off_diagonal <= self.places().count() { Mark::Cross } else { Mark::Queen }
    }
}
