//! Reads a candidate grid as a Sudoku: glyphs by geometry, digits by Tesseract, and then the solver's word.

mod boxes;
pub mod controls;
mod glance;
mod players;
mod repair;
mod settle;
mod variants;
mod vote;

use std::sync::Arc;

use glance::SudokuLook;
pub use vote::vote;

use super::{Board, SIZES, Shape, Sudoku, SudokuBoard};
use crate::config::theme::Theme;
use crate::game::{Doubt, Reading, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark};
use crate::vision::digits::cell::CellImage;
use crate::vision::digits::glyph::{self, Finding, Glyph, Print};
use crate::vision::digits::strips::Typesetter;
use crate::vision::digits::{Recognised, Study};
use crate::vision::edges::Edges;
use crate::vision::locate::Candidate;
use crate::vision::ocr::{Engine, Ocr, ReadError};
use crate::vision::plane::{Blob, Plane};
use crate::vision::{Grid, Refusal, covers, sides};

/// Under this share of digits among its glyphs, a grid holds something else.
const LEGIBLE: f32 = 0.7;
/// Digits that read this well are the right way up: turned over, the 3s, 4s and 7s would not.
const UPRIGHT: f32 = 0.95;

const STRAY: &str = "a part of a larger grid, with no Sudoku boxes";

/// A grid that looks like a Sudoku, before any digit is read.
struct Survey {
    grid: Grid,
    /// The shapes of box that the lines show.
    ruled: Vec<Shape>,
    /// Whether nothing but its digits speaks for this part of a larger grid.
    is_stray: bool,
    findings: Vec<Finding>,
    print: Print,
    /// Why it must not be answered, if it does hold digits.
    refusal: Option<Refusal>,
}

pub fn read(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>, ocr: &mut Ocr) -> Result<Verdict, ReadError> {
    match Survey::of(picture, &coarsened(candidate)) {
        Ok(survey) => survey.read(picture, theme, ocr),
        Err(verdict) => Ok(*verdict),
    }
}

/// A lattice as it is, or as a 9×9 whose cells are ruled into halves or thirds.
fn coarsened(candidate: &Candidate) -> Candidate {
    let size = candidate.grid.size();
    let coarse = [18, 27]
        .contains(&size)
        .then(|| Grid::from_fn(9, |row, col| candidate.grid.corner(row * size / 9, col * size / 9)));
    coarse.map_or_else(|| candidate.clone(), |grid| Candidate { grid, ..*candidate })
}

/// Whether a Sudoku is on paper: on a screen, most cells have exactly the fill of another.
fn is_paper(fills: &[Rgb]) -> bool {
    3 * fills.windows(2).filter(|pair| pair[0] == pair[1]).count() < fills.len()
}

/// The digit that each piece of ink is, or 0.
fn read_labels<'a>(ink: &Plane, blobs: impl Iterator<Item = &'a Blob>, size: usize, engine: &mut Engine) -> Vec<u8> {
    let glyphs: Vec<Glyph> = blobs.map(|blob| Glyph::cut(ink, blob, blob.peak)).collect();
    let mut typesetter = Typesetter { engine, print: Print::of(glyphs.iter(), false), size, log: None };
    Study::begin(&mut typesetter, &glyphs.iter().collect::<Vec<_>>())
        .finish(&mut typesetter)
        .costs
        .iter()
        .map(repair::likeliest)
        .collect()
}

impl Survey {
    /// The survey, or the verdict that needs no digit to be read.
    pub fn of(picture: &Picture, candidate: &Candidate) -> Result<Self, Box<Verdict>> {
        let (grid, size) = (candidate.grid.clone(), candidate.grid.size());
        let dropped = |why: &str| Err(Verdict::NoBoard(why.into()).into());
        let unsure = |refusal: Refusal| Err(Verdict::unsure(&Sudoku, &candidate.grid, refusal).into());
        let (weights, edges) = (boxes::weights(picture, &grid), Edges::of(picture, &grid));
        let ruled = boxes::shapes(size, &weights);
        let has_other_boxes = ruled.is_empty() && boxes::has_heavy_lines(size, &weights);
        // Eighty-one cells do not fit the rules by chance, but a corner of a larger board may.
        let is_part = !SIZES.contains(&size)
            || has_other_boxes
            || size < 9 && (edges.are_cut() || !candidate.whole && edges.leave_the_picture());
        let is_cut =
            edges.touch_the_picture() && (is_part || !candidate.whole) && (has_other_boxes || !ruled.is_empty());
        if !SIZES.contains(&size) && !is_cut {
            return dropped(&format!("no Sudoku has {size} cells a side"));
        }
        let is_stray = !candidate.whole && ruled.is_empty();
        if is_stray && size < 9 && !is_cut {
            return dropped(STRAY);
        }
        let findings =
            Cell::all(size).map(|cell| glyph::isolate(&CellImage::of(picture, &grid, cell), size > 9)).collect();
        let fills: Vec<Rgb> = Cell::all(size).map(|cell| glance::fill(picture, &grid, cell)).collect();
        let covered =
            if is_paper(&fills) { Vec::new() } else { covers::find(picture, &grid, &sides::strokes(picture, &grid)) };
        let variant = if candidate.whole { variants::with_extra_marks(picture, &grid, &fills) } else { None };
        let is_part = is_part || !is_paper(&fills) && !grid.is_within(picture);
        let refusal = variant
            .or_else(|| (!covered.is_empty()).then(|| Refusal::covered(covered)))
            .or_else(|| is_part.then(|| edges.refusal()));
        let mut survey = Self { grid, ruled, is_stray, findings, print: Print::default(), refusal }.measured();
        let upright = survey
            .findings
            .iter()
            .flat_map(|finding| &finding.glyph)
            .filter(|glyph| survey.print.is_ink(glyph.contrast));
        if 3 * upright.clone().filter(|glyph| glyph.is_upright()).count() < upright.count() {
            survey = survey.turned();
        }
        let glyphs = survey.glyphs();
        if is_cut && is_part && glyphs.len() >= 2 {
            return unsure(edges.refusal());
        }
        // The fewest givens that can fix a solution are 4, 8 and 17 on the common sizes.
        if glyphs.len() < (size * size / 6).max(4) {
            // A variant's own rules may need no givens at all.
            let refusal = survey.refusal.clone().or_else(|| variants::with_sums(picture, &candidate.grid, &fills));
            let is_sudoku = !survey.ruled.is_empty() && boxes::has_heavy_lines(size, &weights);
            return refusal
                .filter(|_| is_sudoku && candidate.whole)
                .map_or(dropped("too few digits for a Sudoku"), unsure);
        }
        if survey.ruled.is_empty()
            && size <= 9
            && 2 * glyphs.iter().filter(|(_, glyph)| glyph.extent.0 > 0.93 * glyph.extent.1).count() > glyphs.len()
        {
            return dropped("the marks are too wide for digits");
        }
        let is_sudoku = !survey.ruled.is_empty() && candidate.whole;
        // Other games have pieces too, so only digits that can be read make this a jigsaw.
        if let Some(jigsaw) = variants::jigsaw(&fills, &weights).filter(|_| candidate.whole) {
            return Ok(Self { refusal: Some(jigsaw), ..survey });
        }
        survey.refusal.clone().filter(|_| is_sudoku).map_or(Ok(survey), unsure)
    }

    fn measured(self) -> Self {
        Self { print: Print::of(self.findings.iter().flat_map(|finding| &finding.glyph), self.grid.size() > 9), ..self }
    }

    /// The survey as it is if its top is what is now its right side.
    fn turned(&self) -> Self {
        let size = self.grid.size();
        let finding = |cell: Cell| {
            let was = &self.findings[Cell::new(cell.col, size - 1 - cell.row).index(size)];
            Finding { glyph: was.glyph.as_ref().map(Glyph::turned), ..*was }
        };
        let ruled = self.ruled.iter().filter_map(|shape| Shape::new(shape.box_cols(), shape.box_rows())).collect();
        let (findings, refusal) = (Cell::all(size).map(finding).collect(), self.refusal.clone());
        Self { grid: self.grid.turned(), ruled, findings, refusal, ..*self }.measured()
    }

    fn glyphs(&self) -> Vec<(Cell, &Glyph)> {
        let found = Cell::all(self.grid.size())
            .zip(&self.findings)
            .filter_map(|(cell, finding)| Some((cell, finding.glyph.as_ref()?)));
        found.filter(|(_, glyph)| self.print.is_digit(glyph)).collect()
    }

    fn bare_glyphs(&self) -> Vec<&Glyph> {
        self.glyphs().into_iter().map(|(_, glyph)| glyph).collect()
    }

    fn read(self, picture: &Picture, theme: &Arc<Theme>, ocr: &mut Ocr) -> Result<Verdict, ReadError> {
        let (engine, log) = ocr.engine()?;
        let mut typesetter = Typesetter { engine, print: self.print, size: self.grid.size(), log };
        let over = self.turned().turned();
        let mut study = Study::begin(&mut typesetter, &self.bare_glyphs());
        let mut is_over = false;
        if study.legibility() < UPRIGHT {
            let turned = Study::begin(&mut typesetter, &over.bare_glyphs());
            is_over = turned.legibility() > study.legibility();
            study = if is_over { turned } else { study };
        }
        let recognised = (study.legibility() >= LEGIBLE / 2.0).then(|| study.finish(&mut typesetter));
        let survey = if is_over { over } else { self };
        let Some(recognised) = recognised.filter(|recognised| recognised.legible >= LEGIBLE) else {
            return Ok(Verdict::no_board("the cells hold other things than digits"));
        };
        let refused = survey.refusal.clone().map(|refusal| Doubt::new(&Sudoku, &survey.grid, refusal).into());
        Ok(match refused.map_or_else(|| survey.settle(&recognised.costs), Err) {
            Ok((seen, board)) => Verdict::Sure(survey.into_reading(picture, theme, &seen, board, recognised)),
            Err(doubt) if survey.is_stray && !doubt.refusal.is_certain() => Verdict::NoBoard(STRAY.into()),
            Err(doubt) => Verdict::Unsure(*doubt),
        })
    }

    fn into_reading(
        self,
        picture: &Picture,
        theme: &Arc<Theme>,
        seen: &Board,
        board: SudokuBoard,
        recognised: Recognised,
    ) -> Reading {
        let mark = |(&digit, finding): (&u8, &Finding)| match digit {
            0 if self.print.is_ink(finding.ink) => Mark::Note,
            0 => Mark::Empty,
            digit => Mark::Symbol(digit),
        };
        let marks = seen.digits().iter().zip(&self.findings).map(mark).collect();
        let read = self.glyphs().into_iter().map(|(cell, _)| seen.digit(cell));
        let digits = recognised.shapes.into_iter().zip(read).filter(|&(_, digit)| digit != 0).collect();
        let look = Arc::new(SudokuLook::new(picture, &self.grid, board.puzzle.clone(), self.print, digits));
        Reading { grid: self.grid, board: Arc::new(board), marks, theme: Arc::clone(theme), look }
    }
}
