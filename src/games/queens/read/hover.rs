//! What the pointer does to the colour of the cell under it.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::config::theme::{self, HexColour, Theme};
use crate::vision::colour::Colour;
use crate::vision::stats::lowest;

/// What is left of a darkened colour: 0.8 on LinkedIn, 0.75 on clones, more while it fades.
const DARKER: RangeInclusive<f32> = 0.6..=0.98;
/// Some pages brighten the cell instead.
const BRIGHTER: RangeInclusive<f32> = 1.02..=1.3;
/// Others mix in this share of white.
const WHITER: RangeInclusive<f32> = 0.05..=0.5;
/// With no other evidence, a hovered colour misses its fit by less than this ΔE.
pub const MAX_MISFIT: f32 = 4.0;
/// A colour that is known is met within this ΔE.
const EXACT: f32 = 1.5;

/// The ΔE by which `colour` misses being `plain` darkened by the pointer, or infinity if it is out of range.
pub fn darkened(colour: Colour, plain: Colour) -> f32 {
    within(DARKER, colour.as_shade_of(plain))
}

/// The same for a page that lightens the cell.
pub fn lightened(colour: Colour, plain: Colour) -> f32 {
    within(BRIGHTER, colour.as_shade_of(plain)).min(within(WHITER, colour.as_tint_of(plain)))
}

/// The colour of a region of one cell, which may be under the pointer. With no other cell to compare it with, a hover
/// shows only as a darker shade of a colour that the theme, or a built-in one, knows.
pub fn undone(colour: Colour, theme: &Theme) -> Colour {
    static USUAL: LazyLock<Vec<HexColour>> = LazyLock::new(|| {
        theme::built_in().into_iter().flat_map(|entry| entry.theme).flat_map(|theme| theme.colour.palette).collect()
    });
    let known = || theme.colour.palette.iter().chain(&*USUAL).map(|known| Colour::from(known.0));
    let plain = lowest(known(), |&plain| darkened(colour, plain)).filter(|&(_, misfit)| misfit < EXACT);
    plain.filter(|_| known().all(|known| known.delta(colour) >= EXACT)).map_or(colour, |(plain, _)| plain)
}

fn within(range: RangeInclusive<f32>, (amount, misfit): (f32, f32)) -> f32 {
    if range.contains(&amount) { misfit } else { f32::INFINITY }
}
