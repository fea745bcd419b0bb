//! The Tango solver. Each row and column keeps the ways in which it can be filled, and they narrow each other.

use super::board::{Board, Line, MOON, SUN, is_symbol};
use crate::puzzle::{Budget, Cell, Mark, SearchLimit, Solutions};

/// A few seconds' worth on the largest board.
const SEARCH_STEPS: u64 = 100_000;

/// One way to fill a line: a bit a cell, set for a sun.
pub type Filling = u16;

/// The ways to fill a line that keep the rules, its signs and its marks.
pub fn fillings(board: &Board, line: Line, marks: &[Mark]) -> Vec<Filling> {
    let (cells, half) = (line.cells(board.size), board.size as u32 / 2);
    let mut partial: Vec<Filling> = vec![0];
    for (at, &cell) in cells.iter().enumerate() {
        let sign = at.checked_sub(1).and_then(|before| board.sign_between(cells[before], cell));
        let longer = partial.iter().flat_map(|&start| [start, start | 1 << at]);
        partial = longer
            .filter(|&filling| {
                let (own, suns) = (mark_at(filling, at), filling.count_ones());
                marks[cell.index(board.size)] != super::board::opposite(own)
                    && suns.max(at as u32 + 1 - suns) <= half
                    && (at < 2 || ![0, 7].contains(&(filling >> (at - 2))))
                    && sign.is_none_or(|sign| sign.demands(mark_at(filling, at - 1)) == own)
            })
            .collect();
    }
    partial
}

pub fn mark_at(filling: Filling, at: usize) -> Mark {
    if filling >> at & 1 == 1 { SUN } else { MOON }
}

pub fn solve(board: &Board) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
    let lines = Line::all(board.size).map(|line| fillings(board, line, &board.givens)).collect();
    let mut found = Solutions::None;
    count(lines, &mut Budget::new(SEARCH_STEPS), &mut found)?;
    Ok(found)
}

/// Of several solutions, one that keeps all of the player's `marks` or, failing that, each that it can in turn.
pub fn solve_keeping(board: &Board, marks: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
    let solutions = solve(board)?;
    let Solutions::Several(mut best) = solutions else { return Ok(solutions) };
    let entered: Vec<usize> =
        (0..marks.len()).filter(|&cell| is_symbol(marks[cell]) && !is_symbol(board.givens[cell])).collect();
    let mut kept = board.clone();
    for cells in std::iter::once(&entered[..]).chain(entered.chunks(1)) {
        let mut more = kept.clone();
        cells.iter().for_each(|&cell| more.givens[cell] = marks[cell]);
        if cells.iter().all(|&cell| best[cell] == marks[cell]) {
            kept = more;
        } else if let Some(other) = solve(&more).ok().and_then(Solutions::into_first) {
            (kept, best) = (more, other);
        }
    }
    Ok(Solutions::Several(best))
}

/// Counts solutions up to two. `lines` has the fillings left to each row, and then to each column.
fn count(
    mut lines: Vec<Vec<Filling>>,
    budget: &mut Budget,
    found: &mut Solutions<Vec<Mark>>,
) -> Result<(), SearchLimit> {
    budget.spend()?;
    if !narrow(&mut lines) {
        return Ok(());
    }
    let Some(open) = (0..lines.len()).filter(|&line| lines[line].len() > 1).min_by_key(|&line| lines[line].len())
    else {
        found.record(Cell::all(lines.len() / 2).map(|cell| mark_at(lines[cell.row][0], cell.col)).collect());
        return Ok(());
    };
    for filling in std::mem::take(&mut lines[open]) {
        if !found.are_several() {
            lines[open] = vec![filling];
            count(lines.clone(), budget, found)?;
        }
    }
    Ok(())
}

/// Gives each cell that a line has decided to the line that crosses it, until nothing changes. False at a dead end.
fn narrow(lines: &mut [Vec<Filling>]) -> bool {
    let size = lines.len() / 2;
    let (mut passed_on, mut changed) = (vec![0; lines.len()], true);
    while std::mem::take(&mut changed) {
        for line in 0..lines.len() {
            let Some(&first) = lines[line].first() else { return false };
            let decided = !lines[line].iter().fold(0, |varying, filling| varying | (filling ^ first));
            for at in (0..size).filter(|at| (decided & !passed_on[line]) >> at & 1 == 1) {
                let crossing = if line < size { size + at } else { at };
                lines[crossing].retain(|&filling| mark_at(filling, line % size) == mark_at(first, at));
                changed = true;
            }
            passed_on[line] = decided;
        }
    }
    true
}
