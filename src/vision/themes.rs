//! A second try for Queens, with what themes know.

use std::cell::LazyCell;
use std::sync::Arc;

use super::locate::{self, Candidate};
use super::{Content, Grid, Reading, Sight, queens};
use crate::config::theme::{self, LineStyle, Sampling, Theme};
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::queens::{MAX_SIZE, MIN_SIZE};

/// The user's themes. They are read afresh each time, so that a running daemon uses one as soon as it is calibrated.
#[derive(Default)]
pub struct SavedThemes {
    warnings: Vec<String>,
    given: usize,
}

impl SavedThemes {
    /// A reading with any of them, where the adaptive theme saw `first`.
    pub fn read(&mut self, picture: &Picture, located: &[Candidate], first: &Sight) -> Option<Reading> {
        let in_black = LazyCell::new(|| locate::in_black(picture));
        self.load().iter().find_map(|theme| {
            let candidates = further(picture, theme, || in_black.clone())
                .chain(located.iter().cloned())
                .filter(|candidate| is_rival(candidate, first));
            // A theme that was not asked for may be another site's, so only one solution vouches for it.
            candidates.filter_map(|candidate| queens::read(picture, &candidate, theme).sure()).find(has_one_solution)
        })
    }

    fn load(&mut self) -> Vec<Arc<Theme>> {
        let mut themes = Vec::new();
        for listed in theme::saved() {
            match listed.theme.map_err(|error| format!("skipped a theme: {error}")) {
                Ok(theme) => themes.push(Arc::new(theme)),
                Err(warning) if self.warnings.contains(&warning) => {}
                Err(warning) => self.warnings.push(warning),
            }
        }
        themes
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let new = std::mem::replace(&mut self.given, self.warnings.len());
        self.warnings[new..].to_vec()
    }
}

/// A reading on the further grids that a theme allows.
pub fn read_further(picture: &Picture, theme: &Arc<Theme>, first: &Sight) -> Option<Reading> {
    let candidates =
        further(picture, theme, || locate::in_black(picture)).filter(|candidate| is_rival(candidate, first));
    candidates.filter_map(|candidate| queens::read(picture, &candidate, theme).sure()).next()
}

/// The grids that only a theme looks at: where it says the board is, and under hatching, which pulls other grids askew.
fn further(
    picture: &Picture,
    theme: &Theme,
    in_black: impl FnOnce() -> Vec<Candidate>,
) -> impl Iterator<Item = Candidate> {
    let is_hatched = theme.colour.sampling == Sampling::Average && theme.lines.style != LineStyle::Gaps;
    placed(picture, theme).into_iter().chain(is_hatched.then_some(in_black).into_iter().flat_map(|locate| locate()))
}

/// A doubtful board may be read again, but not be replaced by one elsewhere.
fn is_rival(candidate: &Candidate, first: &Sight) -> bool {
    !matches!(first, Sight::Unsure(doubt) if !doubt.grid.overlaps(&candidate.grid) && doubt.grid.bbox().area() > candidate.grid.bbox().area() / 2)
}

fn has_one_solution(reading: &Reading) -> bool {
    matches!(&reading.content, Content::Queens(queens) if queens.board.solve().is_ok_and(|found| found.is_unique()))
}

/// The grids that a theme's `[board]` section names, finest first.
fn placed(picture: &Picture, theme: &Theme) -> Vec<Candidate> {
    let Some(board) = theme.board else { return Vec::new() };
    let [x, y, width, height] = board.region.map(i32::from);
    let area = ImageRect { x, y, width, height };
    if area.clipped(picture.width(), picture.height()) != Some(area) {
        return Vec::new();
    }
    let sizes = (MIN_SIZE..=MAX_SIZE).rev().filter(|&size| board.size.is_none_or(|only| usize::from(only) == size));
    sizes.map(|size| Candidate { grid: Grid::filling(size, area), whole: true }).collect()
}
