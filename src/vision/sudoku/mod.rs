//! Reads a candidate grid as a Sudoku: glyphs by geometry, digits by Tesseract, and then the solver's word.

mod boxes;
mod digits;
mod glance;
pub(super) mod glyph;
mod ink;
mod players;
mod repair;
mod settle;
mod strips;
mod variants;

use std::sync::Arc;

use image::GrayImage;

use super::edges::Edges;
use super::locate::Candidate;
use super::ocr::Engine;
use super::plane::{Blob, Plane};
use super::verdict::Verdict;
use super::{Content, Doubt, Grid, Look, Mark, Reading, Refusal, SudokuReading, covers, sides};
use crate::config::theme::Theme;
use crate::pixels::{Picture, Rgb};
use crate::puzzle::sudoku::{SIZES, Shape};
use crate::puzzle::{Cell, Game};
use digits::{Recognised, Study};
pub use glance::Memory;
use glyph::{Finding, Glyph, Print};
use ink::Patch;
use strips::Typesetter;

/// Under this share of digits among its glyphs, a grid holds something else.
const LEGIBLE: f32 = 0.7;
/// Digits that read this well are the right way up: turned over, the 3s, 4s and 7s would not.
const UPRIGHT: f32 = 0.95;

/// With more than this share of a cell off the picture, its digit may be cut.
const MAX_CROP: f32 = 0.25;

const STRAY: &str = "a part of a larger grid, with no Sudoku boxes";

/// A grid that looks like a Sudoku, before any digit is read.
pub struct Page {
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

/// The strips that Tesseract was given, each with what it read.
pub type StripLog = Vec<(GrayImage, String)>;

/// A lattice as it is, or as a 9×9 whose cells are ruled into halves or thirds.
pub fn ruling(candidate: &Candidate) -> Candidate {
    let size = candidate.grid.size();
    let coarse = [18, 27]
        .contains(&size)
        .then(|| Grid::from_fn(9, |row, col| candidate.grid.corner(row * size / 9, col * size / 9)));
    coarse.map_or_else(|| candidate.clone(), |grid| Candidate { grid, ..*candidate })
}

/// Whether a Sudoku is on paper: on a screen, most cells have exactly the fill of another.
pub fn is_printed(reading: &Reading) -> bool {
    reading.game() == Game::Sudoku && is_paper(&reading.look.fills)
}

fn is_paper(fills: &[Rgb]) -> bool {
    3 * fills.windows(2).filter(|pair| pair[0] == pair[1]).count() < fills.len()
}

/// The digit that each piece of ink is, or 0.
pub fn read_labels<'a>(
    ink: &Plane,
    blobs: impl Iterator<Item = &'a Blob>,
    size: usize,
    engine: &mut Engine,
) -> Vec<u8> {
    let glyphs: Vec<Glyph> = blobs.map(|blob| Glyph::cut(ink, blob, blob.peak)).collect();
    let mut typesetter = Typesetter { engine, print: Print::of(glyphs.iter(), false), size, log: None };
    Study::begin(&mut typesetter, &glyphs.iter().collect::<Vec<_>>())
        .finish(&mut typesetter)
        .costs
        .iter()
        .map(repair::likeliest)
        .collect()
}

impl Page {
    /// The page, or the verdict that needs no digit to be read.
    pub fn of(picture: &Picture, candidate: &Candidate) -> Result<Self, Box<Verdict>> {
        let (grid, size) = (candidate.grid.clone(), candidate.grid.size());
        let dropped = |why: &str| Err(Verdict::Dropped(why.into()).into());
        let unsure = |refusal: Refusal| Err(Verdict::Unsure(Doubt::new(Game::Sudoku, &candidate.grid, refusal)).into());
        let (weights, edges) = (boxes::weights(picture, &grid), Edges::of(picture, &grid));
        let ruled = boxes::shapes(size, &weights);
        let has_other_boxes = ruled.is_empty() && boxes::has_heavy_lines(size, &weights);
        // Eighty-one cells do not fit the rules by chance, but a corner of a larger board may.
        let is_part = !SIZES.contains(&size)
            || has_other_boxes
            || size < 9 && (edges.are_cut() || !candidate.whole && edges.leave_the_picture());
        let is_cut =
            edges.leave_the_picture() && (is_part || !candidate.whole) && (has_other_boxes || !ruled.is_empty());
        if !SIZES.contains(&size) && !is_cut {
            return dropped(&format!("no Sudoku has {size} cells a side"));
        }
        let is_stray = !candidate.whole && ruled.is_empty();
        if is_stray && size < 9 && !is_cut {
            return dropped(STRAY);
        }
        let findings = Cell::all(size).map(|cell| glyph::isolate(&Patch::of(picture, &grid, cell), size > 9)).collect();
        let fills: Vec<Rgb> = Cell::all(size).map(|cell| glance::fill(picture, &grid, cell)).collect();
        let covered =
            if is_paper(&fills) { Vec::new() } else { covers::find(picture, &grid, &sides::strokes(picture, &grid)) };
        let variant = if candidate.whole { variants::with_extra_marks(picture, &grid, &fills) } else { None };
        let inner = grid.bbox().grown(-(MAX_CROP * grid.pitch()) as i32);
        let is_part = is_part || !is_paper(&fills) && inner.clipped(picture.width(), picture.height()) != Some(inner);
        let refusal = variant
            .or_else(|| (!covered.is_empty()).then(|| Refusal::covered(covered)))
            .or_else(|| is_part.then(|| edges.refusal()));
        let mut page = Self { grid, ruled, is_stray, findings, print: Print::default(), refusal }.measured();
        let upright =
            page.findings.iter().flat_map(|finding| &finding.glyph).filter(|glyph| page.print.is_ink(glyph.contrast));
        if 3 * upright.clone().filter(|glyph| glyph.is_upright()).count() < upright.count() {
            page = page.turned();
        }
        let glyphs = page.glyphs();
        if is_cut && is_part && glyphs.len() >= 2 {
            return unsure(edges.refusal());
        }
        // The fewest givens that can fix a solution are 4, 8 and 17 on the common sizes.
        if glyphs.len() < (size * size / 6).max(4) {
            // A variant's own rules may need no givens at all.
            let refusal = page.refusal.clone().or_else(|| variants::with_sums(picture, &candidate.grid, &fills));
            let is_sudoku = !page.ruled.is_empty() && boxes::has_heavy_lines(size, &weights);
            return refusal
                .filter(|_| is_sudoku && candidate.whole)
                .map_or(dropped("too few digits for a Sudoku"), unsure);
        }
        if page.ruled.is_empty()
            && size <= 9
            && 2 * glyphs.iter().filter(|(_, glyph)| glyph.extent.0 > 0.93 * glyph.extent.1).count() > glyphs.len()
        {
            return dropped("the marks are too wide for digits");
        }
        let is_sudoku = !page.ruled.is_empty() && candidate.whole;
        // Other games have pieces too, so only digits that can be read make this a jigsaw.
        if let Some(jigsaw) = variants::jigsaw(&fills, &weights).filter(|_| candidate.whole) {
            return Ok(Self { refusal: Some(jigsaw), ..page });
        }
        page.refusal.clone().filter(|_| is_sudoku).map_or(Ok(page), unsure)
    }

    fn measured(self) -> Self {
        Self { print: Print::of(self.findings.iter().flat_map(|finding| &finding.glyph), self.grid.size() > 9), ..self }
    }

    /// The page as it is if its top is what is now its right side.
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

    pub fn read(
        self,
        picture: &Picture,
        theme: &Arc<Theme>,
        engine: &mut Engine,
        log: Option<&mut StripLog>,
    ) -> Verdict {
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
        let page = if is_over { over } else { self };
        let Some(recognised) = recognised.filter(|recognised| recognised.legible >= LEGIBLE) else {
            return Verdict::Dropped("the cells hold other things than digits".into());
        };
        let refused = page.refusal.clone().map(|refusal| Doubt::new(Game::Sudoku, &page.grid, refusal).into());
        match refused.map_or_else(|| page.settle(&recognised.costs), Err) {
            Ok(sudoku) => Verdict::Sure(Box::new(page.into_reading(picture, theme, sudoku, recognised))),
            Err(doubt) if page.is_stray && !doubt.refusal.is_certain() => Verdict::Dropped(STRAY.into()),
            Err(doubt) => Verdict::Unsure(*doubt),
        }
    }

    fn into_reading(
        self,
        picture: &Picture,
        theme: &Arc<Theme>,
        sudoku: SudokuReading,
        recognised: Recognised,
    ) -> Reading {
        let mark = |(&digit, finding): (&u8, &Finding)| match digit {
            0 if self.print.is_ink(finding.ink) => Mark::Pencil,
            0 => Mark::Empty,
            digit => Mark::Digit(digit),
        };
        let marks = sudoku.seen.digits().iter().zip(&self.findings).map(mark).collect();
        let seen = self.glyphs().into_iter().map(|(cell, _)| sudoku.seen.digit(cell));
        let look = Look {
            fills: Cell::all(self.grid.size()).map(|cell| glance::fill(picture, &self.grid, cell)).collect(),
            lines: sides::strokes(picture, &self.grid),
            print: self.print,
            digits: recognised.shapes.into_iter().zip(seen).filter(|&(_, digit)| digit != 0).collect(),
        };
        Reading { grid: self.grid, content: Content::Sudoku(sudoku), marks, theme: Arc::clone(theme), look }
    }
}
