//! Reads a candidate grid as a Queens board: fills, then shades and borders, then regions, then whether to trust them.

mod borders;
pub mod calibrate;
mod checker;
pub mod debug;
mod fills;
mod fingerprint;
mod glance;
mod hidden;
pub mod hover;
mod ink;
mod joins;
mod letters;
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
use letters::Letters;
use shades::Group;

use super::{Board, MAX_SIZE, MIN_SIZE, QUEEN, Queens, QueensBoard};
use crate::config::theme::{LineStyle, Theme};
use crate::game::{Reading, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Solutions};
use crate::vision::colour::Colour;
use crate::vision::edges::Edges;
use crate::vision::locate::{Candidate, snap};
use crate::vision::ring::CellView;
use crate::vision::{Grid, Reason, Refusal, covers, glare, sides};

/// Noise, hint mode and gradients split a region's colour, but not into more parts than this.
const MAX_SHADES_A_REGION: usize = 4;
/// A tolerance that was given may be passed by this factor, where that alone makes n regions.
const BEYOND_TOLERANCE: f32 = 1.5;
/// More cells than this share that hold neither a cross nor a queen make it some other game.
const MAX_UNCLEAR: f32 = 0.15;

/// Even a corner of a board shows this many colours, and a chessboard does not.
const MIN_COLOURS: usize = 3;
/// A region has at least this much chroma, even in hint mode. A highlighted row of a Sudoku has less.
const COLOURED: f32 = 10.0;
/// Smaller squares than this turn up by chance in any large grid.
const SMALLEST_DAILY: usize = 6;
/// The search that a reading may spend: a hundred times what any published board needs.
const SEARCH_STEPS: u64 = 60_000;

/// Everything that was measured on one grid.
pub struct Measurements {
    size: usize,
    fills: Vec<Fill>,
    marks: Vec<Mark>,
    letters: Option<Letters>,
    /// The fills as they were clustered.
    colours: Vec<Colour>,
    /// The widest that one region's colours may be spread, in ΔE.
    close: f32,
    shades: Vec<Group>,
    borders: Borders,
    strokes: Vec<sides::Stroke>,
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
        if shades.len() < MIN_COLOURS {
            return Err(format!("too few colours for Queens ({})", shades.len()));
        }
        let strokes = sides::strokes(picture, grid);
        let borders = Borders::of(&strokes, matches!(theme.lines.style, LineStyle::Auto | LineStyle::Weighted));
        let close = theme.colour.tolerance.map_or(joins::CLOSE, |given| BEYOND_TOLERANCE * given.0);
        let is_known =
            |shade: &&Group| theme.colour.palette.iter().any(|known| shade.colour.delta(known.0.into()) <= tolerance);
        let known_cells: usize = shades.iter().filter(is_known).map(|shade| shade.cells.len()).sum();
        let calibrated = theme.colour.tolerance.is_some()
            && 2 * known_cells >= colours.len()
            && 2 * shades.iter().filter(is_known).count() >= size;
        let cells = || views.iter().zip(&fills);
        let mut marks: Vec<Mark> = cells().map(|(view, fill)| marks::read(view, fill, &theme.marks)).collect();
        let letters = Letters::of(&views, &fills, &shades, &marks);
        if let Some(letters) = letters {
            cells().zip(&mut marks).for_each(|((view, fill), mark)| *mark = letters.without(view, fill, *mark));
        }
        Ok(Self { size, fills, marks, letters, colours, close, shades, borders, strokes, calibrated })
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

pub fn read(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>) -> Verdict {
    let verdict = read_as_it_is(picture, candidate, theme);
    let solutions = |verdict: &Verdict| match verdict {
        Verdict::Sure(reading) => reading.board.solve(&reading.marks).ok(),
        _ => None,
    };
    let is_photo = candidate.grid.size() >= SMALLEST_DAILY && !candidate.grid.frame(Cell::new(0, 0)).is_upright();
    let unlit = (is_photo && !solutions(&verdict).is_some_and(|found| found.is_unique()))
        .then(|| glare::removed(picture, &candidate.grid));
    let Some(unlit) = unlit.flatten() else { return verdict };
    let second = read_as_it_is(&unlit, candidate, theme);
    match (solutions(&second), solutions(&verdict)) {
        (Some(Solutions::One(_) | Solutions::Several(_)), _) => second,
        (_, Some(Solutions::None)) => Verdict::unsure(
            &Queens,
            &candidate.grid,
            Refusal::new(Reason::Covered, "glare washes out a part of the board"),
        ),
        _ => verdict,
    }
}

fn read_as_it_is(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>) -> Verdict {
    let (grid, size) = (&candidate.grid, candidate.grid.size());
    let unsure = |refusal: Refusal| Verdict::unsure(&Queens, grid, refusal);
    let mut measured = match Measurements::of(picture, grid, theme) {
        Ok(measured) => measured,
        Err(why) => return variants::without_colours(picture, candidate).map_or(Verdict::NoBoard(why), unsure),
    };
    // A cover or a cut is blamed only for a grid that is Queens by its colours.
    let is_coloured = 3 * measured.colours.iter().filter(|colour| colour.chroma() >= COLOURED).count() >= size * size;
    let count = |kind: Mark| measured.marks.iter().filter(|&&mark| mark == kind).count();
    if count(Mark::Unclear) as f32 > MAX_UNCLEAR * measured.marks.len() as f32
        || count(Mark::Unclear) + count(QUEEN) > 2 * size + 2
    {
        // A dialog's words are other things too, but its edges give it away.
        let covered = if measured.borders.are_dark() { covers::unruled(size, &measured.strokes) } else { Vec::new() };
        if is_coloured && covered.len() >= size && !covers::crossed(picture, grid).is_empty() {
            return unsure(Refusal::covered(covered));
        }
        return Verdict::NoBoard("the cells hold other things than crosses and queens".into());
    }
    let edges = Edges::of(picture, grid);
    let is_whole = candidate.whole || size >= SMALLEST_DAILY && edges.are_framed();
    if is_coloured && !is_whole && edges.leave_the_picture() && measured.borders.are_dark() {
        let covered = covers::crossed(picture, grid);
        return unsure(if covered.is_empty() { edges.refusal() } else { Refusal::covered(covered) });
    }
    // Some clones run out of colours, and give several regions the same one.
    if measured.shades.len() < size - size / 3 {
        return Verdict::NoBoard(format!("too few colours for Queens ({})", measured.shades.len()));
    }
    if !candidate.whole && size < SMALLEST_DAILY {
        return Verdict::NoBoard("a small part of a larger grid".into());
    }
    // A theme that places its board has no lines to judge by.
    if !is_whole || edges.are_cut() && !candidate.placed {
        return unsure(edges.refusal());
    }
    let covered = hidden::covered(picture, grid, &measured.strokes, theme);
    let chosen = regions::divisions(&measured).and_then(|divisions| trust::choose(&measured, divisions));
    let (board, solutions) = match chosen {
        Ok(chosen) => chosen,
        Err(refusal) => return unsure(if covered.is_empty() { refusal } else { Refusal::covered(covered) }),
    };
    // In a photo, an upright grid fits a corner of the board, and ends where the lines have drifted away from it.
    let may_be_part = !solutions.is_unique() || size <= SMALLEST_DAILY;
    let drifts = || !grid.leans() && measured.borders.are_dark() && snap::is_askew(picture, grid);
    let checked = match &solutions {
        _ if may_be_part && !candidate.placed && drifts() => Err(edges.refusal()),
        _ if !solutions.is_unique() && (!candidate.whole || edges.are_uneven() && !candidate.placed) => {
            Err(edges.refusal())
        }
        Solutions::Several(_) if covered.is_empty() => {
            let views = fills::views(picture, grid);
            let mut placed = (0..size * size).filter(|&cell| measured.marks[cell] == QUEEN).peekable();
            let has_crowns =
                placed.peek().is_some() && placed.all(|cell| marks::has_base(&views[cell], &measured.fills[cell]));
            variants::check(&board, &measured.marks, has_crowns)
        }
        _ => Ok(()),
    };
    if let Err(refusal) = checked.and_then(|()| hidden::check(picture, grid, &measured, (&board, &solutions), &covered))
    {
        return unsure(refusal);
    }
    covered.iter().for_each(|cell| measured.marks[cell.index(size)] = Mark::Unclear);
    let board =
        Arc::new(QueensBoard { colours: measured.region_colours(&board, theme), regions: board, labels: Vec::new() });
    let fills = measured.fills.iter().map(|fill| fill.colour.bytes()).collect();
    let look = Arc::new(QueensLook {
        board: Arc::clone(&board),
        theme: Arc::clone(theme),
        fills,
        lines: measured.strokes,
        letters: measured.letters,
    });
    Verdict::Sure(Reading { grid: grid.clone(), board, marks: measured.marks, theme: Arc::clone(theme), look })
}
