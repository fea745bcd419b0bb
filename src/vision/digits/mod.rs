//! What each glyph may be, and at what cost: Tesseract's readings, pooled among glyphs that look alike.
//!
//! One board has one font and one blur, so a glyph's nearest look-alike is the same digit 998 times in 1000. Distances
//! between shapes are measured against the board's usual distance to that nearest one.

pub mod cell;
pub mod classifier;
pub mod features;
pub mod glyph;
pub mod strips;

use glyph::{Glyph, Shape};
use strips::{RENDERINGS, Typesetter, Votes};

use crate::vision::stats::median;

/// Glyphs this close are prints of one digit, and one is read for all. Different digits, blurred, come within 0.024.
const TWINS: f32 = 0.008;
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
/// A first choice with this share of the votes after two readings is not read again.
const CLEAR: f32 = 0.85;
/// This many looks tell whether a grid holds digits, and which way up.
const SAMPLE: usize = 10;

/// The cost of taking a glyph as each digit, with 0 for the likeliest. Index 0 is for "no digit".
pub type Costs = [f32; 17];

pub struct Recognised {
    pub costs: Vec<Costs>,
    pub shapes: Vec<Shape>,
    /// The share of glyphs that Tesseract took for digits.
    pub legible: f32,
}

/// Some glyphs, of which a sample has been read.
pub struct Study<'a> {
    shapes: Vec<Shape>,
    /// One glyph of each look, with its readings so far.
    models: Vec<(&'a Glyph, Vec<Votes>)>,
    /// For every glyph, which look it has.
    looks: Vec<usize>,
}

impl<'a> Study<'a> {
    pub fn begin(typesetter: &mut Typesetter, glyphs: &[&'a Glyph]) -> Self {
        let shapes: Vec<Shape> = glyphs.iter().map(|glyph| glyph.shape()).collect();
        let mut models: Vec<usize> = Vec::new();
        let mut look = |(index, shape): (usize, &Shape)| {
            models.iter().position(|&model| shapes[model].distance(shape) <= TWINS).unwrap_or_else(|| {
                models.push(index);
                models.len() - 1
            })
        };
        let looks = shapes.iter().enumerate().map(&mut look).collect();
        let mut study =
            Self { shapes, models: models.iter().map(|&model| (glyphs[model], Vec::new())).collect(), looks };
        study.read(typesetter, 0, SAMPLE);
        study
    }

    /// How much like digits the sample read, from 0 to 1.
    pub fn legibility(&self) -> f32 {
        let sample = self.models.iter().filter_map(|(_, readings)| readings.first());
        let score = |votes: &Votes| if strips::winner(votes) == 0 { 0.0 } else { votes[strips::winner(votes)] };
        sample.clone().map(score).sum::<f32>() / sample.count().max(1) as f32
    }

    /// Gives at most `most` of the looks that need it their reading number `round`.
    fn read(&mut self, typesetter: &mut Typesetter, round: usize, most: usize) {
        let needs = |readings: &[Votes]| readings.len() == round && (round < 2 || !is_clear(readings));
        let mut open: Vec<usize> =
            (0..self.models.len()).filter(|&model| needs(&self.models[model].1)).take(most).collect();
        // Other neighbours in the strip give an opinion that is more nearly independent.
        open.sort_by_key(|&model| model % (round + 1));
        let asked: Vec<&Glyph> = open.iter().map(|&model| self.models[model].0).collect();
        for (model, votes) in open.into_iter().zip(typesetter.read(&asked, RENDERINGS[round])) {
            self.models[model].1.push(votes);
        }
    }

    pub fn finish(mut self, typesetter: &mut Typesetter) -> Recognised {
        (0..RENDERINGS.len()).for_each(|round| self.read(typesetter, round, usize::MAX));
        let own: Vec<Votes> =
            self.looks.iter().map(|&look| strips::mean(self.models[look].1.iter().copied())).collect();
        let legible = own.iter().filter(|votes| strips::winner(votes) > 0).count() as f32 / own.len().max(1) as f32;
        let distances = relative_distances(&self.shapes);
        let pooled: Vec<Votes> = distances.iter().map(|distances| pool(&own, distances)).collect();
        let costs = (0..own.len()).map(|glyph| costs(glyph, &pooled, &distances[glyph], typesetter.size)).collect();
        Recognised { costs, shapes: self.shapes, legible }
    }
}

fn is_clear(readings: &[Votes]) -> bool {
    let votes = strips::mean(readings.iter().copied());
    let best = strips::winner(&votes);
    best > 0 && votes[best] >= CLEAR * votes.iter().sum::<f32>().max(1.0)
}

/// From every glyph to every other, in usual distances, and no less than one.
fn relative_distances(shapes: &[Shape]) -> Vec<Vec<f32>> {
    let all: Vec<Vec<f32>> = shapes.iter().map(|a| shapes.iter().map(|b| a.distance(b)).collect()).collect();
    let nearest = |(own, row): (usize, &Vec<f32>)| {
        (0..row.len()).filter(|&other| other != own).map(|other| row[other]).fold(1.0, f32::min)
    };
    // With few glyphs most have no twin, and the median would be the distance between two digits.
    let usual = median(all.iter().enumerate().map(nearest)).clamp(TWINS, 4.0 * TWINS);
    all.iter().map(|row| row.iter().map(|distance| (distance / usual).max(1.0)).collect()).collect()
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

fn costs(glyph: usize, pooled: &[Votes], distances: &[f32], size: usize) -> Costs {
    let mut nearest = [f32::INFINITY; 17];
    for other in (0..pooled.len()).filter(|&other| other != glyph) {
        let digit = strips::winner(&pooled[other]);
        nearest[digit] = nearest[digit].min(distances[other]);
    }
    // A glyph that is like none of the others is in another font, and only Tesseract can judge it.
    let best = nearest[1..].iter().copied().fold(f32::INFINITY, f32::min);
    let cost = |digit: usize| {
        let distance = if digit == 0 || nearest[digit].is_infinite() { UNSEEN } else { nearest[digit] };
        -(pooled[glyph][digit] + FLOOR).ln() + if best < UNSEEN { UNLIKE * distance.ln() } else { 0.0 }
    };
    let costs: Costs = std::array::from_fn(|digit| if digit <= size { cost(digit) } else { f32::INFINITY });
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    costs.map(|cost| cost - least)
}
