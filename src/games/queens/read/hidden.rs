//! Cells whose colour may not be their region's, because something lies on them.
//!
//! An answer is safe if none of its queens is on such a cell: whatever those cells hide, it keeps every rule.

use super::Measurements;
use super::fills::is_reddened;
use crate::config::theme::{Sampling, Theme};
use crate::games::queens::{Board, Solution};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Side, Solutions};
use crate::vision::colour::{luma, off_blend};
use crate::vision::sides::Stroke;
use crate::vision::stats::{lowest, median, quantile};
use crate::vision::{Grid, Reason, Refusal, covers};

/// Panels and pop-ups are greys, with less chroma than this.
const NEUTRAL: f32 = 10.0;
/// In smaller cells than this, in pixels, a mark's colour runs into all of the fill.
const TINTED_PITCH: f32 = 16.0;
/// A cell's rim starts this far from its centre, in cells: beyond the samples of its fill.
const RIM: f32 = 0.36;
/// A rim that is this many levels off its fill, and this many times more than most, shows another colour.
const OTHER_RIM: (f32, f32) = (7.0, 1.6);
/// Compression alone can tint a rim by this many levels.
const BLED_RIM: f32 = 12.0;
/// A rim ends just past the middle of the line.
const RIM_END: f32 = 0.54;
/// The quantile of all rims that stands for most.
const MOST: f32 = 0.75;

/// The cells that lie under something.
pub fn covered(picture: &Picture, grid: &Grid, strokes: &[Stroke], theme: &Theme) -> Vec<Cell> {
    // Where the page shows between the cells, a cell of the page's colour has no lines to lose.
    let is_ruled = super::Borders::of(strokes, false).are_dark();
    match (theme.colour.sampling, is_ruled) {
        (Sampling::Flat, true) => covers::find(picture, grid, strokes),
        (Sampling::Flat, false) => covers::crossed(picture, grid),
        // A pattern has straight edges of its own.
        (Sampling::Average, true) => covers::unruled(grid.size(), strokes),
        (Sampling::Average, false) => Vec::new(),
    }
}

/// Refuses a board whose answer rests on a cell that is covered, or whose fill stops short of its lines.
pub fn check(
    picture: &Picture,
    grid: &Grid,
    measured: &Measurements,
    (board, solutions): (&Board, &Solutions<Solution>),
    covered: &[Cell],
) -> Result<(), Refusal> {
    let size = board.size();
    let queens = solutions.first().map_or(&[][..], Solution::queens);
    let in_view =
        measured.shades.iter().filter(|shade| shade.cells.iter().any(|&cell| !covered.contains(&Cell::at(cell, size))));
    let is_safe =
        solutions.is_unique() && in_view.count() >= size && !queens.iter().any(|queen| covered.contains(queen));
    if !covered.is_empty() && !is_safe {
        return Err(Refusal::covered(covered.iter().copied()));
    }
    if !solutions.is_unique() && grid.pitch() < TINTED_PITCH {
        let marked: Vec<Cell> =
            Cell::all(size).filter(|cell| measured.marks[cell.index(size)] != Mark::Empty).collect();
        let tinted = [without_borders(measured, board, &marked), stray_queens(board, queens, &marked)].concat();
        if !tinted.is_empty() {
            return Err(Refusal::new(Reason::Colours, "a mark may have tinted its whole cell").at(tinted));
        }
    }
    // Of several solutions any may be chosen, and a board with none may be so through any cell.
    let needed = if solutions.is_unique() { queens.to_vec() } else { Cell::all(size).collect() };
    let suspects: Vec<Cell> =
        needed.into_iter().filter(|cell| measured.colours[cell.index(size)].chroma() < NEUTRAL).collect();
    let mut patched =
        [with_other_rims(picture, grid, measured, &suspects), without_borders(measured, board, &suspects)].concat();
    if solutions.is_unique() {
        patched.retain(|&cell| could_be_another(board, cell));
    } else {
        patched.extend(stray_queens(board, queens, &suspects));
    }
    if patched.is_empty() { Ok(()) } else { Err(Refusal::covered(patched)) }
}

/// Whether the board has a solution with this cell in another region: a neighbour's, or any if regions come in pieces.
fn could_be_another(board: &Board, cell: Cell) -> bool {
    let size = board.size();
    // As a region by itself, it may make up for two that were taken for one.
    if board.is_alone(cell) {
        return true;
    }
    let is_near = |region: usize| cell.neighbours(size).any(|other| board.region(other) == region);
    let others = (0..size).filter(|&region| region != board.region(cell) && (is_near(region) || board.has_pieces()));
    let with = |region: usize| Cell::all(size).map(move |each| if each == cell { region } else { board.region(each) });
    let mut boards = others.filter_map(|region| Board::new(size, &with(region).collect::<Vec<_>>()).ok());
    boards.any(|other| !matches!(other.solve_within(super::SEARCH_STEPS), Ok(Solutions::None)))
}

/// Those of `cells` that hold a queen far from the rest of their region, which may be what lets a second solution in.
fn stray_queens(board: &Board, queens: &[Cell], cells: &[Cell]) -> Vec<Cell> {
    let is_stray = |&cell: &Cell| {
        let own = |other: Cell| other != cell && board.region(other) == board.region(cell);
        !cell.neighbours(board.size()).any(own) && Cell::all(board.size()).any(own)
    };
    let (suspects, others): (Vec<Cell>, Vec<Cell>) =
        Cell::all(board.size()).filter(is_stray).partition(|cell| cells.contains(cell));
    // On a board that has a stray cell of another colour for each row, they are a part of the design.
    suspects.into_iter().filter(|cell| others.len() < board.size() && queens.contains(cell)).collect()
}

/// Those of `cells` with another colour between their fill and their lines, on nearly all sides.
fn with_other_rims(picture: &Picture, grid: &Grid, measured: &Measurements, cells: &[Cell]) -> Vec<Cell> {
    let size = grid.size();
    let off = |cell: Cell| {
        let fill = &measured.fills[cell.index(size)];
        if fill.stripes.is_some_and(|stripes| is_reddened(stripes, fill.plain)) {
            0.0
        } else {
            rim_offset(picture, grid, cell, fill.plain)
        }
    };
    let offsets: Vec<f32> = cells.iter().map(|&cell| off(cell)).collect();
    // With no lines, a rim is the neighbours' fills.
    let has_lines = median(measured.strokes.iter().map(|stroke| stroke.contrast)) >= OTHER_RIM.0;
    if !has_lines || offsets.iter().all(|&offset| offset < OTHER_RIM.0) {
        return Vec::new();
    }
    // Compression bleeds colours into each other, so a rim is judged against the board's own.
    let usual = quantile(&mut Cell::all(size).map(off).collect::<Vec<_>>(), MOST);
    let least = if covers::rings(picture, grid) { BLED_RIM } else { OTHER_RIM.0 };
    let limit = least.max(OTHER_RIM.1 * usual);
    cells.iter().zip(offsets).filter(|&(_, offset)| offset > limit).map(|(&cell, _)| cell).collect()
}

/// How far a cell's rim is from every shade of its fill, on the second best of its sides.
fn rim_offset(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb) -> f32 {
    let frame = grid.frame(cell);
    let places: Vec<f32> =
        (0..).map(|step| RIM + step as f32 / frame.width()).take_while(|&out| out < RIM_END).collect();
    let mut sides = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(|(u, v): (f32, f32)| {
        median([-0.2, 0.0, 0.2].map(|along| {
            let pixel = |&out: &f32| frame.pixel(picture, u * out + v.abs() * along, v * out + u.abs() * along);
            let run: Vec<Rgb> = places.iter().map(pixel).collect();
            let line = lowest(0..run.len(), |&index| luma(run[index])).map_or(0, |(index, _)| index);
            run[..line].iter().map(|&pixel| off_blend(pixel, [0; 3], fill)).fold(0.0, f32::max)
        }))
    });
    quantile(&mut sides, 0.25)
}

/// Those of `cells` that only light lines part from other regions, on a board whose regions have heavy ones.
fn without_borders(measured: &Measurements, board: &Board, cells: &[Cell]) -> Vec<Cell> {
    let labels: Vec<usize> = Cell::all(board.size()).map(|cell| board.region(cell)).collect();
    let Some(heavy) = measured.borders.heavy.as_ref().filter(|_| measured.borders.agree_with(board.size(), &labels))
    else {
        return Vec::new();
    };
    let borders: Vec<_> = Side::all(board.size())
        .zip(heavy)
        .filter(|(side, _)| board.region(side.first) != board.region(side.second))
        .collect();
    let open: Vec<_> = borders.iter().filter(|(_, heavy)| !**heavy).map(|(side, _)| side).collect();
    let lacks_borders = |&cell: &Cell| {
        let own = open.iter().filter(|side| side.first == cell || side.second == cell).count();
        // A cell that is a region by itself should have a border all round.
        let fewest = if board.is_alone(cell) { 1 } else { 2 };
        own >= fewest && 2 * own >= open.len()
    };
    cells.iter().copied().filter(lacks_borders).collect()
}
