//! What there is to draw: shapes in cell coordinates. Every picture of a board is made from one of these.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;

use foldhash::quality::FixedState;
use image::{RgbImage, RgbaImage};
use tiny_skia::{Path, PathBuilder};

use super::canvas::{Canvas, stroked, through};
use super::colours::{DARK_INK, PAPER};
use super::lettering::{self, DIGIT_HEIGHT};
use crate::pixels::{ImagePoint, ImageRect, Rgb};
use crate::puzzle::{Cell, Side};
use crate::vision::Grid;

/// A clean picture's board is about this many pixels wide, unless that would make its cells smaller than `MIN_CELL`.
const BOARD: i32 = 720;
const MIN_CELL: i32 = 48;
pub const MARGIN: i32 = 36;
/// Lines in pixels of a clean picture. Even widths give sharp edges.
const THIN: f32 = 2.0;
const THICK: f32 = 6.0;
const FRAME: f32 = 8.0;
/// How far bold strokes spread to each side, as a share of the text's height.
const BOLD: f32 = 0.028;

/// A row and a column, in cells. (0.5, 0.5) is the middle of the first cell.
pub type Place = (f32, f32);

/// Every length is in cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Polygon(Vec<Place>),
    /// A line with round ends, and its width.
    Line(Place, Place, f32),
    /// The sides of a polygon, and their width.
    Outline(Vec<Place>, f32),
    Ring {
        centre: Place,
        radius: f32,
        width: f32,
    },
    /// One line of text, whose digits are `height` tall.
    Text {
        centre: Place,
        height: f32,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub shape: Shape,
    pub colour: Rgb,
    pub opacity: f32,
}

/// Items from the back to the front, on a board of `size` cells a side.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: usize,
    pub items: Vec<Item>,
}

/// The place `x` cells right of a cell's middle and `y` below it.
pub fn at(cell: Cell, x: f32, y: f32) -> Place {
    (cell.row as f32 + 0.5 + y, cell.col as f32 + 0.5 + x)
}

/// The corners of a square around a cell's middle. A `reach` of 0.5 is the whole cell.
pub fn square(cell: Cell, reach: f32) -> Vec<Place> {
    [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)].map(|(x, y)| at(cell, x, y)).into()
}

/// The corners of a regular polygon around a place in a cell. With many it is a disc, in any perspective.
pub fn round(cell: Cell, (x, y): (f32, f32), radius: f32, corners: usize) -> Vec<Place> {
    let angles = (0..corners).map(|corner| (std::f32::consts::TAU * corner as f32 / corners as f32).sin_cos());
    angles.map(|(sin, cos)| at(cell, x + radius * cos, y + radius * sin)).collect()
}

/// The corners of a rectangle from its top left to its bottom right, rounded by `radius`.
pub fn rounded((top, left): Place, (bottom, right): Place, radius: f32) -> Vec<Place> {
    let [top, left, bottom, right] = [top + radius, left + radius, bottom - radius, right - radius];
    let mut places = Vec::new();
    for (quarter, (row, col)) in [(bottom, right), (bottom, left), (top, left), (top, right)].into_iter().enumerate() {
        let turns = [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| (quarter as f32 + part) * std::f32::consts::FRAC_PI_2);
        places.extend(turns.map(|angle| (row + radius * angle.sin(), col + radius * angle.cos())));
    }
    places
}

/// The two ends of a side.
pub fn ends(side: Side) -> (Place, Place) {
    (at(side.second, -0.5, -0.5), at(side.first, 0.5, 0.5))
}

impl Scene {
    pub fn new(size: usize) -> Self {
        Self { size, items: Vec::new() }
    }

    pub fn add(&mut self, shape: Shape, colour: Rgb) {
        self.add_faint(shape, colour, 1.0);
    }

    pub fn add_faint(&mut self, shape: Shape, colour: Rgb, opacity: f32) {
        self.items.push(Item { shape, colour, opacity });
    }

    pub fn fill(&mut self, cell: Cell, colour: Rgb, opacity: f32) {
        self.add_faint(Shape::Polygon(square(cell, 0.5)), colour, opacity);
    }

    /// Adds text in thick strokes. The font has one weight, so it is drawn a little to each side.
    pub fn bold(&mut self, (row, col): Place, height: f32, text: &str, colour: Rgb) {
        for (down, right) in [(-0.5, -1.0), (-0.5, 1.0), (0.5, -1.0), (0.5, 1.0)] {
            let centre = (row + down * BOLD * height, col + right * BOLD * height);
            self.add(Shape::Text { centre, height, text: text.into() }, colour);
        }
    }

    /// Adds thin lines between all cells, thick ones on `heavy` sides, and the frame.
    pub fn rule(&mut self, thin_opacity: f32, heavy: impl Fn(Side) -> bool) {
        let (end, thin, thick) = (self.size as f32, self.pixels(THIN), self.pixels(THICK));
        for line in (1..self.size).map(|line| line as f32) {
            self.add_faint(Shape::Line((line, 0.0), (line, end), thin), DARK_INK, thin_opacity);
            self.add_faint(Shape::Line((0.0, line), (end, line), thin), DARK_INK, thin_opacity);
        }
        for (from, to) in Side::all(self.size).filter(|&side| heavy(side)).map(ends) {
            self.add(Shape::Line(from, to, thick), DARK_INK);
        }
        self.add(Shape::Outline(vec![(0.0, 0.0), (0.0, end), (end, end), (end, 0.0)], self.pixels(FRAME)), DARK_INK);
    }

    /// The length in cells of so many pixels of a clean picture.
    pub fn pixels(&self, count: f32) -> f32 {
        count / self.pitch() as f32
    }

    fn pitch(&self) -> i32 {
        (BOARD / self.size as i32).max(MIN_CELL)
    }

    /// The white ground of a clean picture, and where the board lies on it.
    pub(super) fn ground(&self) -> (RgbImage, Grid) {
        let side = self.pitch() * self.size as i32;
        let image = RgbImage::from_pixel((side + 2 * MARGIN) as u32, (side + 2 * MARGIN) as u32, PAPER.into());
        (image, Grid::filling(self.size, ImageRect { x: MARGIN, y: MARGIN, width: side, height: side }))
    }

    /// A clean picture, on white.
    pub fn image(&self) -> RgbImage {
        let (mut image, grid) = self.ground();
        self.paint(&mut image, &grid);
        image
    }

    /// One `area` of it, on nothing. Alpha is how much a pixel differs between a black ground and a white one.
    pub fn layer(&self, grid: &Grid, area: ImageRect) -> RgbaImage {
        let (width, height, grid) = (area.width as u32, area.height as u32, grid.relative_to(area.x, area.y));
        let [black, white] = [0, u8::MAX].map(|ground| {
            let mut image = RgbImage::from_pixel(width, height, [ground; 3].into());
            self.paint(&mut image, &grid);
            image
        });
        let mut layer = RgbaImage::new(width, height);
        for ((pixel, black), white) in layer.pixels_mut().zip(black.pixels()).zip(white.pixels()) {
            if let alpha @ 1.. = u8::MAX - white[1].saturating_sub(black[1]) {
                let [red, green, blue] =
                    black.0.map(|channel| (u32::from(channel) * 255 / u32::from(alpha)).min(255) as u8);
                pixel.0 = [red, green, blue, alpha];
            }
        }
        layer
    }

    /// Draws it into a picture, in the perspective of `grid`.
    pub fn paint(&self, image: &mut RgbImage, grid: &Grid) {
        let mut canvas = Canvas::new(image);
        self.items.iter().for_each(|item| canvas.faint(item.opacity).fill(item.shape.path(grid), item.colour));
    }
}

impl Shape {
    /// Its outline in a picture, in the perspective of `grid`.
    pub(super) fn path(&self, grid: &Grid) -> Option<Path> {
        let points =
            |places: &[Place]| places.iter().map(|&(row, col)| grid.point(row, col)).collect::<Vec<ImagePoint>>();
        match *self {
            Self::Polygon(ref corners) => through(&points(corners), false),
            Self::Line(from, to, width) => stroked(through(&points(&[from, to]), false), width * grid.pitch()),
            Self::Outline(ref corners, width) => stroked(through(&points(corners), true), width * grid.pitch()),
            Self::Ring { centre: (row, col), radius, width } => {
                let centre = grid.point(row, col);
                stroked(PathBuilder::from_circle(centre.x, centre.y, radius * grid.pitch()), width * grid.pitch())
            }
            Self::Text { centre: (row, col), height, ref text } => {
                let em = height / DIGIT_HEIGHT;
                let (left, baseline) = (-lettering::text_width(text, em) / 2.0, height / 2.0);
                lettering::trace(text, |x, y| grid.point(row + (baseline + y * em), col + (left + x * em)))
            }
        }
    }
}

impl Item {
    /// The same for equal items, by which one is known again in the next scene.
    pub(super) fn key(&self) -> u64 {
        let (places, lengths, text): (&[Place], _, &str) = match &self.shape {
            Shape::Polygon(corners) => (corners, [0.0; 2], ""),
            Shape::Line(from, to, width) => (&[*from, *to], [*width, 0.0], ""),
            Shape::Outline(corners, width) => (corners, [*width, 0.0], ""),
            Shape::Ring { centre, radius, width } => (&[*centre], [*radius, *width], ""),
            Shape::Text { centre, height, text } => (&[*centre], [*height, 0.0], text),
        };
        let mut hasher = FixedState::default().build_hasher();
        (discriminant(&self.shape), self.colour, self.opacity.to_bits(), lengths.map(f32::to_bits), text)
            .hash(&mut hasher);
        places.iter().for_each(|(row, col)| (row.to_bits(), col.to_bits()).hash(&mut hasher));
        hasher.finish()
    }
}
