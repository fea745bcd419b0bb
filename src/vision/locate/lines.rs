//! One dimension of a lattice: edges become lines, and evenly spaced lines become a run.

use std::ops::Range;

use super::SLACK;

/// A line is judged by this many places along it.
pub const PROBED: usize = 9;
/// The least step in grey levels that is an edge. The faintest real grids reach 7.
const MIN_STEP: u8 = 5;
/// Compression rings this far from a strong edge: one JPEG block.
const RINGING_REACH: usize = 8;
/// An edge this much weaker than a near one is its ringing, unless it runs further: a faint line beside pencil marks.
const RINGING_SHARE: f32 = 0.3;
/// The slack in pixels, for cells so small that rounding decides.
const MIN_SLACK: f32 = 2.6;
/// An edge runs further than another if its support is higher by this much.
const FURTHER: f32 = 0.1;
/// A line's own edges have this share of its support. Rows of pencil marks beside it have less.
const OWN_EDGE: f32 = 0.85;

/// A place where brightness steps the same way along most of a line.
#[derive(Clone, Copy)]
pub struct Edge {
    pub at: usize,
    pub strength: f32,
    /// The share of samples that show the step.
    pub support: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub at: f32,
    pub support: f32,
}

/// Counts, for each place, whether brightness rises or falls from there to `span` places on. The loop vectorises.
pub fn count_steps(greys: &[u8], span: usize, rises: &mut [u8], falls: &mut [u8]) {
    for ((rises, falls), (&from, &to)) in rises.iter_mut().zip(falls).zip(greys.iter().zip(&greys[span..])) {
        *rises += u8::from(to.saturating_sub(from) >= MIN_STEP);
        *falls += u8::from(from.saturating_sub(to) >= MIN_STEP);
    }
}

/// Joins edges no more than `join` apart into lines. An edge at `x` compares pixel `x` with pixel `x + span`.
pub fn from_edges(edges: &[Edge], span: usize, join: usize) -> Vec<Line> {
    let kept: Vec<Edge> = (0..edges.len()).filter(|&at| !is_ringing(edges, at)).map(|at| edges[at]).collect();
    kept.chunk_by(|a, b| b.at - a.at <= join).map(|group| line_of(group, span)).collect()
}

fn is_ringing(edges: &[Edge], index: usize) -> bool {
    let edge = edges[index];
    let near = &edges[index.saturating_sub(RINGING_REACH)..edges.len().min(index + RINGING_REACH + 1)];
    near.iter().any(|other| {
        other.at.abs_diff(edge.at) <= RINGING_REACH
            && edge.strength < RINGING_SHARE * other.strength
            && edge.support < other.support + FURTHER
    })
}

fn line_of(edges: &[Edge], span: usize) -> Line {
    let support = edges.iter().map(|edge| edge.support).fold(0.0, f32::max);
    let mut own = edges.iter().filter(|edge| edge.support >= OWN_EDGE * support).map(|edge| edge.at);
    let first = own.next().unwrap_or(edges[0].at);
    Line { at: (first + own.next_back().unwrap_or(first) + span + 1) as f32 / 2.0, support }
}

/// Heights in golden-ratio steps, which fall in with neither the rows nor the dashes.
pub fn scattered(ys: Range<f32>) -> impl Iterator<Item = f32> {
    (1_u16..).map(move |nth| ys.start + (f32::from(nth) * 0.618).fract() * (ys.end - ys.start))
}

pub fn slack(pitch: f32) -> f32 {
    (SLACK * pitch).max(MIN_SLACK)
}

/// The mean distance between neighbours of two or more places.
pub fn pitch(places: &[f32]) -> f32 {
    (places[places.len() - 1] - places[0]) / (places.len() - 1) as f32
}

/// Evenly spaced places, and the summed support of the lines at them.
pub struct Run {
    pub places: Vec<f32>,
    pub support: f32,
}

/// The run through two neighbouring lines, followed both ways. One missing line at a time is bridged.
pub fn run_through(lines: &[Line], first: Line, second: Line, most: usize) -> Run {
    let mut run = Run { places: vec![first.at, second.at], support: first.support + second.support };
    for _ in 0..2 {
        while run.places.len() < most {
            let (step, last) = (pitch(&run.places), run.places[run.places.len() - 1]);
            let near = |steps: f32| nearest(lines, last + steps * step, slack(step.abs()));
            let line = match (near(1.0), near(2.0)) {
                (Some(line), _) => line,
                (None, Some(line)) => {
                    run.places.push((last + line.at) / 2.0);
                    line
                }
                (None, None) => break,
            };
            run.places.push(line.at);
            run.support += line.support;
        }
        run.places.reverse();
    }
    run
}

fn nearest(lines: &[Line], to: f32, within: f32) -> Option<Line> {
    let after = lines.partition_point(|line| line.at < to);
    let around = lines[after.saturating_sub(1)..lines.len().min(after + 1)].iter().copied();
    around.filter(|line| (line.at - to).abs() <= within).min_by(|a, b| (a.at - to).abs().total_cmp(&(b.at - to).abs()))
}
