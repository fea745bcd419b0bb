//! Reads a Queens board: fills, then shades and borders, then regions, then whether to trust them.

mod bare;
mod borders;
pub mod calibrate;
mod checker;
pub mod debug;
mod fills;
mod fingerprint;
mod glance;
mod guess;
mod hidden;
pub mod hover;
mod joins;
mod marks;
mod regions;
mod shades;
mod stars;
mod trust;
mod variants;

use std::sync::Arc;

pub use borders::Borders;
use fills::Fill;
pub use fingerprint::fingerprint;
use glance::QueensLook;
use shades::Group;

use super::{Board, MAX_SIZE, MIN_SIZE, Queens, QueensBoard, Solution};
use crate::config::theme::{LineStyle, Theme};
use crate::game::{Doubt, Reading, Sight, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Solutions};
use crate::vision::classes::Classes;
use crate::vision::colour::Colour;
use crate::vision::ring::CellView;
use crate::vision::{Grid, Reason, Refusal, fit, glare, sides};

/// Its kind of board, among those that the network knows.
pub const KIND: usize = 1;
/// Noise, hint mode and gradients split a region's colour, but not into more parts than this.
const MAX_SHADES_A_REGION: usize = 4;
/// A tolerance that was given may be passed by this factor, where that alone makes n regions.
const BEYOND_TOLERANCE: f32 = 1.5;

/// The search that a reading may spend: a hundred times what any published board needs.
const SEARCH_STEPS: u64 = 60_000;

/// Everything that was measured on one grid.
pub struct Measurements {
    size: usize,
    fills: Vec<Fill>,
    /// The fills as they were clustered.
    colours: Vec<Colour>,
    /// The widest that one region's colours may be spread, in ΔE.
    close: f32,
    shades: Vec<Group>,
    borders: Borders,
    /// Whether a theme knows these colours, and so vouches for the board.
    calibrated: bool,
}

/// Each cell's fill, and its colour for clustering.
pub fn colours(views: &[CellView], theme: &Theme) -> (Vec<Fill>, Vec<Colour>) {
    let fills = fills::measure(views, theme.colour.sampling);
    let colours: Vec<Colour> = fills.iter().map(|fill| fill.colour).collect();
    let colours = checker::evened(views.len().isqrt(), &colours).unwrap_or(colours);
    let colours = if theme.colour.level { fills::levelled(views.len().isqrt(), &colours) } else { colours };
    (fills, colours)
}

impl Measurements {
    /// The measurements, or why this is plainly no Queens board.
    pub fn of(picture: &Picture, grid: &Grid, theme: &Theme) -> Result<Self, String> {
        let size = grid.size();
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return Err(format!("Queens has {MIN_SIZE} to {MAX_SIZE} cells a side"));
        }
        let views = fills::views(picture, grid);
        let (fills, colours) = colours(&views, theme);
        let tolerance = shades::tolerance(size, &colours, &theme.colour);
        let shades = shades::cluster(&colours, tolerance, &theme.colour.palette, MAX_SHADES_A_REGION * (size + 1));
        let shades = shades.ok_or("too many colours for Queens")?;
        let may_be_weighted = matches!(theme.lines.style, LineStyle::Auto | LineStyle::Weighted);
        let borders = Borders::of(&sides::strokes(picture, grid), may_be_weighted);
        let close = theme.colour.tolerance.map_or(joins::CLOSE, |given| BEYOND_TOLERANCE * given.0);
        let is_known =
            |shade: &&Group| theme.colour.palette.iter().any(|known| shade.colour.delta(known.0.into()) <= tolerance);
        let known_cells: usize = shades.iter().filter(is_known).map(|shade| shade.cells.len()).sum();
        let calibrated = theme.colour.tolerance.is_some()
            && 2 * known_cells >= colours.len()
            && 2 * shades.iter().filter(is_known).count() >= size;
        Ok(Self { size, fills, colours, close, shades, borders, calibrated })
    }

    /// A refusal for unclear colours, which blames the cells at these indices.
    fn unclear(&self, cause: impl Into<String>, cells: Vec<usize>) -> Refusal {
        Refusal::new(Reason::Colours, cause).at(cells.into_iter().map(|cell| Cell::at(cell, self.size)))
    }

    /// How the board is ruled, given each cell's region.
    pub fn line_style(&self, labels: &[usize]) -> LineStyle {
        match (self.borders.agree_with(self.size, labels), self.borders.are_dark()) {
            (true, _) => LineStyle::Weighted,
            (false, true) => LineStyle::Uniform,
            (false, false) => LineStyle::Gaps,
        }
    }

    fn reading(&self, grid: &Grid, board: Board, marks: Vec<Mark>, theme: &Arc<Theme>) -> Reading {
        let board =
            Arc::new(QueensBoard { colours: self.region_colours(&board, theme), regions: board, labels: Vec::new() });
        let look = QueensLook {
            board: Arc::clone(&board),
            fills: self.fills.iter().map(|fill| fill.colour.bytes()).collect(),
        };
        Reading { grid: grid.clone(), board, marks, theme: Arc::clone(theme), look: Arc::new(look) }
    }

    /// Each region's colour as it is when lit and not hovered.
    fn region_colours(&self, board: &Board, theme: &Theme) -> Vec<Rgb> {
        let hinting = joins::is_hinting(&self.fills) && !self.fills.iter().all(|fill| joins::is_dim(fill.colour));
        let colour = |region: usize| {
            let inside = |cell: &&usize| board.region(Cell::at(**cell, self.size)) == region;
            let largest =
                self.shades.iter().max_by_key(|shade| (shade.cells.iter().filter(inside).count(), shade.cells.len()));
            let lit = |shade: &Group| match shade.cells.len() {
                _ if hinting => joins::undimmed(shade.colour),
                1 => hover::undone(shade.colour, theme),
                _ => shade.colour,
            };
            largest.map_or([0; 3], |shade| lit(shade).bytes())
        };
        (0..self.size).map(colour).collect()
    }
}

/// A board with no mark, a heavy border exactly around each colour, ends that are in view, and a solution.
pub fn read_bare(picture: &Picture, grid: &Grid, theme: &Arc<Theme>) -> Option<Reading> {
    let measured = bare::is_flat(picture, grid).then(|| Measurements::of(picture, grid, theme).ok())??;
    let (board, solutions) = divide(&measured).ok()?;
    let labels = labels(&board);
    let is_plain = measured.shades.len() >= board.size() && measured.borders.match_exactly(board.size(), &labels);
    let marks = vec![Mark::Empty; labels.len()];
    let is_queens = solutions.is_unique() || solutions.are_several() && variants::check(&board, &marks, false).is_ok();
    (is_plain && is_queens && bare::is_whole(picture, grid) && !bare::is_corner(picture, grid, true))
        .then(|| measured.reading(grid, board, marks, theme))
}

/// A photo that does not come to one solution is read again without its glare.
pub fn read(sight: Sight) -> Verdict {
    let verdict = read_in(sight.picture, sight.classes, sight.theme);
    let solutions = |verdict: &Verdict| match verdict {
        Verdict::Sure(reading) => reading.board.solve(&reading.marks).ok(),
        _ => None,
    };
    let is_photo = !sight.grid().frame(Cell::new(0, 0)).is_upright();
    let unlit = (is_photo && !solutions(&verdict).is_some_and(|found| found.is_unique()))
        .then(|| glare::removed(sight.picture, sight.grid()));
    let Some(unlit) = unlit.flatten() else { return verdict };
    let second = read_in(&unlit, sight.classes, sight.theme);
    match (solutions(&second), solutions(&verdict)) {
        (Some(Solutions::One(_) | Solutions::Several(_)), _) => second,
        (_, Some(Solutions::None)) => Verdict::unsure(
            &Queens,
            sight.grid(),
            Refusal::new(Reason::Covered, "glare washes out a part of the board"),
        ),
        _ => verdict,
    }
}

/// Each cell's region.
fn labels(board: &Board) -> Vec<usize> {
    Cell::all(board.size()).map(|cell| board.region(cell)).collect()
}

fn divide(measured: &Measurements) -> Result<(Board, Solutions<Solution>), Refusal> {
    trust::choose(measured, regions::divisions(measured)?)
}

fn read_in(picture: &Picture, classes: &Classes, theme: &Arc<Theme>) -> Verdict {
    let (grid, marks) = (&classes.grid, marks::read(classes));
    let measured = match Measurements::of(picture, grid, theme) {
        Ok(measured) => measured,
        Err(why) => return Verdict::NoBoard(why),
    };
    let checked = divide(&measured).and_then(|(board, solutions)| {
        if bare::is_corner(picture, grid, measured.borders.agree_with(board.size(), &labels(&board))) {
            return Err(fit::cut(classes, picture, true));
        } else if solutions.are_several() {
            variants::check(&board, &marks, marks::are_crowns(classes))?;
        }
        hidden::check(picture, grid, &measured, &marks, &board, &solutions).map(|()| board)
    });
    match checked {
        Ok(board) if marks::are_numbered(classes, |cell| board.region(cell)) => {
            Verdict::no_board("the cells hold numbers")
        }
        // Colours that are strewn at random, as in Flood-It, often have one solution by chance.
        Ok(board)
            if !trust::is_clumped(board.size(), &labels(&board))
                && !measured.borders.are_dark()
                && classes.kind().best() != KIND =>
        {
            Verdict::no_board("its colours are strewn about")
        }
        Ok(board) => Verdict::Sure(measured.reading(grid, board, marks, theme)),
        Err(refusal) => {
            let regions = guess::regions(&measured, &classes.covered(0.0));
            let guess = regions.map(|board| measured.reading(grid, board, marks, theme));
            let guess = guess.map(|reading| (reading.board, reading.marks));
            Verdict::Unsure(Doubt { guess, ..Doubt::new(&Queens, grid, refusal) })
        }
    }
}
