//! Why two groups of different colour may be one region, and how unlikely each reason is.
//!
//! A cost of 0 is certain, and 1 is the most that is believed.

use super::fills::{Fill, IMPURE, is_reddened};
use super::shades::Group;
use super::{Measurements, hover};
use crate::vision::colour::Colour;

/// The widest spread that compression gives one region, in ΔE. The closest real pair of regions in a clean picture is 7.8.
pub const CLOSE: f32 = 7.0;
/// What hint mode leaves of a colour, and how far that may vary.
const DIMMED: (f32, f32) = (0.4, 0.15);
/// A shade or a tint that misses by this ΔE costs 1 more.
const MISFIT: f32 = 6.0;
/// What each reason costs even with a perfect fit: the rarer on real pages, the more.
const DIMMED_COST: f32 = 0.1;
const DARKENED_COST: f32 = 0.2;
const RARE_COST: f32 = 0.3;
/// The share of white that pale stripes mix into a fill.
const PALE_STRIPES: std::ops::RangeInclusive<f32> = 0.0..=0.75;
/// Red stripes move a fill by up to this ΔE.
const RED_STRIPES: f32 = 4.0 * CLOSE;
/// In hint mode, a cell this many times brighter than its region is a lit one.
const LIT: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Close,
    Hovered,
    /// Darkened so little that it is close too, as any number of cells are in a shadow.
    Shadowed,
    Dimmed,
    Striped,
}

/// The cheapest reason for `odd` to be a part of `base`, with its cost.
pub fn explain(odd: &Group, base: &Group, measured: &Measurements) -> (Reason, f32) {
    let fills = &measured.fills;
    let (colour, plain) = (odd.colour, base.colour);
    let mut best = (Reason::Close, colour.delta(plain) / measured.close);
    let darkening = if best.1 < 1.0 { Reason::Shadowed } else { Reason::Hovered };
    let mut offer = |reason: Reason, applies: bool, cost: f32| {
        if applies && cost < best.1 {
            best = (reason, cost);
        }
    };
    if odd.cells.len() == 1 {
        offer(darkening, true, DARKENED_COST + hover::darkened(colour, plain) / MISFIT);
        offer(Reason::Hovered, true, RARE_COST + hover::lightened(colour, plain) / MISFIT);
    }
    let (dimming, dim_misfit) = plain.as_shade_of(colour);
    let off = (dimming - DIMMED.0).abs();
    offer(Reason::Dimmed, off <= DIMMED.1 && is_hinting(fills), DIMMED_COST + 2.0 * off + dim_misfit / MISFIT);
    if odd.cells.iter().all(|&cell| may_be_striped(&fills[cell])) {
        let is_lit = is_hinting(fills) && colour.as_shade_of(plain).0 > LIT;
        let (white, misfit) = colour.as_tint_of(if is_lit { undimmed(plain) } else { plain });
        offer(Reason::Striped, PALE_STRIPES.contains(&white), RARE_COST + misfit / MISFIT);
        let is_red = is_reddened(colour.bytes(), plain.bytes());
        offer(Reason::Striped, is_red, RARE_COST + colour.delta(plain) / RED_STRIPES);
    }
    best
}

fn may_be_striped(fill: &Fill) -> bool {
    fill.purity < IMPURE || fill.purity < 1.0 && fill.stripes.is_some()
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
