//! Lattices in a photo: adaptive threshold, a quadrilateral, the perspective corrected, and then the lines.

use std::ops::Range;

use imageproc::contrast::adaptive_threshold;
use imageproc::geometric_transformations::Projection;

use super::comb::{Comb, Ridges};
use super::{Candidate, MIN_CELLS, MIN_PITCH, has_room, outline, rank, snap, squares};
use crate::pixels::{ImagePoint, ImageRect, Picture};
use crate::vision::Grid;
use crate::vision::grid::STRETCH;
use crate::vision::plane::{Blob, Plane};
use crate::vision::stats::median;

/// A picture is reduced until its long side is no more than this, in pixels.
const WORKING_SIDE: usize = 1000;
/// Ink is this many grey levels under the mean of its surroundings, which reach a fortieth of the picture.
/// Where there is no grain, half as many will do.
const INK: i32 = 4;
/// This many of the largest pieces of ink are looked at.
const PIECES: usize = 4;
/// The side of the corrected quadrilateral in pixels, and the margin around it: its lines may be inner ones.
const CORRECTED: (f32, f32) = (440.0, 250.0);
/// Under this median brightness a picture may have light lines.
const DARK: f32 = 90.0;
/// This share of the quadrilateral is left out at each end of the first search, as the least likely to be grid.
const OUTSKIRTS: f32 = 0.2;
/// An upright side strays by less than this share of the diagonal.
const UPRIGHT: f32 = 0.004;
/// A grid that covers this share of a piece fills it, but for its frame.
const FILLS: f32 = 0.9;
/// Over this share of a drawn thing is of exactly its neighbours' brightness. Paper has grain.
const FLAT: f32 = 0.5;

/// The square lattices in a picture, at any angle and in any perspective, largest first. On a screen, it passes over
/// upright things that are oblong, or that one of the `tried` grids fills.
pub fn tilted(picture: &Picture, tried: &[Grid]) -> Vec<Grid> {
    if !has_room(picture) {
        return Vec::new();
    }
    let factor = picture.width().max(picture.height()).div_ceil(WORKING_SIDE);
    let grey = Plane::reduced(picture, factor);
    let scaled = |grid: &Grid, by: f32| grid.mapped(|point| ImagePoint::new(point.x * by, point.y * by));
    let tried: Vec<ImageRect> = tried.iter().map(|grid| scaled(grid, (factor as f32).recip()).bbox()).collect();
    let mut grids = dark_lattices(&grey, &tried);
    // A dark screen may lie on a light table.
    if !grids.iter().any(|found| found.whole) || median(grey.values.iter().step_by(97).copied()) < DARK {
        grids.extend(dark_lattices(&grey.map(|value| 255.0 - value), &tried));
    }
    let mut grids: Vec<Grid> = grids.iter().map(|found| scaled(&found.grid, factor as f32)).collect();
    rank(&mut grids);
    grids
}

fn dark_lattices(grey: &Plane, tried: &[ImageRect]) -> Vec<Candidate> {
    let least = (MIN_CELLS as f32 * MIN_PITCH) as usize * 2;
    if grey.width.min(grey.height) < least {
        return Vec::new();
    }
    let (blurred, reach) = (grey.blurred(1).to_grey(), (grey.width.max(grey.height) / 80).max(4) as u32);
    let ink = if is_flat(grey, 0..grey.width, 0..grey.height) { INK / 2 } else { INK };
    let values = adaptive_threshold(&blurred, reach, ink).iter().map(|&value| f32::from(value == 0)).collect();
    let mut pieces = Plane { values, ..*grey }.blobs(1.0);
    pieces.retain(|piece| piece.xs.len().min(piece.ys.len()) >= least);
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.xs.len() * piece.ys.len()));
    pieces.iter().take(PIECES).flat_map(|piece| lattices(grey, piece, tried)).collect()
}

fn lattices(grey: &Plane, piece: &Blob, tried: &[ImageRect]) -> Vec<Candidate> {
    let place = |&index: &usize| ImagePoint::new((index % grey.width) as f32 + 0.5, (index / grey.width) as f32 + 0.5);
    let (own, sides) = (piece.bounds(), [piece.xs.len() as f32, piece.ys.len() as f32]);
    let fills =
        |area: &ImageRect| area.intersection(own).is_some_and(|both| both.area() as f32 > FILLS * own.area() as f32);
    let is_oblong = sides[0].max(sides[1]) > STRETCH * sides[0].min(sides[1]);
    let is_drawn = (is_oblong || tried.iter().any(fills)) && is_flat(grey, piece.xs.clone(), piece.ys.clone());
    let outline = || outline::around(&piece.pixels.iter().map(place).collect::<Vec<_>>());
    let corners = (!(is_drawn && has_level_end(piece, grey.width))).then(outline).flatten();
    let Some(corners) = corners.filter(|&corners| !(is_drawn && is_upright(corners))) else { return Vec::new() };
    let first = squares_around(grey, corners);
    // A grid's own corners correct the perspective better than the outline did.
    let is_new = |own: &[ImagePoint; 4]| {
        own.iter().zip(corners).any(|(own, old)| own.distance(old) > UPRIGHT * corners[0].distance(corners[2]))
    };
    let own = first.first().map(|found| found.grid.corners()).filter(is_new);
    let second = own.map(|corners| squares_around(grey, corners)).unwrap_or_default();
    let first: Vec<Candidate> = first.into_iter().filter(|old| !is_among(old, &second, 1)).collect();
    [second, first].concat()
}

fn is_upright([a, b, c, d]: [ImagePoint; 4]) -> bool {
    [a.y - b.y, b.x - c.x, c.y - d.y, d.x - a.x].iter().all(|skew| skew.abs() < UPRIGHT * a.distance(c))
}

/// Whether a piece's first or last row runs along most of it.
fn has_level_end(piece: &Blob, width: usize) -> bool {
    let before = |y: usize| piece.pixels.partition_point(|&index| index < y * width);
    [piece.ys.start, piece.ys.end - 1].iter().any(|&y| 4 * (before(y + 1) - before(y)) > 3 * piece.xs.len())
}

fn is_flat(grey: &Plane, xs: Range<usize>, ys: Range<usize>) -> bool {
    let places = ys.skip(1).step_by(5).flat_map(|y| xs.clone().skip(2).step_by(5).map(move |x| (x, y)));
    let is_flat = |&(x, y): &(usize, usize)| {
        [grey.at(x - 2, y), grey.at(x, y - 1)].iter().all(|near| (near - grey.at(x, y)).abs() < 0.01)
    };
    places.clone().filter(is_flat).count() as f32 > FLAT * places.count() as f32
}

/// The squares of evenly spaced lines in and around a quadrilateral.
fn squares_around(grey: &Plane, corners: [ImagePoint; 4]) -> Vec<Candidate> {
    let (side, margin) = CORRECTED;
    let (near, far) = (margin, margin + side);
    let square = [(near, near), (far, near), (far, far), (near, far)];
    let Some(projection) = Projection::from_control_points(square, corners.map(|corner| (corner.x, corner.y))) else {
        return Vec::new();
    };
    let sample = |u: f32, v: f32| {
        let (x, y) = projection * (u, v);
        ((0.0..grey.width as f32).contains(&x) && (0.0..grey.height as f32).contains(&y)).then(|| grey.sample(x, y))
    };
    let length = (far + margin) as usize;
    let (vertical, horizontal) = (Ridges::of(length, sample), Ridges::of(length, |v, u| sample(u, v)));
    // The quadrilateral may hold more than the grid, so each axis narrows the other.
    let axes = || {
        let rough = vertical.comb(near + OUTSKIRTS * side..far - OUTSKIRTS * side)?;
        let rows = horizontal.comb(rough.extent())?;
        let columns = vertical.comb(rows.extent())?;
        Some(squares::of(&horizontal.ruled(&columns, &rows)?, &vertical.ruled(&rows, &columns)?))
    };
    let mut squares = axes().unwrap_or_default();
    // Print beside the grid can lengthen a comb, so the quadrilateral is also taken for the frame.
    let framed = Comb::spanning([&vertical, &horizontal], near..far).map(|comb| {
        let area = ImageRect { x: near as i32, y: near as i32, width: side as i32, height: side as i32 };
        Candidate::new(Grid::filling(comb.cells, area), false)
    });
    if let Some(framed) = framed.filter(|framed| !is_among(framed, &squares, 0)) {
        squares.insert(0, framed);
    }
    squares.into_iter().filter_map(|square| in_picture(square, projection, grey)).collect()
}

/// Whether one of `others` has the same size, and the same place where both lines numbered `line` cross.
fn is_among(Candidate { grid, .. }: &Candidate, others: &[Candidate], line: usize) -> bool {
    let is_near =
        |other: &Grid| other.corner(line, line).distance(grid.corner(line, line)) < snap::REACH * grid.pitch();
    others.iter().any(|other| other.grid.size() == grid.size() && is_near(&other.grid))
}

/// A square of the corrected picture, put back in perspective and snapped to the lines there, if enough of them show.
fn in_picture(square: Candidate, projection: Projection, grey: &Plane) -> Option<Candidate> {
    let grid = square.grid.mapped(|point| {
        let (x, y) = projection * (point.x, point.y);
        ImagePoint::new(x, y)
    });
    let grid = snap::fitted(&grid, &|point| grey.sample(point.x, point.y))?;
    grid.is_plausible(grey.width, grey.height).then_some(Candidate { grid, ..square })
}
