//! What themes add to the search: further grids, and a second try with the user's own.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::config::theme::{self, LineStyle, Sampling, Theme, ThemeError};
use crate::game::{Reading, Verdict};
use crate::pixels::{ImageRect, Picture};
use crate::vision::locate::{self, Candidate, MAX_CELLS, MIN_CELLS};
use crate::vision::stats::lowest;
use crate::vision::{Grid, Reason, Refusal};

/// Rival grids of one board differ in area by less than this factor, so it orders them without passing a larger board.
const PRECEDENCE: f32 = 1.5;
/// The same for two fits of one grid.
const FITTED: f32 = 1.2;
/// A theme is a board's own if it knows this share of its colours. A larger board brings some that the samples lacked.
const KNOWN: f32 = 0.5;

/// The grids of one picture that any theme may be asked to judge.
pub struct Candidates<'a> {
    pub picture: &'a Picture,
    located: Vec<Candidate>,
    /// Those in black lines alone, once a theme has asked. `None` where themes add no grids of their own.
    in_black: Option<OnceCell<Vec<Candidate>>>,
}

impl<'a> Candidates<'a> {
    /// Upright grids, to which a theme may add.
    pub fn upright(picture: &'a Picture, located: Vec<Candidate>) -> Self {
        Self { picture, located, in_black: Some(OnceCell::new()) }
    }

    /// These grids, and no others.
    pub fn only(picture: &'a Picture, located: Vec<Candidate>) -> Self {
        Self { picture, located, in_black: None }
    }

    /// What `theme` judges, largest first. Of one board's grids, that in black comes first, since hatching pulls the
    /// others askew, and the theme's own comes last, since the board may have moved.
    pub fn for_theme(&self, theme: &Theme) -> Vec<Candidate> {
        let in_black = self.in_black.as_ref().filter(|_| is_hatched(theme));
        let in_black = in_black.map_or(&[][..], |grids| grids.get_or_init(|| locate::in_black(self.picture)));
        let placed = if self.in_black.is_some() { placed(self.picture, theme) } else { Vec::new() };
        let weighed = [(in_black, PRECEDENCE), (&self.located, 1.0), (&placed, PRECEDENCE.recip())];
        // A comb fits a board better than its lines one by one do.
        let area = |each: &Candidate| each.grid.bbox().area() as f32 * if each.faint { FITTED } else { 1.0 };
        let mut all: Vec<(f32, &Candidate)> = weighed
            .into_iter()
            .flat_map(|(grids, weight)| grids.iter().map(move |each| (weight * area(each), each)))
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

/// The boards where a theme's `[board]` section says, finest first.
fn placed(picture: &Picture, theme: &Theme) -> Vec<Candidate> {
    let Some(board) = theme.board else { return Vec::new() };
    let [x, y, width, height] = board.region.map(i32::from);
    let area = ImageRect { x, y, width, height };
    if area.clipped(picture.width(), picture.height()) != Some(area) {
        return Vec::new();
    }
    let sizes = (MIN_CELLS..=MAX_CELLS).rev().filter(|&size| board.size.is_none_or(|only| usize::from(only) == size));
    sizes.map(|size| Candidate { grid: Grid::filling(size, area), whole: true, placed: true, faint: false }).collect()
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
    pub fn lend_habits(&self, reading: &mut Reading) {
        if reading.theme.name != theme::DEFAULT_NAME || !reading.board.game().has_themes() {
            return;
        }
        let fit = |theme: &Theme| if theme.colour.palette.is_empty() { KNOWN } else { reading.look.known_to(theme) };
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

/// A saved theme may be another site's, so one solution or its own colours must vouch for its reading. No line vouches
/// for a grid that a theme placed, so one that does not read is nothing.
pub fn vouched(verdict: Verdict, candidate: &Candidate, theme: &Theme, is_saved: bool) -> Verdict {
    let verdict = match verdict {
        Verdict::Sure(reading)
            if is_saved && reading.look.known_to(&reading.theme) < KNOWN && reading.board.only_solution().is_none() =>
        {
            let refusal = Refusal::new(Reason::Colours, "the board does not have one solution");
            Verdict::unsure(reading.board.game(), &reading.grid, refusal)
        }
        verdict => verdict,
    };
    verdict.if_claimed(!candidate.placed || theme.board.is_none())
}
