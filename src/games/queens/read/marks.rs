//! Crosses and queens, told apart by shape, so that their colour does not matter.

use super::fills::{Fill, is_reddened};
use super::ink::Ink;
use super::stripes::{self, off_blend};
use crate::config::theme::Marks;
use crate::games::queens::{CROSS, QUEEN};
use crate::pixels::Rgb;
use crate::puzzle::Mark;
use crate::vision::colour::{distance, luma};
use crate::vision::ring::CellView;

/// How far from the centre a mark is looked for, in cells.
const REACH: f32 = 0.34;
/// Every mark has ink this near the centre, on the upright or the level line through it.
const CORE: f32 = 0.16;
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

pub fn read(view: &CellView, fill: &Fill, theme: &Marks) -> Mark {
    // Half the blur tames the grain, and spares the strokes of a cross.
    let view = CellView { blur: view.blur / 2, ..*view };
    let steps = ((REACH * view.frame.width()).round() as i32).clamp(3, Ink::MAX_STEPS);
    let places: Vec<f32> = (-steps..steps + 1).map(|step| step as f32 * REACH / steps as f32).collect();
    let plain = fill.plain;
    let strength =
        |pixel: Rgb| fill.stripes.map_or(f32::from(distance(pixel, plain)), |stripes| off_blend(pixel, plain, stripes));
    let least = (theme.contrast.0 * fill.colour.value()).max(MIN_INK);
    let core = (CORE / REACH * steps as f32).ceil() as i32;
    let at = |x: i32, y: i32| strength(view.pixel(places[(x + steps) as usize], places[(y + steps) as usize]));
    let through_core = (-core..core + 1).map(|i| at(i, 0).max(at(0, i)).max(at(i, 1).max(at(i, core / 2))));
    let strongest = through_core.fold(0.0, f32::max);
    if fill.stripes.is_some_and(|stripes| is_reddened(stripes, plain) && stripes::hide_a_crown(&view, plain, stripes)) {
        return QUEEN;
    }
    if strongest < least {
        return Mark::Empty;
    }
    let pixels = view.lattice(&places);
    let threshold = least.max(OF_STRONGEST * strongest);
    let ink = Ink::of(steps, &pixels, |&pixel| strength(pixel) >= threshold);
    let clean = ink.is_centred_and_symmetric().then(|| ink.shape(theme));
    if let Some(mark @ (CROSS | QUEEN)) = clean {
        return mark;
    }
    let is_white = |pixel: &Rgb| pixel.iter().all(|&channel| channel > 225) && luma(*pixel) > luma(plain) + 12.0;
    let pointer = Ink::of(steps, &pixels, is_white);
    match (ink.beside(&pointer), pointer.count() > 1 || fill.stripes.is_some()) {
        // The pointer may hide a crown's sides, but what is left is still too large for a cross.
        (Some(mark), true) if mark.shape(theme) == Mark::Unclear && mark.is_large(theme) => QUEEN,
        (Some(mark), _) => mark.shape(theme),
        (None, true) => Mark::Empty,
        (None, false) => Mark::Unclear,
    }
}

/// Whether a mark stands on a wide, closed base, as a crown does. A star has two legs, and a disc is round.
pub fn has_base(view: &CellView, fill: &Fill) -> bool {
    let steps = ((REACH * view.frame.width()).round() as i32).clamp(3, Ink::MAX_STEPS);
    let pixels = view.lattice(&(-steps..=steps).map(|step| step as f32 * REACH / steps as f32).collect::<Vec<_>>());
    let strongest = pixels.iter().map(|&pixel| distance(pixel, fill.plain)).max().unwrap_or(0);
    let ink =
        Ink::of(steps, &pixels, |&pixel| f32::from(distance(pixel, fill.plain)) >= OF_STRONGEST * f32::from(strongest));
    let [left, right, top, bottom] = ink.bounds();
    let middle_half = (3 * left + right) / 4..=(left + 3 * right) / 4;
    (bottom - (bottom - top) / 10..=bottom).any(|y| middle_half.clone().all(|x| ink.has(x, y)))
}

impl Ink {
    fn in_cells(&self, steps: i32) -> f32 {
        steps as f32 * REACH / self.steps as f32
    }

    fn is_centred(&self) -> bool {
        let [left, right, top, bottom] = self.bounds();
        left < right && self.in_cells((left + right).abs().max((top + bottom).abs()) - 1) <= 2.0 * OFF_CENTRE
    }

    fn is_centred_and_symmetric(&self) -> bool {
        let [left, right, ..] = self.bounds();
        let mirrored = self.mirrored(left + right).grown(1, 0).zip(self, |image, own| image & own);
        self.is_centred() && mirrored.count() as f32 >= SYMMETRIC * self.count() as f32
    }

    /// The mark that a pointer or some stray ink lies beside: what is mirrored, or may be so under the pointer.
    fn beside(&self, pointer: &Self) -> Option<Self> {
        let outline = (self.steps / 5).max(1);
        let pointer = pointer.grown(outline, outline);
        let own = self.zip(&pointer, |ink, pointer| ink & !pointer);
        let images = self.grown(1, 1).zip(&pointer, |ink, pointer| ink | pointer).mirrored(0);
        let mirrored = own.zip(&images, |own, image| own & image);
        let mark = mirrored.zip(&mirrored.mirrored(0), |half, other| half | other);
        let has_core = mark.grown(self.steps / 3, self.steps / 3).has(0, 0);
        (2 * mirrored.count() > own.count() && mark.is_centred() && has_core).then_some(mark)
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
            return CROSS;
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
        if (if is_open { 4 } else { 14 }) * off_diagonal <= self.count() as usize { CROSS } else { QUEEN }
    }
}
