//! Reads a Sudoku: its boxes from the lines, a digit in some cells, and then the player's mistakes or the misreads.

mod boxes;
pub mod controls;
mod digits;
mod players;
mod vote;

use std::sync::Arc;

pub use boxes::drawn_shape;
use digits::Digits;
pub use vote::vote;

use super::{Board, SIZES, Shape, Sudoku, SudokuBoard};
use crate::game::{AnyBoard, Clues, Look, MAX_REPAIR, Sight, Started, Unsettled, Verdict};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark, Solutions};
use crate::vision::classes::{Choice, Classes, Content, PLAIN};
use crate::vision::colour::{UNCHANGED, distance};
use crate::vision::ocr::{DigitReader, Ocr, ReadError};
use crate::vision::ring::fills;
use crate::vision::{Reason, Refusal};

/// The network's kinds of board that are a Sudoku: the plain one, and then those of `VARIANTS`.
pub const KINDS: [usize; 4] = [5, 6, 7, 8];
const VARIANTS: [&str; 3] = [
    "this is a jigsaw Sudoku, whose pieces are not boxes",
    "this is a killer Sudoku, with cages",
    "this is a diagonal Sudoku",
];
/// The steps that one board may take: far more than any published one needs.
const SEARCH_STEPS: u64 = 5_000;
/// What was just typed is the likeliest thing to be there, so between moves the right digit costs this much less.
const EXPECTED: f32 = 2.0;

#[derive(Debug)]
struct SudokuLook {
    puzzle: Board,
    solution: Option<Board>,
    fills: Vec<Rgb>,
}

pub fn read(sight: Sight, ocr: &mut Ocr) -> Result<Verdict, ReadError> {
    let (classes, size) = (sight.classes, sight.classes.size());
    if !SIZES.contains(&size) {
        return Ok(Verdict::no_board(format!("no Sudoku has {size} cells a side")));
    }
    if digits::has_higher(classes) {
        let cause = format!("it has {size} cells a side and a digit above {size}, so a part of the board is missing");
        return Ok(Verdict::unsure(&Sudoku, sight.grid(), Refusal::new(Reason::Cut, cause)));
    }
    let kind = classes.kind();
    let variant = |margin: f32| {
        let variants = KINDS[1..].iter().map(|&own| kind.cost(own)).zip(VARIANTS);
        let (cost, cause) = variants.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let margin = if cause == VARIANTS[0] { 0.0 } else { margin };
        (cost + margin < kind.cost(KINDS[0])).then_some(cause)
    };
    let refuse = |cause: &str| Ok(Verdict::unsure(&Sudoku, sight.grid(), Refusal::new(Reason::Variant, cause)));
    let drawn = boxes::are_bent(classes).then_some(VARIANTS[0]);
    // One solution by the plain rules may be a killer's or a diagonal's too, so such a board is refused only if that is plain.
    if let Some(cause) = variant(PLAIN).or(drawn).or(boxes::are_diagonals_shaded(sight).then_some(VARIANTS[2])) {
        return refuse(cause);
    }
    let mut digits = Digits::of(sight, ocr)?;
    let mut settled = settle(sight, &digits);
    if settled.is_err() && ocr.reader == DigitReader::Auto && digits.ask_about_doubts(sight, ocr)? {
        settled = settle(sight, &digits).or(settled);
    }
    if let Some(cause) = variant(0.0).filter(|_| settled.is_err()) {
        return refuse(cause);
    }
    Ok(sight.verdict(&Sudoku, settled, |board| SudokuLook::of(board, sight)))
}

/// The puzzle, in the one shape of box that gives it a solution.
fn settle(sight: Sight, digits: &Digits) -> Result<Started, Unsettled> {
    let shapes = boxes::shapes(sight.classes).into_iter().map(|shape| shape.with_zero(digits.has_zero));
    let mut outcomes: Vec<_> = shapes.map(|shape| settle_in(sight, shape, &digits.cells)).collect();
    outcomes.sort_by_key(Result::is_err);
    if outcomes.get(1).is_some_and(Result::is_ok) {
        let refusal = Refusal::new(Reason::Ambiguous, "the lines do not show which way the boxes lie");
        return Err(Unsettled { refusal, guess: None });
    }
    outcomes.swap_remove(0)
}

fn settle_in(sight: Sight, shape: Shape, cells: &[Choice<u8>]) -> Result<Started, Unsettled> {
    let board = |digits: &[u8]| Board::new(shape, digits.to_vec()).expect("each cell has a digit of the board");
    let seen = board(&cells.iter().map(Choice::best).collect::<Vec<_>>());
    let has_solution = |board: &Board| board.solve_within(SEARCH_STEPS).is_ok_and(|found| found.first().is_some());
    let mut mistakes = if has_solution(&seen) { Vec::new() } else { players::mistakes(sight, &seen) };
    // A digit that may well be the right one is likelier misread than wrong.
    mistakes.retain(|&(cell, right)| cells[cell.index(shape.size())].cost(right) > MAX_REPAIR);
    let is_mistake = |cell: Cell| mistakes.iter().any(|mistake| mistake.0 == cell);
    let kept = Cell::all(shape.size())
        .zip(cells)
        .map(|(cell, own)| if is_mistake(cell) { Choice::only(0) } else { own.clone() });
    let decoded = Clues::<u8, ()>::new(kept.collect(), Vec::new()).with_one_solution().decode(|digits, _| {
        let puzzle = Some(board(digits)).filter(|puzzle| puzzle.conflicts().is_empty());
        let puzzle = puzzle.ok_or_else(|| Refusal::new(Reason::Conflict, "a digit is repeated"))?;
        let changed = Cell::all(shape.size()).filter(|&cell| ![0, puzzle.digit(cell)].contains(&seen.digit(cell)));
        let corrected = changed.map(|cell| (cell, seen.digit(cell))).collect();
        let shown = |cell: Cell| mark(sight.classes, cell, if is_mistake(cell) { &seen } else { &puzzle }.digit(cell));
        let marks = Cell::all(shape.size()).map(shown).collect();
        let givens = (!digits.contains(&0)).then(|| players::givens(sight, &puzzle)).flatten();
        Ok((Arc::new(SudokuBoard { puzzle: givens.unwrap_or(puzzle), corrected }), marks))
    });
    let refusal = match decoded {
        Ok(started) => return Ok(started),
        Err(Unsettled { refusal, .. }) if refusal.reason == Reason::Ambiguous => {
            Refusal::new(Reason::Ambiguous, "the digits that were seen allow several solutions")
        }
        Err(Unsettled { refusal, .. }) if refusal.reason == Reason::Conflict => {
            let cause = "the digits have no solution, so one is a mistake or is misread, and the player's cannot be told from the givens";
            let suspects =
                Cell::all(shape.size()).filter(|&cell| seen.digit(cell) != 0 && has_solution(&seen.with(cell, 0)));
            Refusal::new(Reason::Conflict, cause).at(seen
                .conflicts()
                .into_iter()
                .flat_map(|(a, b)| [a, b])
                .chain(suspects))
        }
        Err(Unsettled { refusal, .. }) => {
            Refusal::new(Reason::Digits, "some digits cannot be made out").at(refusal.cells)
        }
    };
    let guess = SudokuBoard::of(seen);
    Err(Unsettled { refusal, guess: Some((Arc::clone(&guess), guess.givens())) })
}

/// Handwriting is not read, and counts as a note.
fn mark(classes: &Classes, cell: Cell, digit: u8) -> Mark {
    match digit {
        0 if classes.content(cell).best() == Content::Blank => Mark::Empty,
        0 => Mark::Note,
        digit => Mark::Symbol(digit),
    }
}

impl SudokuLook {
    fn of(board: &AnyBoard, sight: Sight) -> Self {
        let puzzle = board.downcast::<SudokuBoard>().expect("a Sudoku was decoded").puzzle.clone();
        Self {
            solution: puzzle.solve().ok().and_then(Solutions::into_first),
            puzzle,
            fills: fills(sight.picture, sight.grid()),
        }
    }
}

impl Look for SudokuLook {
    fn glance(&self, sight: Sight, ocr: &mut Ocr) -> Option<Vec<Mark>> {
        let (classes, size) = (sight.classes, sight.classes.size());
        let digits = Digits::of(sight, ocr).ok()?.cells;
        let clues: Vec<Cell> = Cell::all(size).filter(|&cell| self.puzzle.digit(cell) != 0).collect();
        let shows = |cell: Cell| {
            Some(self.puzzle.digit(cell))
                .filter(|&digit| digit != 0)
                .map_or(0.0, |digit| digits[cell.index(size)].cost(digit))
        };
        // Keys may go to whatever lies over the board. A clear veil changes nearly every fill, which no highlight does.
        let now = fills(sight.picture, sight.grid());
        let kept = now.iter().zip(&self.fills).filter(|(now, was)| distance(**now, **was) <= UNCHANGED).count();
        classes.lost_clues(&clues, shows).filter(|_| classes.covered(0.0).len() < 2 && kept >= size / 2)?;
        let shown =
            |(cell, digit): (Cell, &Choice<u8>)| match self.solution.as_ref().map(|solution| solution.digit(cell)) {
                Some(right) if digit.best() != 0 && digit.cost(right) < EXPECTED => Mark::Symbol(right),
                _ => digit.if_clear().map_or(Mark::Unclear, |digit| mark(classes, cell, digit)),
            };
        Some(Cell::all(size).zip(&digits).map(shown).collect())
    }
}
