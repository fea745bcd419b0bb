//! Marks for the live overlay. They are thin or off-centre, so that the player's own marks show through them, and each
//! kind has a shape of its own, so that none depends on its colour.

use super::colours::OUT;
use super::scene::{Place, at, square};
use super::{Scene, Shape};
use crate::pixels::Rgb;
use crate::puzzle::Cell;

/// What is still to do.
pub const INK: Rgb = [0x58, 0x10, 0xE8];
/// In cells.
pub const STROKE: f32 = 0.05;
const DASHES: f32 = 4.0;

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
