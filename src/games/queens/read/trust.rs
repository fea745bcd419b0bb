//! Whether a division is safe to act on. Three things can vouch for it: one solution, heavy borders, and a theme.

use super::regions::{Division, differing_cells, same_regions};
use super::{Measurements, SEARCH_STEPS, hover};
use crate::games::queens::{Board, Solution};
use crate::puzzle::{Cell, Side, Solutions};
use crate::vision::Refusal;
use crate::vision::colour::Colour;
use crate::vision::stats::lowest;

/// Sorted by lightness, a ramp's colours make a path no longer than this many times the way from end to end.
const RAMP_DETOUR: f32 = 1.5;
/// How much more often than by chance a cell's neighbour is of its own region.
const CLUMPED: f32 = 0.1;
/// A cell is doubtful unless every other region's colour is this many times further than its own.
const NEARER: f32 = 1.4;
/// Two areas whose mean colours are this ΔE apart differ by more than noise.
const DISTINCT: f32 = 2.0;
/// The mean colour of fewer cells than this is too noisy to compare.
const MIN_AREA: usize = 3;
/// Up to this size there are only two ways to place the queens, so one solution shows little.
const BY_CHANCE: usize = 4;

/// The board of the one division that can be believed, and its solutions.
pub fn choose(measured: &Measurements, found: Vec<Division>) -> Result<(Board, Solutions<Solution>), Refusal> {
    let mut divisions: Vec<Division> = Vec::new();
    for new in found {
        divisions.extend(divisions.iter().all(|old| !same_regions(&old.labels, &new.labels)).then_some(new));
    }
    let disputed: Vec<usize> =
        divisions[1..].iter().flat_map(|rival| differing_cells(&divisions[0].labels, &rival.labels)).collect();
    let mut judged = Vec::new();
    for division in divisions {
        let board = Board::new(measured.size, &division.labels)
            .map_err(|error| measured.unclear(error.to_string(), Vec::new()))?;
        let solutions = board.solve_within(SEARCH_STEPS).ok();
        judged.push((division, board, solutions));
    }
    // A real board has a solution, so a division without one is a misreading.
    if judged.len() > 1 {
        judged.retain(|(_, _, solutions)| solutions.as_ref().is_none_or(|found| found.first().is_some()));
    }
    let Ok([(division, board, solutions)]) = <[_; 1]>::try_from(judged) else {
        return Err(measured.unclear("some cells could belong to either of two regions", disputed));
    };
    let is_unique = solutions.as_ref().is_some_and(Solutions::is_unique);
    if let Some(cell) = hovered_region(measured, &board).filter(|_| !is_unique && board.has_pieces()) {
        return Err(
            measured.unclear("two regions may share a colour, and a cell may only be under the pointer", vec![cell])
        );
    }
    check(measured, &division, is_unique)?;
    let solutions = solutions.map_or_else(|| board.solve(), Ok);
    Ok((board, solutions.map_err(|limit| measured.unclear(limit.to_string(), Vec::new()))?))
}

fn check(measured: &Measurements, division: &Division, unique: bool) -> Result<(), Refusal> {
    let labels = &division.labels;
    let bordered = measured.borders.agree_with(measured.size, labels);
    let blame =
        |cells: Vec<usize>, cause: &str| if cells.is_empty() { Ok(()) } else { Err(measured.unclear(cause, cells)) };
    let is_ramp = is_ramp(measured.shades.iter().map(|group| group.colour).collect());
    // On one scale two regions may look quite alike, and only the border tells.
    let apart = if is_ramp && bordered { 0.0 } else { DISTINCT };
    blame(cut_off_by_borders(measured, labels, apart), "a heavy border runs through what looks like one colour")?;
    if !bordered {
        blame(cells_between_colours(measured, labels), "some cells lie between two regions' colours")?;
    }
    let clumped = is_clumped(measured.size, labels);
    let cause = if !unique && !division.plain {
        "the colours are unclear, and the likeliest board does not have one solution"
    } else if measured.size <= BY_CHANCE && !measured.calibrated && !measured.borders.are_dark() {
        "a few coloured tiles have one solution by chance, and may not be a Queens board"
    } else if bordered && unique || measured.calibrated && (unique || clumped) {
        return Ok(());
    } else if is_ramp && !(bordered && measured.shades.len() == 1) {
        "the colours are steps of one scale, as in a heat map"
    } else if unique || bordered || clumped && measured.borders.are_dark() {
        return Ok(());
    } else {
        "the grid does not have one solution, and may not be a Queens board"
    };
    Err(measured.unclear(cause, Vec::new()))
}

/// A region of one cell whose colour is another's under the pointer. It would make up for two regions that look alike.
fn hovered_region(measured: &Measurements, board: &Board) -> Option<usize> {
    let size = board.size();
    let colour = |cell: Cell| measured.colours[cell.index(size)];
    let is_shade =
        |&cell: &Cell| Cell::all(size).any(|other| hover::darkened(colour(cell), colour(other)) < hover::MAX_MISFIT);
    Cell::all(size).filter(|&cell| board.is_alone(cell)).find(is_shade).map(|cell| cell.index(size))
}

/// An area that heavy lines part from the rest of its region, and whose colour is at least `apart` from it.
fn cut_off_by_borders(measured: &Measurements, labels: &[usize], apart: f32) -> Vec<usize> {
    let areas = measured.borders.areas(measured.size).unwrap_or_else(|| vec![0; labels.len()]);
    let piece = |of: usize| -> Vec<usize> {
        (0..labels.len()).filter(|&cell| areas[cell] == areas[of] && labels[cell] == labels[of]).collect()
    };
    let colour = |cells: &[usize]| Colour::mean(cells.iter().map(|&cell| measured.colours[cell].rgb));
    let pairs = Side::all(measured.size).map(|side| side.indices(measured.size));
    let parted = pairs.filter(|&[a, b]| labels[a] == labels[b] && areas[a] != areas[b]).map(|pair| pair.map(piece));
    let mut pieces = parted.filter(|[a, b]| a.len().min(b.len()) >= MIN_AREA && colour(a).delta(colour(b)) >= apart);
    pieces.next().map(|[a, b]| if a.len() < b.len() { a } else { b }).unwrap_or_default()
}

fn cells_between_colours(measured: &Measurements, labels: &[usize]) -> Vec<usize> {
    let mut doubtful = Vec::new();
    for own in &measured.shades {
        doubtful.extend(own.cells.iter().copied().filter(|&cell| {
            let colour = measured.colours[cell];
            let others = measured.shades.iter().filter(|other| labels[other.cells[0]] != labels[cell]);
            let nearest = lowest(others, |other| other.colour.rough_delta(colour));
            nearest.is_some_and(|(_, apart)| apart < NEARER * own.colour.rough_delta(colour))
        }));
    }
    doubtful
}

fn is_ramp(mut colours: Vec<Colour>) -> bool {
    colours.sort_by(|a, b| a.lab.l.total_cmp(&b.lab.l));
    let path: f32 = colours.windows(2).map(|pair| pair[0].rough_delta(pair[1])).sum();
    path <= RAMP_DETOUR * colours[0].rough_delta(colours[colours.len() - 1])
}

/// Whether the colours form areas, and are not strewn at random.
pub fn is_clumped(size: usize, labels: &[usize]) -> bool {
    let alike = Side::all(size).filter(|side| !side.divides(size, labels));
    alike.count() as f32 / Side::all(size).count() as f32 >= 1.0 / size as f32 + CLUMPED
}
