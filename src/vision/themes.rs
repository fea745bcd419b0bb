//! What themes add to the search for Queens: further grids, and a second try with the user's own.

use std::cell::OnceCell;
use std::sync::Arc;

use super::locate::{self, Candidate};
use super::verdict::{self, Verdict};
use super::{Doubt, Grid, Reading, Reason, Refusal, Sight, queens};
use crate::config::theme::{self, LineStyle, Sampling, Theme};
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::queens::{MAX_SIZE, MIN_SIZE};

/// Rival grids of one board differ in area by less than this factor, so it orders them without passing a larger board.
const PRECEDENCE: f32 = 1.5;

/// The grids of one picture that any theme may be asked to judge.
pub struct Proposals<'a> {
    picture: &'a Picture,
    located: Vec<Candidate>,
    /// Those in black lines alone, once a theme has asked. `None` where themes add no grids of their own.
    in_black: Option<OnceCell<Vec<Candidate>>>,
}

impl<'a> Proposals<'a> {
    /// Upright grids, to which a theme may add.
    pub fn upright(picture: &'a Picture, located: Vec<Candidate>) -> Self {
        Self { picture, located, in_black: Some(OnceCell::new()) }
    }

    /// These grids and no others.
    pub fn only(picture: &'a Picture, located: Vec<Candidate>) -> Self {
        Self { picture, located, in_black: None }
    }

    /// What `theme` judges, largest first. Of one board's grids, that in black comes first, since hatching pulls the
    /// others askew, and the theme's own comes last, since the board may have moved.
    pub fn for_theme(&self, theme: &Arc<Theme>) -> Vec<Candidate> {
        let Some(in_black) = self.in_black.as_ref().filter(|_| adds_grids(theme)) else { return self.located.clone() };
        let in_black =
            if is_hatched(theme) { &in_black.get_or_init(|| locate::in_black(self.picture))[..] } else { &[] };
        let placed = placed(self.picture, theme);
        let weighed = [(in_black, PRECEDENCE), (&self.located, 1.0), (&placed, PRECEDENCE.recip())];
        let mut all: Vec<(f32, &Candidate)> = weighed
            .into_iter()
            .flat_map(|(grids, weight)| grids.iter().map(move |each| (weight * each.grid.bbox().area() as f32, each)))
            .collect();
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        all.into_iter().map(|(_, candidate)| candidate.clone()).collect()
    }
}

/// Whether a theme looks at grids that the locator does not propose.
pub fn adds_grids(theme: &Theme) -> bool {
    is_hatched(theme) || theme.board.is_some()
}

fn is_hatched(theme: &Theme) -> bool {
    theme.colour.sampling == Sampling::Average && theme.lines.style != LineStyle::Gaps
}

/// The boards where a theme's `[board]` section says, finest first. No line vouches for such a grid, so one that does
/// not read is no doubt, but nothing.
fn placed(picture: &Picture, theme: &Arc<Theme>) -> Vec<Candidate> {
    let Some(board) = theme.board else { return Vec::new() };
    let [x, y, width, height] = board.region.map(i32::from);
    let area = ImageRect { x, y, width, height };
    if area.clipped(picture.width(), picture.height()) != Some(area) {
        return Vec::new();
    }
    let sizes = (MIN_SIZE..=MAX_SIZE).rev().filter(|&size| board.size.is_none_or(|only| usize::from(only) == size));
    let grids = sizes.map(|size| Candidate { grid: Grid::filling(size, area), whole: true });
    grids.filter(|candidate| queens::read(picture, candidate, theme).sure().is_some()).collect()
}

/// The user's themes. They are read afresh each time, so that a running daemon uses one as soon as it is calibrated.
#[derive(Default)]
pub struct SavedThemes {
    warnings: Vec<String>,
    given: usize,
}

impl SavedThemes {
    /// A reading with any of them. A board that the adaptive theme was in `doubt` of hides the same grids from them.
    pub fn read(&mut self, proposals: &Proposals, doubt: Option<&Doubt>) -> Option<Reading> {
        self.load().iter().find_map(|theme| {
            let judge = |candidate: &Candidate| vouched(queens::read(proposals.picture, candidate, theme));
            match verdict::first_board(&proposals.for_theme(theme), doubt.cloned(), judge) {
                Sight::Board(reading) => Some(reading),
                Sight::Unsure(_) | Sight::NoBoard => None,
            }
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

/// A theme that was not asked for may be another site's, so only one solution vouches for it.
fn vouched(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Sure(reading) if reading.uniquely_solved_queens().is_none() => {
            let refusal = Refusal::new(Reason::Colours, "the board does not have one solution");
            Verdict::Unsure(Doubt::new(reading.game(), &reading.grid, refusal))
        }
        verdict => verdict,
    }
}
