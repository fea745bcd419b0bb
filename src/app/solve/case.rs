//! One puzzle, from a reading or a text to its answer and its report.

use std::time::Instant;

use image::{RgbImage, imageops};

use super::report::{Facts, Report, Status};
use crate::config::theme::DEFAULT_NAME;
use crate::game::{AnyBoard, Reading, Verdict};
use crate::games::text::{Parsed, TextError};
use crate::pixels::Picture;
use crate::puzzle::{Mark, Solutions};
use crate::reader;
use crate::vision::Grid;

/// What a cropped picture keeps around its board, in cells.
const AROUND: f32 = 0.2;

/// How a solution image looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Style {
    /// A clean board in the colours that were seen
    #[default]
    Redraw,
    /// The answer drawn on the original picture
    Overlay,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub report: Report,
    /// There is one exactly when the report says `solved`.
    pub solved: Option<Solved>,
    /// For the first board that is solved in a picture: the others, which are drawn on that picture with it.
    pub together: Option<Vec<Solved>>,
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub board: AnyBoard,
    /// What the board showed, with the player's marks, and what it shows when it is finished.
    pub marks: Vec<Mark>,
    pub answer: Vec<Mark>,
    pub unique: bool,
    /// Where the board is, if it came from a picture.
    pub grid: Option<Grid>,
}

impl Solved {
    /// `None` for a board with no solution.
    pub fn of(board: &AnyBoard, marks: &[Mark]) -> Option<Self> {
        Case::of_board("", board.clone(), marks.to_vec()).solved
    }

    /// A board that came from text has no picture to draw on, and is redrawn in either style.
    pub fn image(&self, style: Style, original: Option<&Picture>) -> RgbImage {
        let (Style::Overlay, Some(original), Some(grid)) = (style, original, &self.grid) else {
            return self.board.image(&self.answer);
        };
        let mut image = original.to_rgb();
        self.board.overlay(&mut image, grid, &self.marks, &self.answer);
        image
    }

    /// The board and its frame, from an image of the picture that it was read in.
    pub fn cropped(&self, image: RgbImage) -> RgbImage {
        let around = |grid: &Grid| grid.bbox().grown((AROUND * grid.pitch()) as i32);
        match self.grid.as_ref().and_then(|grid| around(grid).clipped(image.width() as usize, image.height() as usize))
        {
            Some(area) => {
                imageops::crop_imm(&image, area.x as u32, area.y as u32, area.width as u32, area.height as u32)
                    .to_image()
            }
            None => image,
        }
    }
}

impl From<Report> for Case {
    fn from(report: Report) -> Self {
        Self { report, solved: None, together: None }
    }
}

impl Case {
    /// Solves what a picture showed.
    pub fn of_verdict(input: &str, verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Sure(reading) => Self::of_reading(input, reading),
            Verdict::NoBoard(_) => Report::new(input, Status::NoBoard, Some(reader::no_board_message())).into(),
            Verdict::Unsure(doubt) => {
                let mut report = Report::new(input, Status::Unsure, Some(doubt.to_string()));
                report.reason = Some(doubt.refusal.reason.word());
                report.facts.kind = Some(doubt.game.id());
                report.facts.doubtful = doubt.refusal.cells.clone();
                report.facts.guess = doubt.guess.as_ref().map(|guess| Box::new(Facts::of(guess)));
                locate(&mut report, &doubt.grid);
                report.into()
            }
        }
    }

    pub fn of_reading(input: &str, reading: &Reading) -> Self {
        let mut case = Self::of_board(input, reading.board.clone(), reading.marks.clone());
        locate(&mut case.report, &reading.grid);
        if reading.theme.name != DEFAULT_NAME {
            case.report.facts.theme = Some(reading.theme.name.clone());
            case.report.notes.insert(0, format!("read with the theme {}", reading.theme.name));
        }
        if let Some(solved) = &mut case.solved {
            solved.grid = Some(reading.grid.clone());
        }
        case
    }

    /// Solves a text puzzle, or reports why it is none.
    pub fn of_text(input: &str, parsed: Result<Parsed, TextError>) -> Self {
        let (mut case, line): (Self, usize) = match parsed {
            Err(error) => (Report::error(input, &error).into(), error.line),
            Ok(Parsed { board, marks, line }) => (Self::of_board(input, board, marks), line),
        };
        case.report.facts.line = Some(line);
        case
    }

    pub fn of_board(input: &str, board: AnyBoard, marks: Vec<Mark>) -> Self {
        // A browser gives WebAssembly no clock.
        let began = cfg!(not(target_arch = "wasm32")).then(Instant::now);
        let (found, tie) = (board.solve(&marks), board.tie());
        let mut report = match &found {
            Ok(_) if let Some(tie) = &tie => {
                Report { reason: Some(tie.reason.word()), ..Report::new(input, Status::Unsure, Some(tie.to_string())) }
            }
            Ok(Solutions::None) => Report::new(input, Status::Unsolvable, Some(board.why_unsolvable())),
            Ok(_) => Report::new(input, Status::Solved, None),
            Err(limit) => Report::error(input, limit),
        };
        report.ms.solve = began.map(|began| began.elapsed());
        let unique = found.as_ref().is_ok_and(Solutions::is_unique);
        let answer = found.ok().and_then(Solutions::into_first).filter(|_| tie.is_none());
        report.facts.kind = Some(board.game().id());
        report.facts.size = Some(board.size());
        report.facts.unique = answer.is_some().then_some(unique);
        report.facts.board = board.facts(&marks, answer.as_deref());
        report.notes = answer.iter().flat_map(|answer| board.notes(answer)).collect();
        Self {
            report,
            together: None,
            solved: answer.map(|answer| Solved { board, marks, answer, unique, grid: None }),
        }
    }
}

fn locate(report: &mut Report, grid: &Grid) {
    let area = grid.bbox();
    report.facts.size = Some(grid.size());
    report.facts.bbox = Some([area.x, area.y, area.width, area.height]);
}
