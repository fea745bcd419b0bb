//! A picture to a verdict: locators propose grids, the network fits and classifies each, the games decode it, and one
//! ordering picks among the verdicts.

mod examples;
mod themes;
mod verify;

use std::sync::Arc;

use themes::SavedThemes;

use crate::config::theme::{Theme, Tolerance};
use crate::game::{AnyGame, Reading, Sight, Verdict};
use crate::games;
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::Mark;
use crate::vision::classes::Classes;
use crate::vision::locate::{self, Upright};
use crate::vision::network::Network;
use crate::vision::ocr::{DigitReader, Ocr, ReadError, StripLog};
use crate::vision::{Grid, creases, fit, ring};

/// One part in this many is seen around a region, so that a board which the region cuts is known to go on.
const AROUND_REGION: i32 = 24;
/// A sure board counts for this many times its area. A doubtful one that is larger still is the real board, beside its examples.
const SURE: f32 = 2.0;
/// The likeliest grids come first, so a later doubt must be this many times larger than an earlier one.
const LATER: f32 = 1.4;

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
    network: Network,
    /// Tried when `theme` fails, unless that was asked for.
    saved: Option<SavedThemes>,
    region: Option<ImageRect>,
    /// Those of the latest picture.
    attempts: Vec<(Grid, Verdict)>,
}

/// The search of one picture.
struct Search<'a> {
    reader: &'a mut Reader,
    picture: &'a Picture,
    best: Verdict,
    /// The grids that have been looked at, as they were proposed and as they were fitted.
    tried: Vec<Grid>,
    /// The user's saved themes, once the reader's own has failed.
    saved: Option<Vec<Arc<Theme>>>,
    /// Whether the grid in hand was proposed by one of those, so that the reader's own has no say.
    needs_saved: bool,
    /// Why some grid could not be read. It does not keep another from being read.
    failure: Option<ReadError>,
}

/// The message for a picture with no board.
pub fn no_board_message() -> String {
    format!(
        "no {} board was found; bring one into view, and if it is there, see what was tried with `queensbot solve --debug DIR`, or teach its look with `queensbot calibrate`",
        games::names("or")
    )
}

/// Whether a kind of board is met on paper.
fn is_printed(kind: usize) -> bool {
    games::ALL.iter().any(|game| game.is_printed() && game.kinds().contains(&kind))
}

/// The one ordering of verdicts, over all grids and games.
fn rank(verdict: &Verdict) -> f32 {
    let area = verdict.place().map_or(0.0, |(_, grid)| grid.bbox().area() as f32);
    if matches!(verdict, Verdict::Sure(_)) { SURE * area } else { area }
}

impl Reader {
    pub fn new(options: ReadOptions) -> Self {
        let games = options.game.map_or_else(|| games::ALL.to_vec(), |game| vec![game]);
        let saved = (options.theme.is_none() && options.tolerance.is_none()).then(|| SavedThemes::new(options.saved));
        let mut theme = options.theme.unwrap_or_default();
        theme.colour.tolerance = options.tolerance.or(theme.colour.tolerance);
        let (ocr, network) = (Ocr::new(options.digits), Network::default());
        Self { games, theme: Arc::new(theme), ocr, network, saved, region: options.region, attempts: Vec::new() }
    }

    /// The largest board in a screenshot or a photo.
    pub fn read(&mut self, picture: &Picture) -> Result<Verdict, ReadError> {
        self.read_by(picture, |search| {
            search.upright();
            search.sheet();
            search.tilted();
        })
    }

    /// The largest board of a page that has several, each set apart. Nothing else is looked for.
    pub fn read_sheet(&mut self, picture: &Picture) -> Result<Verdict, ReadError> {
        self.read_by(picture, |search| search.sheet())
    }

    /// The largest board whose lines follow the pixels. Where there is none, this is much quicker than [`read`](Self::read).
    pub fn read_upright(&mut self, picture: &Picture) -> Result<Verdict, ReadError> {
        self.read_by(picture, |search| search.upright())
    }

    /// Searches the region, or else all of the picture.
    fn read_by(&mut self, picture: &Picture, propose: fn(&mut Search)) -> Result<Verdict, ReadError> {
        let (width, height) = (picture.width(), picture.height());
        let around = |region: ImageRect| {
            let inside = region.clipped(width, height)?;
            let area = inside.grown(inside.width.min(inside.height) / AROUND_REGION).clipped(width, height)?;
            Some((area, picture.crop(area)?))
        };
        let part = self.region.map(|region| around(region).ok_or(ReadError::Region { width, height })).transpose()?;
        self.attempts.clear();
        let picture = part.as_ref().map_or(picture, |(_, part)| part);
        let mut search = Search {
            reader: self,
            picture,
            best: Verdict::no_board(""),
            tried: Vec::new(),
            saved: None,
            needs_saved: false,
            failure: None,
        };
        propose(&mut search);
        let mut verdict = match (search.best, search.failure) {
            (Verdict::NoBoard(_) | Verdict::Unsure(_), Some(error)) => return Err(error),
            (verdict, _) => verdict,
        };
        if let Some((area, _)) = part {
            let tried =
                self.attempts.iter_mut().flat_map(|(grid, verdict)| verdict.grid_mut().into_iter().chain([grid]));
            tried.chain(verdict.grid_mut()).for_each(|grid| *grid = grid.relative_to(-area.x, -area.y));
        }
        if let (Verdict::Sure(reading), Some(saved)) = (&mut verdict, &self.saved) {
            saved.apply_click_settings(reading);
        }
        Ok(verdict)
    }

    /// [`read`](Self::read), with what it went through.
    pub fn read_traced(&mut self, picture: &Picture) -> Result<(Verdict, Trace), ReadError> {
        self.ocr.log = Some(Vec::new());
        let verdict = self.read(picture);
        let trace =
            Trace { attempts: std::mem::take(&mut self.attempts), strips: self.ocr.log.take().unwrap_or_default() };
        Ok((verdict?, trace))
    }

    /// The marks of a known board that should lie at `grid`, or `None` if it is no longer all there.
    pub fn glance(&mut self, reading: &Reading, grid: &Grid, picture: &Picture) -> Option<Vec<Mark>> {
        let is_in_view = grid.size() == reading.grid.size() && grid.is_within(picture);
        let classes = is_in_view.then(|| Classes::at_a_glance(&mut self.network, picture, grid))?;
        let classes =
            examples::taught(&classes, picture, &reading.theme).or(Some(classes)).filter(verify::is_in_place)?;
        let mut marks =
            reading.look.glance(Sight { picture, classes: &classes, theme: &reading.theme }, &mut self.ocr)?;
        classes.covered(0.0).into_iter().for_each(|cell| marks[cell.index(grid.size())] = Mark::Unclear);
        (2 * Mark::Unclear.cells_in(&marks).len() < marks.len()).then_some(marks)
    }

    /// What the user should hear about, though it stopped nothing. Each warning is given once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.saved.as_mut().map(SavedThemes::take_warnings).unwrap_or_default()
    }
}

impl Search<'_> {
    /// Each locator runs only while nothing is sure.
    fn upright(&mut self) {
        let picture = self.picture;
        let mut lines = Upright::new(picture);
        // Most screens hold one board and no other lattice worth growing.
        self.try_grids(picture, || lines.outstanding().into_iter().collect());
        self.try_grids(picture, || [lines.all(), locate::faint(picture)].concat());
        self.try_grids(picture, || locate::tiles(picture));
        for (nth, theme) in if self.is_open() { self.themes() } else { Vec::new() }.into_iter().enumerate() {
            self.needs_saved = nth > 0;
            themes::grids(picture, &theme).into_iter().for_each(|grid| self.try_grid(picture, grid));
        }
        self.needs_saved = false;
    }

    fn sheet(&mut self) {
        let blocks = if self.is_open() { locate::in_blocks(self.picture) } else { return };
        // A doubt that consists mostly of several boards is none, and must not outrank them.
        if let Some(doubt) = self.best.place().map(|(_, grid)| grid.bbox()) {
            let parts: Vec<_> = blocks.iter().filter_map(|grids| grids[0].bbox().intersection(doubt)).collect();
            if parts.len() > 1 && 2 * parts.iter().map(|part| part.area()).sum::<i64>() > doubt.area() {
                self.best = Verdict::no_board("");
            }
        }
        blocks.into_iter().flatten().for_each(|grid| self.try_grid(self.picture, grid));
    }

    fn tilted(&mut self) {
        let picture = self.picture;
        // On paper, a square little grid may be yesterday's answer, beside a puzzle that curves.
        let is_photo = matches!(&self.best, Verdict::Sure(reading) if reading.board.game().is_printed() && !ring::are_flat(picture, &reading.grid));
        if is_photo && 4 * (rank(&self.best) / SURE) as usize <= picture.width() * picture.height() {
            locate::tilted(picture, &[]).into_iter().for_each(|grid| self.try_grid(picture, grid));
        }
        let tried = self.tried.clone();
        self.try_grids(picture, || locate::tilted(picture, &tried));
        if let Some(smooth) = self.is_open().then(|| creases::removed(picture)).flatten() {
            self.try_grids(&smooth, || locate::tilted(&smooth, &[]));
        }
    }

    fn is_open(&self) -> bool {
        !matches!(self.best, Verdict::Sure(_))
    }

    fn try_grids(&mut self, picture: &Picture, propose: impl FnOnce() -> Vec<Grid>) {
        let mut grids = if self.is_open() { propose() } else { return };
        grids.retain(Grid::may_be_square);
        locate::rank(&mut grids);
        let most = self.reader.attempts.len() + locate::MAX_GRIDS;
        for grid in grids.into_iter().flat_map(locate::with_coarser) {
            if self.reader.attempts.len() < most {
                self.try_grid(picture, grid);
            }
        }
    }

    fn try_grid(&mut self, picture: &Picture, grid: Grid) {
        // Once a board is sure, another must be clearly larger, or it would only be a second fit of the same one.
        let most = grid.bbox().area() as f32 * if self.is_open() { SURE } else { 0.75 * SURE };
        if most <= rank(&self.best) || self.tried.iter().any(|tried| tried.coincides(&grid)) {
            return;
        }
        self.tried.push(grid.clone());
        let (games, theme) = (&self.reader.games, &self.reader.theme);
        let verdict =
            match games.iter().filter(|_| !self.needs_saved).find_map(|game| game.read_bare(picture, &grid, theme)) {
                Some(reading) => Verdict::Sure(reading),
                None => {
                    let classes = fit::fit(&mut self.reader.network, picture, grid, is_printed);
                    self.tried.push(classes.grid.clone());
                    self.judge(picture, &classes)
                }
            };
        let is_doubt = |verdict: &Verdict| matches!(verdict, Verdict::Unsure(_));
        if rank(&verdict) > rank(&self.best) * if is_doubt(&verdict) && is_doubt(&self.best) { LATER } else { 1.0 } {
            self.best = verdict.clone();
        }
        self.reader.attempts.extend(self.tried.last().map(|grid| (grid.clone(), verdict)));
    }

    /// The best that any game makes of a grid, with the reader's theme or else a saved one.
    fn judge(&mut self, picture: &Picture, classes: &Classes) -> Verdict {
        let own = Arc::clone(&self.reader.theme);
        let mut verdict = match self.needs_saved {
            true => Verdict::no_board("the saved theme that proposed it could not read it"),
            false => self.judge_with(Sight { picture, classes, theme: &own }),
        };
        if !matches!(verdict, Verdict::Sure(_)) {
            let mut readings = self
                .themes()
                .into_iter()
                .skip(1)
                .filter_map(|theme| self.judge_with(Sight { picture, classes, theme: &theme }).sure());
            verdict = readings.find(themes::is_vouched_for).map_or(verdict, Verdict::Sure);
        }
        verdict
    }

    fn judge_with(&mut self, sight: Sight) -> Verdict {
        let taught = examples::taught(sight.classes, sight.picture, sight.theme);
        let (sight, mut games) =
            (Sight { classes: taught.as_ref().unwrap_or(sight.classes), ..sight }, self.reader.games.clone());
        games.sort_by(|&a, &b| verify::cost_of(sight.classes, a).total_cmp(&verify::cost_of(sight.classes, b)));
        let mut best: Option<Verdict> = None;
        for game in games {
            match verify::verdict(game, self.reader.games.len() == 1, sight, &mut self.reader.ocr) {
                Ok(verdict @ Verdict::Sure(_)) => return verdict,
                Ok(verdict) => best = best.filter(|best| rank(best) >= rank(&verdict)).or(Some(verdict)),
                Err(error) => self.failure = Some(error),
            }
        }
        best.unwrap_or_else(|| Verdict::no_board("its digits could not be read"))
    }

    /// The reader's theme, and then the user's saved ones.
    fn themes(&mut self) -> Vec<Arc<Theme>> {
        let saved =
            self.saved.get_or_insert_with(|| self.reader.saved.as_mut().map(SavedThemes::load).unwrap_or_default());
        [std::slice::from_ref(&self.reader.theme), saved].concat()
    }
}
