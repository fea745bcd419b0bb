//! What themes add to the search: further grids, and a second try with the user's own.

use std::sync::Arc;

use crate::config::theme::{self, LineStyle, Sampling, Theme, ThemeError};
use crate::game::Reading;
use crate::pixels::{ImageRect, Picture};
use crate::vision::Grid;
use crate::vision::locate::{self, MAX_CELLS, MIN_CELLS};
use crate::vision::stats::lowest;

/// A theme is a board's own if it knows this share of its colours. A larger board brings some that the samples lacked.
const KNOWN: f32 = 0.5;

/// The grids that a theme proposes: those in black lines alone if its fills are hatched, and those that it places.
pub fn grids(picture: &Picture, theme: &Theme) -> Vec<Grid> {
    let is_hatched = theme.colour.sampling == Sampling::Average && theme.lines.style != LineStyle::Gaps;
    [if is_hatched { locate::in_black(picture) } else { Vec::new() }, placed(picture, theme)].concat()
}

/// The boards where a theme's `[board]` section says, finest first.
fn placed(picture: &Picture, theme: &Theme) -> Vec<Grid> {
    let Some(board) = theme.board else { return Vec::new() };
    let [x, y, width, height] = board.region.map(i32::from);
    let area = ImageRect { x, y, width, height };
    if area.clipped(picture.width(), picture.height()) != Some(area) {
        return Vec::new();
    }
    let sizes = (MIN_CELLS..=MAX_CELLS).rev().filter(|&size| board.size.is_none_or(|only| usize::from(only) == size));
    sizes.map(|size| Grid::filling(size, area)).collect()
}

/// The user's themes. They are read afresh each time, so that a running daemon uses one as soon as it is calibrated.
pub struct SavedThemes {
    instead: Option<Vec<Theme>>,
    warnings: Vec<String>,
    given: usize,
}

impl SavedThemes {
    pub fn new(instead: Option<Vec<Theme>>) -> Self {
        Self { instead, warnings: Vec::new(), given: 0 }
    }

    fn all(&self) -> Vec<Result<Theme, ThemeError>> {
        match &self.instead {
            Some(themes) => themes.iter().cloned().map(Ok).collect(),
            None => theme::saved().into_iter().map(|listed| listed.theme).collect(),
        }
    }

    pub fn load(&mut self) -> Vec<Arc<Theme>> {
        let mut themes = Vec::new();
        for theme in self.all() {
            match theme.map_err(|error| format!("skipped a theme: {error}")) {
                Ok(theme) => themes.push(Arc::new(theme)),
                Err(warning) if self.warnings.contains(&warning) => {}
                Err(warning) => self.warnings.push(warning),
            }
        }
        themes
    }

    /// Gives a board that needed no theme the clicks and the pacing of the saved one that knows its colours best.
    /// One that names no colours is for any board that no other knows.
    pub fn apply_click_settings(&self, reading: &mut Reading) {
        if reading.theme.name != theme::DEFAULT_NAME || reading.look.known_to(&reading.theme).is_none() {
            return;
        }
        let fit = |theme: &Theme| {
            if theme.colour.palette.is_empty() { KNOWN } else { reading.look.known_to(theme).unwrap_or(0.0) }
        };
        let best = lowest(self.all().into_iter().flatten(), |theme| -fit(theme)).filter(|(_, misfit)| -misfit >= KNOWN);
        if let Some((theme, _)) = best.filter(|(theme, _)| (theme.clicks, theme.pacing) != Default::default()) {
            reading.theme = Arc::new(theme);
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let new = std::mem::replace(&mut self.given, self.warnings.len());
        self.warnings[new..].to_vec()
    }
}

/// Whether the theme that read a board knows its colours.
pub fn knows(reading: &Reading) -> bool {
    reading.look.known_to(&reading.theme).is_some_and(|share| share >= KNOWN)
}

/// A saved theme may be another site's, so its own colours or one solution must vouch for its reading. Examples have a
/// say only on their own site.
pub fn is_vouched_for(reading: &Reading) -> bool {
    !reading.theme.examples.is_empty() && reading.theme.board.is_none()
        || knows(reading)
        || reading.board.only_solution().is_some()
}
