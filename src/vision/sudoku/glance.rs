//! A quick second look at a known board, between moves. Only cells whose pixels are new are read again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::glyph::{self, Glyph, Print};
use super::ink::Patch;
use super::strips::{self, RENDERINGS, Typesetter};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::sudoku::Board;
use crate::puzzle::{Cell, Solutions};
use crate::vision::colour::distance;
use crate::vision::ocr::Engine;
use crate::vision::queens::ring::{CellView, Ring};
use crate::vision::stats::lowest;
use crate::vision::{Grid, Mark, Reading, SudokuReading, colour, covers, sides};

/// A glyph this close to one that was read is the same digit.
const SAME_DIGIT: f32 = 0.02;
/// The right digit is believed with this share of the winner's votes.
const FAIR_SHARE: f32 = 0.4;
/// A fill within this many levels of what it was has not changed.
const UNCHANGED: u8 = 10;
/// The share of the puzzle's digits that must still show. A lost click may have overwritten one of the player's.
const KEPT: f32 = 0.8;
/// The memory is emptied when it holds this many looks.
const REMEMBERED: usize = 4096;

/// The mark that each look of a cell was found to be, for one board.
#[derive(Default)]
pub struct Memory {
    board: Vec<u8>,
    solution: Option<Board>,
    /// By a cell's pixels and its right digit.
    marks: HashMap<(u64, u8), Mark>,
}

pub fn fill(picture: &Picture, grid: &Grid, cell: Cell) -> Rgb {
    colour::bytes(Ring::of(&CellView { picture, frame: grid.frame(cell), blur: 1 }).prevailing)
}

impl Memory {
    /// The marks, or `None` if the board is not all where `grid` says.
    pub fn glance(
        &mut self,
        reading: &Reading,
        sudoku: &SudokuReading,
        grid: &Grid,
        picture: &Picture,
        engine: &mut Engine,
    ) -> Option<Vec<Mark>> {
        let size = grid.size();
        // Highlights come and go over half of a board, but an overlay changes all of it.
        let fills = &reading.look.fills;
        let unchanged = Cell::all(size)
            .filter(|&cell| fills.iter().any(|&was| distance(was, fill(picture, grid, cell)) <= UNCHANGED));
        let strokes = sides::strokes(picture, grid);
        let gone = sides::vanished(size, &reading.look.lines, &strokes);
        let is_covered = |cell: Cell| gone.iter().filter(|side| side.first == cell || side.second == cell).count() >= 2;
        if 4 * unchanged.count() < fills.len() || gone.len() > size / 2 || Cell::all(size).any(is_covered) {
            return None;
        }
        if self.board != sudoku.seen.digits() || self.marks.len() > REMEMBERED {
            let solution = sudoku.puzzle.solve().ok().and_then(Solutions::into_first);
            *self = Self { board: sudoku.seen.digits().to_vec(), solution, marks: HashMap::new() };
        }
        let mut mark = |cell: Cell| {
            let right = self.solution.as_ref().map_or(0, |solution| solution.digit(cell));
            *self
                .marks
                .entry((fingerprint(picture, grid, cell), right))
                .or_insert_with(|| read_cell(reading, &Patch::of(picture, grid, cell), right, engine))
        };
        let covered = covers::crossed(picture, grid);
        let marks: Vec<Mark> =
            Cell::all(size).map(|cell| if covered.contains(&cell) { Mark::Unclear } else { mark(cell) }).collect();
        let given = marks.iter().zip(sudoku.puzzle.digits()).filter(|&(_, &digit)| digit != 0);
        let kept = given.clone().filter(|&(&mark, &digit)| mark == Mark::Digit(digit)).count();
        (kept as f32 >= KEPT * given.count() as f32).then_some(marks)
    }
}

fn fingerprint(picture: &Picture, grid: &Grid, cell: Cell) -> u64 {
    let (frame, bytes) = (grid.frame(cell), picture.layout().bytes());
    let (from, to) = (frame.point(-0.45, -0.45), frame.point(0.45, 0.45));
    let span = |a: f32, b: f32, length: usize| (a.min(b) as usize).min(length)..(a.max(b) as usize).min(length);
    let columns = span(from.x, to.x, picture.width());
    let mut hasher = DefaultHasher::new();
    for y in span(from.y, to.y, picture.height()) {
        picture.row(y)[columns.start * bytes..columns.end * bytes].hash(&mut hasher);
    }
    hasher.finish()
}

fn read_cell(reading: &Reading, patch: &Patch, right: u8, engine: &mut Engine) -> Mark {
    let print = reading.look.print;
    let finding = glyph::isolate(patch, print.has_letters);
    match finding.glyph.filter(|glyph| print.is_digit(glyph)) {
        Some(glyph) => digit(reading, &glyph, right, engine).map_or(Mark::Unclear, Mark::Digit),
        None if print.is_ink(finding.ink) => Mark::Pencil,
        None => Mark::Empty,
    }
}

/// What was just typed is the likeliest thing to be there, so the `right` digit needs less evidence than another.
fn digit(reading: &Reading, glyph: &Glyph, right: u8, engine: &mut Engine) -> Option<u8> {
    let shape = glyph.shape();
    let nearest = lowest(&reading.look.digits, |(known, _)| known.distance(&shape))
        .map(|((_, digit), distance)| (*digit, distance));
    if let Some((digit, _)) = nearest.filter(|&(_, distance)| distance <= SAME_DIGIT) {
        return Some(digit);
    }
    // A typed digit may be bolder and wider than the givens.
    let print = Print { aspect: reading.look.print.aspect.max(glyph.extent.0 / glyph.extent.1), ..reading.look.print };
    let mut typesetter = Typesetter { engine, print, size: reading.grid.size(), log: None };
    let votes = strips::mean(RENDERINGS.iter().flat_map(|&rendering| typesetter.read(&[glyph], rendering)));
    let winner = strips::winner(&votes);
    let is_likely = votes[usize::from(right)]
        >= if nearest.is_some_and(|(digit, _)| digit == right) { FAIR_SHARE / 4.0 } else { FAIR_SHARE } * votes[winner];
    Some(if is_likely { right } else { winner as u8 }).filter(|&digit| digit > 0)
}
