//! Where a sample's board may be.

use crate::game::sample::{Hints, Sample};
use crate::games::queens::{Board, MAX_SIZE, MIN_SIZE, QueensBoard};
use crate::pixels::ImageRect;
use crate::vision::{Grid, locate};

pub struct Place {
    pub grids: Vec<Grid>,
    /// The area that the theme has to name, because the reader does not find it.
    pub named: Option<ImageRect>,
    /// The true board, or the one that the adaptive theme reads to one solution.
    pub known: Option<Board>,
}

pub fn find(sample: &Sample, hints: Hints) -> Option<Place> {
    let size = sample.size(hints);
    let sizes = (MIN_SIZE..=MAX_SIZE).filter(|&each| size.is_none_or(|size| size == each));
    let read = || sample.verdict().sure().map(|reading| reading.board).filter(|board| board.only_solution().is_some());
    let known = sample.truth.clone().map(|(board, _)| board).or_else(read);
    let known = known.and_then(|board| Some(board.downcast::<QueensBoard>()?.regions.clone()));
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
    let area = sample.area(hints)?;
    Some(Place { grids: sizes.map(|size| Grid::filling(size, area)).collect(), named: Some(area), known })
}
