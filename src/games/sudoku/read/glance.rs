//! A quick second look at a known board, between moves. Only cells whose pixels are new are read again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use crate::game::Look;
use crate::games::sudoku::Board;
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Side, Solutions};
use crate::vision::colour::{UNCHANGED, distance};
use crate::vision::digits::content::CellContent;
use crate::vision::digits::glyph::Glyph;
use crate::vision::digits::shape::Shape;
use crate::vision::digits::style::DigitStyle;
use crate::vision::digits::{Recogniser, votes};
use crate::vision::ocr::Ocr;
use crate::vision::ring::{CellView, Ring};
use crate::vision::stats::{lowest, median};
use crate::vision::{Grid, colour, covers, sides};

/// A glyph this close to one that was read is the same digit.
const SAME_DIGIT: f32 = 0.02;
/// The right digit is believed with this share of the winner's votes.
const FAIR_SHARE: f32 = 0.4;
/// The same where the glyph that it is most like was that digit too.
const FAIR_SHARE_IF_ALIKE: f32 = 0.1;
/// A side with less than this share of its line's usual weight is partly hidden.
const THINNED: f32 = 0.45;
/// The share of the puzzle's digits that must still show. A lost click may have overwritten one of the player's.
const KEPT: f32 = 0.8;
/// The memory is emptied when it holds this many looks.
const REMEMBERED: usize = 4096;

#[derive(Debug)]
pub struct SudokuLook {
    puzzle: Board,
    solution: Option<Board>,
    /// Each cell's fill, and the line on each side.
    fills: Vec<Rgb>,
    lines: Vec<sides::Stroke>,
    style: DigitStyle,
    /// Each glyph that was read, and its digit.
    digits: Vec<(Shape, u8)>,
    /// The mark that a cell was found to be, by its pixels and its right digit.
    known: Mutex<HashMap<(u64, u8), Mark>>,
}

pub fn fill(picture: &Picture, grid: &Grid, cell: Cell) -> Rgb {
    colour::bytes(Ring::of(&CellView { picture, frame: grid.frame(cell), blur: 1 }).prevailing)
}

impl SudokuLook {
    pub fn new(picture: &Picture, grid: &Grid, puzzle: Board, style: DigitStyle, digits: Vec<(Shape, u8)>) -> Self {
        let fills = Cell::all(grid.size()).map(|cell| fill(picture, grid, cell)).collect();
        let solution = puzzle.solve().ok().and_then(Solutions::into_first);
        Self { puzzle, solution, fills, lines: sides::strokes(picture, grid), style, digits, known: Mutex::default() }
    }
}

impl Look for SudokuLook {
    fn is_paper(&self) -> bool {
        super::is_paper(&self.fills)
    }

    fn glance(&self, picture: &Picture, grid: &Grid, ocr: &mut Ocr) -> Option<Vec<Mark>> {
        let size = grid.size();
        // Highlights come and go over half of a board, but an overlay changes all of it.
        let fills = &self.fills;
        let unchanged = Cell::all(size)
            .filter(|&cell| fills.iter().any(|&was| distance(was, fill(picture, grid, cell)) <= UNCHANGED));
        let strokes = sides::strokes(picture, grid);
        let gone = sides::vanished(size, &self.lines, &strokes);
        let is_covered = |cell: Cell| gone.iter().filter(|side| side.first == cell || side.second == cell).count() >= 2;
        if 4 * unchanged.count() < fills.len() || gone.len() > size / 2 || Cell::all(size).any(is_covered) {
            return None;
        }
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() > REMEMBERED {
            known.clear();
        }
        let mut mark = |cell: Cell| {
            let right = self.solution.as_ref().map_or(0, |solution| solution.digit(cell));
            *known
                .entry((fingerprint(picture, grid, cell), right))
                .or_insert_with(|| read_cell(self, CellContent::of(picture, grid, cell), right, ocr))
        };
        let covered = [covers::crossed(picture, grid), covers::unframed(picture, grid)].concat();
        let shown = |cell: Cell| match mark(cell) {
            _ if covered.contains(&cell) => Mark::Unclear,
            Mark::Note if is_under_a_panel(fill(picture, grid, cell), cell, size, &strokes) => Mark::Unclear,
            Mark::Note if covers::casts_a_shadow(picture, grid, cell) => Mark::Unclear,
            mark => mark,
        };
        let marks: Vec<Mark> = Cell::all(size).map(shown).collect();
        let given = marks.iter().zip(self.puzzle.digits()).filter(|&(_, &digit)| digit != 0);
        let kept = given.clone().filter(|&(&mark, &digit)| mark == Mark::Symbol(digit)).count();
        (kept as f32 >= KEPT * given.count() as f32).then_some(marks)
    }
}

/// Whether a cell is grey and has lost most of a line. Its small print is then a notification's, and no pencil mark.
fn is_under_a_panel([red, green, blue]: Rgb, cell: Cell, size: usize, strokes: &[sides::Stroke]) -> bool {
    let all = || Side::all(size).zip(strokes);
    let is_thinned = |(side, stroke): (Side, &sides::Stroke)| {
        let usual = median(all().filter(|(other, _)| other.line() == side.line()).map(|(_, stroke)| stroke.weight));
        (side.first == cell || side.second == cell) && stroke.weight < THINNED * usual
    };
    distance([red, green, blue], [green; 3]) <= UNCHANGED && all().any(is_thinned)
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

fn read_cell(look: &SudokuLook, content: CellContent, right: u8, ocr: &mut Ocr) -> Mark {
    match content.glyph.filter(|glyph| look.style.is_digit(glyph)) {
        Some(glyph) => digit(look, &glyph, right, ocr).map_or(Mark::Unclear, Mark::Symbol),
        None if look.style.is_ink(content.ink) => Mark::Note,
        None => Mark::Empty,
    }
}

/// What was just typed is the likeliest thing to be there, so the `right` digit needs less evidence than another.
fn digit(look: &SudokuLook, glyph: &Glyph, right: u8, ocr: &mut Ocr) -> Option<u8> {
    let shape = Shape::of(glyph);
    let nearest =
        lowest(&look.digits, |(known, _)| known.distance(&shape)).map(|((_, digit), distance)| (*digit, distance));
    if let Some((digit, _)) = nearest.filter(|&(_, distance)| distance <= SAME_DIGIT) {
        return Some(digit);
    }
    // A typed digit may be bolder and wider than the givens.
    let style = DigitStyle { aspect: look.style.aspect.max(glyph.aspect()), ..look.style };
    let recogniser = Recogniser::start(&[glyph], style, look.puzzle.size(), ocr.reader, ocr).ok()?;
    let votes = recogniser.finish(ocr).ok()?.votes.pop()?;
    let winner = votes::winner(&votes);
    let share = if nearest.is_some_and(|(digit, _)| digit == right) { FAIR_SHARE_IF_ALIKE } else { FAIR_SHARE };
    Some(if votes[usize::from(right)] >= share * votes[winner] { right } else { winner as u8 })
        .filter(|&digit| digit > 0)
}
