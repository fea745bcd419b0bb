//! Everything about a grid that is known before its digits are read: its boxes, its glyphs, and why it may be refused.

use super::other_games::{self, Screening};
use super::{NOT_DIGITS, boxes, glance, is_paper, variants};
use crate::game::Verdict;
use crate::games::sudoku::{SIZES, Shape, Sudoku};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::colour::distance;
use crate::vision::digits::content::CellContent;
use crate::vision::digits::glyph::Glyph;
use crate::vision::digits::style::DigitStyle;
use crate::vision::edges::Edges;
use crate::vision::locate::Candidate;
use crate::vision::{Grid, Refusal, covers, sides};

/// From this size up, the cells do not fit the rules by chance. A smaller grid may be a corner of a larger board.
const LARGE: usize = 9;
/// A board that the picture cuts is reported if it shows this many digits.
const MIN_DIGITS_IF_CUT: usize = 2;

pub const STRAY: &str = "a part of a larger grid, with no Sudoku boxes";
pub const BADGES: &str = "the marks are discs or badges, and there are no Sudoku boxes";

/// A grid that looks like a Sudoku.
pub struct Survey {
    pub grid: Grid,
    /// The shapes of box that the lines show.
    pub ruled: Vec<Shape>,
    /// Whether those lines are heavier beyond doubt.
    pub has_boxes: bool,
    /// Whether nothing but its digits speaks for this part of a larger grid.
    pub is_stray: bool,
    /// Whether it looks like another game, so that it counts only if it is read and solved.
    pub has_badges: bool,
    pub cells: Vec<CellContent>,
    pub style: DigitStyle,
    /// Why it must not be answered, if it does hold digits.
    pub refusal: Option<Refusal>,
}

fn dropped<T>(why: &str) -> Result<T, Box<Verdict>> {
    Err(Verdict::no_board(why).into())
}

fn unsure<T>(grid: &Grid, refusal: Refusal) -> Result<T, Box<Verdict>> {
    Err(Verdict::unsure(&Sudoku, grid, refusal).into())
}

/// A little under the fewest givens that can fix a solution, which are 4, 8 and 17 on the common sizes.
fn fewest_digits(size: usize) -> usize {
    (size * size / 6).max(4)
}

impl Survey {
    /// The survey, or the verdict that needs no digit to be read. The cheapest reasons to drop a grid come first.
    pub fn of(picture: &Picture, candidate: &Candidate) -> Result<Self, Box<Verdict>> {
        let (grid, size) = (&candidate.grid, candidate.grid.size());
        let (weights, edges) = (boxes::weights(picture, grid), Edges::of(picture, grid));
        let (ruled, has_heavy_lines) = (boxes::shapes(size, &weights), boxes::has_heavy_lines(size, &weights));
        let (is_ruled, has_long_lines) = (!ruled.is_empty(), boxes::has_long_heavy_lines(size, &weights));
        let has_boxes = is_ruled && has_long_lines;
        let is_part = !SIZES.contains(&size)
            || has_heavy_lines && !is_ruled
            || size < LARGE && (edges.are_cut() || !candidate.whole && edges.leave_the_picture());
        let is_cut = edges.touch_the_picture() && (is_part || !candidate.whole) && (is_ruled || has_long_lines);
        if !SIZES.contains(&size) && !is_cut {
            return dropped(&format!("no Sudoku has {size} cells a side"));
        }
        let is_stray = !candidate.whole && !is_ruled;
        // With heavy lines in the wrong places it is a row off the board, which a doubt about it would hide.
        if is_stray && (size < LARGE || has_long_lines) && !is_cut {
            return dropped(STRAY);
        }
        let has_badges = !has_boxes && other_games::has_badges(picture, grid);
        if has_badges && (size < LARGE || is_part) {
            return dropped(BADGES);
        }
        let Some(cells) = contents(picture, grid, has_boxes) else { return dropped(NOT_DIGITS) };
        let style = style_of(&cells, size);
        let survey = Self { grid: grid.clone(), ruled, has_boxes, is_stray, has_badges, cells, style, refusal: None };
        let survey = if survey.is_sideways() { survey.turned() } else { survey };

        let glyphs = survey.glyphs();
        let (is_sparse, is_sudoku) =
            (glyphs.len() < fewest_digits(size), is_ruled && has_heavy_lines && candidate.whole);
        let too_few = "too few digits for a Sudoku";
        if is_sparse && !is_sudoku && !is_cut {
            return dropped(too_few);
        }
        let fills: Vec<Rgb> = Cell::all(size).map(|cell| glance::fill(picture, grid, cell)).collect();
        let is_part = is_part || !is_paper(&fills) && !grid.is_within(picture);
        if is_cut && is_part && show_digits(&glyphs) {
            return unsure(grid, edges.refusal());
        }
        let refusal = drawn_over(picture, candidate, &fills).or_else(|| is_part.then(|| edges.refusal()));
        if is_sparse || !SIZES.contains(&size) {
            // A variant's own rules may need no givens at all.
            return match refusal.or_else(|| variants::with_sums(picture, grid, &fills)) {
                Some(refusal) if is_sudoku => unsure(grid, refusal),
                _ => dropped(too_few),
            };
        }
        // Other games have pieces too, so only digits that can be read make this a jigsaw.
        match (variants::jigsaw(&fills, &weights).filter(|_| candidate.whole), refusal) {
            (None, Some(refusal)) if is_ruled && candidate.whole && !has_badges => unsure(grid, refusal),
            (jigsaw, refusal) => Ok(Self { refusal: jigsaw.or(refusal), ..survey }),
        }
    }

    /// Digits are taller than they are wide, so two glyphs in three that are not mean a quarter turn.
    fn is_sideways(&self) -> bool {
        let glyphs = self.cells.iter().flat_map(|content| &content.glyph);
        let inked = glyphs.filter(|glyph| self.style.is_ink(glyph.contrast));
        3 * inked.clone().filter(|glyph| glyph.is_upright()).count() < inked.count()
    }

    /// The survey as it is if its top is what is now its right side.
    pub fn turned(&self) -> Self {
        let size = self.grid.size();
        let sources = Cell::all(size).map(|cell| &self.cells[Cell::new(cell.col, size - 1 - cell.row).index(size)]);
        let cells: Vec<_> =
            sources.map(|was| CellContent { glyph: was.glyph.as_ref().map(Glyph::turned), ..*was }).collect();
        let ruled = self.ruled.iter().filter_map(|shape| Shape::new(shape.box_cols(), shape.box_rows())).collect();
        Self { grid: self.grid.turned(), ruled, ..self.with_cells(cells) }
    }

    pub fn with_cells(&self, cells: Vec<CellContent>) -> Self {
        let (grid, ruled, refusal) = (self.grid.clone(), self.ruled.clone(), self.refusal.clone());
        Self { style: style_of(&cells, grid.size()), grid, ruled, cells, refusal, ..*self }
    }

    /// The glyphs that have the size and strength of digits.
    pub fn glyphs(&self) -> Vec<(Cell, &Glyph)> {
        let cells = Cell::all(self.grid.size()).zip(&self.cells);
        let found = cells.filter_map(|(cell, content)| Some((cell, content.glyph.as_ref()?)));
        found.filter(|(_, glyph)| self.style.is_digit(glyph)).collect()
    }
}

/// Whether enough of a cut board's glyphs are digits to call it a Sudoku.
fn show_digits(glyphs: &[(Cell, &Glyph)]) -> bool {
    glyphs.iter().filter(|(_, glyph)| other_games::is_digit_at_any_turn(glyph)).nth(MIN_DIGITS_IF_CUT - 1).is_some()
}

/// What each cell holds. A grid without boxes is given up as soon as its first glyphs prove to be no digits.
fn contents(picture: &Picture, grid: &Grid, has_boxes: bool) -> Option<Vec<CellContent>> {
    let (mut cells, mut screening) = (Vec::new(), Screening::default());
    for cell in Cell::all(grid.size()) {
        let content = CellContent::of(picture, grid, cell);
        if !has_boxes && content.glyph.as_ref().is_some_and(|glyph| screening.rules_out(glyph)) {
            return None;
        }
        cells.push(content);
    }
    Some(cells)
}

fn style_of(cells: &[CellContent], size: usize) -> DigitStyle {
    DigitStyle::of(cells.iter().flat_map(|content| &content.glyph), size > 9)
}

/// The refusal of a board with a variant's marks on it, or with something lying over it.
fn drawn_over(picture: &Picture, candidate: &Candidate, fills: &[Rgb]) -> Option<Refusal> {
    let grid = &candidate.grid;
    let variant = if candidate.whole { variants::with_extra_marks(picture, grid, fills) } else { None };
    // A grid that was fitted to a slanting board misses its thin lines here and there.
    if variant.is_some() || is_paper(fills) || grid.slants() {
        return variant;
    }
    let mut unruled = covers::unruled(grid.size(), &sides::strokes(picture, grid));
    if are_highlighted(&unruled, fills) {
        unruled.clear();
    }
    let covered = [covers::crossed(picture, grid), covers::unframed(picture, grid), unruled].concat();
    (!covered.is_empty()).then(|| Refusal::covered(covered))
}

/// Whether some cells have the fill of a whole row and a whole column, as a selected cell's box does. Thin lines may
/// not show on it.
fn are_highlighted(cells: &[Cell], fills: &[Rgb]) -> bool {
    const SAME_FILL: u8 = 6;
    let Some(first) = cells.first() else { return false };
    let size = fills.len().isqrt();
    let is_alike = |cell: &Cell| distance(fills[cell.index(size)], fills[first.index(size)]) <= SAME_FILL;
    let lit: Vec<Cell> = Cell::all(size).filter(is_alike).collect();
    // The selected cell has a fill of its own, and so may one with a mistake.
    let has_line = |line: fn(&Cell) -> usize| {
        (0..size).any(|index| lit.iter().filter(|cell| line(cell) == index).count() + 2 >= size)
    };
    cells.iter().all(is_alike) && lit.len() <= 3 * size && has_line(|cell| cell.row) && has_line(|cell| cell.col)
}
