//! The tray's icon: a small board, and a sign whose shape tells what the daemon is doing.

use image::RgbaImage;

use super::colours::{DARK_INK, OUT, PAPER};
use super::scene::{round, rounded};
use super::{Scene, Shape, pen};
use crate::pixels::ImageRect;
use crate::puzzle::Cell;
use crate::vision::Grid;

const SIDE: i32 = 64;
const CROWN: [(f32, f32); 7] =
    [(0.74, 0.26), (0.32, 0.17), (0.5, 0.36), (0.22, 0.5), (0.5, 0.64), (0.32, 0.83), (0.74, 0.74)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    Working,
    Failed,
}

pub fn icon(activity: Activity) -> RgbaImage {
    let (mut scene, cell) = (Scene::new(1), Cell::new(0, 0));
    let tile = Shape::Polygon(rounded((0.03, 0.03), (0.97, 0.97), 0.2));
    let dot = |x: f32, y: f32| Shape::Polygon(round(cell, (x, y), 0.09, 16));
    let (fill, ink, signs) = match activity {
        Activity::Idle => (pen::INK, PAPER, vec![Shape::Polygon(CROWN.into())]),
        Activity::Working => ([0xFF, 0xC8, 0x00], DARK_INK, [-0.26, 0.0, 0.26].map(|x| dot(x, 0.0)).into()),
        Activity::Failed => (OUT, PAPER, vec![Shape::Line((0.24, 0.5), (0.52, 0.5), 0.17), dot(0.0, 0.26)]),
    };
    scene.add(tile, fill);
    signs.into_iter().for_each(|sign| scene.add(sign, ink));
    let area = ImageRect { x: 0, y: 0, width: SIDE, height: SIDE };
    scene.layer(&Grid::filling(1, area), area)
}
