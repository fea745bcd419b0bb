//! From each glyph's possible digits to the puzzle: the player's mistakes overruled, or misreads mended, or a doubt.

use super::players;
use super::repair::{self, Repair, SEARCH_STEPS};
use super::survey::Survey;
use crate::game::Doubt;
use crate::games::sudoku::{Board, Shape, Sudoku, SudokuBoard};
use crate::pixels::Rgb;
use crate::puzzle::Cell;
use crate::vision::digits::{Costs, votes};
use crate::vision::{Reason, Refusal};

/// Every large digit that was seen, and the puzzle.
type Settled = Result<(Board, SudokuBoard), Box<Doubt>>;

impl Survey {
    /// The puzzle, in the one shape of box that gives it a solution.
    pub(super) fn settle(&self, costs: &[Costs]) -> Settled {
        let shapes =
            if self.ruled.is_empty() { Shape::of_size(self.grid.size()).collect() } else { self.ruled.clone() };
        let options: Vec<(Cell, Costs)> =
            self.glyphs().iter().map(|&(cell, _)| cell).zip(costs.iter().copied()).collect();
        let last = self.glyphs().into_iter().zip(costs).filter(|(_, costs)| costs[self.grid.size()] == 0.0);
        let has_zero = self.style.has_letters
            && 2 * last.clone().filter(|((_, glyph), _)| votes::is_zero(glyph)).count() > last.count();
        let blanks = shapes
            .into_iter()
            .filter_map(|shape| Board::new(shape.with_zero(has_zero), vec![0; self.cells.len()]).ok());
        let likeliest = |blank: Board| {
            options.iter().fold(blank, |board, (cell, costs)| board.with(*cell, repair::likeliest(costs)))
        };
        let mut outcomes: Vec<Settled> = blanks.map(|blank| self.settle_from(likeliest(blank), &options)).collect();
        outcomes.sort_by_key(Result::is_err);
        let mut outcomes = outcomes.into_iter();
        match (outcomes.next(), outcomes.next()) {
            (Some(outcome), None | Some(Err(_))) => outcome,
            _ => {
                let refusal = Refusal::new(Reason::Ambiguous, "the lines do not show which way the boxes lie");
                Err(Box::new(Doubt::new(&Sudoku, &self.grid, refusal)))
            }
        }
    }

    fn settle_from(&self, first: Board, options: &[(Cell, Costs)]) -> Settled {
        let overruled = |kept: &Board| {
            let changed = repair::differences(&first, kept).into_iter().map(|cell| (cell, first.digit(cell)));
            changed.filter(|&(_, digit)| digit != 0).collect()
        };
        let fills: Vec<Rgb> = self.cells.iter().map(|content| content.background).collect();
        let suspects = suspects(&first);
        // What is left must be as safe a reading as any other.
        let is_safe = |kept: &Board| {
            let rest: Vec<(Cell, Costs)> = options.iter().copied().filter(|&(cell, _)| kept.digit(cell) != 0).collect();
            matches!(repair::repair(kept.shape(), &rest), Repair::Mended(board) if board == *kept)
        };
        let corrected =
            suspects.as_ref().and_then(|suspects| players::without_mistakes(&first, &self.glyphs(), &fills, suspects));
        if let Some(puzzle) = corrected.filter(is_safe) {
            return Ok((first.clone(), SudokuBoard { corrected: overruled(&puzzle), puzzle }));
        }
        let refusal = match repair::repair(first.shape(), options) {
            Repair::Mended(board) => {
                return Ok((board.clone(), SudokuBoard { corrected: overruled(&board), puzzle: board }));
            }
            Repair::Open => Refusal::new(Reason::Ambiguous, "the digits that were seen allow several solutions"),
            Repair::Torn(cells) => {
                Refusal::new(Reason::Digits, "some digits can be read in two ways, each with its own solution")
                    .at(cells)
            }
            Repair::Broken => {
                let cause = "the digits have no solution, so one is a mistake or is misread, and the player's cannot \
                     be told from the givens";
                let conflicts = first.conflicts().into_iter().flat_map(|(a, b)| [a, b]);
                Refusal::new(Reason::Conflict, cause).at(conflicts.chain(suspects.into_iter().flatten()))
            }
        };
        Err(Box::new(Doubt { guess: Some(SudokuBoard::of(first)), ..Doubt::new(&Sudoku, &self.grid, refusal) }))
    }
}

/// If a board has no solution, the cells without any one of which it has.
fn suspects(board: &Board) -> Option<Vec<Cell>> {
    let is_solvable = |board: &Board| board.solve_within(SEARCH_STEPS).ok().map(|found| found.first().is_some());
    let frees = |&cell: &Cell| board.digit(cell) != 0 && is_solvable(&board.with(cell, 0)) == Some(true);
    (is_solvable(board) == Some(false)).then(|| Cell::all(board.size()).filter(frees).collect())
}
