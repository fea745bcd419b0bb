//! The picture that an answer is drawn into: what lies behind each cell's mark.

use image::RgbImage;

use super::scene::{self, Place};
use super::{Scene, Shape};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark};
use crate::vision::Grid;

/// How far from a cell's middle a mark is painted out, in cells: past any mark, short of the thickest line.
const ERASE_REACH: f32 = 0.43;
/// Where a cell's background is sampled: around its mark, and inside its lines.
const SAMPLE_REACH: f32 = 0.36;

pub struct Backdrop<'a> {
    pub image: &'a RgbImage,
    pub grid: &'a Grid,
}

impl Backdrop<'_> {
    /// Paints out each mark that is not the one wanted, and has `draw` put that one on the cell's own fill.
    pub fn replace_marks(
        &self,
        seen: &[Mark],
        wanted: &[Mark],
        scene: &mut Scene,
        draw: impl Fn(&mut Scene, Cell, Mark, Rgb),
    ) {
        self.replace_marks_within(ERASE_REACH, seen, wanted, scene, draw);
    }

    /// The same, painting out no further than `reach` cells from the middle.
    pub fn replace_marks_within(
        &self,
        reach: f32,
        seen: &[Mark],
        wanted: &[Mark],
        scene: &mut Scene,
        draw: impl Fn(&mut Scene, Cell, Mark, Rgb),
    ) {
        for ((cell, &seen), &wanted) in
            Cell::all(scene.size).zip(seen).zip(wanted).filter(|((_, seen), wanted)| seen != wanted)
        {
            let Some(fill) = self.fill(cell) else { continue };
            if seen != Mark::Empty {
                scene.add(Shape::Polygon(scene::square(cell, reach)), fill);
            }
            draw(scene, cell, wanted, fill);
        }
    }

    /// The colour of an empty cell, on a board where every empty cell has the same.
    pub fn blank(&self, seen: &[Mark]) -> Option<Rgb> {
        let mut fills: Vec<Rgb> = Mark::Empty.cells_in(seen).into_iter().filter_map(|cell| self.fill(cell)).collect();
        fills.sort_unstable();
        fills.get(fills.len() / 2).copied()
    }

    /// `None` outside the picture.
    pub fn pixel(&self, (row, col): Place) -> Option<Rgb> {
        let point = Some(self.grid.point(row, col)).filter(|point| point.x >= 0.0 && point.y >= 0.0)?;
        Some(self.image.get_pixel_checked(point.x as u32, point.y as u32)?.0)
    }

    /// The middle one in brightness of some pixels around a cell's mark.
    pub fn fill(&self, cell: Cell) -> Option<Rgb> {
        let corners = scene::square(cell, SAMPLE_REACH);
        let mut samples: Vec<Rgb> = Vec::new();
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let places = [0.0, 0.2, 0.4, 0.6, 0.8]
                .map(|share| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share));
            samples.extend(places.into_iter().filter_map(|place| self.pixel(place)));
        }
        samples.sort_by_key(|colour| colour.iter().map(|&channel| u32::from(channel)).sum::<u32>());
        samples.get(samples.len() / 2).copied()
    }
}
