//! One puzzle, from a reading or a text to its answer and its report.

use std::time::Instant;

use image::RgbImage;

use super::report::{BoardFacts, Report, Status};
use crate::config::theme::DEFAULT_NAME;
use crate::pixels::Picture;
use crate::puzzle::text::{Parsed, TextError};
use crate::puzzle::{Cell, Game, Puzzle, SearchLimit, Solutions, queens, sudoku};
use crate::render::{self, Figure};
use crate::vision::{Content, Grid, Mark, NO_BOARD, Reading, Reason, Refusal, Sight};

/// A message names this many conflicts, and counts the rest.
const CONFLICTS_NAMED: usize = 4;

/// How a solution image looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// A clean board in the colours that were seen.
    #[default]
    Redraw,
    /// The original picture, drawn on.
    Overlay,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub report: Report,
    /// There is one exactly when the report says `solved`.
    pub solved: Option<Solved>,
}

#[derive(Clone, Debug)]
pub struct Solved {
    /// The board as it was given, with the player's marks.
    pub start: Figure,
    pub answer: Figure,
    pub unique: bool,
    /// Where the board is, if it came from a picture.
    pub grid: Option<Grid>,
    /// How each region was written, if it came from text.
    pub labels: Vec<String>,
}

impl Solved {
    /// A board that came from text has no picture to draw on, and is redrawn in either style.
    pub fn image(&self, style: Style, original: Option<&Picture>) -> RgbImage {
        let (Style::Overlay, Some(original), Some(grid)) = (style, original, &self.grid) else {
            return render::redraw(&self.answer);
        };
        let mut image = original.to_rgb();
        render::overlay(&mut image, grid, &self.start.marks, &self.answer);
        image
    }
}

impl From<Report> for Case {
    fn from(report: Report) -> Self {
        Self { report, solved: None }
    }
}

impl Case {
    /// Solves what a picture showed.
    pub fn of_sight(input: &str, sight: &Sight) -> Self {
        match sight {
            Sight::Board(reading) => Self::of_reading(input, reading),
            Sight::NoBoard => Report::new(input, Status::NoBoard, Some(NO_BOARD.into())).into(),
            Sight::Unsure(doubt) => {
                let mut report = Report::new(input, Status::Unsure, Some(doubt.to_string()));
                report.facts.kind = Some(kind(doubt.game));
                report.facts.doubtful = doubt.refusal.cells.clone();
                report.reason = Some(doubt.refusal.reason.word());
                locate(&mut report, &doubt.grid);
                report.into()
            }
        }
    }

    pub fn of_reading(input: &str, reading: &Reading) -> Self {
        let mut case = Self::of_figure(input, Figure::of_reading(reading));
        locate(&mut case.report, &reading.grid);
        if reading.theme.name != DEFAULT_NAME {
            case.report.facts.theme = Some(reading.theme.name.clone());
            case.report.notes.push(format!("read with the theme {}", reading.theme.name));
        }
        if let Some(solved) = &mut case.solved {
            solved.grid = Some(reading.grid.clone());
        }
        if let Content::Sudoku(read) = &reading.content {
            case.note_what_was_seen(&read.seen, &read.corrected);
        }
        case
    }

    /// Solves a text puzzle, or reports why it is none.
    pub fn of_text(input: &str, parsed: Result<Parsed, TextError>) -> Self {
        let (mut case, line): (Self, usize) = match parsed {
            Err(error) => (Report::error(input, &error).into(), error.line),
            Ok(Parsed { puzzle, line, labels }) => {
                let colours = render::region_colours(labels.len(), &labels);
                let mut case = Self::of_figure(input, Figure { colours, ..Figure::new(puzzle) });
                case.solved = case.solved.map(|solved| Solved { labels, ..solved });
                (case, line)
            }
        };
        case.report.facts.line = Some(line);
        case
    }

    pub fn of_figure(input: &str, start: Figure) -> Self {
        let began = Instant::now();
        let (facts, found, why_not) = match &start.puzzle {
            Puzzle::Queens(board) => solve_queens(&start, board),
            Puzzle::Sudoku(board) => solve_sudoku(&start, board),
        };
        let mut report = match &found {
            Ok(Solutions::None) => Report::new(input, Status::Unsolvable, Some(why_not)),
            Ok(_) => Report::new(input, Status::Solved, None),
            Err(limit) => Report::error(input, limit),
        };
        report.ms.solve = Some(began.elapsed());
        report.facts.kind = Some(kind(start.puzzle.game()));
        report.facts.size = Some(start.puzzle.size());
        report.facts.board = Some(facts);
        let unique = found.as_ref().is_ok_and(Solutions::is_unique);
        let answer = found.ok().and_then(Solutions::into_first);
        report.facts.unique = answer.is_some().then_some(unique);
        Self { report, solved: answer.map(|answer| Solved { start, answer, unique, grid: None, labels: Vec::new() }) }
    }

    /// A Sudoku picture may show digits that were not solved from, and may not show one that was needed.
    fn note_what_was_seen(&mut self, seen: &sudoku::Board, overruled: &[(Cell, u8)]) {
        let Some(BoardFacts::Sudoku { cells, corrected, solution, .. }) = &mut self.report.facts.board else { return };
        *cells = seen.rows();
        *corrected = overruled.iter().map(|&(cell, digit)| [cell.row, cell.col, digit.into()]).collect();
        if self.solved.take_if(|solved| !solved.unique).is_some() {
            *solution = None;
            self.report.status = Status::Unsure;
            let refusal = Refusal::new(Reason::Ambiguous, "the digits that were seen allow several solutions");
            (self.report.message, self.report.reason) = (Some(refusal.to_string()), Some(refusal.reason.word()));
        }
        for &(cell, digit) in overruled {
            if let Some(Mark::Digit(right)) = self.solved.as_ref().map(|solved| solved.answer.mark(cell)) {
                let (wrong, right) = (sudoku::symbol(digit), sudoku::symbol(right));
                self.report.notes.push(format!("corrected {cell}: it shows {wrong}, and the solution needs {right}"));
            }
        }
    }
}

/// The facts, the solutions, and what to say if there are none.
type Attempt = (BoardFacts, Result<Solutions<Figure>, SearchLimit>, String);

fn solve_queens(start: &Figure, board: &queens::Board) -> Attempt {
    let (queens, crosses) = (start.cells_with(Mark::Queen), start.cells_with(Mark::Cross));
    let found = board.solve_keeping(&queens);
    let solution = found.as_ref().ok().and_then(Solutions::first).map(|solution| solution.queens().to_vec());
    let why_not = "there is no way to put one queen in each row, column and region with no two touching; check the \
         regions";
    let facts = BoardFacts::Queens { regions: board.rows(), queens, crosses, solution };
    (facts, found.map(|found| found.map(|solution| start.with_queens(&solution))), why_not.into())
}

fn solve_sudoku(start: &Figure, board: &sudoku::Board) -> Attempt {
    let found = board.solve();
    let pairs = if matches!(found, Ok(Solutions::None)) { board.conflicts() } else { Vec::new() };
    let mut conflicts: Vec<Cell> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
    conflicts.sort();
    conflicts.dedup();
    let facts = BoardFacts::Sudoku {
        box_shape: [board.shape().box_rows(), board.shape().box_cols()],
        cells: board.rows(),
        corrected: Vec::new(),
        conflicts,
        solution: found.as_ref().ok().and_then(Solutions::first).map(sudoku::Board::rows),
    };
    (facts, found.map(|found| found.map(|solution| start.with_digits(&solution))), explain_conflicts(board, &pairs))
}

fn explain_conflicts(board: &sudoku::Board, pairs: &[(Cell, Cell)]) -> String {
    if pairs.is_empty() {
        return "no digit is repeated, but the board has no solution; check the digits against the original".into();
    }
    let name = |&(a, b): &(Cell, Cell)| format!("{} is at both {a} and {b}", sudoku::symbol(board.digit(a)));
    let mut named: Vec<String> = pairs.iter().take(CONFLICTS_NAMED).map(name).collect();
    if pairs.len() > CONFLICTS_NAMED {
        named.push(format!("and {} more", pairs.len() - CONFLICTS_NAMED));
    }
    format!("digits conflict ({}); correct one of each pair", named.join("; "))
}

fn locate(report: &mut Report, grid: &Grid) {
    let area = grid.bbox();
    report.facts.size = Some(grid.size());
    report.facts.bbox = Some([area.x, area.y, area.width, area.height]);
}

fn kind(game: Game) -> &'static str {
    match game {
        Game::Queens => "queens",
        Game::Sudoku => "sudoku",
    }
}
