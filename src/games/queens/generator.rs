//! Fresh Queens boards. The queens are placed first, each as a one-cell region. The regions then grow a cell at a
//! time, and never take a cell that would let in a second solution.

use super::{Board, solver};
use crate::puzzle::{Cell, Random, SearchLimit};

/// The sides that can be generated.
pub const GENERATED_SIZES: std::ops::RangeInclusive<usize> = 5..=14;

/// Growth that has been stuck this often starts again from other queens.
const REPAIRS: usize = 60;
/// A growing board is tightly constrained, so a check that needs more steps is taken as a refusal.
const CHECK_STEPS: u64 = 2_000;

/// A board with connected regions and exactly one solution. The same seed gives the same board.
pub fn generate(size: usize, seed: u64) -> Option<Board> {
    if !GENERATED_SIZES.contains(&size) {
        return None;
    }
    let mut random = Random::new(seed);
    loop {
        if let Some(board) = Growth::new(size, &mut random).finish(&mut random) {
            return Some(board);
        }
    }
}

struct Growth {
    size: usize,
    /// Region `r` grows from the queen in row `r`.
    queens: Vec<Cell>,
    owners: Vec<Option<usize>>,
    /// The regions that each cell may not join. Growth only adds solutions, so a refusal stands until a repair.
    refused: Vec<Vec<usize>>,
}

impl Growth {
    fn new(size: usize, random: &mut Random) -> Self {
        let columns = loop {
            let columns = random.shuffled(0..size);
            if columns.windows(2).all(|pair| pair[0].abs_diff(pair[1]) > 1) {
                break columns;
            }
        };
        let queens = columns.iter().enumerate().map(|(row, &col)| Cell::new(row, col)).collect();
        let owners = Cell::all(size).map(|cell| (columns[cell.row] == cell.col).then_some(cell.row)).collect();
        Self { size, queens, owners, refused: vec![Vec::new(); size * size] }
    }

    fn finish(mut self, random: &mut Random) -> Option<Board> {
        for _ in 0..REPAIRS {
            self.grow(random);
            if let Some(labels) = self.owners.iter().copied().collect::<Option<Vec<usize>>>() {
                return Board::new(self.size, &labels).ok();
            }
            self.repair(random)?;
        }
        None
    }

    /// Gives the regions turns at taking a cell, until none can.
    fn grow(&mut self, random: &mut Random) {
        let mut growing: Vec<usize> = (0..self.size).collect();
        while !growing.is_empty() {
            growing = random.shuffled(growing);
            growing.retain(|&region| self.take_a_cell(region, random));
        }
    }

    fn take_a_cell(&mut self, region: usize, random: &mut Random) -> bool {
        for cell in random.shuffled(self.frontier(region)) {
            let index = cell.index(self.size);
            if self.refused[index].contains(&region) {
                continue;
            }
            self.owners[index] = Some(region);
            if self.rival(cell) == Ok(None) {
                return true;
            }
            self.owners[index] = None;
            self.refused[index].push(region);
        }
        false
    }

    /// Forces a stuck cell into a region, and frees a cell of each solution that this lets in.
    fn repair(&mut self, random: &mut Random) -> Option<()> {
        let joins = (0..self.size).flat_map(|region| self.frontier(region).map(move |cell| (cell, region)));
        let (stuck, region) = random.pick(&joins.collect::<Vec<_>>())?;
        self.owners[stuck.index(self.size)] = Some(region);
        while self.owners[stuck.index(self.size)].is_some()
            && let Some(mut rival) = self.rival(stuck).ok()?
        {
            rival.retain(|cell| *cell != stuck && !self.queens.contains(cell));
            self.free(random.pick(&rival)?);
        }
        self.refused.iter_mut().for_each(Vec::clear);
        Some(())
    }

    /// Takes a cell from its region, with whatever it alone joined to the queen.
    fn free(&mut self, cell: Cell) {
        let size = self.size;
        let Some(region) = self.owners[cell.index(size)].take() else { return };
        let mut joined = vec![self.queens[region]];
        let mut next = 0;
        while let Some(&from) = joined.get(next) {
            for to in from.neighbours(size) {
                if self.owners[to.index(size)] == Some(region) && !joined.contains(&to) {
                    joined.push(to);
                }
            }
            next += 1;
        }
        for cell in Cell::all(size).filter(|cell| !joined.contains(cell)) {
            self.owners[cell.index(size)].take_if(|owner| *owner == region);
        }
    }

    /// The free cells beside a region.
    fn frontier(&self, region: usize) -> impl Iterator<Item = Cell> + '_ {
        let owner = |cell: Cell| self.owners[cell.index(self.size)];
        Cell::all(self.size).filter(move |&cell| {
            owner(cell).is_none() && cell.neighbours(self.size).any(|beside| owner(beside) == Some(region))
        })
    }

    /// A solution with a queen on `cell`, which the planted one does not have.
    fn rival(&self, cell: Cell) -> Result<Option<Vec<Cell>>, SearchLimit> {
        let draft = solver::Problem { size: self.size, region: |cell: Cell| self.owners[cell.index(self.size)] };
        Ok(draft.solve(solver::Goal::Through(cell), CHECK_STEPS)?.into_first().map(|solution| solution.queens))
    }
}
