//! One reading of one glyph, in a form that either reader can give.

use std::ops::Range;

use super::classifier::{Guess, classify};
use super::glyph::{Glyph, OUTLINE};
use crate::vision::plane::Plane;

/// How strongly a glyph was read as each digit, and as anything else.
pub type Votes = [f32; MAX_DIGIT + 1];
pub const MAX_DIGIT: usize = 16;
pub const NO_DIGIT: usize = 0;

/// The 1 of a number from 10 to 16 ends between these shares of its width.
const PAIR_SPLIT: Range<f32> = 0.22..0.6;

/// The whole of a vote for one digit.
pub fn only(digit: usize) -> Votes {
    std::array::from_fn(|other| f32::from(other == digit))
}

pub fn mean(readings: impl IntoIterator<Item = Votes>) -> Votes {
    let (mut sum, mut count) = (Votes::default(), 0.0_f32);
    for votes in readings {
        sum.iter_mut().zip(votes).for_each(|(sum, votes)| *sum += votes);
        count += 1.0;
    }
    sum.map(|votes| votes / count.max(1.0))
}

/// The digit with the most votes, or `NO_DIGIT`.
pub fn winner(votes: &Votes) -> usize {
    (0..votes.len()).fold(NO_DIGIT, |best, digit| if votes[digit] > votes[best] { digit } else { best })
}

/// The classifier's reading, where digits go up to `size`. Those past 9 are a letter, or two digits, and the last may be 0.
pub fn classified(glyph: &Glyph, size: usize) -> Votes {
    let mut votes = Votes::default();
    for (digit, probability) in classify(glyph).probabilities(u8::from(size <= 9)..=size as u8) {
        votes[if digit == 0 { size } else { usize::from(digit) }] += probability;
    }
    if let Some((halves, are_apart)) = (size > 9).then(|| split(glyph)).flatten() {
        // Halves that touch are two digits only as far as the whole is not one.
        let prior = if are_apart { 1.0 } else { 1.0 - votes.iter().sum::<f32>() };
        let pairs = as_pair(halves.each_ref().map(classify), size).map(|probability| prior * probability);
        let single = 1.0 - pairs.iter().sum::<f32>();
        votes = std::array::from_fn(|digit| pairs[digit] + single * votes[digit]);
    }
    votes[NO_DIGIT] = (1.0 - votes.iter().sum::<f32>()).max(0.0);
    votes
}

/// Whether a glyph is a plain 0, and no letter or pair of digits.
pub fn is_zero(glyph: &Glyph) -> bool {
    classify(glyph).among(0..=MAX_DIGIT as u8)[0].0 == 0
        && glyph.is_upright()
        && split(glyph).is_none_or(|halves| !halves.1)
}

fn as_pair([tens, units]: [Guess; 2], size: usize) -> Votes {
    let [(_, is_one), _] = tens.among(1..=1);
    let mut votes = Votes::default();
    for (units, probability) in units.probabilities(0..=size as u8 - 10) {
        votes[10 + usize::from(units)] = is_one * probability;
    }
    votes
}

/// A glyph's two sides, parted at the column with the least ink, and whether that column is clear.
fn split(glyph: &Glyph) -> Option<([Glyph; 2], bool)> {
    let ink = &glyph.ink;
    let column = |x: usize| (0..ink.height).map(move |y| ink.at(x, y));
    let at = |share: f32| ((glyph.centre.0 + (share - 0.5) * glyph.extent.0) as usize).min(ink.width - 1);
    let middle = (at(PAIR_SPLIT.start)..=at(PAIR_SPLIT.end))
        .min_by(|&a, &b| column(a).sum::<f32>().total_cmp(&column(b).sum()))?;
    let halves = [part(ink, 0..middle)?, part(ink, middle + 1..ink.width)?];
    Some((halves, column(middle).all(|ink| ink < OUTLINE)))
}

fn part(ink: &Plane, columns: Range<usize>) -> Option<Glyph> {
    let part =
        Plane::from_fn(columns.len().max(1), ink.height, |x, y| ink.at((columns.start + x).min(ink.width - 1), y));
    let blob = part.blobs(OUTLINE).into_iter().max_by_key(|blob| blob.pixels.len())?;
    Some(Glyph::cut(&part, &blob, blob.peak))
}
