//! A sample's regions when the tolerance is not yet known: k-means in Lab, with k the board's side.

use kmeans_colors::get_kmeans;

use super::Sample;
use super::grids::Place;
use crate::config::theme::{self, Theme};
use crate::games::queens::Board;
use crate::games::queens::read::{self, SEARCH_STEPS, fills, hover, shades};
use crate::puzzle::{Cell, Side};
use crate::vision::Grid;
use crate::vision::colour::{Colour, Lab};
use crate::vision::stats::{closest_pair, lowest, median};

/// k-means depends on its start, so it gets this many fixed ones.
const STARTS: u64 = 12;
const ITERATIONS: usize = 30;
/// Rounding to 8 bits spreads any colour this far, in ΔE.
pub const MIN_SPREAD: f32 = 0.3;
/// A division without a solution counts for this share of its clarity.
const UNSOLVABLE: f32 = 0.05;

pub struct Division {
    pub grid: Grid,
    /// Each cell's region, numbered in order of first appearance.
    pub labels: Vec<usize>,
    /// Each region's mean colour.
    pub means: Vec<Colour>,
    /// The furthest that a cell is from its region's mean, in ΔE.
    pub spread: f32,
}

/// The clearest division of any grid that the board may have.
pub fn best(sample: &Sample, place: &Place, how: &theme::Colour) -> Option<Division> {
    let theme = Theme { colour: how.clone(), ..Theme::default() };

    let divisions = place.grids.iter().flat_map(|grid| {
        let (size, (_, colours)) = (grid.size(), read::colours(&fills::views(&sample.picture, grid), &theme));
        let boards = match place.known.as_ref().filter(|board| board.size() == size) {
            Some(board) => vec![board.clone()],
            None => guesses(size, &colours),
        };
        boards.into_iter().map(move |board| (Division::of(grid, &board, &colours), board))
    });
    let doubt = |(division, board): &(Division, Board)| {
        let solvable = board.solve_within(SEARCH_STEPS).is_ok_and(|found| found.first().is_some());
        -(division.closest().2 + MIN_SPREAD) / division.spread * if solvable { 1.0 } else { UNSOLVABLE }
    };
    lowest(divisions, doubt).map(|((division, _), _)| division)
}

fn guesses(size: usize, colours: &[Colour]) -> Vec<Board> {
    let labs: Vec<Lab> = colours.iter().map(|colour| colour.lab).collect();
    let by_kmeans = |k: usize, seed: u64| {
        get_kmeans(k, ITERATIONS, 0.0, false, &labs, seed).indices.into_iter().map(usize::from).collect()
    };
    let mut all: Vec<Vec<usize>> =
        (0..STARTS).flat_map(|seed| [by_kmeans(size, seed), by_kmeans(size + 1, seed)]).collect();
    // k-means would rather halve a large region than keep a single cell, which a sweep of tolerances does not.
    let sweep = (0..24).filter_map(|step| shades::cluster(colours, 0.5 * 1.15_f32.powi(step), &[], size * size));
    all.extend(sweep.map(|groups| shades::labels(&groups)));
    let mut boards: Vec<Board> = Vec::new();
    for labels in all {
        let mended = || without_hovered(&labels, colours).unwrap_or_else(|| areas(size, &labels));
        let board = Board::new(size, &labels).ok().or_else(|| Board::new(size, &mended()).ok());
        boards.extend(board.filter(|board| !boards.contains(board)));
    }
    boards
}

fn is_hovered(colour: Colour, region: Colour) -> Option<f32> {
    Some(hover::darkened(colour, region)).filter(|&misfit| misfit < hover::MAX_MISFIT)
}

/// One colour too many may be the cell under the pointer.
fn without_hovered(labels: &[usize], colours: &[Colour]) -> Option<Vec<usize>> {
    let size = labels.len().isqrt();
    let alone = (0..labels.len()).filter(|&cell| labels.iter().filter(|&&label| label == labels[cell]).count() == 1);
    let pairs = alone.flat_map(|cell| Cell::at(cell, size).neighbours(size).map(move |near| (cell, near.index(size))));
    let fits = pairs.filter_map(|(cell, near)| Some((cell, near, is_hovered(colours[cell], colours[near])?)));
    let ((cell, near, _), _) = lowest(fits, |fit| fit.2)?;
    let mut labels = labels.to_vec();
    labels[cell] = labels[near];
    Board::new(size, &labels).is_ok().then_some(labels)
}

/// One colour too few may be two regions that share it, which can be named if they do not touch.
fn areas(size: usize, labels: &[usize]) -> Vec<usize> {
    let alike = Side::all(size).filter(|side| !side.divides(size, labels));
    Side::components(size, alike)
}

impl Division {
    fn of(grid: &Grid, board: &Board, colours: &[Colour]) -> Self {
        let size = board.size();
        let labels: Vec<usize> = Cell::all(size).map(|cell| board.region(cell)).collect();
        let cells = |region: usize| {
            colours.iter().zip(&labels).filter(move |&(_, &label)| label == region).map(|(&colour, _)| colour)
        };
        let middles: Vec<Colour> = (0..size)
            .map(|region| Colour::new([0, 1, 2].map(|i| median(cells(region).map(|colour| colour.rgb[i])))))
            .collect();
        // The pointer's cell says nothing of the theme.
        let furthest = lowest(colours.iter().zip(&labels), |&(colour, &label)| -colour.delta(middles[label]));
        let hovered = furthest
            .filter(|&((colour, &label), _)| is_hovered(*colour, middles[label]).is_some())
            .map(|((colour, _), _)| *colour);
        let own = |region: usize| cells(region).filter(move |&colour| Some(colour) != hovered);
        let means: Vec<Colour> = (0..size).map(|region| Colour::mean(own(region).map(|colour| colour.rgb))).collect();
        let strays =
            means.iter().enumerate().flat_map(|(region, &mean)| own(region).map(move |colour| colour.delta(mean)));
        Self { grid: grid.clone(), spread: strays.fold(MIN_SPREAD, f32::max), labels, means }
    }

    /// The two regions whose colours are nearest, and their ΔE.
    pub fn closest(&self) -> (usize, usize, f32) {
        let closest = closest_pair(self.means.len(), |a, b| self.means[a].delta(self.means[b]));
        closest.map_or((0, 0, 0.0), |((a, b), gap)| (a, b, gap))
    }
}
