//! A theme of examples: each part of the samples' boards, with what it means by their true boards.

use crate::config::theme::{Example, Pixels, Placement, Theme};
use crate::game::sample::{CalibrationError, Hints, Outcome, Sample};
use crate::game::{AnyGame, Started};
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::Mark;
use crate::reader::{ReadOptions, Reader};
use crate::render::scene::MARGIN;
use crate::vision::Grid;
use crate::vision::classes::Classes;
use crate::vision::examples::{Meaning, Part};
use crate::vision::network::Network;

/// An example adds nothing to one of the same meaning that is within this many levels.
const REPEATED: u8 = 6;

/// The theme that reads every sample as its true board.
pub fn calibrate(game: AnyGame, samples: &[Sample], hints: Hints) -> Result<Theme, CalibrationError> {
    let mut theme = Theme { game: Some(game.id()), ..Theme::default() };
    for sample in samples {
        let read = || sample.verdict().sure().map(|reading| (reading.board, reading.marks));
        let unread = || sample.fails(format!("{} is not read for sure", sample.name));
        let truth = sample.truth.clone().or_else(read).ok_or_else(unread)?;
        let size = truth.0.size();
        let grid = match found_grid(game, sample, size, hints) {
            Some(grid) => grid,
            None => {
                let area = sample.area(hints).ok_or_else(|| sample.has_no_board())?;
                theme.board = Some(Placement::of(area, hints.size));
                Grid::filling(size, area)
            }
        };
        for (part, means) in meanings(&truth) {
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

/// What each part of a board means. The network tells that from a clean drawing, so no game needs to.
fn meanings((board, marks): &Started) -> Vec<(Part, Meaning)> {
    let Some(picture) = Picture::from_rgb(board.image(marks)) else { return Vec::new() };
    let whole = ImageRect { x: 0, y: 0, width: picture.width() as i32, height: picture.height() as i32 };
    let classes = Classes::of(&mut Network::default(), &picture, Grid::filling(board.size(), whole.grown(-MARGIN)));
    let givens = board.givens();
    let is_given = |part: Part| matches!(part, Part::Cell(cell) if givens[cell.index(board.size())] != Mark::Empty);
    Part::all(board.size()).map(|part| (part, classes.meaning(part, is_given(part)))).collect()
}
