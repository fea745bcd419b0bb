//! Boards with no lines at all: a square that stands on a plain page, and is made of flat tiles.

use std::ops::Range;

use super::{MAX_CELLS, MIN_CELLS, MIN_PITCH, has_room, rank, streaks};
use crate::pixels::{ImageRect, Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::Grid;
use crate::vision::colour::{UNCHANGED, distance, typical};
use crate::vision::ring::{OUTER_RING, fills};

/// Only the longest streaks are tried as a square's sides.
const MAX_STREAKS: usize = 40;
/// How often a side is probed, and the share of the probes that must agree. Corners may be round.
const PROBES: i32 = 24;
const QUORUM: f32 = 0.8;
/// A step is measured over this many pixels each way, which is wider than the blur of a zoom.
const STEP: i32 = 2;
/// This share of the tiles must be flat. The pointer or a hover tint may spoil one.
const FLAT: f32 = 0.93;

/// The picture, or with `is_turned` the picture with its axes swapped.
#[derive(Clone, Copy)]
struct Page<'a> {
    picture: &'a Picture,
    is_turned: bool,
}

impl Page<'_> {
    /// The first place near `around` where the plain page gives way to something else, all `along` a side.
    /// The page lies `before` that side, or after it.
    fn edge(self, around: Range<i32>, along: &Range<i32>, before: bool) -> Option<i32> {
        let outward = if before { -1 } else { 1 };
        let line = |across: i32| -> Vec<Rgb> {
            let places = (0..PROBES).map(|probe| along.start + (2 * probe + 1) * along.len() as i32 / (2 * PROBES));
            places
                .map(|at| if self.is_turned { self.picture.pixel(at, across) } else { self.picture.pixel(across, at) })
                .collect()
        };
        let share = |line: &[Rgb], page: Rgb| {
            line.iter().filter(|&&pixel| distance(pixel, page) <= UNCHANGED / 2).count() as f32 / PROBES as f32
        };
        let is_edge = |&across: &i32| {
            let (outside, inside) = (line(across + outward * STEP), line(across));
            let is_page = |page: Rgb| share(&outside, page) >= QUORUM && share(&inside, page) <= 1.0 - QUORUM;
            outside != inside && is_page(typical(&outside))
        };
        if before { around.into_iter().find(is_edge) } else { around.rev().find(is_edge).map(|last| last + 1) }
    }
}

/// Such boards, largest first.
pub fn tiles(picture: &Picture) -> Vec<Grid> {
    let mut streaks = if has_room(picture) { streaks::find(picture, streaks::SOLID) } else { return Vec::new() };
    streaks.sort_by(|a, b| b.length().total_cmp(&a.length()));
    streaks.truncate(MAX_STREAKS);
    let [upright, turned] = [false, true].map(|is_turned| Page { picture, is_turned });
    let sides = |before: bool| -> Vec<(i32, Range<i32>)> {
        let spans = streaks.iter().map(|streak| (streak.x as i32, streak.top as i32..streak.bottom as i32));
        let middle = |span: &Range<i32>| span.start + span.len() as i32 / 6..span.end - span.len() as i32 / 6;
        spans.filter_map(|(x, span)| Some((upright.edge(x - 4..x + 5, &middle(&span), before)?, span))).collect()
    };
    let (lefts, rights) = (sides(true), sides(false));
    let pairs = lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)));
    let squares = pairs.filter_map(|((left, own), (right, other))| {
        let (width, shared) = (right - left, own.start.max(other.start)..own.end.min(other.end));
        let slack = Some(STEP + width / 100).filter(|_| width > 0 && 3 * shared.len() as i32 > width)?;
        let middle = shared.start.midpoint(shared.end);
        let mut tops =
            (middle - width..middle).step_by(8).filter_map(|y| turned.edge(y..y + 8, &(*left..*right), true));
        tops.find_map(|top| {
            let bottom = turned.edge(top + width - slack - 1..top + width + slack, &(*left..*right), false)?;
            Some(ImageRect { x: *left, y: top, width, height: bottom - top })
        })
    });
    let mut found: Vec<Grid> = squares.filter_map(|square| tiled(picture, square)).collect();
    rank(&mut found);
    found.dedup_by(|a, b| a.overlaps(b));
    found
}

/// The coarsest grid on a square whose cells are flat.
fn tiled(picture: &Picture, square: ImageRect) -> Option<Grid> {
    let is_tiled = |grid: &Grid| {
        let is_flat = |&cell: &Cell| {
            let rim = [(-OUTER_RING, -0.3), (OUTER_RING, -0.3), (-OUTER_RING, 0.3), (OUTER_RING, 0.3)];
            let colours = rim.map(|(u, v)| [(u, v), (v, u)].map(|(u, v)| grid.frame(cell).pixel(picture, u, v)));
            colours.as_flattened().iter().all(|&colour| distance(colour, colours[0][0]) <= UNCHANGED)
        };
        let spoiled = ((1.0 - FLAT) * grid.size().pow(2) as f32) as usize;
        Cell::all(grid.size()).filter(|cell| !is_flat(cell)).nth(spoiled).is_none()
    };
    let mut grids =
        (MIN_CELLS..=MAX_CELLS).map(|size| Grid::filling(size, square)).filter(|grid| grid.pitch() >= 2.0 * MIN_PITCH);
    // A plain panel is flat on every grid.
    grids.find(is_tiled).filter(|grid| {
        let fills = fills(picture, grid);
        fills.windows(2).filter(|pair| distance(pair[0], pair[1]) > UNCHANGED / 2).count() >= grid.size() - 1
    })
}
