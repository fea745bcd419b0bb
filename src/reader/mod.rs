//! A picture to a verdict: locate grids, let every game judge each, and fall back on the user's themes.

mod ranking;
mod themes;

use std::sync::Arc;

use themes::{Candidates, SavedThemes};

use crate::config::theme::{Theme, Tolerance};
use crate::game::{AnyGame, Doubt, Reading, Verdict};
use crate::games;
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::Mark;
use crate::vision::locate::{self, Candidate, snap};
use crate::vision::ocr::{DigitReader, Ocr, ReadError, StripLog};
use crate::vision::{Grid, creases};

/// One part in this many is seen around a region, so that a board which the region cuts is known to go on.
const AROUND_REGION: i32 = 24;

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Without one, every game is looked for.
    pub game: Option<AnyGame>,
    pub digits: DigitReader,
    /// Without one, the adaptive theme is tried, and then the user's saved ones.
    pub theme: Option<Theme>,
    /// Overrides the theme's.
    pub tolerance: Option<Tolerance>,
    /// What stands in for the user's saved themes.
    pub saved: Option<Vec<Theme>>,
    /// The part of each picture in which the board is looked for.
    pub region: Option<ImageRect>,
}

/// What a reading went through, for showing to people.
#[derive(Default)]
pub struct Trace {
    /// Each grid that was judged, in order.
    pub attempts: Vec<(Grid, Verdict)>,
    pub strips: StripLog,
}

/// Reads pictures. It loads nothing until a picture needs it, and then keeps it.
pub struct Reader {
    pub games: Vec<AnyGame>,
    pub theme: Arc<Theme>,
    pub ocr: Ocr,
    /// Tried when `theme` fails, unless that was asked for.
    saved: Option<SavedThemes>,
    region: Option<ImageRect>,
    attempts: Option<Vec<(Grid, Verdict)>>,
}

/// The message for a picture with no board.
pub fn no_board_message() -> String {
    format!(
        "no {} board was found; bring one into view, and if it is there, see what was tried with `queensbot solve --debug DIR`",
        games::names("or")
    )
}

impl Reader {
    pub fn new(options: ReadOptions) -> Self {
        let games = options.game.map_or_else(|| games::ALL.to_vec(), |game| vec![game]);
        let is_adaptive = options.theme.is_none() && options.tolerance.is_none();
        let saved =
            (is_adaptive && games.iter().any(|game| game.has_themes())).then(|| SavedThemes::new(options.saved));
        let mut theme = options.theme.unwrap_or_default();
        theme.colour.tolerance = options.tolerance.or(theme.colour.tolerance);
        Self {
            games,
            theme: Arc::new(theme),
            ocr: Ocr::new(options.digits),
            saved,
            region: options.region,
            attempts: None,
        }
    }

    /// The largest board in a screenshot or a photo.
    pub fn read(&mut self, picture: &Picture) -> Result<Verdict, ReadError> {
        self.read_by(picture, Self::at_any_angle)
    }

    /// The largest board whose lines follow the pixels. Where there is none, this is much quicker than [`read`](Self::read).
    pub fn read_upright(&mut self, picture: &Picture) -> Result<Verdict, ReadError> {
        self.read_by(picture, Self::upright)
    }

    /// Searches the region, or else all of the picture.
    fn read_by(
        &mut self,
        picture: &Picture,
        search: fn(&mut Self, &Picture) -> Result<Verdict, ReadError>,
    ) -> Result<Verdict, ReadError> {
        let mut verdict = match self.region {
            None => search(self, picture)?,
            Some(region) => {
                let outside = || ReadError::Region { width: picture.width(), height: picture.height() };
                let inside = region.clipped(picture.width(), picture.height()).ok_or_else(outside)?;
                let margin = inside.width.min(inside.height) / AROUND_REGION;
                let area = inside.grown(margin).clipped(picture.width(), picture.height()).ok_or_else(outside)?;
                let mut verdict = search(self, &picture.crop(area).ok_or_else(outside)?)?;
                let tried = self
                    .attempts
                    .iter_mut()
                    .flatten()
                    .flat_map(|(grid, verdict)| verdict.grid_mut().into_iter().chain([grid]));
                tried.chain(verdict.grid_mut()).for_each(|grid| *grid = grid.relative_to(-area.x, -area.y));
                verdict
            }
        };
        if let (Verdict::Sure(reading), Some(saved)) = (&mut verdict, &self.saved) {
            saved.lend_habits(reading);
        }
        Ok(verdict)
    }

    fn at_any_angle(&mut self, picture: &Picture) -> Result<Verdict, ReadError> {
        if let Some(reading) = self.read_crumpled(picture) {
            return Ok(Verdict::Sure(reading));
        }
        let upright = self.upright(picture)?;
        if matches!(&upright, Verdict::Sure(reading) if !reading.look.is_paper()) {
            return Ok(upright);
        }
        if matches!(&upright, Verdict::Unsure(doubt) if doubt.refusal.is_certain() && !snap::is_askew(picture, &doubt.grid))
        {
            return Ok(upright);
        }
        let mut tilted = locate::tilted(picture);
        tilted.retain(|new| ranking::is_worth_reading(picture, &new.grid, &upright));
        Ok(match (self.judge(&Candidates::only(picture, tilted))?, upright) {
            (Verdict::Unsure(doubt), Verdict::Unsure(_)) if doubt.refusal.is_certain() => Verdict::Unsure(doubt),
            (Verdict::NoBoard(_), upright) | (Verdict::Unsure(_), upright @ Verdict::Unsure(_)) => upright,
            (Verdict::Sure(new), Verdict::Sure(old)) if ranking::is_worse_fit(&new, &old) => Verdict::Sure(old),
            (Verdict::Unsure(new), Verdict::Sure(old))
                if new.grid.overlaps(&old.grid) && !snap::is_askew(picture, &old.grid) =>
            {
                Verdict::Sure(old)
            }
            (tilted, _) => tilted,
        })
    }

    /// A printed board on crumpled paper. It comes first, because creases make many false grids.
    fn read_crumpled(&mut self, picture: &Picture) -> Option<Reading> {
        let games: Vec<AnyGame> = self.games.iter().copied().filter(|game| game.is_printed()).collect();
        let (smooth, theme) = (creases::removed(picture)?, Arc::clone(&self.theme));
        let judge = |candidate: &Candidate| self.judge_grid(&games, &smooth, candidate, &theme, false);
        ranking::best(&locate::tilted(&smooth), None, judge).ok()?.sure()
    }

    fn upright(&mut self, picture: &Picture) -> Result<Verdict, ReadError> {
        let (mut search, theme) = (locate::Upright::new(picture), Arc::clone(&self.theme));
        let (games, adds_grids) = (self.games.clone(), themes::adds_grids(&theme));
        // Most screens hold one board and no other lattice worth growing.
        if let Some(only) = search.outstanding().filter(|_| !adds_grids)
            && let Some(reading) = self.read_alone(&games, picture, &only)
        {
            return Ok(Verdict::Sure(reading));
        }
        let faint = locate::faint(picture);
        if let Some(largest) = faint.first().filter(|largest| largest.whole && !adds_grids)
            && let Ok(sure @ Verdict::Sure(_)) = self.judge_grid(&games, picture, largest, &theme, false)
        {
            return Ok(sure);
        }
        self.attempts.iter_mut().for_each(Vec::clear);
        let located = [search.all(), faint].concat();
        let verdict = self.judge(&Candidates::upright(picture, located.clone()))?;
        if let Some(reading) = self.read_faint(picture, &located, &verdict) {
            return Ok(Verdict::Sure(reading));
        }
        let mut tiles = if matches!(verdict, Verdict::Sure(_)) { Vec::new() } else { locate::tiles(picture) };
        tiles.retain(|new| ranking::is_more_than(&new.grid, &verdict));
        Ok(match self.judge(&Candidates::only(picture, tiles))? {
            Verdict::NoBoard(_) => verdict,
            of_tiles => of_tiles,
        })
    }

    /// A board of a game that is known by its lines, on a grid that only a comb found. One solution must vouch for it.
    fn read_faint(&mut self, picture: &Picture, located: &[Candidate], so_far: &Verdict) -> Option<Reading> {
        let games: Vec<AnyGame> = self.games.iter().copied().filter(|game| !game.has_faint_lines()).collect();
        let theme = Arc::clone(&self.theme);
        let mut open =
            located.iter().filter(|each| each.faint && ranking::is_last_resort(picture, each, located, so_far));
        open.find_map(|each| {
            let verdict = self.judge_grid(&games, picture, &Candidate::new(each.grid.clone(), true), &theme, false);
            verdict.ok()?.sure().filter(|reading| reading.board.only_solution().is_some())
        })
    }

    /// The board on a plainly ruled grid, unless a game with faint lines wants a better fitted grid first.
    fn read_alone(&mut self, games: &[AnyGame], picture: &Picture, only: &Candidate) -> Option<Reading> {
        let theme = Arc::clone(&self.theme);
        let (first, later) = games.split_at(games.iter().take_while(|game| !game.has_faint_lines()).count());
        let (faint, last): (Vec<AnyGame>, Vec<AnyGame>) = later.iter().partition(|game| game.has_faint_lines());
        let verdict = self.judge_grid(first, picture, only, &theme, false).ok()?;
        // Another game's clues may have passed for marks.
        let is_bare = |reading: &Reading| reading.marks.iter().all(|mark| matches!(mark, Mark::Empty | Mark::Note));
        let is_claimed =
            |game: &AnyGame| !matches!(game.read(picture, only, &theme, &mut self.ocr), Ok(Verdict::NoBoard(_)));
        match verdict {
            Verdict::Sure(reading) if is_bare(&reading) => Some(reading),
            Verdict::Unsure(Doubt { guess: Some(_), .. }) => None,
            _ if faint.iter().any(is_claimed) => None,
            Verdict::Sure(reading) => Some(reading),
            _ => self.judge_grid(&last, picture, only, &theme, false).ok()?.sure(),
        }
    }

    /// [`read`](Self::read), with what it went through.
    pub fn read_traced(&mut self, picture: &Picture) -> Result<(Verdict, Trace), ReadError> {
        (self.attempts, self.ocr.log) = (Some(Vec::new()), Some(Vec::new()));
        let verdict = self.read(picture);
        let trace = Trace {
            attempts: self.attempts.take().unwrap_or_default(),
            strips: self.ocr.log.take().unwrap_or_default(),
        };
        Ok((verdict?, trace))
    }

    /// The marks of a known board that should lie at `grid`, or `None` if it is no longer all there.
    pub fn glance(&mut self, reading: &Reading, grid: &Grid, picture: &Picture) -> Option<Vec<Mark>> {
        let is_in_view = grid.size() == reading.grid.size() && grid.is_within(picture);
        is_in_view.then(|| reading.look.glance(picture, grid, &mut self.ocr))?
    }

    /// What the user should hear about, though it stopped nothing. Each warning is given once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.saved.as_mut().map(SavedThemes::take_warnings).unwrap_or_default()
    }

    /// The best of the candidates by the reader's theme, and failing that by a saved one.
    fn judge(&mut self, candidates: &Candidates) -> Result<Verdict, ReadError> {
        let (picture, theme, games) = (candidates.picture, Arc::clone(&self.theme), self.games.clone());
        let judge = |candidate: &Candidate| self.judge_grid(&games, picture, candidate, &theme, false);
        let verdict = ranking::best(&candidates.for_theme(&theme), None, judge);
        let doubt: Option<&Doubt> = match &verdict {
            Ok(Verdict::Sure(_)) => return verdict,
            Ok(Verdict::Unsure(doubt)) => Some(doubt),
            Ok(Verdict::NoBoard(_)) | Err(_) => None,
        };
        for theme in self.saved.as_mut().map(SavedThemes::load).unwrap_or_default() {
            let judge = |candidate: &Candidate| self.judge_grid(&games, picture, candidate, &theme, true);
            if let Ok(sure @ Verdict::Sure(_)) = ranking::best(&candidates.for_theme(&theme), doubt.cloned(), judge) {
                return Ok(sure);
            }
        }
        verdict
    }

    /// What the games make of one grid. The first that knows it for its own ends it.
    fn judge_grid(
        &mut self,
        games: &[AnyGame],
        picture: &Picture,
        candidate: &Candidate,
        theme: &Arc<Theme>,
        is_saved: bool,
    ) -> Result<Verdict, ReadError> {
        let mut best = Ok(Verdict::no_board(""));
        let games = games.iter().filter(|game| game.has_faint_lines() || !candidate.faint);
        for game in games.filter(|game| game.has_themes() || !(is_saved || candidate.placed)) {
            let verdict = match game.read(picture, candidate, theme, &mut self.ocr) {
                // Only paper bends, and only print shows by itself that it was read in its right place.
                Ok(Verdict::Sure(_)) if !game.is_printed() && !candidate.grid.is_even() => {
                    Ok(Verdict::no_board("the cells are not evenly spaced"))
                }
                verdict => verdict,
            };
            best = ranking::better(best, verdict.map(|verdict| themes::vouched(verdict, candidate, theme, is_saved)));
            if best.as_ref().is_ok_and(ranking::names_the_game) {
                break;
            }
        }
        if let Some(attempts) = self.attempts.as_mut().filter(|_| !is_saved || matches!(best, Ok(Verdict::Sure(_)))) {
            attempts.push((
                candidate.grid.clone(),
                best.clone().unwrap_or_else(|error| Verdict::no_board(error.to_string())),
            ));
        }
        best
    }
}
