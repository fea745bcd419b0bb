//! Seeds: evenly spaced streaks side by side, from which a lattice may be grown.

use super::lines::{self, Line};
use super::streaks::Streak;
use super::{MAX_CELLS, MIN_CELLS, MIN_PITCH};
use crate::vision::stats::median;

/// Only the longest streaks are used, which bounds the work on a picture full of lines.
const MAX_STREAKS: usize = 400;
/// The next line of a lattice may hide behind this many others: double borders, and lines inside cells.
const CLUTTER: usize = 6;
/// A streak is this many cells long at least, which a board's lines are even where a highlight breaks them.
const MIN_CELLS_LONG: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Seed {
    pub columns: Vec<f32>,
    pub top: f32,
    pub bottom: f32,
    /// The length of all its lines.
    pub weight: f32,
}

impl Seed {
    pub fn pitch(&self) -> f32 {
        lines::pitch(&self.columns)
    }

    fn has_neighbours(&self, left: f32, right: f32, y: f32) -> bool {
        let beside = |pair: &[f32]| pair[0] == left && pair[1] == right;
        (self.top..=self.bottom).contains(&y) && self.columns.windows(2).any(beside)
    }
}

/// The most promising first.
pub fn find(mut streaks: Vec<Streak>) -> Vec<Seed> {
    streaks.sort_by(|a, b| b.length().total_cmp(&a.length()));
    streaks.truncate(MAX_STREAKS);
    streaks.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut seeds: Vec<Seed> = Vec::new();
    for first in &streaks {
        let shared = |other: &Streak| first.bottom.min(other.bottom) - first.top.max(other.top);
        let beside: Vec<&Streak> = streaks.iter().filter(|other| 2.0 * shared(other) >= first.length()).collect();
        let as_lines: Vec<Line> = beside.iter().map(|streak| Line { at: streak.x, support: 1.0 }).collect();
        let later = as_lines.iter().filter(|line| line.at >= first.x + MIN_PITCH).take(CLUTTER);
        for &second in later.take_while(|line| MIN_CELLS_LONG * (line.at - first.x) <= first.length()) {
            if seeds.iter().any(|seed| seed.has_neighbours(first.x, second.at, first.top.midpoint(first.bottom))) {
                continue;
            }
            let run = lines::run_through(&as_lines, Line { at: first.x, support: 1.0 }, second, MAX_CELLS + 1);
            // The smallest board may be cropped of its frame.
            if run.support >= (MIN_CELLS - 1) as f32 {
                let members = beside.iter().filter(|streak| run.places.contains(&streak.x));
                let top = median(members.clone().map(|streak| streak.top));
                let bottom = median(members.map(|streak| streak.bottom));
                // Bridged lines count against a seed, or half the true pitch would do as well as the whole.
                let weight = (2.0 * run.support - run.places.len() as f32) * (bottom - top);
                seeds.push(Seed { columns: run.places, top, bottom, weight });
            }
        }
    }
    seeds.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    seeds
}
