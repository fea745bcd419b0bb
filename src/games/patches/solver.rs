//! The search: an exact cover, which always takes the cell that the fewest patches can still cover.

use super::{Board, Patch};
use crate::puzzle::{Budget, CellSet, SearchLimit, Solutions};

/// In placements examined: a few seconds' worth.
pub const SEARCH_STEPS: u64 = 50_000_000;

type Cells = CellSet<3>;

struct Search {
    size: usize,
    budget: Budget,
    chosen: Vec<Patch>,
    found: Vec<Vec<Patch>>,
}

impl Search {
    /// `placements` are those that lie within `free`.
    fn explore(&mut self, free: Cells, placements: &[(Patch, Cells)]) -> Result<(), SearchLimit> {
        let mut counts = vec![0_u32; self.size * self.size];
        for (_, cells) in placements {
            self.budget.spend()?;
            cells.iter().for_each(|cell| counts[cell] += 1);
        }
        let Some(cell) = free.iter().min_by_key(|&cell| counts[cell]) else {
            let mut patches = self.chosen.clone();
            patches.sort_unstable();
            self.found.push(patches);
            return Ok(());
        };
        for &(patch, cells) in placements.iter().filter(|(_, cells)| cells.contains(cell)) {
            let rest: Vec<_> = placements.iter().copied().filter(|&(_, other)| (other & cells).is_empty()).collect();
            self.chosen.push(patch);
            self.explore(free - cells, &rest)?;
            self.chosen.pop();
            if self.found.len() == 2 {
                break;
            }
        }
        Ok(())
    }
}

/// Up to two solutions that have all the patches of `kept`.
pub fn search(board: &Board, kept: &[Patch], steps: u64) -> Result<Vec<Vec<Patch>>, SearchLimit> {
    let size = board.size;
    let cells = |patch: Patch| patch.cells().map(|cell| cell.index(size)).collect::<Cells>();
    let taken = kept.iter().fold(Cells::EMPTY, |all, &patch| all | cells(patch));
    let placements = board.clues.iter().flat_map(|clue| board.placements(clue)).map(|patch| (patch, cells(patch)));
    let allowed: Vec<_> =
        placements.filter(|(patch, cells)| kept.contains(patch) || (*cells & taken).is_empty()).collect();
    let mut search = Search { size, budget: Budget::new(steps), chosen: Vec::new(), found: Vec::new() };
    search.explore((0..size * size).collect(), &allowed)?;
    Ok(search.found)
}

/// Of several solutions, one that has all the patches of `drawn` or, failing that, each that it can in turn.
pub fn solve(board: &Board, drawn: &[Patch]) -> Result<Solutions<Vec<Patch>>, SearchLimit> {
    let mut solutions = Solutions::None;
    search(board, &[], SEARCH_STEPS)?.into_iter().for_each(|found| solutions.record(found));
    let Solutions::Several(mut best) = solutions else { return Ok(solutions) };
    let mut kept = Vec::new();
    for patches in std::iter::once(drawn).chain(drawn.chunks(1)) {
        let more = [&kept, patches].concat();
        if patches.iter().all(|patch| best.contains(patch)) {
            kept = more;
        } else if let Some(other) = search(board, &more, SEARCH_STEPS).ok().and_then(|found| found.into_iter().next()) {
            (kept, best) = (more, other);
        }
    }
    Ok(Solutions::Several(best))
}
