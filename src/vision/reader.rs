//! The pipeline: locate grids, let each game judge them, and fall back on the user's themes.

use std::sync::Arc;

use super::locate::{self, Candidate};
use super::verdict::Verdict;
use super::{Content, Doubt, Grid, Mark, ReadError, Reading, Sight, queens};
use crate::config::theme::{self, Theme, Tolerance};
use crate::pixels::{ImagePoint, ImageRect, Picture};
use crate::puzzle::Game;
use crate::puzzle::queens::{MAX_SIZE, MIN_SIZE};

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Without one, both games are looked for.
    pub game: Option<Game>,
    /// Without one, the adaptive theme is tried, and then the user's saved ones.
    pub theme: Option<Theme>,
    /// Overrides the theme's.
    pub tolerance: Option<Tolerance>,
}

/// A candidate that was judged, and what came of it.
pub struct Attempt {
    pub grid: Grid,
    pub outcome: String,
}

/// Reads pictures. It loads nothing until a picture needs it, and then keeps it.
pub struct Reader {
    game: Option<Game>,
    theme: Arc<Theme>,
    /// Whether the user's saved themes are tried when `theme` fails.
    falls_back: bool,
    warnings: Vec<String>,
    warned: Vec<String>,
    attempts: Vec<Attempt>,
}

impl Reader {
    pub fn new(options: ReadOptions) -> Self {
        let falls_back = options.theme.is_none() && options.tolerance.is_none();
        let mut theme = options.theme.unwrap_or_default();
        theme.colour.tolerance = options.tolerance.or(theme.colour.tolerance);
        Self {
            game: options.game,
            theme: Arc::new(theme),
            falls_back,
            warnings: Vec::new(),
            warned: Vec::new(),
            attempts: Vec::new(),
        }
    }

    /// The largest board in a picture.
    pub fn read(&mut self, picture: &Picture) -> Result<Sight, ReadError> {
        self.attempts.clear();
        let upright = locate::upright(picture);
        let sight = self.judge(picture, &upright)?;
        if matches!(sight, Sight::Board(_)) {
            return Ok(sight);
        }
        Ok(self.with_themes(picture, &upright, &sight).map_or(sight, Sight::Board))
    }

    /// The marks of a known board that should lie at `grid`, or `None` if it is no longer all there.
    pub fn glance(&mut self, reading: &Reading, grid: &Grid, picture: &Picture) -> Option<Vec<Mark>> {
        let inner = grid.bbox().grown(-(0.3 * grid.pitch()) as i32);
        if grid.size() != reading.grid.size() || inner.clipped(picture.width(), picture.height()) != Some(inner) {
            return None;
        }
        match &reading.content {
            Content::Queens(board) => queens::glance(reading, board, grid, picture),
            Content::Sudoku(_) => None,
        }
    }

    pub fn number_pad(&mut self, _: &Reading, _: &Picture) -> Option<Vec<ImagePoint>> {
        None
    }

    /// What the user should hear about, though it stopped nothing. Each warning is given once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub fn read_debug(&mut self, picture: &Picture) -> Result<(Sight, Vec<(String, image::RgbImage)>), ReadError> {
        Ok((self.read(picture)?, Vec::new()))
    }

    /// The candidates of the last reading.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    fn wants(&self, game: Game) -> bool {
        self.game.is_none_or(|wanted| wanted == game)
    }

    /// Candidates come largest first. A doubtful board hides the smaller ones elsewhere, which are its examples.
    fn judge(&mut self, picture: &Picture, candidates: &[Candidate]) -> Result<Sight, ReadError> {
        let mut doubt: Option<Doubt> = None;
        for candidate in candidates {
            if doubt.as_ref().is_some_and(|doubt| !same_place(&doubt.grid, &candidate.grid)) {
                continue;
            }
            let verdict = self.judge_one(picture, candidate)?;
            let outcome = match &verdict {
                Verdict::Sure(_) => "read".into(),
                Verdict::Unsure(doubt) => format!("unsure: {}", doubt.reason),
                Verdict::Dropped(why) => format!("dropped: {why}"),
            };
            self.attempts.push(Attempt { grid: candidate.grid.clone(), outcome });
            match verdict {
                Verdict::Sure(reading) => return Ok(Sight::Board(*reading)),
                Verdict::Unsure(new) => doubt = doubt.or(Some(new)),
                Verdict::Dropped(_) => {}
            }
        }
        Ok(doubt.map_or(Sight::NoBoard, Sight::Unsure))
    }

    fn judge_one(&mut self, picture: &Picture, candidate: &Candidate) -> Result<Verdict, ReadError> {
        if !self.wants(Game::Queens) {
            return Ok(Verdict::Dropped("not asked for".into()));
        }
        Ok(queens::read(picture, candidate, &self.theme))
    }

    /// A second try for Queens: at the place that the theme names, and with each saved theme.
    fn with_themes(&mut self, picture: &Picture, located: &[Candidate], first: &Sight) -> Option<Reading> {
        if !self.wants(Game::Queens) {
            return None;
        }
        let themes = if self.falls_back { self.saved_themes() } else { vec![Arc::clone(&self.theme)] };
        let located = located.iter().filter(|_| self.falls_back).filter(|candidate| match first {
            Sight::Unsure(doubt) => same_place(&doubt.grid, &candidate.grid),
            _ => true,
        });
        themes.iter().find_map(|theme| {
            located.clone().cloned().chain(placed(picture, theme)).find_map(|candidate| {
                match queens::read(picture, &candidate, theme) {
                    // A theme that was not asked for may be another site's, so only one solution vouches for it.
                    Verdict::Sure(reading) if !self.falls_back || has_one_solution(&reading) => Some(*reading),
                    _ => None,
                }
            })
        })
    }

    /// Read afresh each time, so that a running daemon uses a theme as soon as it is calibrated.
    fn saved_themes(&mut self) -> Vec<Arc<Theme>> {
        let mut themes = Vec::new();
        for listed in theme::saved() {
            match listed.theme.map_err(|error| format!("skipped a theme: {error}")) {
                Ok(theme) => themes.push(Arc::new(theme)),
                Err(warning) if self.warned.contains(&warning) => {}
                Err(warning) => {
                    self.warned.push(warning.clone());
                    self.warnings.push(warning);
                }
            }
        }
        themes
    }
}

fn has_one_solution(reading: &Reading) -> bool {
    matches!(&reading.content, Content::Queens(queens) if queens.board.solve().is_ok_and(|found| found.is_unique()))
}

/// The grids that a theme's `[board]` section names, finest first.
pub fn placed(picture: &Picture, theme: &Theme) -> Vec<Candidate> {
    let Some(board) = theme.board else { return Vec::new() };
    let [x, y, width, height] = board.region.map(i32::from);
    let area = ImageRect { x, y, width, height };
    if area.clipped(picture.width(), picture.height()) != Some(area) {
        return Vec::new();
    }
    let sizes = (MIN_SIZE..=MAX_SIZE).rev().filter(|&size| board.size.is_none_or(|only| usize::from(only) == size));
    sizes.map(|size| Candidate { grid: Grid::filling(size, area), whole: true }).collect()
}

/// Whether two grids are rival readings of one board.
fn same_place(a: &Grid, b: &Grid) -> bool {
    let (a, b) = (a.bbox(), b.bbox());
    a.intersection(b).is_some_and(|shared| 3 * shared.area() > 2 * a.area().max(b.area()))
}

pub fn check_tesseract() -> Result<String, ReadError> {
    Err(ReadError::Tesseract {
        cause: "this build cannot load it yet".into(),
        install: "sudo apt install tesseract-ocr",
    })
}
