//! The fast Queens solver: bitmask backtracking with propagation, most constrained unit first.
//!
//! A unit is a row, a column or a region. The whole state of the search is the set of cells that may still hold a
//! queen; a placed queen is a cell that stays while all that it attacks are gone.

use super::Solution;
use crate::puzzle::{Budget, Cell, CellSet, SearchLimit, Solutions};

/// A board to solve. A cell without a region can hold no queen: it is crossed out, or the generator has not reached it.
pub(super) struct Problem<F> {
    pub size: usize,
    pub region: F,
}

#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// Any solution; among several, one with the most of these queens.
    Keeping(&'a [Cell]),
    /// Only solutions with a queen here.
    Through(Cell),
}

impl<F: Fn(Cell) -> Option<usize>> Problem<F> {
    pub fn solve(&self, goal: Goal, steps: u64) -> Result<Solutions<Solution>, SearchLimit> {
        match self.size {
            ..=8 => Search::<1>::new(self, steps).run(goal),
            9..=11 => Search::<2>::new(self, steps).run(goal),
            12..=16 => Search::<4>::new(self, steps).run(goal),
            17..=19 => Search::<6>::new(self, steps).run(goal),
            _ => Search::<11>::new(self, steps).run(goal),
        }
    }
}

struct Search<const W: usize> {
    size: usize,
    /// Rows, then columns, then regions.
    units: Vec<CellSet<W>>,
    attacks: Vec<CellSet<W>>,
    /// How often each unit has been a dead end. Branching there first finds the knot of a hard board.
    failures: Vec<u32>,
    budget: Budget,
}

impl<const W: usize> Search<W> {
    fn new(draft: &Problem<impl Fn(Cell) -> Option<usize>>, steps: u64) -> Self {
        let size = draft.size;
        let cells = || (0..size).flat_map(|row| (0..size).map(move |col| Cell::new(row, col)));
        let units_of = |cell: Cell| Some([cell.row, size + cell.col, 2 * size + (draft.region)(cell)?]);
        let mut units = vec![CellSet::EMPTY; 3 * size];
        for cell in cells() {
            units_of(cell).into_iter().flatten().for_each(|unit| units[unit].insert(cell.index(size)));
        }
        let beside =
            |lines: &[CellSet<W>], line: usize| lines[line.saturating_sub(1)] | lines[(line + 1).min(size - 1)];
        let mut attacks = Vec::with_capacity(size * size);
        for cell in cells() {
            let [row, col, region] = units_of(cell).map_or([CellSet::EMPTY; 3], |of| of.map(|unit| units[unit]));
            let mut attacked = row | col | region | (beside(&units, cell.row) & beside(&units[size..], cell.col));
            attacked.remove(cell.index(size));
            attacks.push(attacked);
        }
        Self { size, units, attacks, failures: vec![1; 3 * size], budget: Budget::new(steps) }
    }

    fn run(mut self, goal: Goal) -> Result<Solutions<Solution>, SearchLimit> {
        if self.units.iter().any(CellSet::is_empty) {
            return Ok(Solutions::None);
        }
        let size = self.size;
        let everywhere = self.units[..size].iter().fold(CellSet::EMPTY, |all, &row| all | row);
        let mut found = Solutions::None;
        let open = match goal {
            Goal::Keeping(_) => everywhere,
            Goal::Through(cell) => everywhere - self.attacks[cell.index(size)],
        };
        self.count(open, everywhere, &mut found)?;
        if let (Solutions::Several(best), Goal::Keeping(keep @ [_, ..])) = (&mut found, goal) {
            let keep = keep.iter().filter(|cell| cell.row < size && cell.col < size).map(|cell| cell.index(size));
            // Running out of steps here only costs the tie-break: `best` is a solution throughout.
            let _ = self.improve(everywhere, everywhere, keep.collect(), best);
        }
        Ok(found.map(|queens| Solution { queens: queens.iter().map(|cell| Cell::at(cell, size)).collect() }))
    }

    /// Counts solutions among `open` up to two. `changed` touches every unit that has not been looked at since it shrank.
    fn count(
        &mut self,
        mut open: CellSet<W>,
        mut changed: CellSet<W>,
        found: &mut Solutions<CellSet<W>>,
    ) -> Result<(), SearchLimit> {
        while !found.are_several() {
            self.budget.spend()?;
            let Some(narrowed) = self.propagate(open, changed) else { break };
            open = narrowed;
            let Some(cell) = self.choose(open) else {
                found.record(open);
                break;
            };
            self.count(open - self.attacks[cell], open & self.attacks[cell], found)?;
            open.remove(cell);
            changed = CellSet::from_iter([cell]);
        }
        Ok(())
    }

    /// Branch and bound: replaces `best` with any solution among `open` that has more cells of `keep`.
    fn improve(
        &mut self,
        mut open: CellSet<W>,
        mut changed: CellSet<W>,
        keep: CellSet<W>,
        best: &mut CellSet<W>,
    ) -> Result<(), SearchLimit> {
        loop {
            self.budget.spend()?;
            let Some(narrowed) = self.propagate(open, changed) else { return Ok(()) };
            open = narrowed;
            if self.most_queens(open & keep) <= (*best & keep).len() as usize {
                return Ok(());
            }
            let undecided = (open & keep).iter().find(|&cell| !(open & self.attacks[cell]).is_empty());
            let Some(cell) = undecided.or_else(|| self.choose(open)) else {
                *best = open;
                return Ok(());
            };
            self.improve(open - self.attacks[cell], open & self.attacks[cell], keep, best)?;
            open.remove(cell);
            changed = CellSet::from_iter([cell]);
        }
    }

    /// An upper bound on the queens that fit in `cells`.
    fn most_queens(&self, cells: CellSet<W>) -> usize {
        let touched = |units: &[CellSet<W>]| units.iter().filter(|&&unit| !(unit & cells).is_empty()).count();
        self.units.chunks(self.size).map(touched).min().unwrap_or(0)
    }

    /// Removes every cell whose queen would empty a unit. `None` if a unit is empty.
    fn propagate(&mut self, mut open: CellSet<W>, mut changed: CellSet<W>) -> Option<CellSet<W>> {
        while !changed.is_empty() {
            let before = open;
            for (index, &unit) in self.units.iter().enumerate() {
                if (unit & changed).is_empty() {
                    continue;
                }
                let places = unit & open;
                if places.is_empty() {
                    self.failures[index] += 1;
                    return None;
                }
                open -= places.ruled_out_by_all(&self.attacks, open);
            }
            changed = before - open;
        }
        Some(open)
    }

    /// A cell of the most constrained unit that has no queen yet.
    fn choose(&self, open: CellSet<W>) -> Option<usize> {
        let places = self.units.iter().map(|&unit| unit & open).zip(&self.failures);
        let (places, ..) = places
            .map(|(places, &failures)| (places, u64::from(places.len()), u64::from(failures)))
            .filter(|&(_, count, _)| count > 1)
            .min_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2)))?;
        places.first()
    }
}
