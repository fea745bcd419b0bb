//! The size and strength of one board's digits, which tell them from pencil marks and dirt.

use super::glyph::Glyph;
use crate::vision::stats::{median, quantile};

/// Under this share of the digits' height is a pencil mark.
const SMALL: f32 = 0.78;
/// The same where there are letters, since `a` reaches only 0.72.
const SMALL_LETTER: f32 = 0.62;
/// The same for a glyph that shares its cell with others like it, as pencil marks do.
const SMALL_CROWDED: f32 = 0.9;
/// Under this share of the digits' contrast is dirt. Grey givens beside black digits reach 0.4.
const FAINT: f32 = 0.27;
/// This many times wider than the digits, for its height, is the grain of a shaded cell.
const BLOT: f32 = 1.55;
/// Digits are taken to be at least this wide for their height, since a board may hold mostly 1s.
const MIN_ASPECT: f32 = 0.6;
/// At least these shares of the glyphs that are alone in their cells are digits of full height, and of full strength.
const TALLEST: f32 = 0.25;
const STRONGEST: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub struct DigitStyle {
    /// In cells.
    pub height: f32,
    pub contrast: f32,
    /// Width over height.
    pub aspect: f32,
    pub has_letters: bool,
}

impl DigitStyle {
    /// Taken from the tallest common size, since pencil marks may outnumber the digits.
    pub fn of<'a>(glyphs: impl Iterator<Item = &'a Glyph> + Clone, has_letters: bool) -> Self {
        let alone = glyphs.filter(|glyph| !glyph.is_crowded);
        let strong = quantile(&mut alone.clone().map(|glyph| glyph.contrast).collect::<Vec<_>>(), 1.0 - STRONGEST);
        let clear = alone.filter(|glyph| glyph.contrast >= FAINT * strong);
        let tall = quantile(&mut clear.clone().map(Glyph::height).collect::<Vec<_>>(), 1.0 - TALLEST);
        let digits = clear.filter(|glyph| glyph.height() >= SMALL * tall);
        Self {
            height: median(digits.clone().map(Glyph::height)),
            aspect: median(digits.clone().map(Glyph::aspect)),
            contrast: median(digits.map(|glyph| glyph.contrast)),
            has_letters,
        }
    }

    pub fn is_digit(&self, glyph: &Glyph) -> bool {
        let least = match (glyph.is_crowded, self.has_letters) {
            (true, _) => SMALL_CROWDED,
            (false, true) => SMALL_LETTER,
            (false, false) => SMALL,
        };
        let is_blot = !self.has_letters && glyph.aspect() > BLOT * self.aspect.max(MIN_ASPECT);
        glyph.height() >= least * self.height && self.is_ink(glyph.contrast) && !is_blot
    }

    pub fn is_ink(&self, contrast: f32) -> bool {
        contrast >= FAINT * self.contrast
    }
}
