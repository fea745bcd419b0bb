//! The pipeline: locate grids, let each game judge them, and fall back on the user's themes.

use std::sync::Arc;

use super::locate::{self, Candidate};
use super::ocr::Engine;
use super::sudoku::{self, Page};
use super::themes::{self, Proposals, SavedThemes};
use super::trace::{Attempt, Fate, Trace};
use super::verdict::{self, Verdict};
use super::{Content, Grid, Mark, ReadError, Reading, Sight, controls, queens};
use crate::config::theme::{Theme, Tolerance};
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::Game;

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Without one, both games are looked for.
    pub game: Option<Game>,
    /// Without one, the adaptive theme is tried, and then the user's saved ones.
    pub theme: Option<Theme>,
    /// Overrides the theme's.
    pub tolerance: Option<Tolerance>,
}

/// Reads pictures. It loads nothing until a picture needs it, and then keeps it.
pub struct Reader {
    game: Option<Game>,
    theme: Arc<Theme>,
    /// Tried when `theme` fails, unless that was asked for. Themes are for Queens.
    saved: Option<SavedThemes>,
    engine: Option<Engine>,
    memory: sudoku::Memory,
    trace: Option<Trace>,
}

impl Reader {
    pub fn new(options: ReadOptions) -> Self {
        let is_adaptive = options.theme.is_none() && options.tolerance.is_none();
        let saved = (is_adaptive && options.game != Some(Game::Sudoku)).then(SavedThemes::default);
        let mut theme = options.theme.unwrap_or_default();
        theme.colour.tolerance = options.tolerance.or(theme.colour.tolerance);
        Self {
            game: options.game,
            theme: Arc::new(theme),
            saved,
            engine: None,
            memory: sudoku::Memory::default(),
            trace: None,
        }
    }

    /// The largest board in a screenshot or a photo.
    pub fn read(&mut self, picture: &Picture) -> Result<Sight, ReadError> {
        let upright = self.read_upright(picture)?;
        if matches!(&upright, Sight::Board(reading) if !sudoku::is_printed(reading)) {
            return Ok(upright);
        }
        if matches!(&upright, Sight::Unsure(doubt) if doubt.refusal.is_certain()) {
            return Ok(upright);
        }
        let mut tilted = locate::tilted(picture);
        tilted.retain(|new| is_worth_reading(picture, new, &upright));
        if tilted.is_empty() {
            return Ok(upright);
        }
        Ok(match (self.judge_with_themes(picture, &Proposals::only(picture, tilted))?, upright) {
            (Sight::NoBoard, upright) | (Sight::Unsure(_), upright @ Sight::Unsure(_)) => upright,
            (tilted, _) => tilted,
        })
    }

    /// The largest board whose lines follow the pixels. Where there is none, this is much quicker than [`read`](Self::read).
    pub fn read_upright(&mut self, picture: &Picture) -> Result<Sight, ReadError> {
        let mut search = locate::Upright::new(picture);
        // Most screens hold one Queens board and no other lattice worth growing.
        if self.wants(Game::Queens)
            && self.trace.is_none()
            && !themes::adds_grids(&self.theme)
            && let Some(reading) =
                search.outstanding().and_then(|only| queens::read(picture, &only, &self.theme).sure())
        {
            return Ok(Sight::Board(reading));
        }
        self.judge_with_themes(picture, &Proposals::upright(picture, search.all()))
    }

    /// [`read`](Self::read), with what it went through.
    pub fn read_traced(&mut self, picture: &Picture) -> Result<(Sight, Trace), ReadError> {
        self.trace = Some(Trace::default());
        let sight = self.read(picture);
        let trace = self.trace.take().unwrap_or_default();
        Ok((sight?, trace))
    }

    /// The marks of a known board that should lie at `grid`, or `None` if it is no longer all there.
    pub fn glance(&mut self, reading: &Reading, grid: &Grid, picture: &Picture) -> Option<Vec<Mark>> {
        let inner = grid.bbox().grown(-(0.3 * grid.pitch()) as i32);
        if grid.size() != reading.grid.size() || inner.clipped(picture.width(), picture.height()) != Some(inner) {
            return None;
        }
        match &reading.content {
            Content::Queens(board) => queens::glance(reading, board, grid, picture),
            Content::Sudoku(board) => self.memory.glance(reading, board, grid, picture, warm(&mut self.engine).ok()?),
        }
    }

    /// The label on the key of each digit from 1 up, if a Sudoku has a number pad.
    pub fn number_pad(&mut self, reading: &Reading, picture: &Picture) -> Option<Vec<ImageRect>> {
        controls::number_pad(reading, picture, warm(&mut self.engine).ok()?)
    }

    /// The word on the switch that turns a Sudoku's digits into pencil marks, if it has one.
    pub fn notes_button(&mut self, reading: &Reading, picture: &Picture) -> Option<ImageRect> {
        controls::notes_button(reading, picture, warm(&mut self.engine).ok()?)
    }

    /// What the user should hear about, though it stopped nothing. Each warning is given once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.saved.as_mut().map(SavedThemes::take_warnings).unwrap_or_default()
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    fn wants(&self, game: Game) -> bool {
        self.game.is_none_or(|wanted| wanted == game)
    }

    fn note(&mut self, grid: &Grid, fate: impl FnOnce() -> Fate) {
        if let Some(trace) = &mut self.trace {
            trace.attempts.push(Attempt { grid: grid.clone(), fate: fate() });
        }
    }

    fn judge_with_themes(&mut self, picture: &Picture, proposals: &Proposals) -> Result<Sight, ReadError> {
        let sight = self.judge(picture, &proposals.for_theme(&self.theme));
        let doubt = match &sight {
            Ok(Sight::Board(_)) => return sight,
            Ok(Sight::Unsure(doubt)) => Some(doubt),
            Ok(Sight::NoBoard) | Err(_) => None,
        };
        let Some(reading) = self.saved.as_mut().and_then(|saved| saved.read(proposals, doubt)) else { return sight };
        self.note(&reading.grid, || Fate::ReadWith(reading.theme.name.clone()));
        Ok(Sight::Board(reading))
    }

    /// The first of the candidates that is a board. A grid that needs a missing Tesseract does not keep Queens from being read.
    fn judge(&mut self, picture: &Picture, candidates: &[Candidate]) -> Result<Sight, ReadError> {
        let mut failure = None;
        let sight = verdict::first_board(candidates, None, |candidate| {
            let verdict = self.judge_one(picture, candidate).unwrap_or_else(|error| {
                failure = Some(error);
                Verdict::Dropped("Tesseract is missing".into())
            });
            self.note(&candidate.grid, || Fate::from(&verdict));
            verdict
        });
        match (sight, failure) {
            (Sight::Unsure(_) | Sight::NoBoard, Some(failure)) => Err(failure),
            (sight, _) => Ok(sight),
        }
    }

    fn judge_one(&mut self, picture: &Picture, candidate: &Candidate) -> Result<Verdict, ReadError> {
        let unwanted = || Verdict::Dropped(String::new());
        let verdict = if self.wants(Game::Queens) { queens::read(picture, candidate, &self.theme) } else { unwanted() };
        if matches!(verdict, Verdict::Sure(_)) || !self.wants(Game::Sudoku) {
            return Ok(verdict);
        }
        verdict.or(self.as_sudoku(picture, &sudoku::ruling(candidate)))
    }

    fn as_sudoku(&mut self, picture: &Picture, candidate: &Candidate) -> Result<Verdict, ReadError> {
        let log = self.trace.as_mut().map(|trace| &mut trace.strips);
        Ok(match Page::of(picture, candidate) {
            Ok(page) => page.read(picture, &self.theme, warm(&mut self.engine)?, log),
            Err(verdict) => *verdict,
        })
    }
}

fn warm(engine: &mut Option<Engine>) -> Result<&mut Engine, ReadError> {
    let loaded = engine.take().map_or_else(Engine::new, Ok)?;
    Ok(engine.insert(loaded))
}

/// Whether a grid that the photo locator found may be better than what the upright one did.
fn is_worth_reading(picture: &Picture, new: &Candidate, upright: &Sight) -> bool {
    match upright {
        // A newspaper's square little grid may be yesterday's answer, beside a puzzle that curves.
        Sight::Board(Reading { grid, .. }) if new.grid.is_apart_from(grid) => {
            new.grid.bbox().area() > grid.bbox().area()
        }
        Sight::Board(Reading { grid, .. }) => {
            new.grid.size() == grid.size() && new.grid.overlaps(grid) && locate::snap::is_askew(picture, grid)
        }
        // A doubtful Queens board gains nothing from being found again.
        Sight::Unsure(doubt) => {
            !doubt.hides(&new.grid) && (doubt.game == Game::Sudoku || !new.grid.overlaps(&doubt.grid))
        }
        Sight::NoBoard => true,
    }
}
