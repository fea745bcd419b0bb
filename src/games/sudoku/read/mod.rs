//! Reads a candidate grid as a Sudoku: glyphs by geometry, digits by one reader or two, and then the solver's check.

mod boxes;
pub mod controls;
mod glance;
mod other_games;
mod players;
mod printed;
mod repair;
mod settle;
mod survey;
mod variants;
mod vote;

use std::sync::Arc;

use glance::SudokuLook;
use survey::Survey;
pub use vote::vote;

use super::{Board, Sudoku, SudokuBoard};
use crate::config::theme::Theme;
use crate::game::{Doubt, Reading, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::Mark;
use crate::vision::Grid;
use crate::vision::digits::content::CellContent;
use crate::vision::digits::shape::Shape;
use crate::vision::digits::style::DigitStyle;
use crate::vision::digits::{Recognised, Recogniser};
use crate::vision::locate::Candidate;
use crate::vision::ocr::{DigitReader, Ocr, ReadError};

/// Under this share of digits among its glyphs, a grid holds something else.
const LEGIBLE: f32 = 0.7;
/// A grid whose first reading is less legible than this is not read further.
const PROMISING: f32 = LEGIBLE / 2.0;
/// Digits that read this well are the right way up: turned over, the 3s, 4s and 7s would not.
const UPRIGHT: f32 = 0.95;

const NOT_DIGITS: &str = "the cells hold other things than digits";

pub fn read(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>, ocr: &mut Ocr) -> Result<Verdict, ReadError> {
    let mut survey = match Survey::of(picture, &coarsened(candidate)) {
        Ok(survey) => survey,
        Err(verdict) => return Ok(*verdict),
    };
    let mut recognised = recognise(&mut survey, ocr.reader, ocr)?;
    if recognised.is_none() && survey.has_boxes && ocr.reader == DigitReader::Auto {
        // The font may be one that only Tesseract knows, if it is installed.
        recognised = recognise(&mut survey, DigitReader::Tesseract, ocr).unwrap_or(None);
    }
    let verdict = match recognised {
        None => Verdict::no_board(NOT_DIGITS),
        Some(recognised) => {
            let refused = survey.refusal.clone().map(|refusal| Doubt::new(&Sudoku, &survey.grid, refusal).into());
            match refused.map_or_else(|| survey.settle(&recognised.costs), Err) {
                Ok((seen, board)) => {
                    return Ok(Verdict::Sure(reading(survey, picture, theme, &seen, board, recognised.shapes)));
                }
                Err(_) if survey.has_badges => Verdict::no_board(survey::BADGES),
                Err(doubt) if survey.is_stray && !doubt.refusal.is_certain() => Verdict::no_board(survey::STRAY),
                Err(doubt) => Verdict::Unsure(*doubt),
            }
        }
    };
    Ok(read_print(&survey, picture, theme, ocr)?.map_or(verdict, Verdict::Sure))
}

/// The board that a page's print makes by itself, without any handwriting or dirt.
fn read_print(
    page: &Survey,
    picture: &Picture,
    theme: &Arc<Theme>,
    ocr: &mut Ocr,
) -> Result<Option<Reading>, ReadError> {
    let papers: Vec<Rgb> = page.cells.iter().map(|content| content.background).collect();
    if page.refusal.is_some() || page.ruled.is_empty() || !is_paper(&papers) {
        return Ok(None);
    }
    for (font, survey) in
        printed::fonts(page).into_iter().flat_map(|font| printed::only(page, font).map(|only| (font, only)))
    {
        let Some(recognised) = finish(start(&survey, ocr.reader, ocr)?, ocr)? else { continue };
        if let Ok((seen, board)) = survey.settle(&recognised.costs)
            && board.corrected.is_empty()
            && printed::is_borne_out(page, font, &board.puzzle)
        {
            return Ok(Some(reading(survey, picture, theme, &seen, board, recognised.shapes)));
        }
    }
    Ok(None)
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

/// What the glyphs may be, if they are digits. The survey is turned over if they read better that way.
fn recognise(survey: &mut Survey, reader: DigitReader, ocr: &mut Ocr) -> Result<Option<Recognised>, ReadError> {
    let upright = start(survey, reader, ocr)?;
    if upright.legibility() >= UPRIGHT {
        return finish(upright, ocr);
    }
    let over = survey.turned().turned();
    let turned = start(&over, reader, ocr)?;
    if turned.legibility() <= upright.legibility() {
        return finish(upright, ocr);
    }
    let recognised = finish(turned, ocr);
    *survey = over;
    recognised
}

fn start<'a>(survey: &'a Survey, reader: DigitReader, ocr: &mut Ocr) -> Result<Recogniser<'a>, ReadError> {
    let glyphs: Vec<_> = survey.glyphs().into_iter().map(|(_, glyph)| glyph).collect();
    Recogniser::start(&glyphs, survey.style, survey.grid.size(), reader, ocr)
}

fn finish(recogniser: Recogniser, ocr: &mut Ocr) -> Result<Option<Recognised>, ReadError> {
    if recogniser.legibility() < PROMISING {
        return Ok(None);
    }
    Ok(Some(recogniser.finish(ocr)?).filter(|recognised| recognised.legible() >= LEGIBLE))
}

fn reading(
    survey: Survey,
    picture: &Picture,
    theme: &Arc<Theme>,
    seen: &Board,
    board: SudokuBoard,
    shapes: Vec<Shape>,
) -> Reading {
    let marks =
        seen.digits().iter().zip(&survey.cells).map(|(&digit, content)| mark(digit, content, survey.style)).collect();
    let read = survey.glyphs().into_iter().map(|(cell, _)| seen.digit(cell));
    let digits = shapes.into_iter().zip(read).filter(|&(_, digit)| digit != 0).collect();
    let look = Arc::new(SudokuLook::new(picture, &survey.grid, board.puzzle.clone(), survey.style, digits));
    Reading { grid: survey.grid, board: Arc::new(board), marks, theme: Arc::clone(theme), look }
}

fn mark(digit: u8, content: &CellContent, style: DigitStyle) -> Mark {
    match digit {
        0 if style.is_ink(content.ink) => Mark::Note,
        0 => Mark::Empty,
        digit => Mark::Symbol(digit),
    }
}
