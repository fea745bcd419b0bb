//! Lets the solver choose among each glyph's alternatives, and refuses when two choices are nearly as good.

use crate::games::sudoku::{Board, Shape};
use crate::puzzle::{Cell, Solutions};
use crate::vision::digits::Costs;

/// The most that the changes to a reading may cost together.
const MAX_COST: f32 = 7.0;
/// Another solution must cost this much more, or the reading is not safe.
const MARGIN: f32 = 3.0;
/// A glyph that costs less than this to ignore may be dirt.
const DIRT: f32 = 1.0;
const MAX_CHANGES: usize = 4;
/// The choices that may be made in all, and how many of them solving a board counts for.
const MAX_WORK: usize = 400_000;
const SOLVING: usize = 100;
/// The steps that one board may take: far more than any published one needs.
pub const SEARCH_STEPS: u64 = 5_000;

pub enum Repair {
    /// The digits, which have one solution.
    Mended(Board),
    /// The digits fit together, but too few of them were seen.
    Open,
    /// These cells decide between two solutions.
    Torn(Vec<Cell>),
    /// No likely reading has a solution.
    Broken,
}

struct Search<'a> {
    shape: Shape,
    glyphs: &'a [(Cell, Costs)],
    digits: Vec<u8>,
    /// Every reading so far that has a solution, with its cost.
    found: Vec<(f32, Board, Solutions<Board>)>,
    limit: f32,
    work: usize,
}

pub fn likeliest(costs: &Costs) -> u8 {
    costs.iter().position(|&cost| cost == 0.0).unwrap_or(0) as u8
}

pub fn repair(shape: Shape, glyphs: &[(Cell, Costs)]) -> Repair {
    let size = shape.size();
    // The surest glyphs go first, so that they cut the choices of the others.
    let mut glyphs = glyphs.to_vec();
    let runner_up = |costs: &Costs| costs.iter().copied().filter(|&cost| cost > 0.0).fold(f32::INFINITY, f32::min);
    glyphs.sort_by(|a, b| runner_up(&b.1).total_cmp(&runner_up(&a.1)));
    let mut search = Search {
        shape,
        glyphs: &glyphs,
        digits: vec![0; size * size],
        found: Vec::new(),
        limit: MAX_COST + MARGIN,
        work: 0,
    };
    search.choose(0, 0.0, 0);
    search.found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let Some((cost, board, solutions)) =
        search.found.first().filter(|best| best.0 <= MAX_COST && search.work < MAX_WORK)
    else {
        return Repair::Broken;
    };
    let Solutions::One(solution) = solutions else {
        // A glyph that was taken for dirt may be the digit that is missing.
        let filled = search.found.iter().find(|(dearer, _, solutions)| solutions.is_unique() && *dearer < cost + 1.0);
        return filled.map_or(Repair::Open, |(_, other, _)| Repair::Torn(differences(board, other)));
    };
    let is_rival = |(dearer, other, solutions): &&(f32, Board, Solutions<Board>)| match solutions {
        Solutions::One(other) => *dearer < cost + MARGIN && other != solution,
        // The solution must not rest on a glyph that may be dirt.
        _ => *dearer < cost + DIRT && differences(board, other).iter().all(|&cell| other.digit(cell) == 0),
    };
    match search.found.iter().find(is_rival) {
        Some((_, rival, _)) => Repair::Torn(differences(board, rival)),
        None => Repair::Mended(board.clone()),
    }
}

pub fn differences(a: &Board, b: &Board) -> Vec<Cell> {
    Cell::all(a.size()).filter(|&cell| a.digit(cell) != b.digit(cell)).collect()
}

impl Search<'_> {
    fn choose(&mut self, index: usize, cost: f32, changes: usize) {
        let Some(&(cell, costs)) = self.glyphs.get(index) else { return self.try_board(cost) };
        let size = self.shape.size();
        self.work += 1;
        let mut digits: Vec<u8> =
            (0..=size as u8).filter(|&digit| cost + costs[usize::from(digit)] <= self.limit).collect();
        digits.sort_by(|&a, &b| costs[usize::from(a)].total_cmp(&costs[usize::from(b)]));
        for digit in digits {
            let (cost, changes) = (cost + costs[usize::from(digit)], changes + usize::from(digit != likeliest(&costs)));
            let clashes = |(other, _): &(Cell, Costs)| {
                self.digits[other.index(size)] == digit && self.shape.are_peers(cell, *other)
            };
            if cost > self.limit || changes > MAX_CHANGES || self.work >= MAX_WORK {
                break;
            }
            if digit != 0 && self.glyphs[..index].iter().any(clashes) {
                continue;
            }
            self.digits[cell.index(size)] = digit;
            self.choose(index + 1, cost, changes);
        }
    }

    fn try_board(&mut self, cost: f32) {
        self.work += SOLVING;
        let Ok(board) = Board::new(self.shape, self.digits.clone()) else { return };
        match board.solve_within(SEARCH_STEPS) {
            Ok(Solutions::None) => {}
            Ok(solutions) => {
                self.limit = self.limit.min(cost + MARGIN);
                self.found.push((cost, board, solutions));
            }
            Err(_) => self.work += MAX_WORK / 20,
        }
    }
}
