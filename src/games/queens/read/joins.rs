//! Why two groups of different colour may be one region, and how far-fetched each reason is.
//!
//! A cost of 0 is certain, and 1 is the most that is believed.

use super::Survey;
use super::fills::{Fill, IMPURE, is_reddened};
use super::shades::Group;
use crate::vision::colour::Colour;

/// The widest spread that compression gives one region, in ΔE. The closest real pair of regions in a clean picture is 7.8.
pub const CLOSE: f32 = 7.0;
/// What is left of a colour under the pointer: 0.8 on LinkedIn, 0.75 on clones, more while it fades.
const HOVER_DARKER: std::ops::RangeInclusive<f32> = 0.62..=0.98;
/// Some pages brighten the cell instead.
const HOVER_BRIGHTER: std::ops::RangeInclusive<f32> = 1.02..=1.3;
const HOVER_WHITER: std::ops::RangeInclusive<f32> = 0.05..=0.5;
/// What hint mode leaves of a colour, and how far that may vary.
const DIMMED: (f32, f32) = (0.4, 0.15);
/// A shade or a tint that misses by this ΔE costs 1 more.
const MISFIT: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Close,
    Hovered,
    Dimmed,
    Striped,
}

/// The cheapest reason for `odd` to be a part of `base`, with its cost.
pub fn explain(odd: &Group, base: &Group, survey: &Survey) -> (Reason, f32) {
    let fills = &survey.fills;
    let (colour, plain) = (odd.colour, base.colour);
    let mut best = (Reason::Close, colour.delta(plain) / survey.close);
    let mut offer = |reason: Reason, applies: bool, cost: f32| {
        if applies && cost < best.1 {
            best = (reason, cost);
        }
    };
    let (gain, shade_misfit) = colour.as_shade_of(plain);
    let (white, tint_misfit) = colour.as_tint_of(plain);
    if odd.cells.len() == 1 {
        offer(Reason::Hovered, HOVER_DARKER.contains(&gain), 0.2 + shade_misfit / MISFIT);
        offer(Reason::Hovered, HOVER_BRIGHTER.contains(&gain), 0.35 + shade_misfit / MISFIT);
        offer(Reason::Hovered, HOVER_WHITER.contains(&white), 0.35 + tint_misfit / MISFIT);
    }
    let (dimming, dim_misfit) = plain.as_shade_of(colour);
    let off = (dimming - DIMMED.0).abs();
    offer(Reason::Dimmed, off <= DIMMED.1 && is_hinting(fills), 0.1 + 2.0 * off + dim_misfit / MISFIT);
    if odd
        .cells
        .iter()
        .all(|&cell| fills[cell].purity < IMPURE || fills[cell].purity < 1.0 && fills[cell].stripes.is_some())
    {
        let (white, misfit) =
            if is_hinting(fills) && gain > 1.5 { colour.as_tint_of(undimmed(plain)) } else { (white, tint_misfit) };
        offer(Reason::Striped, (0.0..=0.75).contains(&white), 0.3 + misfit / MISFIT);
        offer(Reason::Striped, is_reddened(colour.bytes(), plain.bytes()), 0.3 + colour.delta(plain) / (4.0 * CLOSE));
    }
    best
}

/// Whether most cells are dimmed.
pub fn is_hinting(fills: &[Fill]) -> bool {
    2 * fills.iter().filter(|fill| is_dim(fill.colour)).count() > fills.len()
}

pub fn undimmed(colour: Colour) -> Colour {
    if is_dim(colour) { Colour::new(colour.rgb.map(|channel| channel / DIMMED.0)) } else { colour }
}

pub fn is_dim(colour: Colour) -> bool {
    colour.value() <= 255.0 * (DIMMED.0 + DIMMED.1)
}
