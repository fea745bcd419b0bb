//! An explanation as something to watch or to step through. Both forms show the same scenes.

mod animation;
mod page;

pub use animation::animation;
pub use page::page;

use super::Figure;
use super::colours::PAPER;
use crate::pixels::Rgb;
use crate::puzzle::deduce::{Entry, Position, Step};
use crate::puzzle::{Cell, Game, Puzzle};
use crate::vision::Mark;

/// What a step has just ruled out, and what it has just placed.
const OUT: Rgb = [0xC4, 0x10, 0x28];
const PLACED: Rgb = [0x00, 0x6E, 0x2C];
const PENCIL: Rgb = [0x6A, 0x70, 0x7A];
const HIGHLIGHTER: Rgb = [0xFF, 0xC8, 0x00];
/// The radius of the ring around a candidate that is ruled out, in heights of its digit.
const RING: f32 = 0.82;

/// The board while one sentence is read.
struct Scene<'a> {
    /// The board before the step.
    figure: Figure,
    /// A Sudoku's candidates before the step.
    candidates: Vec<Entry>,
    /// The first scene and the last have none.
    step: Option<&'a Step>,
    caption: String,
}

impl Scene<'_> {
    /// The candidates to draw: not those under the digit that the step writes.
    fn pencil(&self) -> impl Iterator<Item = Entry> {
        let filled = self.step.and_then(|step| step.place.first()).map(|entry| entry.cell);
        self.candidates.iter().copied().filter(move |entry| Some(entry.cell) != filled)
    }
}

/// The start, every step, and the end.
fn scenes<'a>(start: &Figure, steps: &'a [Step], conclusion: &str) -> impl Iterator<Item = Scene<'a>> {
    let size = start.puzzle.size();
    let title = format!("{} {size}×{size}, step by step.", start.puzzle.game());
    let numbered = steps.iter().zip(1..).map(|(step, number)| (Some(step), format!("{number}. {}", step.text)));
    let script = [(None, title)].into_iter().chain(numbered).chain([(None, conclusion.replace('`', ""))]);
    let (mut figure, mut position) = (start.clone(), Position::of(&start.puzzle, Vec::new()));
    script.map(move |(step, caption)| {
        let candidates = position.open_entries().filter(|entry| entry.digit.is_some()).collect();
        let scene = Scene { figure: figure.clone(), candidates, step, caption };
        if let Some(step) = step {
            position.apply(step);
            for entry in &step.place {
                figure.marks[entry.cell.index(size)] = mark_of(*entry);
            }
            for entry in step.cross.iter().filter(|entry| entry.digit.is_none()) {
                figure.marks[entry.cell.index(size)] = Mark::Cross;
            }
        }
        scene
    })
}

/// The cells to wash over so that a step's evidence stands out, with a colour and its opacity. A Queens board is
/// coloured already, so there the other cells fade instead.
fn wash(puzzle: &Puzzle, step: &Step) -> (Vec<Cell>, Rgb, f32) {
    match puzzle.game() {
        Game::Queens => (Cell::all(puzzle.size()).filter(|cell| !step.evidence.contains(cell)).collect(), PAPER, 0.55),
        Game::Sudoku => (step.evidence.clone(), HIGHLIGHTER, 0.25),
    }
}

fn mark_of(entry: Entry) -> Mark {
    entry.digit.map_or(Mark::Queen, Mark::Digit)
}

/// Where a candidate stands in its cell, from the middle, and how tall it is; all in cells.
fn pencil_place(puzzle: &Puzzle, digit: u8) -> ((f32, f32), f32) {
    let across = (puzzle.size() - 1).isqrt() + 1;
    let (down, at) = (puzzle.size().div_ceil(across), usize::from(digit - 1));
    let pitch = 0.84 / across as f32;
    let offset = |at: usize, count: usize| (at as f32 - (count - 1) as f32 / 2.0) * pitch;
    ((offset(at % across, across), offset(at / across, down)), 0.6 * pitch.min(0.3))
}
