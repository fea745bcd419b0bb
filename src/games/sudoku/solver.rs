//! The fast Sudoku solver: one bitmask of cells a digit, singles and locked candidates, then backtracking.

use super::Board;
use crate::puzzle::{Budget, Cell, CellSet, SearchLimit, Solutions};

pub(super) fn solve(board: &Board, steps: u64) -> Result<Solutions<Vec<u8>>, SearchLimit> {
    match board.size() {
        ..=8 => Search::<1, 8>::run(board, steps),
        9 => Search::<2, 9>::run(board, steps),
        _ => Search::<4, 16>::run(board, steps),
    }
}

/// `W` words a set of cells, and at most `D` digits.
#[derive(Clone, Copy)]
struct State<const W: usize, const D: usize> {
    /// Where each digit is, or may be.
    places: [CellSet<W>; D],
    /// `places` when each digit's units were last examined.
    examined: [CellSet<W>; D],
    unfilled: CellSet<W>,
}

/// A branch has no solution. Holds the cells where that showed.
struct DeadEnd<const W: usize>(CellSet<W>);

struct Search<const W: usize, const D: usize> {
    size: usize,
    units: Vec<CellSet<W>>,
    peers: Vec<CellSet<W>>,
    /// How often each cell has been part of a dead end. Branching there first finds the knot of a hard board.
    failures: Vec<u32>,
    budget: Budget,
    found: Solutions<Vec<u8>>,
}

impl<const W: usize, const D: usize> Search<W, D> {
    fn run(board: &Board, steps: u64) -> Result<Solutions<Vec<u8>>, SearchLimit> {
        let mut search = Self::new(board, steps);
        let everywhere: CellSet<W> = (0..board.digits().len()).collect();
        let mut state = State { places: [CellSet::EMPTY; D], examined: [everywhere; D], unfilled: everywhere };
        state.places[..board.size()].fill(everywhere);
        state.examined[board.size()..].fill(CellSet::EMPTY);
        for (cell, &digit) in board.digits().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let digit = usize::from(digit) - 1;
            if !state.places[digit].contains(cell) {
                return Ok(Solutions::None);
            }
            search.place(&mut state, cell, digit);
        }
        search.count(state)?;
        Ok(search.found)
    }

    fn new(board: &Board, steps: u64) -> Self {
        let size = board.size();
        // A row's first box and a column's stack add up to the box, which spares a list of puzzles many divisions.
        let box_at = |row, col| board.shape().box_of(Cell::new(row, col));
        let stacks: [usize; D] = std::array::from_fn(|col| box_at(0, col));
        let mut memberships = Vec::with_capacity(size * size);
        for (row, first_box) in (0..size).map(|row| (row, 2 * size + box_at(row, 0))) {
            memberships.extend((0..size).map(|col| [row, size + col, first_box + stacks[col]]));
        }
        let mut units = vec![CellSet::EMPTY; 3 * size];
        for (cell, member_of) in memberships.iter().enumerate() {
            member_of.iter().for_each(|&unit| units[unit].insert(cell));
        }
        let peers_of = |(cell, &[row, col, block]): (usize, &[usize; 3])| {
            (units[row] | units[col] | units[block]) - CellSet::from_iter([cell])
        };
        let peers = memberships.iter().enumerate().map(peers_of).collect();
        Self { size, units, peers, failures: vec![1; size * size], budget: Budget::new(steps), found: Solutions::None }
    }

    #[inline]
    fn place(&self, state: &mut State<W, D>, cell: usize, digit: usize) {
        state.places.iter_mut().for_each(|places| places.remove(cell));
        state.places[digit] -= self.peers[cell];
        state.places[digit].insert(cell);
        state.unfilled.remove(cell);
    }

    /// Counts solutions up to two.
    fn count(&mut self, mut state: State<W, D>) -> Result<(), SearchLimit> {
        while !self.found.are_several() {
            self.budget.spend()?;
            if let Err(DeadEnd(cells)) = self.propagate(&mut state) {
                cells.iter().for_each(|cell| self.failures[cell] += 1);
                break;
            }
            let Some((cell, digit)) = self.choose(&state) else {
                self.found.record(self.digits(&state));
                break;
            };
            let mut guess = state;
            self.place(&mut guess, cell, digit);
            self.count(guess)?;
            state.places[digit].remove(cell);
        }
        Ok(())
    }

    fn propagate(&self, state: &mut State<W, D>) -> Result<(), DeadEnd<W>> {
        loop {
            while self.fill_naked_singles(state)? {}
            let mut progress = false;
            for digit in 0..self.size {
                progress |= self.examine_units(state, digit)?;
            }
            if !progress {
                return Ok(());
            }
        }
    }

    /// Fills the cells that have one digit left, and says whether there were any.
    fn fill_naked_singles(&self, state: &mut State<W, D>) -> Result<bool, DeadEnd<W>> {
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for &places in &state.places {
            twice |= once & places;
            once |= places;
        }
        if !(state.unfilled - once).is_empty() {
            return Err(DeadEnd(state.unfilled - once));
        }
        let singles = state.unfilled - twice;
        if singles.is_empty() {
            return Ok(false);
        }
        for places in &mut state.places {
            for cell in (*places & singles).iter() {
                if !places.contains(cell) {
                    return Err(DeadEnd(CellSet::from_iter([cell])));
                }
                *places -= self.peers[cell];
            }
        }
        state.unfilled -= singles;
        Ok(true)
    }

    /// Applies hidden singles and locked candidates to one digit, and says whether anything changed.
    fn examine_units(&self, state: &mut State<W, D>, digit: usize) -> Result<bool, DeadEnd<W>> {
        let before = state.places[digit];
        let lost = state.examined[digit] - before;
        if lost.is_empty() {
            return Ok(false);
        }
        state.examined[digit] = before;
        let unfilled = state.unfilled;
        // Which units are due is hard to predict, so they are gathered without a branch. There are 48 at most.
        let filled = before - unfilled;
        let mut due = CellSet::<1>::EMPTY;
        for (index, &unit) in self.units.iter().enumerate() {
            due.insert_if(index, !(unit & lost).is_empty() & (unit & filled).is_empty());
        }
        for unit in due.iter().map(|index| self.units[index]) {
            let places = unit & state.places[digit];
            if !(places - state.unfilled).is_empty() {
                continue;
            }
            match (places.first(), places.last()) {
                (Some(first), Some(last)) if first == last => self.place(state, first, digit),
                (Some(_), _) => state.places[digit] -= places.ruled_out_by_all(&self.peers, state.places[digit] - unit),
                (None, _) => return Err(DeadEnd(unit & state.unfilled)),
            }
        }
        Ok(state.places[digit] != before || state.unfilled != unfilled)
    }

    /// The unfilled cell with the fewest digits for its failures, and its first digit.
    fn choose(&self, state: &State<W, D>) -> Option<(usize, usize)> {
        let digits_of = |cell: usize| state.places.iter().filter(|places| places.contains(cell)).count() as u64;
        let weighed = |cell: usize| (cell, digits_of(cell).pow(2), u64::from(self.failures[cell]));
        let (cell, ..) = state.unfilled.iter().map(weighed).min_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2)))?;
        Some((cell, state.places.iter().position(|places| places.contains(cell))?))
    }

    fn digits(&self, state: &State<W, D>) -> Vec<u8> {
        let mut digits = vec![0; self.size * self.size];
        for (digit, places) in (1..).zip(state.places) {
            places.iter().for_each(|cell| digits[cell] = digit);
        }
        digits
    }
}
