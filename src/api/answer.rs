//! A solved puzzle, and all that can be told or drawn from it.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use image::{DynamicImage, RgbImage};

use super::Error;
use crate::app::coach;
use crate::app::solve::{Case, Solved, Style};
use crate::explain::{self, Difficulty, Entry};
use crate::pixels::Picture;
use crate::puzzle::{Cell, Mark};
use crate::{Game, Seen, Solution};

/// A puzzle and its solution.
///
/// ```
/// let screenshot = image::open("screenshots/queens.png")?;
/// let answer = queensbot::Solver::new().solve_image(&screenshot)?;
///
/// println!("Next: {}", answer.hint().text);
/// for step in answer.steps() {
///     println!("{}: {}", step.rule, step.text);
/// }
/// assert_eq!(answer.draw_on(&screenshot).width(), screenshot.width());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The puzzle in its text form, a string a row: region letters for Queens, and digits and dots for Sudoku.
    pub rows: Vec<String>,
    /// What to put on the board.
    pub solution: Solution,
    /// False if there are other solutions.
    pub unique: bool,
    /// The board's x, y, width and height in pixels, if it came from a picture.
    pub bbox: Option<[i32; 4]>,
    inner: Inner,
}

/// Never changed once it is made, and no part of what makes two answers equal.
#[derive(Clone)]
struct Inner(Arc<AssertUnwindSafe<Solved>>);

impl PartialEq for Inner {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Inner {}

impl std::fmt::Debug for Inner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// One deduction. Cells are a row and a column, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The rule's stable word, as in the command's JSON. A hint may also be `mistake`, `finished` or `stuck`.
    pub rule: &'static str,
    /// What to tell the player.
    pub text: String,
    /// The cells where it enters something.
    pub fills: Vec<[usize; 2]>,
    /// The cells where it rules something out.
    pub rules_out: Vec<[usize; 2]>,
    /// The cells to look at to see that it is true.
    pub evidence: Vec<[usize; 2]>,
}

impl Step {
    fn of(step: explain::Step) -> Self {
        let pair = |cell: &Cell| [cell.row, cell.col];
        let cells =
            |entries: &[Entry]| entries.chunk_by(|a, b| a.cell == b.cell).map(|same| pair(&same[0].cell)).collect();
        let (fills, rules_out) = (cells(&step.place), cells(&step.cross));
        Self { rule: step.rule, text: step.text, fills, rules_out, evidence: step.evidence.iter().map(pair).collect() }
    }
}

impl Answer {
    pub(super) fn of(Case { report, solved, .. }: Case) -> Result<Self, Error> {
        let Some(solved) = solved else { return Err(Error::of(report)) };
        let (rows, solution) = (solved.board.rows(), solved.board.solution(&solved.answer));
        let (unique, inner) = (solved.unique, Inner(Arc::new(AssertUnwindSafe(solved))));
        Ok(Self { rows, solution, unique, bbox: report.facts.bbox, inner })
    }

    fn solved(&self) -> &Solved {
        &self.inner.0
    }

    /// Which game it is.
    pub fn game(&self) -> Game {
        self.solved().board.game().variant()
    }

    /// What each cell showed, row by row.
    pub fn marks(&self) -> Vec<Vec<Seen>> {
        let Solved { board, marks, .. } = self.solved();
        let seen = |&mark: &Mark| match mark {
            Mark::Empty => Seen::Empty,
            Mark::Unclear => Seen::Unclear,
            Mark::Note | Mark::Symbol(_) => board.seen(mark),
        };
        marks.chunks(board.size()).map(|row| row.iter().map(seen).collect()).collect()
    }

    /// The next step from the player's own position, or first the player's mistake.
    pub fn hint(&self) -> Step {
        let hint = coach::hint(self.solved());
        Step { text: hint.text, ..Step::of(hint.step) }
    }

    /// Every step from the puzzle's start, as a person would find them. They stop short where the rules run out.
    pub fn steps(&self) -> Vec<Step> {
        coach::explain(self.solved()).explanation.steps.into_iter().map(Step::of).collect()
    }

    /// The grade of the hardest of those steps, or `None` if they do not reach the solution.
    pub fn difficulty(&self) -> Option<Difficulty> {
        coach::explain(self.solved()).explanation.difficulty
    }

    /// A clean picture of the solved board, in the colours that were seen.
    pub fn image(&self) -> RgbImage {
        self.solved().image(Style::Redraw, None)
    }

    /// The image that was solved, with the answer drawn on its board. A puzzle from text gets [`image`](Self::image).
    pub fn draw_on(&self, original: &DynamicImage) -> RgbImage {
        let (width, height) = (original.width() as usize, original.height() as usize);
        self.solved().image(Style::Overlay, Picture::on_white(width, height, original.to_rgba8().into_raw()).as_ref())
    }
}
