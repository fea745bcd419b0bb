//! The library's public surface. It has types of its own, so that everything behind it is free to change.

use std::path::Path;

use crate::Solution;
use crate::app::solve::{Case, Status};
use crate::games::text;
use crate::input::{self, Payload};
use crate::pixels::{Layout, Picture};
use crate::reader::{ReadOptions, Reader};

/// Reads and solves puzzles. Keep one for many pictures: where Tesseract is installed, the first Sudoku loads it.
///
/// Like the command, it tries the user's saved themes when it is unsure of a Queens board.
pub struct Solver(Reader);

/// A puzzle and its solution.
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
}

/// Why there is no answer. Its text says what happened, and what to do next.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    cells: Vec<[usize; 2]>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no puzzle in the input.
    NoBoard,
    /// There is a board, but it could not be read safely.
    Unsure,
    /// The puzzle has no solution.
    Unsolvable,
    /// The input is unreadable or over a limit, or something is missing on the machine.
    Failed,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The row and column of each cell that made a reading unsure.
    pub fn doubtful_cells(&self) -> &[[usize; 2]] {
        &self.cells
    }

    fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), cells: Vec::new() }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver for every game.
    pub fn new() -> Self {
        Self(Reader::new(ReadOptions::default()))
    }

    /// Solves the largest board in sRGB pixels, given row by row with three bytes each (RGB) or four (RGBA, seen on white).
    pub fn solve_pixels(&mut self, width: usize, height: usize, pixels: Vec<u8>) -> Result<Answer, Error> {
        let length = pixels.len();
        let area = width.saturating_mul(height);
        if area as u64 > input::MAX_PIXELS {
            return Err(Error::new(
                ErrorKind::Failed,
                format!("{width}×{height} pixels are over the limit of 128 megapixels; scale the picture down"),
            ));
        }
        let picture = if 4 * area == length {
            Picture::on_white(width, height, pixels)
        } else {
            Picture::new(width, height, Layout::Rgb, pixels)
        };
        let mismatch = || {
            format!("{length} bytes are not {width}×{height} pixels; give three or four bytes a pixel, with no padding")
        };
        self.solve_picture(&picture.ok_or_else(|| Error::new(ErrorKind::Failed, mismatch()))?)
    }

    /// Solves the largest board in an image file, or the first puzzle in a text file.
    pub fn solve_file(&mut self, path: impl AsRef<Path>) -> Result<Answer, Error> {
        match input::open(path.as_ref()).map_err(|error| Error::new(ErrorKind::Failed, error))? {
            Payload::Picture(picture) => self.solve_picture(&picture),
            Payload::Text(text) => self.solve_text(&text),
        }
    }

    /// Solves the first puzzle in a text.
    pub fn solve_text(&mut self, text: &str) -> Result<Answer, Error> {
        let first = text::parse(text, None).next();
        answer(Case::of_text(
            "",
            first.ok_or_else(|| Error::new(ErrorKind::NoBoard, "the text holds no puzzle; write a row a line"))?,
        ))
    }

    fn solve_picture(&mut self, picture: &Picture) -> Result<Answer, Error> {
        answer(Case::of_verdict("", &self.0.read(picture).map_err(|error| Error::new(ErrorKind::Failed, error))?))
    }
}

fn answer(Case { report, solved }: Case) -> Result<Answer, Error> {
    let Some(solved) = solved else {
        let kind = match report.status {
            Status::NoBoard => ErrorKind::NoBoard,
            Status::Unsure => ErrorKind::Unsure,
            Status::Unsolvable => ErrorKind::Unsolvable,
            Status::Solved | Status::Error => ErrorKind::Failed,
        };
        let cells = report.facts.doubtful.iter().map(|cell| [cell.row, cell.col]).collect();
        return Err(Error { kind, message: report.message.unwrap_or_default(), cells });
    };
    let (rows, solution) = (solved.board.rows(), solved.board.solution(&solved.answer));
    Ok(Answer { rows, solution, unique: solved.unique, bbox: report.facts.bbox })
}
