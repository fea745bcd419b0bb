//! Star Battle: the same board with two or more stars in each row, column and region, and none touching.
//!
//! It is not played. It is only solved to tell such a board from Queens, which looks the same.

use super::SEARCH_STEPS;
use crate::games::queens::Board;
use crate::puzzle::{Budget, Cell, CellSet, SearchLimit, Solutions};

type Cells = CellSet<11>;

/// The solutions with `stars` in each unit, counted up to two.
pub fn solve(board: &Board, stars: usize) -> Result<Solutions<()>, SearchLimit> {
    let size = board.size();
    let cells_where =
        |test: &dyn Fn(Cell) -> bool| Cell::all(size).filter(|&cell| test(cell)).map(|cell| cell.index(size)).collect();
    let unit_of = |cell: Cell, kind: usize| [cell.row, cell.col, board.region(cell)][kind];
    let units = (0..3 * size).map(|unit| cells_where(&|cell| unit_of(cell, unit / size) == unit % size));
    let touching =
        |of: Cell| cells_where(&|cell| cell != of && cell.row.abs_diff(of.row).max(cell.col.abs_diff(of.col)) == 1);
    let mut search = Search {
        size,
        stars: stars as u32,
        units: units.collect(),
        touching: Cell::all(size).map(touching).collect(),
        failures: vec![1; 3 * size],
        budget: Budget::new(SEARCH_STEPS),
        found: Solutions::None,
    };
    search.count((0..size * size).collect(), Cells::EMPTY)?;
    Ok(search.found)
}

struct Search {
    size: usize,
    stars: u32,
    units: Vec<Cells>,
    touching: Vec<Cells>,
    /// How often each unit has been a dead end. Branching there first finds the knot of a hard board.
    failures: Vec<u32>,
    budget: Budget,
    found: Solutions<()>,
}

impl Search {
    /// `open` holds the cells that are undecided, and `placed` the stars.
    fn count(&mut self, mut open: Cells, placed: Cells) -> Result<(), SearchLimit> {
        for &unit in &self.units {
            if (unit & placed).len() == self.stars {
                open -= unit;
            }
        }
        while !self.found.are_several() {
            self.budget.spend()?;
            let lacking = |unit: Cells| self.stars - (unit & placed).len();
            if let Some(starved) = self.units.iter().position(|&unit| self.room(unit & open) < lacking(unit)) {
                self.failures[starved] += 1;
                break;
            }
            let unfilled = self.units.iter().zip(&self.failures).filter(|&(&unit, _)| lacking(unit) > 0);
            let choices =
                unfilled.map(|(&unit, &failures)| (unit & open, (unit & open).len() + 1 - lacking(unit), failures));
            let tightest =
                choices.min_by(|a, b| (u64::from(a.1) * u64::from(b.2)).cmp(&(u64::from(b.1) * u64::from(a.2))));
            let Some(cell) = tightest.and_then(|(cells, ..)| cells.first()) else {
                self.found.record(());
                break;
            };
            open.remove(cell);
            self.count(open - self.touching[cell], placed | Cells::from_iter([cell]))?;
        }
        Ok(())
    }

    /// At least as many stars as fit in `cells`, up to those of a unit: a square of four cells holds only one.
    fn room(&self, mut cells: Cells) -> u32 {
        let mut squares = 0;
        while let Some(first) = cells.first().filter(|_| squares < self.stars) {
            let (near, below) = (self.touching[first], first + self.size);
            let square = [first + 1, below, below + 1]
                .into_iter()
                .filter(|&cell| cell < self.size.pow(2) && near.contains(cell));
            cells -= square.chain([first]).collect();
            squares += 1;
        }
        squares
    }
}
