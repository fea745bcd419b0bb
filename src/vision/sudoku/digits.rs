//! What each glyph may be, and at what cost: Tesseract's readings, pooled among glyphs that look alike.

use super::glyph::{Glyph, Shape};
use super::strips::{self, RENDERINGS, Typesetter, Votes};

/// Glyphs this alike are prints of one digit, and one of them is read for all.
const TWINS: f32 = 0.975;
/// A glyph's say in another's digit falls by a factor of e with each such drop in likeness.
const KINSHIP: f32 = 0.035;
/// The likeness at which another glyph has as much say as the glyph itself.
const PEER: f32 = 0.93;
/// What it costs to be this much less like a digit's other prints than like the best digit's.
const UNLIKE: f32 = 0.07;
/// The share of a vote that every digit gets, which bounds the cost of one that nobody proposed.
const FLOOR: f32 = 0.004;
/// A first choice with this share of the votes, and this many, is not read again.
const CLEAR: (f32, f32) = (0.8, 0.75);

/// The cost of taking a glyph as each digit, with 0 for the likeliest. Index 0 is for "no digit".
pub type Costs = [f32; 17];

pub struct Recognised {
    pub costs: Vec<Costs>,
    pub shapes: Vec<Shape>,
    /// The share of glyphs that Tesseract took for digits.
    pub legible: f32,
}

/// One glyph of each look, and for every glyph which of those it has.
fn looks(shapes: &[Shape]) -> (Vec<usize>, Vec<usize>) {
    let mut models: Vec<usize> = Vec::new();
    let mut look = |(index, shape): (usize, &Shape)| {
        models.iter().position(|&model| shapes[model].likeness(shape) >= TWINS).unwrap_or_else(|| {
            models.push(index);
            models.len() - 1
        })
    };
    let looks = shapes.iter().enumerate().map(&mut look).collect();
    (models, looks)
}

/// How much like digits some of the glyphs read, from 0 to 1.
pub fn legibility(typesetter: &mut Typesetter, glyphs: &[&Glyph]) -> f32 {
    let (models, _) = looks(&glyphs.iter().map(|glyph| glyph.shape()).collect::<Vec<_>>());
    let sample: Vec<&Glyph> = models.iter().take(16).map(|&model| glyphs[model]).collect();
    let votes = typesetter.read(&sample, RENDERINGS[0]);
    let score = |votes: &Votes| (votes[1..].iter().copied().fold(0.0, f32::max) - votes[0]).max(0.0);
    votes.iter().map(score).sum::<f32>() / votes.len().max(1) as f32
}

pub fn recognise(typesetter: &mut Typesetter, glyphs: &[&Glyph]) -> Recognised {
    let shapes: Vec<Shape> = glyphs.iter().map(|glyph| glyph.shape()).collect();
    let (models, looks) = looks(&shapes);
    let mut readings: Vec<Vec<Votes>> = vec![Vec::new(); models.len()];
    for (round, &rendering) in RENDERINGS.iter().enumerate() {
        let mut open: Vec<usize> =
            (0..models.len()).filter(|&model| round < 2 || !is_clear(&readings[model])).collect();
        // Other neighbours in the strip give an opinion that is more nearly independent.
        open.sort_by_key(|&model| model % (round + 1));
        let asked: Vec<&Glyph> = open.iter().map(|&model| glyphs[models[model]]).collect();
        for (model, votes) in open.into_iter().zip(typesetter.read(&asked, rendering)) {
            readings[model].push(votes);
        }
    }
    let own: Vec<Votes> = looks.iter().map(|&look| strips::mean(readings[look].iter().copied())).collect();
    let legible = own.iter().filter(|votes| strips::winner(votes) > 0).count() as f32 / own.len().max(1) as f32;
    let likeness: Vec<Vec<f32>> = shapes.iter().map(|a| shapes.iter().map(|b| a.likeness(b)).collect()).collect();
    let pooled: Vec<Votes> = likeness.iter().map(|likeness| pool(&own, likeness)).collect();
    let costs = (0..glyphs.len()).map(|glyph| costs(glyph, &pooled, &likeness[glyph], typesetter.size)).collect();
    Recognised { costs, shapes, legible }
}

fn is_clear(readings: &[Votes]) -> bool {
    let votes = strips::mean(readings.iter().copied());
    let best = strips::winner(&votes);
    best > 0 && votes[best] >= CLEAR.1 && votes[best] >= CLEAR.0 * votes.iter().sum::<f32>()
}

fn pool(own: &[Votes], likeness: &[f32]) -> Votes {
    let mut pooled = Votes::default();
    for (votes, &likeness) in own.iter().zip(likeness) {
        let say = ((likeness - PEER) / KINSHIP).exp().min(1.0);
        pooled.iter_mut().zip(votes).for_each(|(sum, votes)| *sum += say * votes);
    }
    let total = pooled.iter().sum::<f32>().max(f32::EPSILON);
    pooled.map(|votes| votes / total)
}

fn costs(glyph: usize, pooled: &[Votes], likeness: &[f32], size: usize) -> Costs {
    let mut nearest = [None::<f32>; 17];
    for other in (0..pooled.len()).filter(|&other| other != glyph) {
        let best = &mut nearest[strips::winner(&pooled[other])];
        *best = Some(best.unwrap_or(-1.0).max(likeness[other]));
    }
    let best = nearest[1..].iter().flatten().copied().fold(-1.0, f32::max);
    let costs: Costs = std::array::from_fn(|digit| {
        // With no other print of a digit to compare, a glyph that is like some other digit's is still against it.
        let unlike = best - nearest[digit].filter(|_| digit > 0).unwrap_or(best.min(0.75));
        if digit <= size { -(pooled[glyph][digit] + FLOOR).ln() + unlike / UNLIKE } else { f32::INFINITY }
    });
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    costs.map(|cost| cost - least)
}
