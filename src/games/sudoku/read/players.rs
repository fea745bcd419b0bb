//! Tells the player's digits from the givens by their look, so that a wrong one can be overruled.

use super::repair::SEARCH_STEPS;
use crate::games::sudoku::Board;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Solutions};
use crate::vision::colour::{Colour, luma};
use crate::vision::digits::glyph::Glyph;
use crate::vision::stats::{median, two_levels};

/// The two looks of a split must be further apart than this many times the spread within them.
const SEPARATION: f32 = 3.0;
/// Colours this ΔE apart may be different inks. Small print needs the wider, since a thin digit is paler than a thick one.
const OTHER_INK: [f32; 2] = [6.0, 14.0];
/// The same for fills, which are flat.
const OTHER_FILL: f32 = 2.5;
/// More wrong digits than this, and than half of those entered, mean that the larger group may be the givens.
const MISTAKES: usize = 4;

/// The board without the player's wrong digits, if every look that can be the givens' leads to one solution.
/// `suspects` are the cells that could each be the only wrong one.
pub fn without_mistakes(seen: &Board, glyphs: &[(Cell, &Glyph)], fills: &[Rgb], suspects: &[Cell]) -> Option<Board> {
    let mut answers = splits(seen, glyphs).into_iter().chain([shaded(seen, glyphs, fills)]).filter_map(|givens| {
        let entered: Vec<Cell> =
            glyphs.iter().zip(givens).filter(|&(_, given)| !given).map(|((cell, _), _)| *cell).collect();
        // One or two odd glyphs may only be selected or in conflict, which is no evidence if others could be at fault.
        if entered.len() <= 2 && !suspects.iter().all(|suspect| entered.contains(suspect)) {
            return None;
        }
        let puzzle = entered.iter().fold(seen.clone(), |board, &cell| board.with(cell, 0));
        let Ok(Solutions::One(solution)) = puzzle.solve_within(SEARCH_STEPS) else { return None };
        let wrong: Vec<Cell> =
            entered.iter().copied().filter(|&cell| seen.digit(cell) != solution.digit(cell)).collect();
        let kept = wrong.iter().fold(seen.clone(), |board, &cell| board.with(cell, 0));
        Some((kept, wrong.len() <= MISTAKES.max(entered.len() / 2) || 2 * entered.len() < glyphs.len()))
    });
    let (first, believable) = answers.next()?;
    (believable && answers.all(|(other, _)| other == first)).then_some(first)
}

/// Every set of glyphs that shares a look, and the complement of each.
fn splits(seen: &Board, glyphs: &[(Cell, &Glyph)]) -> Vec<Vec<bool>> {
    let each = |feature: fn(&Glyph) -> f32| -> Vec<f32> { glyphs.iter().map(|(_, glyph)| feature(glyph)).collect() };
    let digits: Vec<u8> = glyphs.iter().map(|&(cell, _)| seen.digit(cell)).collect();
    let colours: Vec<Colour> = glyphs.iter().map(|(_, glyph)| glyph.colour.into()).collect();
    let mut sets: Vec<Vec<bool>> = OTHER_INK.iter().flat_map(|&apart| by_colour(&colours, apart)).collect();
    sets.extend(in_two(&each(|glyph| luma(glyph.colour)), 25.0));
    sets.extend(in_two(&each(|glyph| glyph.height().ln()), 0.08));
    sets.extend(in_two(&each(stroke), 0.15));
    // An 8 has more ink than a 1 in any weight, so each digit is measured against its own prints.
    let ink = each(|glyph| (glyph.ink.values.iter().sum::<f32>() * glyph.contrast).ln());
    let middle = |digit: u8| {
        let prints = ink.iter().zip(&digits).filter(|&(_, &other)| other == digit).map(|(&ink, _)| ink);
        prints.clone().fold(f32::MAX, f32::min).midpoint(prints.fold(f32::MIN, f32::max))
    };
    sets.extend(in_two(&ink.iter().zip(&digits).map(|(ink, &digit)| ink - middle(digit)).collect::<Vec<_>>(), 0.15));
    let complements: Vec<Vec<bool>> = sets.iter().map(|set| set.iter().map(|inside| !inside).collect()).collect();
    [sets, complements].concat()
}

/// The glyphs on a fill that no empty cell has. A highlight falls on empty cells too, and says nothing of who wrote what.
fn shaded(seen: &Board, glyphs: &[(Cell, &Glyph)], fills: &[Rgb]) -> Vec<bool> {
    let empty: Vec<Colour> =
        fills.iter().zip(seen.digits()).filter(|&(_, &digit)| digit == 0).map(|(&fill, _)| fill.into()).collect();
    let is_shaded =
        |cell: Cell| empty.iter().all(|plain| plain.delta(fills[cell.index(seen.size())].into()) >= OTHER_FILL);
    glyphs.iter().map(|&(cell, _)| is_shaded(cell)).collect()
}

/// The logarithm of the mean width of a glyph's strokes: their area over half their outline.
pub fn stroke(glyph: &Glyph) -> f32 {
    let ink = &glyph.ink;
    let slope = |x: usize, y: usize| (ink.at(x + 1, y) - ink.at(x, y)).hypot(ink.at(x, y + 1) - ink.at(x, y));
    let outline: f32 = (0..ink.height - 1).flat_map(|y| (0..ink.width - 1).map(move |x| slope(x, y))).sum();
    (2.0 * ink.values.iter().sum::<f32>() / outline.max(1.0)).ln()
}

fn by_colour(colours: &[Colour], apart: f32) -> Vec<Vec<bool>> {
    let mut sets: Vec<Vec<bool>> = Vec::new();
    for (index, first) in colours.iter().enumerate() {
        if !sets.iter().any(|set| set[index]) {
            sets.push(colours.iter().map(|colour| colour.delta(*first) < apart).collect());
        }
    }
    sets
}

/// The high values, if there are clearly two levels that are at least `apart`.
fn in_two(values: &[f32], apart: f32) -> Option<Vec<bool>> {
    let (low, high) = two_levels(values)?;
    let spread = median(values.iter().map(|value| (value - low).abs().min((value - high).abs())));
    (high - low >= apart.max(SEPARATION * spread))
        .then(|| values.iter().map(|&value| value > low.midpoint(high)).collect())
}
