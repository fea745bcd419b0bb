//! Marks for the live overlay. They are thin or off-centre, so that the player's own marks show through them, and each
//! kind has a shape of its own, so that none depends on its colour.

use super::colours::{DARK_INK, OUT};
use super::scene::{MARGIN, Place, at, round, square};
use super::{Scene, Shape};
use crate::pixels::Rgb;
use crate::puzzle::Cell;

/// What is still to do.
pub const INK: Rgb = [0x58, 0x10, 0xE8];
/// The same for the second of two kinds, which are then told apart at a glance.
pub const WARM_INK: Rgb = [0xE0, 0x70, 0x00];
/// In cells.
pub const STROKE: f32 = 0.05;
const DASHES: f32 = 4.0;
/// The dashed frame lies this far from the middle of its cells.
const FRAME: f32 = 0.44;

pub fn line(scene: &mut Scene, from: Place, to: Place) {
    scene.add(Shape::Line(from, to, STROKE), INK);
}

pub fn outline(scene: &mut Scene, corners: Vec<Place>) {
    scene.add(Shape::Outline(corners, STROKE), INK);
}

/// A side of a step's evidence.
pub fn dashes(scene: &mut Scene, from: Place, to: Place) {
    let place = |dash: f32| (from.0 + (to.0 - from.0) * dash / DASHES, from.1 + (to.1 - from.1) * dash / DASHES);
    for dash in (0..DASHES as usize).map(|dash| dash as f32) {
        line(scene, place(dash + 0.3), place(dash + 0.7));
    }
}

/// What is ruled out.
pub fn cross(scene: &mut Scene, (row, col): Place, arm: f32) {
    for slant in [arm, -arm] {
        scene.add(Shape::Line((row - arm, col - slant), (row + arm, col + slant), STROKE), OUT);
    }
}

/// A player's mistake: a frame, with a cross in its corner.
pub fn wrong(scene: &mut Scene, cell: Cell) {
    scene.add(Shape::Outline(square(cell, 0.43), STROKE), OUT);
    cross(scene, at(cell, 0.26, -0.26), 0.09);
}

/// Dashes along the sides where these cells end.
pub fn frame(scene: &mut Scene, cells: &[Cell]) {
    for (&cell, (x, y)) in cells.iter().flat_map(|cell| [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|way| (cell, way))) {
        if !cells.contains(&Cell::new(cell.row.wrapping_add_signed(y), cell.col.wrapping_add_signed(x))) {
            let (x, y) = (x as f32, y as f32);
            let [from, to] = [-0.5, 0.5].map(|along| at(cell, FRAME * x + along * y, FRAME * y + along * x));
            dashes(scene, from, to);
        }
    }
}

/// A cell that an earlier hint has ruled out.
pub fn dot(scene: &mut Scene, cell: Cell) {
    scene.add(Shape::Polygon(round(cell, (0.26, -0.26), 0.07, 12)), OUT);
}

/// The rows' and the columns' numbers, in the margin of a clean picture.
pub fn numbers(scene: &mut Scene) {
    let (out, height) = (-scene.pixels(MARGIN as f32 * 0.55), scene.pixels(MARGIN as f32 * 0.4));
    for (number, middle) in (1..=scene.size).map(|number| (number, number as f32 - 0.5)) {
        for centre in [(out, middle), (middle, out)] {
            scene.add(Shape::Text { centre, height, text: number.to_string() }, DARK_INK);
        }
    }
}
