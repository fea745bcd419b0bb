//! A grid: the map from cell coordinates to pixels that reading, drawing and clicking all go through.

use super::colour::typical;
use crate::pixels::{ImagePoint, ImageRect, Picture, Rgb};
use crate::puzzle::Cell;

/// No mark reaches into this share of its cell, from any side, so a crop may take it.
pub(super) const RIM: f32 = 0.25;
/// In any view that can be read, no side of a board is this many times longer than another.
const FORESHORTENING: f32 = 2.2;
/// How much taller than wide a cell may be without perspective, or the reverse. Boards in a terminal reach 1.32.
pub const STRETCH: f32 = 1.42;
/// Opposite sides whose lengths differ by less than this share are parallel.
const PARALLEL: f32 = 0.015;

/// The (n+1)² lattice points of an n × n board, so that paper may curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    size: usize,
    points: Vec<ImagePoint>,
}

impl Grid {
    /// A grid of `size` cells a side, whose lattice points are `place(row, column)`.
    pub fn from_fn(size: usize, mut place: impl FnMut(usize, usize) -> ImagePoint) -> Self {
        let size = size.max(1);
        Self { size, points: Cell::all(size + 1).map(|at| place(at.row, at.col)).collect() }
    }

    /// An upright grid of equal cells that fills `area`.
    pub fn filling(size: usize, area: ImageRect) -> Self {
        let along = |start: i32, length: i32, line: usize| start as f32 + length as f32 * line as f32 / size as f32;
        Self::from_fn(size, |row, col| ImagePoint::new(along(area.x, area.width, col), along(area.y, area.height, row)))
    }

    /// Cells a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Where grid lines `row` and `col` cross.
    #[inline]
    pub fn corner(&self, row: usize, col: usize) -> ImagePoint {
        self.points[row * (self.size + 1) + col]
    }

    /// The pixel at a place given in cells; (0.5, 0.5) is the middle of the first. Places outside are extrapolated.
    #[inline]
    pub fn point(&self, row: f32, col: f32) -> ImagePoint {
        let r = (row.max(0.0) as usize).min(self.size - 1);
        let c = (col.max(0.0) as usize).min(self.size - 1);
        let across = |r: usize| self.corner(r, c).towards(self.corner(r, c + 1), col - c as f32);
        across(r).towards(across(r + 1), row - r as f32)
    }

    pub fn centre(&self, cell: Cell) -> ImagePoint {
        self.point(cell.row as f32 + 0.5, cell.col as f32 + 0.5)
    }

    /// One cell's own map, which is cheaper than [`point`](Self::point) and as good within the cell.
    pub fn frame(&self, cell: Cell) -> CellFrame {
        let (row, col) = (cell.row as f32, cell.col as f32);
        let step = |from: ImagePoint, to: ImagePoint| ImagePoint::new(to.x - from.x, to.y - from.y);
        CellFrame {
            centre: self.centre(cell),
            right: step(self.point(row + 0.5, col), self.point(row + 0.5, col + 1.0)),
            down: step(self.point(row, col + 0.5), self.point(row + 1.0, col + 0.5)),
        }
    }

    /// The outer corners, clockwise from the first cell's.
    pub fn corners(&self) -> [ImagePoint; 4] {
        let n = self.size;
        [(0, 0), (0, n), (n, n), (n, 0)].map(|(row, col)| self.corner(row, col))
    }

    /// Whether two grids are rival readings of one board.
    pub fn overlaps(&self, other: &Self) -> bool {
        let (a, b) = (self.bbox(), other.bbox());
        a.intersection(b).is_some_and(|shared| 3 * shared.area() > 2 * a.area().max(b.area()))
    }

    /// Whether two grids are the same, as far as the network could tell.
    pub fn coincides(&self, other: &Self) -> bool {
        let is_near = |(a, b): (ImagePoint, ImagePoint)| a.distance(b) < 0.08 * self.pitch();
        self.size == other.size && self.corners().into_iter().zip(other.corners()).all(is_near)
    }

    /// Whether it may be a square, with the middle of every cell in a picture of this size.
    pub fn is_plausible(&self, width: usize, height: usize) -> bool {
        let inside =
            |point: ImagePoint| (0.0..width as f32).contains(&point.x) && (0.0..height as f32).contains(&point.y);
        self.may_be_square() && Cell::all(self.size).all(|cell| inside(self.centre(cell)))
    }

    /// Whether a camera could see a square like this.
    pub fn may_be_square(&self) -> bool {
        let corners = self.corners();
        let sides = [0, 1, 2, 3].map(|side| corners[side].distance(corners[(side + 1) % 4]));
        // Only perspective, in which some sides converge, shortens a square by much.
        let converges = [0, 1].iter().any(|&side| (sides[side] / sides[side + 2] - 1.0).abs() > PARALLEL);
        let most = if converges { FORESHORTENING } else { STRETCH };
        sides.iter().all(|a| sides.iter().all(|b| *a < most * b))
    }

    /// Whether no more than the rim of any cell lies outside a picture, so that every mark is whole.
    pub fn is_within(&self, picture: &Picture) -> bool {
        let inner = self.bbox().grown(-(RIM * self.pitch()) as i32);
        inner.clipped(picture.width(), picture.height()) == Some(inner)
    }

    /// The mean side of a cell, in pixels.
    pub fn pitch(&self) -> f32 {
        let [a, b, c, d] = self.corners();
        (a.distance(b) + b.distance(c) + c.distance(d) + d.distance(a)) / (4 * self.size) as f32
    }

    /// The smallest upright rectangle around the grid.
    pub fn bbox(&self) -> ImageRect {
        let span = |pick: fn(&ImagePoint) -> f32| {
            let low = self.points.iter().map(pick).fold(f32::MAX, f32::min).round() as i32;
            let high = self.points.iter().map(pick).fold(f32::MIN, f32::max).round() as i32;
            (low, high.saturating_sub(low))
        };
        let ((x, width), (y, height)) = (span(|point| point.x), span(|point| point.y));
        ImageRect { x, y, width, height }
    }

    /// The same grid with every lattice point moved.
    pub fn mapped(&self, map: impl Fn(ImagePoint) -> ImagePoint) -> Self {
        Self { size: self.size, points: self.points.iter().copied().map(map).collect() }
    }

    /// The same grid in a picture whose origin is at (`x`, `y`) of this one.
    pub fn relative_to(&self, x: i32, y: i32) -> Self {
        self.mapped(|point| ImagePoint::new(point.x - x as f32, point.y - y as f32))
    }

    /// The same lattice, numbered as a board that lies a quarter turn clockwise from this one.
    pub fn turned(&self) -> Self {
        Self::from_fn(self.size, |row, col| self.corner(col, self.size - row))
    }
}

/// The map from places in one cell to pixels. Places run from -0.5 to 0.5, rightwards and downwards.
#[derive(Clone, Copy, Debug)]
pub struct CellFrame {
    centre: ImagePoint,
    right: ImagePoint,
    down: ImagePoint,
}

impl CellFrame {
    #[inline]
    pub fn point(&self, u: f32, v: f32) -> ImagePoint {
        let Self { centre, right, down } = self;
        ImagePoint::new(centre.x + u * right.x + v * down.x, centre.y + u * right.y + v * down.y)
    }

    #[inline]
    pub fn pixel(&self, picture: &Picture, u: f32, v: f32) -> Rgb {
        let point = self.point(u, v);
        picture.pixel(point.x as i32, point.y as i32)
    }

    /// Whether its sides follow the pixels.
    pub fn is_upright(&self) -> bool {
        self.right.y == 0.0 && self.down.x == 0.0
    }

    /// The cell's width in pixels.
    pub fn width(&self) -> f32 {
        (self.right.x * self.right.x + self.right.y * self.right.y).sqrt()
    }

    /// The usual colour on a circle of this radius, in cells.
    pub fn circle_colour(&self, picture: &Picture, radius: f32) -> Rgb {
        let (near, far) = (0.38 * radius, 0.92 * radius);
        let quarter = [(0.0, radius), (near, far), (far, near)];
        typical(
            quarter
                .map(|(u, v)| [(u, v), (v, -u), (-u, -v), (-v, u)].map(|(u, v)| self.pixel(picture, u, v)))
                .as_flattened(),
        )
    }
}
