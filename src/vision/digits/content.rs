//! What one cell holds: nothing, small marks, or a glyph in its middle that may be a digit.

use std::cmp::Reverse;
use std::ops::Range;

use super::cell::{CellImage, LINE_MARGIN};
use super::glyph::{Glyph, OUTLINE};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::colour::bytes;
use crate::vision::plane::Blob;
use crate::vision::{CellFrame, Grid};

/// Fainter than this, in grey levels, is grain or print showing through.
const MIN_CONTRAST: f32 = 9.0;
/// The same outside a cell's middle, where the remains of lines are.
const MIN_CORNER_CONTRAST: f32 = 3.0 * MIN_CONTRAST;
/// A serif's hairlines, and the diagonal of a blurred 4, reach only this share of the peak.
const HAIRLINE: f32 = 0.25;
/// A piece that never reaches this share of the peak is not of the glyph.
const SOLID: f32 = 0.55;
/// Ink of this share of the peak has the glyph's own colour, with none of the background's.
const CORE: f32 = 0.8;
/// How far from a cell's centre a digit's may be, and a pencil mark's, in cells.
const DIGIT_OFF_CENTRE: f32 = 0.24;
const MARK_OFF_CENTRE: f32 = 0.42;
/// The smallest digit and the smallest pencil mark on any site, and the largest digit, in cells.
const MIN_DIGIT_HEIGHT: f32 = 0.17;
const MIN_MARK_HEIGHT: f32 = 0.1;
const MAX_DIGIT_HEIGHT: f32 = 0.88;
/// A thin stroke that is lost leaves no wider a break than this, in cells.
const MAX_BREAK: f32 = 0.02;
/// Characters of one size, and on one line, share this much of their height.
const SAME_HEIGHT: f32 = 0.7;
/// The digits of a number are no further apart than this share of their height.
const MAX_SPACING: f32 = 0.4;
/// A piece no wider than this, in pixels, is what is left of a line.
const SLIVER: usize = 2;
/// A cell is searched for any ink along this many rows, which are closer than the smallest mark is tall.
const SCAN_ROWS: usize = 11;
/// Each row has a sample for each pixel, up to this many.
const SCAN_COLUMNS: f32 = 64.0;

/// What a cell holds, before it is compared with the others.
pub struct CellContent {
    pub glyph: Option<Glyph>,
    /// The strongest ink that is not a line.
    pub ink: f32,
    pub background: Rgb,
}

impl CellContent {
    /// On a grid that counts past 9, a glyph may be two digits side by side.
    pub fn of(picture: &Picture, grid: &Grid, cell: Cell) -> Self {
        match flat_colour(picture, &grid.frame(cell)) {
            Some(background) => Self { glyph: None, ink: 0.0, background },
            None => Self::of_image(&CellImage::of(picture, grid, cell), grid.size() > 9),
        }
    }

    fn of_image(image: &CellImage, has_pairs: bool) -> Self {
        let (peak, background, side) = (image.peak(), image.background, image.ink.width);
        if peak < MIN_CONTRAST {
            return Self { glyph: None, ink: strongest_mark(&image.ink.blobs(MIN_CORNER_CONTRAST), side), background };
        }
        let mut pieces = solid_pieces(image, peak);
        let ink = if pieces.iter().any(|piece| is_inside(piece, side)) {
            peak.max(strongest_mark(&pieces, side))
        } else {
            0.0
        };
        if pieces.is_empty() {
            return Self { glyph: None, ink, background };
        }
        let mut main = pieces.remove(0);
        while let Some(index) =
            pieces.iter().position(|piece| is_broken_off(&main, piece, side) || has_pairs && are_a_pair(&main, piece))
        {
            main.absorb(&pieces.remove(index));
        }
        let is_large = main.ys.len().max(main.xs.len()) as f32 >= MIN_DIGIT_HEIGHT * side as f32;
        if !is_large || !is_central(&main, side) {
            return Self { glyph: None, ink, background };
        }
        let is_crowded = pieces.iter().any(|piece| is_other_character(&main, piece, side));
        let core = main.pixels.iter().copied().filter(|&index| image.ink.values[index] >= CORE * peak.min(main.peak));
        let glyph = Glyph { colour: image.colour(core), is_crowded, ..Glyph::cut(&image.ink, &main, peak) };
        Self { glyph: Some(glyph), ink, background }
    }
}

/// The colour of a cell that has nothing in it. That is most cells on a screen, and costs little to see.
fn flat_colour(picture: &Picture, frame: &CellFrame) -> Option<Rgb> {
    let span = 1.0 - 2.0 * LINE_MARGIN;
    let columns = (span * frame.width()).clamp(2.0, SCAN_COLUMNS) as usize;
    let place = |index: usize, count: usize| span * (index as f32 / (count - 1) as f32 - 0.5);
    let middle = frame.pixel(picture, 0.0, 0.0);
    let (mut low, mut high) = (middle, middle);
    for row in 0..SCAN_ROWS {
        for column in 0..columns {
            let pixel = frame.pixel(picture, place(column, columns), place(row, SCAN_ROWS));
            for channel in 0..3 {
                low[channel] = low[channel].min(pixel[channel]);
                high[channel] = high[channel].max(pixel[channel]);
            }
        }
        if (0..3).any(|channel| f32::from(high[channel] - low[channel]) >= MIN_CONTRAST) {
            return None;
        }
    }
    Some(bytes([0, 1, 2].map(|channel| f32::from(low[channel]).midpoint(high[channel].into()))))
}

/// The strength of the strongest piece that has a pencil mark's size. It may lie mostly outside the cell's middle.
fn strongest_mark(pieces: &[Blob], side: usize) -> f32 {
    let marks = pieces.iter().filter(|piece| {
        is_inside(piece, side) && piece.ys.len() as f32 > MIN_MARK_HEIGHT * side as f32 && 2 * piece.xs.len() < side
    });
    marks.map(|mark| mark.peak).fold(0.0, f32::max)
}

/// The pieces of ink, with the largest central one first. They are cut at the lowest level at which that one is free:
/// a low level keeps hairlines, and a higher one parts a digit from what is left of a line.
fn solid_pieces(image: &CellImage, peak: f32) -> Vec<Blob> {
    let (side, mut pieces) = (image.ink.width, Vec::new());
    for level in [HAIRLINE, OUTLINE, SOLID] {
        pieces = image.ink.blobs(level * peak);
        pieces.retain(|piece| piece.peak >= SOLID * peak && off_centre(piece, side) < MARK_OFF_CENTRE);
        pieces.sort_by_key(|piece| Reverse((is_central(piece, side), piece.pixels.len())));
        if pieces.first().is_some_and(|main| is_inside(main, side) && is_central(main, side)) {
            break;
        }
    }
    pieces
}

fn is_inside(blob: &Blob, side: usize) -> bool {
    blob.xs.start.min(blob.ys.start) > 0 && blob.xs.end.max(blob.ys.end) < side
}

/// In cells, along the axis on which it is further.
fn off_centre(blob: &Blob, side: usize) -> f32 {
    let (x, y) = blob.centre();
    (x / side as f32 - 0.5).abs().max((y / side as f32 - 0.5).abs())
}

fn is_central(blob: &Blob, side: usize) -> bool {
    off_centre(blob, side) <= DIGIT_OFF_CENTRE
}

/// The pixels between two ranges, which is negative where they overlap.
fn gap(a: &Range<usize>, b: &Range<usize>) -> f32 {
    a.start.max(b.start) as f32 - a.end.min(b.end) as f32
}

/// Whether a piece is a part of the glyph that a thin stroke left apart.
fn is_broken_off(main: &Blob, piece: &Blob, side: usize) -> bool {
    let height = (main.ys.end.max(piece.ys.end) - main.ys.start.min(piece.ys.start)) as f32;
    gap(&main.xs, &piece.xs) < 0.0
        && gap(&main.ys, &piece.ys) <= MAX_BREAK * side as f32
        && height < MAX_DIGIT_HEIGHT * side as f32
}

fn are_a_pair(main: &Blob, piece: &Blob) -> bool {
    let are_level = -gap(&main.ys, &piece.ys) >= SAME_HEIGHT * main.ys.len().max(piece.ys.len()) as f32;
    are_level && gap(&main.xs, &piece.xs) <= MAX_SPACING * main.ys.len() as f32
}

fn is_other_character(main: &Blob, piece: &Blob, side: usize) -> bool {
    is_inside(piece, side) && piece.ys.len() as f32 >= SAME_HEIGHT * main.ys.len() as f32 && piece.xs.len() > SLIVER
}
