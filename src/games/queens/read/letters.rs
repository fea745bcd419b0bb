//! Boards with each region's letter in its cells, for players who cannot tell the colours apart.

use super::fills::Fill;
use super::ink::Ink;
use super::marks;
use super::shades::{self, Group};
use crate::games::queens::{CROSS, QUEEN};
use crate::puzzle::{Mark, Side};
use crate::vision::ring::CellView;
use crate::vision::stats::median;

/// Two prints of one letter have this share of their ink in common.
const SAME_LETTER: f32 = 0.93;
/// This share of the lettered neighbours are alike within a region, and unlike between two.
const MOST: f32 = 0.6;
/// A letter's height is within this share of the usual, and it has no more than this many times the usual ink.
const HEIGHT: f32 = 0.22;
const INK: f32 = 1.9;
/// In a cell of fewer pixels a side, one letter cannot be told from another.
const LEGIBLE: f32 = 22.0;
/// No letter reaches this share of the sampled square on every side.
const PATTERN: f32 = 0.75;

/// The usual letter, in samples.
#[derive(Clone, Copy, Debug)]
pub struct Letters {
    height: f32,
    ink: f32,
}

fn height(ink: &Ink) -> f32 {
    let [.., top, bottom] = ink.bounds();
    (bottom - top + 1) as f32 / ink.steps as f32
}

fn amount(ink: &Ink) -> f32 {
    ink.count() as f32 / ink.steps.pow(2) as f32
}

/// A pattern is the same within a region too, but it runs on towards all four lines.
fn is_pattern(ink: &Ink) -> bool {
    let [left, right, top, bottom] = ink.bounds();
    [-left, right, -top, bottom].iter().all(|&reach| reach as f32 >= PATTERN * ink.steps as f32)
}

fn are_alike(a: &Ink, b: &Ink) -> bool {
    let within = |own: &Ink, other: &Ink| {
        own.zip(&other.grown(1, 1), |own, other| own & other).count() as f32 >= SAME_LETTER * own.count() as f32
    };
    a.steps == b.steps && within(a, b) && within(b, a)
}

impl Letters {
    /// If many cells hold a sign that is the same in one colour, and another in the next.
    pub fn of(views: &[CellView], fills: &[Fill], shades: &[Group], marks: &[Mark]) -> Option<Self> {
        let (size, labels) = (views.len().isqrt(), shades::labels(shades));
        let marked = marks.iter().filter(|&&mark| mark != Mark::Empty).count();
        if 2 * marked < marks.len() || views[0].frame.width() < LEGIBLE {
            return None;
        }
        let letter = |(view, fill)| marks::ink(view, fill).filter(|ink| !ink.is_like_a_cross() && !is_pattern(ink));
        let inks: Vec<Option<Ink>> = views.iter().zip(fills).map(letter).collect();
        let agree = |in_one: bool| {
            let pairs =
                Side::all(size).filter(|side| side.divides(size, &labels) != in_one).map(|side| side.indices(size));
            let alike: Vec<bool> =
                pairs.filter_map(|[a, b]| Some(are_alike(inks[a].as_ref()?, inks[b].as_ref()?))).collect();
            alike.len() >= size / 2
                && alike.iter().filter(|&&alike| alike == in_one).count() as f32 >= MOST * alike.len() as f32
        };
        let usual = |measure: fn(&Ink) -> f32| median(inks.iter().flatten().map(measure));
        (agree(true) && agree(false)).then(|| Self { height: usual(height), ink: usual(amount) })
    }

    /// What a cell holds that was read as `mark` with its letter.
    pub fn without(self, view: &CellView, fill: &Fill, mark: Mark) -> Mark {
        match marks::ink(view, fill) {
            Some(ink) if ink.is_like_a_cross() => CROSS,
            Some(ink) if (height(&ink) / self.height - 1.0).abs() <= HEIGHT && amount(&ink) <= INK * self.ink => {
                Mark::Empty
            }
            // A crown that is drawn over its letter is no longer symmetric.
            Some(ink) if mark == Mark::Unclear && amount(&ink) > INK * self.ink => QUEEN,
            _ => mark,
        }
    }
}
