//! How a Sudoku looks, in pictures and in a terminal.

use anstyle::{AnsiColor, Style};

use super::rules::digit_of;
use super::{Board, Shape as Boxes, symbol};
use crate::explain::{Entry, Step};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark};
use crate::render::colours::{HIGHLIGHTER, OUT, PAPER, PLACED, answer_ink_on};
use crate::render::scene::{Place, at};
use crate::render::{Backdrop, Colouring, Scene, Shape, ink_on, pen};

/// A digit's height: a little over half a cell, as in print.
const DIGIT: f32 = 0.52;
const LINE_OPACITY: f32 = 0.3;
const PENCIL: Rgb = [0x6A, 0x70, 0x7A];
/// The radius of the ring around a candidate that is ruled out, in heights of its digit.
const RING: f32 = 0.82;
/// A picture's digits are measured along this many lines within this reach of a cell's middle, in this many cells.
const SCAN_LINES: usize = 48;
const SCAN_REACH: f32 = 0.36;
const DIGITS_MEASURED: usize = 7;
/// Summed over the channels: more than noise and highlights, and less than the faintest grey digit.
const INK_CONTRAST: u32 = 150;
/// A measurement outside this, in cells, has met a grid line or missed the digit.
const LIKELY_HEIGHTS: std::ops::Range<f32> = 0.2..0.72;

pub fn board(puzzle: &Board, marks: &[Mark], scene: &mut Scene) {
    for (cell, &mark) in Cell::all(scene.size).zip(marks).filter(|(_, mark)| mark.number() > 0) {
        let ink = if puzzle.digit(cell) == 0 { answer_ink_on(PAPER) } else { ink_on(PAPER) };
        digit(scene, at(cell, 0.0, 0.0), puzzle.shape().value(mark.number()), DIGIT, ink);
    }
    scene.rule(LINE_OPACITY, |side| puzzle.shape().box_of(side.first) != puzzle.shape().box_of(side.second));
}

/// Answers are as tall as the picture's own digits. Beside larger ones, the givens would look like pencil marks.
pub fn over(boxes: Boxes, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene) {
    let printed = Cell::all(scene.size).zip(seen).filter(|(_, mark)| mark.number() > 0).take(DIGITS_MEASURED);
    let mut heights: Vec<f32> = printed.filter_map(|(cell, _)| ink_height(backdrop, cell)).collect();
    heights.sort_by(f32::total_cmp);
    let height = heights.get(heights.len() / 2).copied().unwrap_or(DIGIT);
    backdrop.replace_marks(seen, wanted, scene, |scene, cell, mark, fill| {
        if let Mark::Symbol(number) = mark {
            digit(scene, at(cell, 0.0, 0.0), boxes.value(number), height, answer_ink_on(fill));
        }
    });
}

/// Draws the candidates that are `open`, and a step's evidence and conclusion.
pub fn reasoning(open: impl Iterator<Item = Entry>, step: Option<&Step>, scene: &mut Scene) {
    let filled = step.and_then(|step| step.place.first()).map(|entry| entry.cell);
    open.filter(|entry| Some(entry.cell) != filled).for_each(|entry| candidate(scene, entry, PENCIL));
    let Some(step) = step else { return };
    step.evidence.iter().for_each(|&cell| scene.fill(cell, HIGHLIGHTER, 0.25));
    step.cross.iter().for_each(|&entry| candidate(scene, entry, OUT));
    step.place.iter().for_each(|&entry| digit(scene, at(entry.cell, 0.0, 0.0), digit_of(entry), DIGIT, PLACED));
}

/// A candidate that is out is ringed, so that colour is not the only sign.
fn candidate(scene: &mut Scene, entry: Entry, ink: Rgb) {
    let across = (scene.size - 1).isqrt() + 1;
    let index = (usize::from(digit_of(entry)) + scene.size - 1) % scene.size;
    let (down, pitch) = (scene.size.div_ceil(across), 0.84 / across as f32);
    let [x, y] = [(index % across, across), (index / across, down)]
        .map(|(at, count)| (at as f32 - (count - 1) as f32 / 2.0) * pitch);
    let (centre, height) = (at(entry.cell, x, y), 0.6 * pitch.min(0.3));
    digit(scene, centre, digit_of(entry), height, ink);
    if ink == OUT {
        scene.add(Shape::Ring { centre, radius: RING * height, width: scene.pixels(1.5) }, ink);
    }
}

fn digit(scene: &mut Scene, centre: Place, value: u8, height: f32, ink: Rgb) {
    scene.add(Shape::Text { centre, height, text: symbol(value).into() }, ink);
}

/// A digit to enter stands up and to the left, clear of where the page will show it.
pub fn pen_entry(entry: Entry, is_out: bool, scene: &mut Scene) {
    if is_out {
        return candidate(scene, entry, OUT);
    }
    scene.bold(at(entry.cell, -0.16, -0.15), 0.38, &symbol(digit_of(entry)).to_string(), pen::INK);
}

pub fn remaining(boxes: Boxes, marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
    for (cell, (mark, right)) in Cell::all(scene.size).zip(marks.iter().zip(answer)).filter(|(_, (a, b))| a != b) {
        let right = boxes.value(right.number());
        if mark.number() > 0 {
            // In the corner, so that the wrong digit can be read too.
            pen::wrong(scene, cell);
            scene.bold(at(cell, -0.29, -0.25), 0.24, &symbol(right).to_string(), pen::INK);
        } else {
            pen_entry(Entry::digit(cell, right), false, scene);
        }
    }
}

/// How tall the digit in one cell of a picture is, in cells.
fn ink_height(backdrop: &Backdrop, cell: Cell) -> Option<f32> {
    let (fill, step) = (backdrop.fill(cell)?, 2.0 * SCAN_REACH / SCAN_LINES as f32);
    let lines = (0..SCAN_LINES).filter(|&line| {
        let places = (SCAN_LINES / 4..3 * SCAN_LINES / 4)
            .map(|across| at(cell, across as f32 * step - SCAN_REACH, line as f32 * step - SCAN_REACH));
        let mut pixels = places.filter_map(|place| backdrop.pixel(place));
        pixels.any(|pixel| (0..3).map(|at| u32::from(pixel[at].abs_diff(fill[at]))).sum::<u32>() > INK_CONTRAST)
    });
    Some(lines.count() as f32 * step).filter(|height| LIKELY_HEIGHTS.contains(height))
}

pub fn terminal(puzzle: &Board, marks: &[Mark], colouring: Colouring) -> String {
    let (mut text, shape) = (String::new(), puzzle.shape());
    let rule = vec!["-".repeat(2 * shape.box_cols() + 1); shape.box_rows()].join("+");
    for (cell @ Cell { row, col }, mark) in Cell::all(shape.size()).zip(marks) {
        if col == 0 && row > 0 && row % shape.box_rows() == 0 {
            text.extend([&rule, "\n"]);
        }
        text += if col > 0 && col % shape.box_cols() == 0 { " | " } else { " " };
        if colouring == Colouring::Plain {
            text.push(shape.symbol(mark.number()));
        } else {
            let style = if puzzle.digit(cell) == 0 { AnsiColor::Cyan.on_default() } else { Style::new().bold() };
            text += &format!("{style}{}{style:#}", shape.symbol(mark.number()));
        }
        if col + 1 == shape.size() {
            text.push('\n');
        }
    }
    text
}
