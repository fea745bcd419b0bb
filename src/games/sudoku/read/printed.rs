//! A page that has been filled in by hand: its printed givens are alike in height and ink, and handwriting is not.

use super::survey::Survey;
use crate::games::sudoku::Board;
use crate::puzzle::Cell;
use crate::vision::colour::luma;
use crate::vision::digits::content::CellContent;
use crate::vision::digits::glyph::Glyph;
use crate::vision::digits::votes::{self, NO_DIGIT};

/// Prints of one font are within these factors of each other in height, in darkness and in the width of their strokes.
const PRINT: [f32; 3] = [1.08, 1.25, 1.3];
/// A glyph within this many times those bounds may be a print too, so it must not contradict the solution.
const MAYBE_PRINT: f32 = 1.3;
/// The largest groups of alike glyphs that are tried.
const TRIES: usize = 3;
/// The classifier is sure of a digit with this share of its votes.
const SURE: f32 = 0.9;
/// One in this many scrawls passes for a digit by chance.
const SCRAWLS: usize = 20;

/// The logarithms of what `PRINT` bounds. Darkness is against the cell's own paper, so that a shadow changes nothing.
fn look(content: &CellContent) -> Option<[f32; 3]> {
    let glyph = content.glyph.as_ref()?;
    let darkness = glyph.contrast / luma(content.background).max(1.0);
    Some([glyph.height().ln(), darkness.ln(), super::players::stroke(glyph)])
}

fn is_near(a: [f32; 3], b: [f32; 3], slack: f32) -> bool {
    (0..3).all(|part| (a[part] - b[part]).abs() <= slack * PRINT[part].ln())
}

/// The looks that most glyphs share, the darkest first.
pub fn fonts(survey: &Survey) -> Vec<[f32; 3]> {
    let looks: Vec<[f32; 3]> = survey.cells.iter().filter_map(look).collect();
    let group = |font: [f32; 3]| looks.iter().filter(move |&&other| is_near(font, other, 1.0));
    let middle =
        |font: [f32; 3]| [0, 1, 2].map(|part| crate::vision::stats::median(group(font).map(|look| look[part])));
    let mut fonts: Vec<[f32; 3]> = looks.iter().map(|&font| middle(middle(font))).collect();
    fonts.sort_by_key(|&font| std::cmp::Reverse(group(font).count()));
    let mut kept: Vec<[f32; 3]> = Vec::new();
    for font in fonts.into_iter().filter(|&font| (survey.grid.size()..looks.len()).contains(&group(font).count())) {
        kept.extend((kept.len() < TRIES && kept.iter().all(|&other| !is_near(font, other, 0.7))).then_some(font));
    }
    kept.sort_by(|a, b| b[1].total_cmp(&a[1]));
    kept
}

/// The survey with no other glyphs than those of one font, and then with those too that may be of it.
pub fn only(survey: &Survey, font: [f32; 3]) -> [Survey; 2] {
    [1.0, MAYBE_PRINT].map(|slack| {
        let kept = |content: &CellContent| {
            let is_alike = look(content).is_some_and(|own| is_near(font, own, slack));
            content.glyph.clone().filter(|glyph| is_alike && legible(glyph, survey.grid.size()).is_some())
        };
        survey.with_cells(survey.cells.iter().map(|content| CellContent { glyph: kept(content), ..*content }).collect())
    })
}

fn legible(glyph: &Glyph, size: usize) -> Option<usize> {
    let votes = votes::classified(glyph, size);
    Some(votes::winner(&votes)).filter(|&digit| digit != NO_DIGIT && votes[digit] >= SURE)
}

/// Whether the rest of the page bears out the solution of its `givens`: nothing like print contradicts it, and most
/// of what is legible agrees.
pub fn is_borne_out(survey: &Survey, font: [f32; 3], givens: &Board) -> bool {
    let Some(solution) = givens.solve().ok().and_then(|found| found.into_first()) else { return false };
    let (mut agreeing, mut others, mut illegible) = (0, 0, 0);
    for (cell, content) in Cell::all(givens.size()).zip(&survey.cells).filter(|(cell, _)| givens.digit(*cell) == 0) {
        let glyph = content.glyph.as_ref().filter(|glyph| glyph.height().ln() > font[0] - PRINT[1].ln());
        match glyph.and_then(|glyph| legible(glyph, givens.size())) {
            Some(digit) if digit == usize::from(solution.digit(cell)) => agreeing += 1,
            Some(_) if look(content).is_some_and(|own| is_near(font, own, MAYBE_PRINT)) => return false,
            Some(_) => others += 1,
            None => illegible += usize::from(glyph.is_some()),
        }
    }
    others <= agreeing / 2 + illegible / SCRAWLS + 1
}
