//! What each glyph may be, and at what cost: its own reading, pooled with those of the glyphs that look like it.
//!
//! One board has one font and one blur, so a glyph's nearest look-alike is the same digit 998 times in 1000. Distances
//! between shapes are measured against the board's usual distance to that nearest one.

use super::shape::Shape;
use super::votes::{self, MAX_DIGIT, NO_DIGIT, Votes};
use crate::vision::stats::median;

/// Glyphs this close are prints of one digit, and one is read for all. Different digits, blurred, come within 0.024.
pub const TWINS: f32 = 0.008;
/// The usual distance is at most this. With few glyphs most have no twin, and it would be that between two digits.
const MAX_USUAL: f32 = 4.0 * TWINS;
/// Within this many usual distances, another glyph has as much say as the glyph itself.
const PEER: f32 = 1.25;
/// Beyond that, its say falls with this power of the distance.
const FALL: i32 = 5;
/// What it costs to be e times as far from a digit's other prints.
const UNLIKE: f32 = 1.5;
/// A digit with no other print is taken to be this many usual distances away.
const UNSEEN: f32 = 3.0;
/// The share of a vote that every digit gets, which bounds the cost of one that nobody proposed.
const FLOOR: f32 = 0.003;

/// The cost of taking a glyph as each digit, with 0 for the likeliest. Index 0 is for "no digit".
pub type Costs = [f32; MAX_DIGIT + 1];

/// The costs of each glyph, from its `own` votes and its shape. `size` is the highest digit.
pub fn costs(own: &[Votes], shapes: &[Shape], size: usize) -> Vec<Costs> {
    let distances = relative_distances(shapes);
    let pooled: Vec<Votes> = distances.iter().map(|distances| pool(own, distances)).collect();
    let winners: Vec<usize> = pooled.iter().map(votes::winner).collect();
    (0..own.len())
        .map(|glyph| costs_of(&pooled[glyph], &nearest_prints(glyph, &winners, &distances[glyph]), size))
        .collect()
}

/// From every glyph to every other, in usual distances, and no less than one.
fn relative_distances(shapes: &[Shape]) -> Vec<Vec<f32>> {
    let mut all = vec![vec![0.0; shapes.len()]; shapes.len()];
    let mut nearest = vec![1.0_f32; shapes.len()];
    for (a, b) in (0..shapes.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let distance = shapes[a].distance(&shapes[b]);
        (all[a][b], all[b][a]) = (distance, distance);
        (nearest[a], nearest[b]) = (nearest[a].min(distance), nearest[b].min(distance));
    }
    let usual = median(nearest).clamp(TWINS, MAX_USUAL);
    all.iter_mut().flatten().for_each(|distance| *distance = (*distance / usual).max(1.0));
    all
}

fn pool(own: &[Votes], distances: &[f32]) -> Votes {
    let mut pooled = Votes::default();
    for (votes, &distance) in own.iter().zip(distances) {
        let say = (PEER / distance).powi(FALL).min(1.0);
        pooled.iter_mut().zip(votes).for_each(|(sum, votes)| *sum += say * votes);
    }
    let total = pooled.iter().sum::<f32>().max(f32::EPSILON);
    pooled.map(|votes| votes / total)
}

/// How far one glyph is from the nearest other print of each digit, if there is one.
fn nearest_prints(glyph: usize, winners: &[usize], distances: &[f32]) -> [Option<f32>; MAX_DIGIT + 1] {
    let mut nearest = [None; MAX_DIGIT + 1];
    for (other, (&digit, &distance)) in winners.iter().zip(distances).enumerate() {
        if other != glyph && digit != NO_DIGIT {
            nearest[digit] = Some(distance.min(nearest[digit].unwrap_or(distance)));
        }
    }
    nearest
}

fn costs_of(pooled: &Votes, nearest: &[Option<f32>; MAX_DIGIT + 1], size: usize) -> Costs {
    // A glyph that is like none of the others is in another font, and only its own reading can judge it.
    let weight = if nearest.iter().flatten().any(|&distance| distance < UNSEEN) { UNLIKE } else { 0.0 };
    let mut costs = [f32::INFINITY; MAX_DIGIT + 1];
    for digit in 0..=size {
        costs[digit] = weight * nearest[digit].unwrap_or(UNSEEN).ln() - (pooled[digit] + FLOOR).ln();
    }
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    costs.map(|cost| cost - least)
}
