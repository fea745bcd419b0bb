//! From each glyph's possible digits to the puzzle: the player's mistakes overruled, or misreads mended, or a doubt.

use super::digits::Costs;
use super::repair::{self, Repair, SEARCH_STEPS};
use super::{Page, players};
use crate::pixels::Rgb;
use crate::puzzle::sudoku::{Board, Shape};
use crate::puzzle::{Cell, Game};
use crate::vision::{Doubt, SudokuReading};

type Settled = Result<SudokuReading, Box<Doubt>>;

impl Page {
    /// The puzzle, in the one shape of box that gives it a solution.
    pub(super) fn settle(&self, costs: &[Costs]) -> Settled {
        let shapes =
            if self.ruled.is_empty() { Shape::of_size(self.grid.size()).collect() } else { self.ruled.clone() };
        let options: Vec<(Cell, Costs)> =
            self.glyphs().iter().map(|&(cell, _)| cell).zip(costs.iter().copied()).collect();
        let blanks = shapes.into_iter().filter_map(|shape| Board::new(shape, vec![0; self.findings.len()]).ok());
        let likeliest = |blank: Board| {
            options.iter().fold(blank, |board, (cell, costs)| board.with(*cell, repair::likeliest(costs)))
        };
        let mut outcomes: Vec<Settled> = blanks.map(|blank| self.settle_from(likeliest(blank), &options)).collect();
        outcomes.sort_by_key(Result::is_err);
        let mut outcomes = outcomes.into_iter();
        match (outcomes.next(), outcomes.next()) {
            (Some(outcome), None | Some(Err(_))) => outcome,
            _ => Err(Box::new(self.doubt("the lines do not show which way the boxes lie", None))),
        }
    }

    fn settle_from(&self, first: Board, options: &[(Cell, Costs)]) -> Settled {
        let overruled = |kept: &Board| {
            let changed = repair::differences(&first, kept).into_iter().map(|cell| (cell, first.digit(cell)));
            changed.filter(|&(_, digit)| digit != 0).collect()
        };
        let fills: Vec<Rgb> = self.findings.iter().map(|finding| finding.background).collect();
        let suspects = suspects(&first);
        // What is left must be as safe a reading as any other.
        let is_safe = |kept: &Board| {
            let rest: Vec<(Cell, Costs)> = options.iter().copied().filter(|&(cell, _)| kept.digit(cell) != 0).collect();
            matches!(repair::repair(kept.shape(), &rest), Repair::Mended(board) if board == *kept)
        };
        let corrected =
            suspects.as_ref().and_then(|suspects| players::without_mistakes(&first, &self.glyphs(), &fills, suspects));
        if let Some(puzzle) = corrected.filter(is_safe) {
            return Ok(SudokuReading { corrected: overruled(&puzzle), seen: first, puzzle });
        }
        Err(Box::new(match repair::repair(first.shape(), options) {
            Repair::Mended(board) => {
                return Ok(SudokuReading { corrected: overruled(&board), seen: board.clone(), puzzle: board });
            }
            Repair::Open => {
                self.doubt("the digits that were seen allow several solutions, so one was probably missed", Some(first))
            }
            Repair::Torn(cells) => Doubt {
                cells,
                is_torn: true,
                ..self.doubt("some digits can be read in two ways, each with its own solution", Some(first))
            },
            Repair::Broken => {
                let mut cells: Vec<Cell> = first
                    .conflicts()
                    .into_iter()
                    .flat_map(|(a, b)| [a, b])
                    .chain(suspects.into_iter().flatten())
                    .collect();
                cells.sort_unstable();
                cells.dedup();
                let reason = "the digits have no solution, and the player's cannot be told from the givens; one is misread, or is a mistake";
                Doubt { cells, ..self.doubt(reason, Some(first)) }
            }
        }))
    }

    fn doubt(&self, reason: &str, digits: Option<Board>) -> Doubt {
        Doubt { digits, ..Doubt::new(Game::Sudoku, &self.grid, reason) }
    }
}

/// If a board has no solution, the cells without any one of which it has.
fn suspects(board: &Board) -> Option<Vec<Cell>> {
    let is_solvable = |board: &Board| board.solve_within(SEARCH_STEPS).ok().map(|found| found.first().is_some());
    let frees = |&cell: &Cell| board.digit(cell) != 0 && is_solvable(&board.with(cell, 0)) == Some(true);
    (is_solvable(board) == Some(false)).then(|| Cell::all(board.size()).filter(frees).collect())
}
