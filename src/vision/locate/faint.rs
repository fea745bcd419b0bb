//! Lattices whose lines are faint, dashed, or mostly hidden by what is drawn on the board.
//!
//! No single line can be counted on, so a comb is fitted to all of them at once. The cells are square and even.

use std::ops::Range;

use super::lines::{self, PROBED};
use super::seeds::{self, Seed};
use super::squares::{Axis, longest_stretch};
use super::streaks::Streak;
use super::upright::Lattice;
use super::view::View;
use super::{has_room, streaks};
use crate::pixels::Picture;
use crate::vision::Grid;
use crate::vision::stats::{correlation, lowest};

/// No more seeds than this are fitted.
const MAX_SEEDS: usize = 12;
/// The sides of the boards that are looked for, and of the largest that is often met.
const SIZES: Range<usize> = 3..17;
const LARGEST_USUAL: usize = 9;
/// Smaller cells than this, in pixels, hold no clue that can be read.
const MIN_PITCH: f32 = 16.0;
/// How far the columns' pitch may be from what was expected, and the rows' from theirs.
const STRETCH: [f32; 2] = [0.07, 0.02];
/// Thin lines are counted on this many rows.
const ROWS: usize = 40;
/// A line counts from the first of these depths, in grey levels, and in full from the second.
const DEPTH: (i32, i32) = (3, 16);
/// A wall along a line is at least this deep.
const WALL: i32 = 140;
/// A comb's teeth lie on this many times more line than the average place does.
const OUTSTANDING: f32 = 2.0;
/// A side's two ends are compared at these distances from its corners, in cells: clear of a path, and clear of walls.
const ENDS: [f32; 2] = [0.145, 0.3];
/// A painted place has channels this many levels apart.
const PAINTED: u8 = 20;
/// The ends of a side look this much alike.
const ALIKE: f32 = 0.6;

/// Evenly spaced lines, and the bands between them that belong to the lattice. Band 0 starts at `start`.
#[derive(Clone, Debug)]
struct Comb {
    start: f32,
    pitch: f32,
    bands: Range<i32>,
}

/// The square lattices in a picture.
pub fn faint(picture: &Picture) -> Vec<Grid> {
    let mut streaks = if has_room(picture) { streaks::find(picture, streaks::DASHED) } else { Vec::new() };
    streaks.retain(|streak| !runs_through_print(View::of(picture), streak));
    let seeds = seeds::find(streaks);
    let mut found: Vec<[Comb; 2]> = Vec::new();
    let mut fitted = 0;
    for seed in seeds.iter().filter(|seed| seed.pitch() >= MIN_PITCH) {
        let (x, y) = (seed.columns[seed.columns.len() / 2], seed.top.midpoint(seed.bottom));
        // Every second or third line of a board is no further lattice. The pieces on one can make a finer, false one.
        let covers = |[columns, rows]: &[Comb; 2], x: f32, y: f32, pitch: f32| {
            let most = if columns.bands.len() <= LARGEST_USUAL { f32::MAX } else { 1.1 };
            columns.extent().contains(&x)
                && rows.extent().contains(&y)
                && (0.9..most).contains(&(pitch / columns.pitch))
        };
        if fitted < MAX_SEEDS && !found.iter().any(|combs| covers(combs, x, y, seed.pitch())) {
            fitted += 1;
            // A seed's outer lines may be the edges of panels that happen to fall in step.
            let inner = seed.columns.get(2..seed.columns.len() - 2).filter(|inner| inner.len() > SIZES.start);
            let new = grow(picture, seed).or_else(|| grow(picture, &Seed { columns: inner?.to_vec(), ..*seed }));
            found.extend(new.filter(|[columns, rows]| {
                !found.iter().any(|old| covers(old, columns.middle(), rows.middle(), columns.pitch))
            }));
        }
    }
    found.iter().flat_map(|combs| squares(picture, combs)).collect()
}

/// Whether a streak is only the stems of letters in lines of text: on many rows, other strokes lie close beside it.
fn runs_through_print(view: View, streak: &Streak) -> bool {
    let is_print = |&y: &f32| {
        let grey = view.summed([y as i32; 3]);
        let steps =
            (-10..10).map(|x| streak.x as i32 + x).filter(|&x| (grey(x + 1) - grey(x)).abs() >= 3 * 2 * DEPTH.1);
        steps.count() > 6
    };
    4 * lines::scattered(streak.top..streak.bottom).take(PROBED).filter(is_print).count() >= PROBED
}

fn squares(picture: &Picture, combs: &[Comb; 2]) -> Vec<Grid> {
    let [columns, rows] =
        combs.each_ref().map(|comb| Axis { places: comb.lines().collect(), runs_on: false, gaps: Vec::new() });
    Lattice { columns, rows }.squares(picture).into_iter().map(|square| square.grid).collect()
}

/// The columns and the rows. They are fitted twice, since a seed may be a small part of a board.
fn grow(picture: &Picture, seed: &Seed) -> Option<[Comb; 2]> {
    let (across, down) = (View::of(picture), View::of(picture).swapped());
    let mut extents = [seed.columns[0]..seed.columns[seed.columns.len() - 1], seed.top..seed.bottom];
    let (mut pitch, mut combs) = (seed.pitch(), None);
    // The frame is thicker than the lines, and what lies beside it pulls a comb askew.
    for margin in [0.3 * pitch, -0.5 * pitch] {
        let columns = Comb::fit(across, &extents[0], margin, &extents[1], pitch, STRETCH[0])?;
        let rows = Comb::fit(down, &extents[1], margin, &extents[0], columns.pitch, STRETCH[1])?;
        let extended = |[columns, rows]: [Comb; 2], by_colour: bool| {
            let rows = rows.extended(across, &columns, by_colour)?;
            let columns = columns.extended(down, &rows, by_colour)?;
            let rows = rows.extended(across, &columns, by_colour)?;
            Some([columns, rows])
        };
        let ruled = extended([columns, rows], false)?;
        // Coloured shapes may hide whole rows of lines. A coloured page looks the same, but makes no square.
        let coloured = extended(ruled.clone(), true).filter(|[columns, rows]| columns.bands.len() == rows.bands.len());
        let [columns, rows] = coloured.filter(|[columns, _]| SIZES.contains(&columns.bands.len())).unwrap_or(ruled);
        (pitch, extents) = (columns.pitch, [columns.extent(), rows.extent()]);
        combs = Some([columns, rows]);
    }
    combs.filter(|combs| combs.iter().all(|comb| SIZES.contains(&comb.bands.len())))
}

impl Comb {
    /// The vertical lines within `margin` of `xs`, going by `ys`.
    fn fit(view: View, xs: &Range<f32>, margin: f32, ys: &Range<f32>, pitch: f32, stretch: f32) -> Option<Self> {
        let searched = (xs.start - margin).max(0.0) as usize..(xs.end + margin).min(view.swapped().height()) as usize;
        let lines = thin_lines(view, searched.clone(), ys, pitch)?;
        // Between the middles of two pixels the score slopes, or many combs would tie and the shortest would win.
        let line = |x: f32| {
            let left = (x - 0.5) as usize;
            lines.get(left..left + 2).map(|pair| pair[0] + (pair[1] - pair[0]) * (x - 0.5 - left as f32).max(0.0))
        };
        let teeth = |start: f32, pitch: f32| (0..).map_while(|tooth| line(start + tooth as f32 * pitch)).sum::<f32>();
        // Each step moves the last tooth by about as much as a step of the first does.
        let step = (pitch / 100.0).max(0.5);
        let pitches = (stretch * lines.len() as f32 / step) as i32;
        let pitches = (-pitches..=pitches).map(|more| pitch * (1.0 + more as f32 * step / lines.len() as f32));
        let all = pitches
            .flat_map(|pitch| (0..(pitch / step) as usize).map(move |first| ((first as f32 + 0.5) * step, pitch)));
        let ((start, pitch), cost) = lowest(all, |&(start, pitch)| -teeth(start, pitch))?;
        let start = start + searched.start as f32;
        let bands = ((xs.start - start) / pitch).round() as i32..((xs.end - start) / pitch).round() as i32;
        (-cost > OUTSTANDING * lines.iter().sum::<f32>() / pitch).then_some(Self { start, pitch, bands })
    }

    fn place(&self, line: i32) -> f32 {
        self.start + line as f32 * self.pitch
    }

    fn lines(&self) -> impl Iterator<Item = f32> {
        (self.bands.start..=self.bands.end).map(|line| self.place(line))
    }

    fn extent(&self) -> Range<f32> {
        self.place(self.bands.start)..self.place(self.bands.end)
    }

    fn middle(&self) -> f32 {
        self.extent().start.midpoint(self.extent().end)
    }

    /// These rows, as far as the lines of `columns` run through them or, `by_colour`, are painted over.
    fn extended(self, view: View, columns: &Self, by_colour: bool) -> Option<Self> {
        let skipped = usize::from(columns.bands.len() > 2);
        let inner: Vec<f32> = columns.lines().take(columns.bands.len() + 1 - skipped).skip(skipped).collect();
        let belongs = |band: &i32| {
            let (top, pitch) = (self.place(*band), self.pitch);
            let is_painted =
                |x: f32| [0.2, 0.8].iter().all(|down| view.chroma(x as i32, (top + down * pitch) as i32) >= PAINTED);
            let is_side = |&&x: &&f32| by_colour && is_painted(x) || is_ruled(view, x, top, pitch);
            let needed = inner.len().div_ceil(2).max(2);
            (-0.25 * pitch..view.height() - 0.75 * pitch).contains(&top)
                && inner.iter().filter(is_side).take(needed).count() == needed
        };
        let known = longest_stretch(&self.bands.clone().map(|band| belongs(&band)).collect::<Vec<_>>(), |_| true)?;
        let (first, end) = (self.bands.start + known.start as i32, self.bands.start + known.end as i32);
        let before = (1..SIZES.end as i32).map(|back| first - back).take_while(belongs).count() as i32;
        let after = (end..end + SIZES.end as i32).take_while(belongs).count() as i32;
        Some(Self { bands: first - before..end + after, ..self })
    }
}

/// For each of `xs`, how much thin vertical line, or wall, lies near it within `ys`.
fn thin_lines(view: View, xs: Range<usize>, ys: &Range<f32>, pitch: f32) -> Option<Vec<f32>> {
    let [reach, blur, wide] = [0.03, 0.06, 0.145].map(|cells| (cells * pitch).max(2.0) as usize);
    let rows: Vec<i32> = lines::scattered(ys.clone()).take(ROWS).map(|y| y as i32).collect();
    let mut lines = vec![0; (xs.len() > 2 * reach).then_some(xs.len())?];
    for (greys, &y) in view.swapped().columns(&rows, xs.clone()).chunks_exact(xs.len()).zip(&rows) {
        for ((line, near), x) in lines[reach..].iter_mut().zip(greys.windows(2 * reach + 1)).zip(xs.start + reach..) {
            let depth = depth(near).min(DEPTH.1) - DEPTH.0;
            if depth > 0 {
                // A coloured line is likelier the outline of a shape, which lies beside the grid's.
                *line += if view.chroma(x as i32, y) < 2 * PAINTED { depth } else { depth / 6 };
            }
        }
        for (line, near) in lines.iter_mut().skip(wide).zip(greys.windows(2 * wide + 1)) {
            *line += if depth(near) >= WALL { DEPTH.1 / 2 } else { 0 };
        }
    }
    let smoothed = |x: usize| {
        (x.saturating_sub(blur)..(x + blur + 1).min(lines.len()))
            .map(|near| lines[near] * (blur + 1 - near.abs_diff(x)) as i32)
            .sum::<i32>()
    };
    Some((0..lines.len()).map(|x| smoothed(x) as f32).collect())
}

/// How far the middle of some greys stands out from both ends. The halo beside a strong edge does not.
#[inline]
fn depth(greys: &[u8]) -> i32 {
    let [left, middle, right] = [greys[0], greys[greys.len() / 2], greys[greys.len() - 1]].map(i32::from);
    (left.min(right) - middle).max(middle - left.max(right)) - (left - right).abs() / 4
}

/// Whether the side that runs down from a corner has a line, a wall or a change of fill: the same thing at both ends.
fn is_ruled(view: View, x: f32, top: f32, pitch: f32) -> bool {
    let (reach, span) = ((0.15 * pitch) as i32, (pitch / 40.0).max(1.0) as i32);
    let slopes = |along: f32, is_striped: bool| {
        let rows = |apart: f32| [-apart, 0.0, apart].map(|shift| (top + (along + shift) * pitch) as i32);
        let (sum, apart) = (view.summed(rows(0.033)), rows(0.08).map(|row| view.summed([row; 3])));
        // The sum joins up dashes, and the median passes over slanting stripes.
        let middle = |[a, b, c]: [i32; 3]| a.min(b).max(a.max(b).min(c));
        let grey = |x: i32| if is_striped { middle(apart.map(|row| row(x))) } else { sum(x) };
        let greys: Vec<i32> = (x as i32 - reach..=x as i32 + reach).map(grey).collect();
        greys.iter().zip(&greys[span as usize..]).map(|(from, to)| (to - from) as f32).collect::<Vec<f32>>()
    };
    let is_steep = |slopes: &[f32]| slopes.iter().any(|slope| slope.abs() >= 2.0 * DEPTH.0 as f32);
    let mut is_busy = false;
    let mut are_alike = |end: f32, is_striped: bool| {
        let first = if is_striped && !is_busy { Vec::new() } else { slopes(end, is_striped) };
        is_busy |= is_steep(&first);
        is_steep(&first) && correlation(first.into_iter().zip(slopes(1.0 - end, is_striped))) >= ALIKE
    };
    are_alike(ENDS[0], false) || are_alike(ENDS[1], false) || are_alike(ENDS[0].midpoint(ENDS[1]), true)
}
