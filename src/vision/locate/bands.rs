//! One axis of an upright lattice: where its lines are, and which bands between them belong to it.
//!
//! Everything is written for horizontal lines crossed by known vertical ones; a [`View`] swaps the axes.

use std::ops::{Range, RangeInclusive};

use super::lines::{self, Edge, Line, PROBED, Run};
use super::squares::{Axis, longest_stretch};
use super::view::View;
use super::{MAX_CELLS, MIN_CELLS};
use crate::vision::grid::RIM;
use crate::vision::sides::REACH;
use crate::vision::stats::{lowest, median};

/// Where each cell is probed for a crossing line: clear of its corners and of its mark.
const PROBES: [f32; 4] = [0.16, 0.32, 0.68, 0.84];
/// The share of probes, or of crossing lines, that must agree.
const QUORUM: f32 = 0.6;
/// A line is present where it keeps this share of its usual depth.
const PRESENT: f32 = 0.25;
/// Shallower than this, in grey levels, is no line.
const MIN_DEPTH: f32 = 3.0;
/// Where a band is tested for crossing lines, in cells: once in each half, clear of its mark.
const HALVES: [f32; 2] = [0.28, 0.72];
/// What a line's support adds to a run's score, against 1 for each cell that the run covers.
const SUPPORT_WEIGHT: f32 = 0.1;

/// The rows that cross `columns` around `known`, looked for up to `reach` pixels beyond it.
pub fn rows(view: View, columns: &[f32], known: Range<f32>, reach: f32, pitches: RangeInclusive<f32>) -> Option<Axis> {
    let searched = (known.start - reach).max(0.0) as usize..(known.end + reach).min(view.height()) as usize;
    let found = crossing_lines(view, columns, searched);
    let mut places = best_run(&found, &known, &pitches)?.places;
    let pitch = lines::pitch(&places);
    // A frame may be cropped away or lost in a dark page, so a further row is tried at each end.
    places.insert(0, places[0] - pitch);
    places.push(places[places.len() - 1] + pitch);
    places.retain(|&y| y > -RIM * pitch && y < view.height() + RIM * pitch);

    let crossing = Crossing::new(view, columns, &known, pitch);
    let ruled = |band: &[f32]| HALVES.iter().all(|half| crossing.runs_through(band[0] + half * pitch));
    let ruled: Vec<bool> = places.windows(2).map(ruled).collect();
    let bands = longest_stretch(&ruled, |band| places[band] < known.end && places[band + 1] > known.start)?;
    let Axis { mut places, gaps, .. } = Axis::around(&places, bands, &ruled);
    if places.len() < MIN_CELLS {
        return None;
    }
    // The outer lines are measured badly: they are thicker, and merge with whatever is beside the board.
    let last = places.len() - 1;
    let pitch =
        median(places[1..last].windows(2).map(|band| band[1] - band[0])).midpoint(lines::pitch(&places[1..last]));
    (places[0], places[last]) = (places[1] - pitch, places[last - 1] + pitch);
    let beyond = [places[0] - HALVES[0] * pitch, places[last] + HALVES[0] * pitch];
    let runs_on = beyond.iter().any(|&y| (0.0..view.height()).contains(&y) && crossing.runs_through(y));
    Some(Axis { places, runs_on, gaps })
}

fn crossing_lines(view: View, columns: &[f32], searched: Range<usize>) -> Vec<Line> {
    let pitch = lines::pitch(columns);
    let span = ((pitch / 16.0) as usize).clamp(2, 6);
    let cells = columns.windows(2).step_by((columns.len() - 1).div_ceil(PROBED));
    let probes: Vec<i32> =
        cells.flat_map(|cell| PROBES.map(|at| (cell[0] + at * (cell[1] - cell[0])) as i32)).collect();
    let Some(compared) = searched.len().checked_sub(span) else { return Vec::new() };
    let samples = view.columns(&probes, searched.clone());
    let probed = || samples.chunks_exact(searched.len());
    let (mut rises, mut falls) = (vec![0; compared], vec![0; compared]);
    probed().for_each(|greys| lines::count_steps(greys, span, &mut rises, &mut falls));
    let edges = rises.iter().zip(&falls).enumerate().filter_map(|(row, (&rises, &falls))| {
        let support = f32::from(rises.max(falls)) / probes.len() as f32;
        let sum = || probed().map(|greys| i32::from(greys[row + span]) - i32::from(greys[row])).sum::<i32>();
        (support >= QUORUM).then(|| Edge { at: searched.start + row, strength: sum().abs() as f32, support })
    });
    // Edges within reach of each other are the two sides of one thick line or gap.
    lines::from_edges(&edges.collect::<Vec<_>>(), span, ((REACH * pitch) as usize).max(span + 1))
}

/// The run with the most support inside `known`.
fn best_run(found: &[Line], known: &Range<f32>, pitches: &RangeInclusive<f32>) -> Option<Run> {
    let inside = &found[found.partition_point(|line| line.at < known.start - pitches.start())..];
    let starts = inside.iter().enumerate().take_while(|(_, line)| line.at < known.end).take(2 * MAX_CELLS);
    let runs = starts.flat_map(|(index, &first)| {
        let later = inside[index + 1..].iter().take_while(move |line| line.at - first.at <= *pitches.end());
        let seconds = later.filter(move |line| line.at - first.at >= *pitches.start());
        seconds.map(move |&second| lines::run_through(found, first, second, MAX_CELLS + 4))
    });
    let score = |run: &Run| {
        let pitch = lines::pitch(&run.places);
        let uneven: f32 = run.places.windows(2).map(|band| (band[1] - band[0] - pitch).abs() / pitch).sum();
        let covered = run.places[run.places.len() - 1].min(known.end) - run.places[0].max(known.start);
        let solid = (run.support - uneven) / run.places.len() as f32;
        -(covered / pitch + SUPPORT_WEIGHT * run.support) * solid * solid
    };
    lowest(runs, score).map(|(run, _)| run)
}

/// The vertical lines, each with how it usually looks.
struct Crossing<'a> {
    view: View<'a>,
    reach: i32,
    spread: f32,
    /// Each line's place, whether it is lighter than its cells, and by how much it differs.
    lines: Vec<(f32, bool, f32)>,
}

impl<'a> Crossing<'a> {
    fn new(view: View<'a>, columns: &[f32], known: &Range<f32>, pitch: f32) -> Self {
        let reach = ((REACH * lines::pitch(columns)) as i32).max(3);
        let mut crossing = Self { view, reach, spread: 0.1 * pitch, lines: Vec::new() };
        let inner = if columns.len() > 4 { &columns[1..columns.len() - 1] } else { columns };
        for &x in inner.iter().step_by(inner.len().div_ceil(PROBED)) {
            let heights = lines::scattered(known.clone()).take(PROBED);
            let depths: Vec<[f32; 2]> = heights.map(|y| crossing.depths(x, y)).collect();
            let [dark, light] = [0, 1].map(|kind| median(depths.iter().map(|depth| depth[kind])));
            if dark.max(light) >= MIN_DEPTH {
                crossing.lines.push((x, light > dark, dark.max(light)));
            }
        }
        crossing
    }

    /// How much darker and how much lighter the line at `x` is than what lies on both sides of it.
    fn depths(&self, x: f32, y: f32) -> [f32; 2] {
        let at = self.view.summed([(y - self.spread) as i32, y as i32, (y + self.spread) as i32]);
        // Pencil marks may come nearer than the reach.
        let (x, far, near) = (x as i32, self.reach, self.reach * 3 / 5);
        let (left, right) = ([at(x - far), at(x - near)], [at(x + far), at(x + near)]);
        let brightest = left[0].max(left[1]).min(right[0].max(right[1]));
        let darkest = left[0].min(left[1]).max(right[0].min(right[1]));
        let middle = (self.reach * 2 / 3).max(2);
        let across = (x - middle..x + middle + 1).map(at);
        let (low, high) = across.fold((i32::MAX, 0), |(low, high), value| (low.min(value), high.max(value)));
        [(brightest - low) as f32 / 3.0, (high - darkest) as f32 / 3.0]
    }

    fn runs_through(&self, y: f32) -> bool {
        let present = |&&(x, light, usual): &&(f32, bool, f32)| {
            self.depths(x, y)[usize::from(light)] >= (PRESENT * usual).max(MIN_DEPTH)
        };
        let needed = (QUORUM * self.lines.len() as f32).ceil() as usize;
        self.lines.len() >= 2 && self.lines.iter().filter(present).take(needed).count() == needed
    }
}
