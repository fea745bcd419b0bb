//! Crosses and queens, told apart by shape, so that their colour does not matter.
//!
//! A cell's ink is what differs from its fill. A mark is centred ink that matches its own mirror image, and it is a cross
//! or a queen by its size and by its correlation with a drawn cross.

use super::fills::{Fill, is_reddened};
use super::ink::Ink;
use crate::config::theme::Marks;
use crate::games::queens::{CROSS, QUEEN};
use crate::pixels::Rgb;
use crate::puzzle::Mark;
use crate::vision::colour::{distance, luma, off_blend};
use crate::vision::ring::CellView;

/// How far from the centre a mark is looked for, in cells.
const REACH: f32 = 0.34;
/// Every mark has ink this near the centre, on the upright or the level line through it.
const CORE: f32 = 0.16;
/// Fainter than this, in levels of a channel, is noise even on a dark fill.
const MIN_INK: f32 = 14.0;
/// Ink is at least this share of the strongest, which keeps a blurred mark at its true size.
const OF_STRONGEST: f32 = 0.4;
/// White on a pale fill has little contrast, so a pixel with every channel this high is ink all the same.
const WHITE_INK: u8 = 248;
/// The inside of a pointer has every channel above this, even after compression.
const POINTER_WHITE: u8 = 225;
/// It is also brighter than the fill, by this many grey levels.
const POINTER_CONTRAST: f32 = 12.0;
/// How far a mark's middle may be from the cell's, in cells.
const OFF_CENTRE: f32 = 0.13;
/// A mark's width over its height. Digits are narrower, and dashes wider.
const ASPECT: std::ops::RangeInclusive<f32> = 0.84..=2.5;
/// The share of a clean mark that has a mirror image.
const SYMMETRIC: f32 = 0.85;
/// A large mark that correlates less than this with every cross is a queen, whatever icon the page uses.
/// Real crosses reach 0.55 and more, and real crowns stay under 0.1.
const LIKE_A_CROSS: f32 = 0.38;
const PLAINLY_A_CROSS: f32 = 0.5;
/// The correlation with a crown's body at which the colour of red stripes holds one, even in outline.
const CROWN_IN_STRIPES: f32 = 0.15;
/// The same for any other second colour, which may be a pattern or the tips of a very large crown.
const CROWN_IN_PATTERN: f32 = 0.28;

/// A shape that fills its box: whether it covers a place, from -1 to 1 rightwards and downwards.
type Template = fn(f32, f32) -> bool;

/// Thin and bold.
const CROSSES: [Template; 2] = [|u, v| (u.abs() - v.abs()).abs() < 0.2, |u, v| (u.abs() - v.abs()).abs() < 0.42];
/// Where any crown is solid or dense, in a box that spans the whole `REACH`.
const BODY: Template = |u, v| u.abs() < 0.55 && (-0.35..0.6).contains(&v);

pub fn read(view: &CellView, fill: &Fill, theme: &Marks) -> Mark {
    // Half the blur tames the grain, and spares the strokes of a cross.
    let view = CellView { blur: view.blur / 2, ..*view };
    let (steps, places) = sample_places(&view);
    let least = (theme.contrast.0 * fill.colour.value()).max(MIN_INK);
    let core = (CORE / REACH * steps as f32).ceil() as i32;
    let at = |x: i32, y: i32| view.pixel(places[(x + steps) as usize], places[(y + steps) as usize]);
    let mut strongest = 0.0_f32;
    for i in -core..core + 1 {
        for pixel in [at(i, 0), at(0, i), at(i, 1), at(i, core / 2)] {
            strongest = strongest.max(strength(pixel, fill, least));
        }
    }
    if strongest < least && fill.stripes.is_none() {
        return Mark::Empty;
    }
    let pixels = view.lattice(&places);
    if fill.stripes.is_some_and(|stripes| has_crown_coloured(stripes, fill.plain, steps, &pixels)) {
        return QUEEN;
    }
    if strongest < least {
        return Mark::Empty;
    }
    let threshold = least.max(OF_STRONGEST * strongest);
    let ink = Ink::of(steps, &pixels, |&pixel| strength(pixel, fill, least) >= threshold);
    if let Some(mark @ (CROSS | QUEEN)) = ink.is_centred_and_symmetric().then(|| ink.classify(theme)) {
        return mark;
    }
    let pointer = Ink::of(steps, &pixels, |&pixel| may_be_pointer(pixel, fill.plain));
    let is_obscured = pointer.count() > 1 || fill.stripes.is_some();
    match ink.beside(&pointer).map(|mark| (mark.classify(theme), mark.is_large(theme))) {
        // The pointer may hide a crown's sides, but what is left is still too large for a cross.
        Some((Mark::Unclear, true)) if is_obscured => QUEEN,
        Some((mark, _)) => mark,
        None if is_obscured => Mark::Empty,
        None => Mark::Unclear,
    }
}

/// All that stands out in the middle of a cell, if anything does.
pub fn ink(view: &CellView, fill: &Fill) -> Option<Ink> {
    let (steps, places) = sample_places(view);
    let contrasts: Vec<u8> = view.lattice(&places).into_iter().map(|pixel| distance(pixel, fill.plain)).collect();
    let strongest = Some(f32::from(*contrasts.iter().max()?)).filter(|&strongest| strongest >= MIN_INK)?;
    Some(Ink::of(steps, &contrasts, |&contrast| f32::from(contrast) >= OF_STRONGEST * strongest))
}

/// Whether a mark stands on a wide, closed base, as a crown does. A star has two legs, and a disc is round.
pub fn has_base(view: &CellView, fill: &Fill) -> bool {
    let Some(ink) = ink(view, fill) else { return false };
    let [left, right, top, bottom] = ink.bounds();
    let (middle_half, mut lowest_tenth) =
        ((3 * left + right) / 4..=(left + 3 * right) / 4, bottom - (bottom - top) / 10..=bottom);
    lowest_tenth.any(|y| middle_half.clone().all(|x| ink.has(x, y)))
}

/// The number of samples to each side of the centre, about one a pixel, and all their places along one axis.
fn sample_places(view: &CellView) -> (i32, Vec<f32>) {
    let steps = ((REACH * view.frame.width()).round() as i32).clamp(Ink::MIN_STEPS, Ink::MAX_STEPS);
    (steps, (-steps..steps + 1).map(|step| step as f32 * REACH / steps as f32).collect())
}

/// How far a pixel is from the fill and its stripes. White counts for no less than `least`.
#[inline]
fn strength(pixel: Rgb, fill: &Fill, least: f32) -> f32 {
    let plain = fill.plain;
    let off = fill.stripes.map_or(f32::from(distance(pixel, plain)), |stripes| off_blend(pixel, plain, stripes));
    if off >= MIN_INK && pixel.iter().all(|&channel| channel >= WHITE_INK) { off.max(least) } else { off }
}

fn may_be_pointer(pixel: Rgb, fill: Rgb) -> bool {
    pixel.iter().all(|&channel| channel > POINTER_WHITE) && luma(pixel) > luma(fill) + POINTER_CONTRAST
}

/// Whether there is a crown in the colour of the stripes. Stripes alone are spread evenly, and correlate with no shape.
fn has_crown_coloured(stripes: Rgb, plain: Rgb, steps: i32, pixels: &[Rgb]) -> bool {
    let ink = Ink::of(steps, pixels, |&pixel| distance(pixel, stripes) < distance(plain, stripes) / 3);
    let least = if is_reddened(stripes, plain) { CROWN_IN_STRIPES } else { CROWN_IN_PATTERN };
    ink.correlation([-steps, steps, -steps, steps], BODY) >= least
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

    fn classify(&self, theme: &Marks) -> Mark {
        let [left, right, top, bottom] = self.bounds();
        // Thresholding may cost a small mark one column.
        let (width, height) = ((right - left + 1) as f32, (bottom - top + 1) as f32);
        if (width + 1.0) / height < *ASPECT.start() || width / height > *ASPECT.end() {
            return Mark::Unclear;
        }
        if !self.is_large(theme) {
            return CROSS;
        }
        if self.likeness_to_a_cross() >= LIKE_A_CROSS { CROSS } else { QUEEN }
    }

    fn likeness_to_a_cross(&self) -> f32 {
        CROSSES.map(|cross| self.correlation(self.bounds(), cross)).into_iter().fold(0.0, f32::max)
    }

    /// Whether it is a cross beyond doubt, and no letter.
    pub fn is_like_a_cross(&self) -> bool {
        self.likeness_to_a_cross() >= PLAINLY_A_CROSS && self.is_centred_and_symmetric()
    }
}
