//! Where a sample's board may be.

use super::{Hints, Sample};
use crate::games::queens::{Board, MAX_SIZE, MIN_SIZE, QueensBoard};
use crate::pixels::{ImageRect, Picture};
use crate::vision::colour::distance;
use crate::vision::ring::ALIKE;
use crate::vision::{Grid, locate};

/// How much wider than tall a board may be, or the reverse.
const STRETCH: f32 = 1.15;

pub struct Place {
    pub grids: Vec<Grid>,
    /// The area that the theme has to name, because the reader does not find it.
    pub named: Option<ImageRect>,
    /// The true board, or the one that the adaptive theme reads to one solution.
    pub known: Option<Board>,
}

pub fn find(sample: &Sample, hints: Hints) -> Option<Place> {
    let size = sample.truth.as_ref().map(|truth| truth.size()).or(hints.size);
    let sizes = (MIN_SIZE..=MAX_SIZE).filter(|&each| size.is_none_or(|size| size == each));
    let known = sample.truth.clone().or_else(|| {
        let board = (sample.read)(&sample.picture, None, Vec::new()).sure()?.board;
        board.only_solution().and(Some(board.downcast::<QueensBoard>()?.regions.clone()))
    });
    let in_region = |grid: &Grid| hints.region.is_none_or(|region| grid.overlaps(&Grid::filling(1, region)));
    let located =
        [locate::in_black, locate::upright, locate::tiles].into_iter().flat_map(|locate| locate(&sample.picture));
    let grids: Vec<Grid> = located
        .filter(|grid| sizes.clone().any(|size| size == grid.size()) && in_region(grid))
        .take(locate::MAX_GRIDS)
        .collect();
    if !grids.is_empty() {
        return Some(Place { grids, named: None, known });
    }
    let area = hints.region.or_else(|| size.and_then(|_| only_square(&sample.picture)))?;
    Some(Place { grids: sizes.map(|size| Grid::filling(size, area)).collect(), named: Some(area), known })
}

/// A board that is alone on a plain page, or that fills the picture.
fn only_square(picture: &Picture) -> Option<ImageRect> {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    let corners = [(0, 0), (width, 0), (0, height), (width, height)].map(|(x, y)| picture.pixel(x, y));
    let has_margin = corners.iter().all(|&corner| distance(corner, corners[0]) <= ALIKE);
    let drawn = |x: i32, y: i32| !has_margin || distance(picture.pixel(x, y), corners[0]) > ALIKE;
    let (x, width) = busy_span((0..width).map(|x| (0..height).step_by(2).filter(|&y| drawn(x, y)).count()).collect())?;
    let (y, height) =
        busy_span((0..height).map(|y| (x..x + width).step_by(2).filter(|&x| drawn(x, y)).count()).collect())?;
    (width.max(height) as f32 <= STRETCH * width.min(height) as f32).then_some(ImageRect { x, y, width, height })
}

/// The start and length of the lines that are mostly drawn on. Text marks a few pixels of a line, and a board most.
fn busy_span(counts: Vec<usize>) -> Option<(i32, i32)> {
    let most = counts.iter().copied().max()?;
    let mut busy = (0..).zip(counts).filter(|&(_, count)| 2 * count > most).map(|(at, _)| at);
    let first: i32 = busy.next()?;
    Some((first, busy.last()? + 1 - first))
}
