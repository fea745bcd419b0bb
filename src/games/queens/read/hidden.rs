//! Cells whose colour may not be their region's, because a patch of another region's colour lies on them.

use super::Measurements;
use crate::games::queens::{Board, Solution};
use crate::pixels::Picture;
use crate::puzzle::{Cell, Mark, Side, Solutions};
use crate::vision::colour::{luma, off_blend};
use crate::vision::stats::{lowest, median, quantile};
use crate::vision::{Grid, Reason, Refusal};

/// Panels and patches are greys, with less chroma than this.
const NEUTRAL: f32 = 10.0;
/// In smaller cells than this, in pixels, a mark's colour runs into all of the fill.
const TINTED_PITCH: f32 = 16.0;
/// A cell's rim lies between these distances from its middle, in cells: from beyond its samples to past its line, wherever that lies.
const RIM: (f32, f32) = (0.36, 0.6);
/// A rim that is this many levels off its fill, and this many times more than most, shows another colour.
const OTHER_RIM: (f32, f32) = (9.0, 1.6);

/// Refuses a board whose answer rests on a cell that a patch or a mark may have given its colour.
pub fn check(
    picture: &Picture,
    grid: &Grid,
    measured: &Measurements,
    marks: &[Mark],
    board: &Board,
    solutions: &Solutions<Solution>,
) -> Result<(), Refusal> {
    let (size, queens) = (board.size(), solutions.first().map_or(&[][..], Solution::queens));
    let is_tinted = |cell: Cell| grid.pitch() < TINTED_PITCH && marks[cell.index(size)] != Mark::Empty;
    let is_suspect = |&cell: &Cell| is_tinted(cell) || measured.colours[cell.index(size)].chroma() < NEUTRAL;
    // Of several solutions any may be chosen, and a board with none may be so through any cell.
    let needed = if solutions.is_unique() { queens.to_vec() } else { Cell::all(size).collect() };
    let suspects: Vec<Cell> = needed.into_iter().filter(is_suspect).collect();
    let mut doubtful = without_borders(measured, board, &suspects);
    doubtful.extend(with_other_rims(picture, grid, measured, &suspects));
    doubtful.extend(stray_queens(board, queens, &suspects).into_iter().filter(|_| !solutions.is_unique()));
    match doubtful.is_empty() {
        true => Ok(()),
        false => Err(Refusal::new(Reason::Colours, "a cell's colour may not be its region's").at(doubtful)),
    }
}

/// Those of `cells` with another colour between their fill and their lines, on all inner sides but one.
fn with_other_rims(picture: &Picture, grid: &Grid, measured: &Measurements, cells: &[Cell]) -> Vec<Cell> {
    let off = |cell: Cell| {
        let (frame, fill) = (grid.frame(cell), &measured.fills[cell.index(grid.size())]);
        let places = (0..).map(|step| RIM.0 + step as f32 / frame.width()).take_while(|&out| out < RIM.1);
        let ways = cell
            .neighbours(grid.size())
            .map(|other| (other.col as f32 - cell.col as f32, other.row as f32 - cell.row as f32));
        let sides = ways.map(|(u, v)| {
            median([-0.2, 0.0, 0.2].map(|along| {
                let pixel = |out: f32| frame.pixel(picture, u * out + v.abs() * along, v * out + u.abs() * along);
                let run: Vec<_> = places.clone().map(pixel).collect();
                let line = lowest(0..run.len(), |&index| luma(run[index])).map_or(0, |(index, _)| index);
                run[..line].iter().map(|&pixel| off_blend(pixel, [0; 3], fill.plain)).fold(0.0, f32::max)
            }))
        });
        if fill.stripes.is_some() { 0.0 } else { quantile(&mut sides.collect::<Vec<_>>(), 0.34) }
    };
    // Compression bleeds colours into each other, so a rim is judged against the board's own.
    let usual = || quantile(&mut Cell::all(grid.size()).map(off).collect::<Vec<_>>(), 0.75);
    let is_other = |&cell: &Cell| off(cell) > OTHER_RIM.0 && off(cell) > OTHER_RIM.1 * usual();
    cells.iter().copied().filter(|_| measured.borders.are_dark()).filter(is_other).collect()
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

/// Those of `cells` that only light lines part from other regions, on a board whose regions have heavy ones.
fn without_borders(measured: &Measurements, board: &Board, cells: &[Cell]) -> Vec<Cell> {
    let labels = super::labels(board);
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
