//! A theme of examples: each part of the samples' boards, with what it means by their true boards.

use crate::config::theme::{Example, Pixels, Placement, Theme};
use crate::game::AnyGame;
use crate::game::sample::{CalibrationError, Hints, Outcome, Sample};
use crate::reader::{ReadOptions, Reader};
use crate::vision::Grid;
use crate::vision::examples::{Meaning, Part};

/// An example adds nothing to one of the same meaning that is within this many levels.
const REPEATED: u8 = 6;

/// The theme that reads every sample as its true board.
pub fn calibrate(game: AnyGame, samples: &[Sample], hints: Hints) -> Result<Theme, CalibrationError> {
    let mut theme = Theme { game: Some(game.id()), ..Theme::default() };
    for sample in samples {
        let read = || sample.verdict().sure().map(|reading| (reading.board, reading.marks));
        let unread = || sample.fails(format!("{} is not read for sure", sample.name));
        let (board, marks) = sample.truth.clone().or_else(read).ok_or_else(unread)?;
        let size = board.size();
        let grid = match found_grid(game, sample, size, hints) {
            Some(grid) => grid,
            None => {
                let area = sample.area(hints).ok_or_else(|| sample.has_no_board())?;
                theme.board = Some(Placement::of(area, hints.size));
                Grid::filling(size, area)
            }
        };
        for part in Part::all(size) {
            let means = match part {
                Part::Cell(cell) => Meaning::Cell(board.holding(cell, marks[cell.index(size)])),
                Part::Side(side) => Meaning::Side(board.line(side, &marks)),
            };
            let pixels = Pixels(part.patch(&sample.picture, &grid));
            let is_near = |old: &Example| old.pixels.0.iter().zip(&pixels.0).all(|(a, b)| a.abs_diff(*b) <= REPEATED);
            if !theme.examples.iter().any(|old| old.means == means && is_near(old)) {
                theme.examples.push(Example { means, pixels });
            }
        }
    }
    let mut outcomes = samples.iter().map(|sample| (sample, sample.outcome(&theme)));
    match outcomes.find(|(_, outcome)| !matches!(outcome, Outcome::Solved(_))) {
        Some((sample, outcome)) => {
            Err(sample.fails(format!("even with its own examples, {} is {outcome}", sample.name)))
        }
        None => Ok(theme),
    }
}

/// The grid of this size that the reader took, or else the largest that it tried.
fn found_grid(game: AnyGame, sample: &Sample, size: usize, hints: Hints) -> Option<Grid> {
    let options = ReadOptions { game: Some(game), saved: Some(Vec::new()), region: hints.region, ..Default::default() };
    let (verdict, trace) = Reader::new(options).read_traced(&sample.picture).ok()?;
    let taken = verdict.place().map(|(_, grid)| grid.clone()).filter(|grid| grid.size() == size);
    let tried = trace.attempts.into_iter().map(|(grid, _)| grid).filter(|grid| grid.size() == size);
    taken.or_else(|| tried.max_by_key(|grid| grid.bbox().area()))
}
