//! The search. It decides sides, not steps, so the path grows in pieces from every disc and corner at once.

use super::Board;
use super::board::{SIZES, shared_start, sides};
use crate::puzzle::{Budget, Cell, CellSet, SearchLimit, Side, Solutions};

/// A few seconds' worth on the largest board.
pub const SEARCH_STEPS: u64 = 1_000_000;
const CELLS: usize = *SIZES.end() * *SIZES.end();

type Cells = CellSet<3>;

/// Why two ends may not be linked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ban {
    Loop,
    /// These two discs would follow each other.
    Order(u8, u8),
    /// The path would be complete with cells left over.
    Early,
}

/// Why the pieces cannot become one path.
pub enum Flaw {
    /// The cell has too few exits.
    DeadEnd(usize),
    /// No stretch between two discs can pass through these cells.
    Pocket(Cells),
    /// This disc cannot reach the next.
    Parted(u8),
}

/// The pieces of a path, and the sides that are not decided yet. Cells go by their index.
#[derive(Clone, Copy)]
pub struct Pieces {
    size: usize,
    discs: u8,
    count: usize,
    /// A bit for each of a cell's sides: up, left, right and down.
    open: [u8; CELLS],
    linked: [u8; CELLS],
    /// How many more links a cell needs.
    pub wanted: [u8; CELLS],
    /// For the end of a piece: its other end, and the nearest disc along it, or 0.
    far: [u8; CELLS],
    disc: [u8; CELLS],
}

impl Pieces {
    pub fn new(board: &Board) -> Self {
        let (size, discs) = (board.size, board.numbers.len() as u8);
        let (none, far) = ([0; CELLS], std::array::from_fn(|cell| cell as u8));
        let mut new =
            Self { size, discs, count: size * size, open: none, linked: none, wanted: [2; CELLS], far, disc: none };
        for [a, b] in Side::all(size).filter(|side| !board.walls.contains(side)).map(|side| side.indices(size)) {
            new.open[a] |= new.bit(a, b);
            new.open[b] |= new.bit(b, a);
        }
        for (number, cell) in (1..).zip(&board.numbers) {
            new.disc[cell.index(size)] = number;
            new.wanted[cell.index(size)] -= u8::from(number == 1 || number == discs);
        }
        new
    }

    pub fn is_finished(&self) -> bool {
        self.count == 1
    }

    fn bit(&self, from: usize, to: usize) -> u8 {
        match (to < from, from.abs_diff(to) == 1) {
            (true, false) => 1,
            (true, true) => 2,
            (false, true) => 4,
            (false, false) => 8,
        }
    }

    fn across(&self, cell: usize, mut bits: u8) -> impl Iterator<Item = usize> + use<> {
        let around = [cell.wrapping_sub(self.size), cell.wrapping_sub(1), cell + 1, cell + self.size];
        std::iter::from_fn(move || {
            let next = *around.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(next)
        })
    }

    /// The neighbours to which a cell may yet be linked.
    pub fn exits(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.across(cell, self.open[cell])
    }

    pub fn links(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.across(cell, self.linked[cell])
    }

    pub fn is_open(&self, a: usize, b: usize) -> bool {
        self.open[a] & self.bit(a, b) != 0
    }

    /// How many more exits a cell has than it needs.
    pub fn spare(&self, cell: usize) -> i32 {
        self.open[cell].count_ones() as i32 - i32::from(self.wanted[cell])
    }

    pub fn close(&mut self, a: usize, b: usize) {
        self.open[a] &= !self.bit(a, b);
        self.open[b] &= !self.bit(b, a);
    }

    /// Links across an open side that has no ban. A cell that then has all its links closes its other sides.
    pub fn link(&mut self, a: usize, b: usize) {
        let (far_a, far_b) = (usize::from(self.far[a]), usize::from(self.far[b]));
        let (disc_a, disc_b) = (self.disc[a], self.disc[b]);
        self.close(a, b);
        for (end, other, far, far_other, disc) in [(a, b, far_a, far_b, disc_b), (b, a, far_b, far_a, disc_a)] {
            self.linked[end] |= self.bit(end, other);
            self.wanted[end] -= 1;
            self.far[far] = far_other as u8;
            if self.disc[far] == 0 {
                self.disc[far] = disc;
            }
            if self.wanted[end] == 0 {
                self.exits(end).for_each(|exit| self.close(end, exit));
            }
        }
        self.count -= 1;
    }

    pub fn ban(&self, a: usize, b: usize) -> Option<Ban> {
        let (disc_a, disc_b) = (self.disc[a], self.disc[b]);
        if usize::from(self.far[a]) == b {
            Some(Ban::Loop)
        } else if disc_a == 0 || disc_b == 0 {
            None
        } else if disc_a.abs_diff(disc_b) != 1 {
            Some(Ban::Order(disc_a.min(disc_b), disc_a.max(disc_b)))
        } else {
            (self.count > 2 && self.is_anchored(a) && self.is_anchored(b)).then_some(Ban::Early)
        }
    }

    /// Whether the other end of this end's piece is an end of the whole path.
    fn is_anchored(&self, end: usize) -> bool {
        let far = usize::from(self.far[end]);
        self.wanted[far] == u8::from(far == end)
    }

    /// Closes a cell's banned sides, and says whether there were any.
    pub fn close_banned(&mut self, cell: usize) -> bool {
        let before = self.open[cell];
        for exit in self.exits(cell) {
            if self.ban(cell, exit).is_some() {
                self.close(cell, exit);
            }
        }
        self.open[cell] != before
    }

    /// Makes every link that is forced. False at a dead end.
    pub fn settle(&mut self) -> bool {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for cell in 0..self.size * self.size {
                if self.wanted[cell] == 0 {
                    continue;
                }
                changed |= self.close_banned(cell);
                match (self.spare(cell), self.exits(cell).next()) {
                    (..0, _) => return false,
                    (0, Some(exit)) => {
                        self.link(cell, exit);
                        changed = true;
                    }
                    _ => {}
                }
            }
        }
        true
    }

    pub fn flaw(&self) -> Option<Flaw> {
        let cells = 0..self.size * self.size;
        if let Some(cell) = cells.clone().find(|&cell| self.spare(cell) < 0) {
            return Some(Flaw::DeadEnd(cell));
        }
        // A stretch goes by the number of the disc that it starts from.
        let (mut seen, mut unmade, mut possible) = (Cells::EMPTY, Cells::EMPTY, Cells::EMPTY);
        for cell in cells.filter(|&cell| self.wanted[cell] > 0) {
            if let Some(stretch) = self.stretch_from(cell) {
                unmade.insert(stretch);
                possible.insert_if(stretch, self.exits(cell).any(|exit| self.stretch_to(exit) == Some(stretch)));
            } else if self.disc[cell] == 0 && !seen.contains(cell) {
                let (area, stretches) = self.area(cell);
                if stretches.is_empty() {
                    return Some(Flaw::Pocket(area));
                }
                seen |= area;
                possible |= stretches;
            }
        }
        (unmade - possible).first().map(|disc| Flaw::Parted(disc as u8))
    }

    /// The stretch that starts at this end, if its piece has a disc and may run this way.
    fn stretch_from(&self, end: usize) -> Option<usize> {
        let (disc, other) = (self.disc[end], self.disc[usize::from(self.far[end])]);
        (disc != 0 && disc != self.discs && disc >= other).then_some(disc.into())
    }

    fn stretch_to(&self, end: usize) -> Option<usize> {
        let (disc, other) = (self.disc[end], self.disc[usize::from(self.far[end])]);
        (disc > 1 && disc <= other).then(|| usize::from(disc) - 1)
    }

    /// The ends with no disc that are connected to `start`, and the stretches that can pass through them.
    fn area(&self, start: usize) -> (Cells, Cells) {
        let (mut area, mut from, mut to) = (Cells::EMPTY, Cells::EMPTY, Cells::EMPTY);
        let mut waiting = Cells::from_iter([start]);
        while let Some(cell) = waiting.first() {
            waiting.remove(cell);
            area.insert(cell);
            for next in self.exits(cell).chain([self.far[cell].into()]) {
                waiting.insert_if(next, self.disc[next] == 0 && !area.contains(next));
                self.stretch_from(next).into_iter().for_each(|stretch| from.insert(stretch));
                self.stretch_to(next).into_iter().for_each(|stretch| to.insert(stretch));
            }
        }
        (area, from & to)
    }

    /// The cells of the piece that ends at `end`, from there on.
    pub fn piece(&self, end: usize) -> Vec<Cell> {
        let (mut cells, mut before, mut at) = (vec![Cell::at(end, self.size)], end, end);
        while let Some(next) = self.links(at).find(|&next| next != before) {
            cells.push(Cell::at(next, self.size));
            (before, at) = (at, next);
        }
        cells
    }

    /// Links a path's cells. False if that breaks a rule.
    pub fn follow(&mut self, path: &[Cell]) -> bool {
        let size = self.size;
        sides(path).map(|side| side.indices(size)).all(|[a, b]| {
            let is_allowed = self.is_open(a, b) && self.ban(a, b).is_none();
            is_allowed.then(|| self.link(a, b)).is_some()
        })
    }
}

struct Search {
    start: usize,
    budget: Budget,
    found: Vec<Vec<Cell>>,
    /// How often a choice at each cell has failed at once. Such cells are tried first.
    failures: [u32; CELLS],
}

impl Search {
    fn explore(&mut self, mut pieces: Pieces, chosen: usize) -> Result<(), SearchLimit> {
        self.budget.spend()?;
        if !pieces.settle() || pieces.flaw().is_some() {
            self.failures[chosen] += 1;
            return Ok(());
        }
        let ends = (0..pieces.size * pieces.size).filter(|&cell| pieces.wanted[cell] > 0);
        let urgency = |&cell: &usize| {
            let weight = if pieces.disc[cell] == 0 { 1 } else { 4 };
            weight * (self.failures[cell] + 2) * 6 / pieces.spare(cell).max(1) as u32
        };
        let Some((cell, exit)) = ends.max_by_key(urgency).and_then(|cell| Some((cell, pieces.exits(cell).next()?)))
        else {
            self.found.push(pieces.piece(self.start));
            return Ok(());
        };
        let mut linked = pieces;
        linked.link(cell, exit);
        self.explore(linked, cell)?;
        if self.found.len() < 2 {
            pieces.close(cell, exit);
            self.explore(pieces, cell)?;
        }
        Ok(())
    }
}

/// Up to two solutions that start with `path`.
pub fn search(board: &Board, path: &[Cell], steps: u64) -> Result<Vec<Vec<Cell>>, SearchLimit> {
    let (mut pieces, start) = (Pieces::new(board), board.numbers[0].index(board.size));
    let mut search = Search { start, budget: Budget::new(steps), found: Vec::new(), failures: [0; CELLS] };
    if ends_fit_colours(board) && pieces.follow(path) {
        search.explore(pieces, start)?;
    }
    Ok(search.found)
}

/// A path alternates between the colours of a chessboard, which fixes the colours of its ends.
pub fn ends_fit_colours(board: &Board) -> bool {
    let [first, last] = [0, board.numbers.len() - 1].map(|end| (board.numbers[end].row + board.numbers[end].col) % 2);
    if board.size.is_multiple_of(2) { first != last } else { first + last == 0 }
}

/// Of several solutions, one that goes on from as much of `path` as any does.
pub fn solve(board: &Board, path: &[Cell]) -> Result<Solutions<Vec<Cell>>, SearchLimit> {
    let mut solutions = Solutions::None;
    search(board, &[], SEARCH_STEPS)?.into_iter().for_each(|found| solutions.record(found));
    let Solutions::Several(mut best) = solutions else { return Ok(solutions) };
    // The whole path is tried first. After that each try halves the lengths that are still in question.
    let (mut length, mut too_long) = (path.len(), path.len() + 1);
    while length > shared_start(&best, path) {
        match search(board, &path[..length], SEARCH_STEPS).ok().and_then(|found| found.into_iter().next()) {
            Some(kept) if kept.starts_with(&path[..length]) => best = kept,
            _ => too_long = length,
        }
        length = shared_start(&best, path).midpoint(too_long);
    }
    Ok(Solutions::Several(best))
}
