//! A clean picture of a board: flat fills, thin lines between cells, and thick ones around regions or boxes.

use image::RgbImage;

use super::colours::{DARK_INK, PAPER};
use super::symbols::Spot;
use super::{Canvas, Figure};
use crate::pixels::ImageRect;
use crate::puzzle::Game;
use crate::vision::Grid;

/// The board is about this many pixels wide, unless that would make its cells smaller than `MIN_CELL`.
const BOARD: i32 = 720;
const MIN_CELL: i32 = 48;
pub(super) const MARGIN: i32 = 36;
/// Even widths, so that lines on whole pixels have sharp edges.
const THIN: f32 = 2.0;
const THICK: f32 = 6.0;
const FRAME: f32 = 8.0;

/// Where [`redraw`] puts a board of this size.
pub(super) fn grid(size: usize) -> Grid {
    let side = (BOARD / size as i32).max(MIN_CELL) * size as i32;
    Grid::filling(size, ImageRect { x: MARGIN, y: MARGIN, width: side, height: side })
}

pub fn redraw(figure: &Figure) -> RgbImage {
    let size = figure.puzzle.size();
    let grid = &grid(size);
    let side = grid.bbox().grown(MARGIN).width as u32;
    let mut image = RgbImage::from_pixel(side, side, PAPER.into());
    let canvas = &mut Canvas::new(&mut image);
    for cell in figure.cells() {
        let spot = Spot { grid, cell };
        canvas.polygon(&spot.square(0.5), figure.fill(cell));
        spot.draw(canvas, figure.mark(cell), figure.ink(cell));
    }
    let thin_opacity = if figure.puzzle.game() == Game::Queens { 0.45 } else { 0.3 };
    for line in 1..size {
        canvas.faint(thin_opacity).line(grid.corner(line, 0), grid.corner(line, size), THIN, DARK_INK);
        canvas.faint(thin_opacity).line(grid.corner(0, line), grid.corner(size, line), THIN, DARK_INK);
    }
    for [from, to] in figure.borders() {
        canvas.line(grid.corner(from.row, from.col), grid.corner(to.row, to.col), THICK, DARK_INK);
    }
    canvas.outline(&grid.corners(), FRAME, DARK_INK);
    image
}
