//! Lattices in a photo: adaptive threshold, a quadrilateral, the perspective corrected, and then the lines.

use imageproc::contrast::adaptive_threshold;
use imageproc::geometric_transformations::Projection;

use super::comb::{Comb, Ridges};
use super::{Candidate, MIN_CELLS, MIN_PITCH, outline, rank, snap};
use crate::pixels::{ImagePoint, Picture};
use crate::vision::Grid;
use crate::vision::plane::{Blob, Plane};
use crate::vision::stats::{lowest, median};

/// A picture is reduced until its long side is no more than this, in pixels.
const WORKING_SIDE: usize = 1000;
/// Ink is this many grey levels under the mean of its surroundings, which reach a fortieth of the picture.
const INK: i32 = 4;
/// This many of the largest pieces of ink are looked at.
const PIECES: usize = 4;
/// The side of the corrected quadrilateral in pixels, and the margin around it: its lines may be inner ones.
const CORRECTED: (f32, f32) = (440.0, 250.0);
/// The least that each line of a comb must add to its score.
const MIN_SCORE: f32 = 0.12;
/// The share of a grid's lines that must show at its crossings.
const MIN_SUPPORT: f32 = 0.6;
/// Under this median brightness a picture may have light lines.
const DARK: f32 = 90.0;

/// The square lattices in a picture, at any angle and in any perspective, largest first.
pub fn tilted(picture: &Picture) -> Vec<Candidate> {
    let factor = picture.width().max(picture.height()).div_ceil(WORKING_SIDE);
    let grey = Plane::reduced(picture, factor);
    let mut grids = dark_lattices(&grey);
    if median(grey.values.iter().step_by(97).copied()) < DARK {
        grids.extend(dark_lattices(&grey.map(|value| 255.0 - value)));
    }
    let enlarged = |grid: Grid| grid.mapped(|point| ImagePoint::new(point.x * factor as f32, point.y * factor as f32));
    let mut candidates: Vec<Candidate> =
        grids.into_iter().map(|(grid, whole)| Candidate { grid: enlarged(grid), whole }).collect();
    rank(&mut candidates);
    candidates
}

fn dark_lattices(grey: &Plane) -> Vec<(Grid, bool)> {
    let least = (MIN_CELLS as f32 * MIN_PITCH) as usize * 2;
    if grey.width.min(grey.height) < least {
        return Vec::new();
    }
    let paper = adaptive_threshold(&grey.blurred(1).to_grey(), (grey.width.max(grey.height) / 80).max(4) as u32, INK);
    let mut pieces = Plane { values: paper.iter().map(|&value| f32::from(value == 0)).collect(), ..*grey }.blobs(1.0);
    pieces.retain(|piece| piece.xs.len().min(piece.ys.len()) >= least);
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.xs.len() * piece.ys.len()));
    pieces.iter().take(PIECES).filter_map(|piece| lattice(grey, piece)).collect()
}

fn lattice(grey: &Plane, piece: &Blob) -> Option<(Grid, bool)> {
    let place = |&index: &usize| ImagePoint::new((index % grey.width) as f32 + 0.5, (index / grey.width) as f32 + 0.5);
    let mut corners = outline::around(&piece.pixels.iter().map(place).collect::<Vec<_>>())?;
    let brightness = |point: ImagePoint| grey.sample(point.x, point.y);
    let mut found = None;
    // The first grid's own corners correct the perspective better than the outline did.
    for _ in 0..2 {
        let Some((mut grid, whole)) = combed(grey, corners) else { break };
        let mut support = 0.0;
        for reach in [0.3, 0.15] {
            let offsets = snap::offsets(&grid, reach, &brightness);
            (grid, support) = (snap::moved(&grid, &offsets), snap::support(&offsets));
        }
        corners = grid.corners();
        found = (support >= MIN_SUPPORT).then_some((grid, whole)).or(found);
    }
    found
}

/// The square of evenly spaced lines in and around a quadrilateral, and whether neither axis has more.
fn combed(grey: &Plane, corners: [ImagePoint; 4]) -> Option<(Grid, bool)> {
    let (side, margin) = CORRECTED;
    let (near, far) = (margin, margin + side);
    let square = [(near, near), (far, near), (far, far), (near, far)];
    let projection = Projection::from_control_points(square, corners.map(|corner| (corner.x, corner.y)))?;
    let sample = |u: f32, v: f32| {
        let (x, y) = projection * (u, v);
        ((0.0..grey.width as f32).contains(&x) && (0.0..grey.height as f32).contains(&y)).then(|| grey.sample(x, y))
    };
    let length = (far + margin) as usize;
    let (vertical, horizontal) = (Ridges::of(length, length, sample), Ridges::of(length, length, |v, u| sample(u, v)));
    let best = |combs: Vec<Comb>| lowest(combs, |comb| -comb.score).map(|(comb, _)| comb);
    // The quadrilateral may hold more than the grid, so each axis narrows the other. Its middle is the likeliest part.
    let rough = best(vertical.combs(near + 0.2 * side..far - 0.2 * side))?;
    let all_rows = horizontal.combs(rough.extent());
    let all_columns = vertical.combs(best(all_rows.clone())?.extent());
    let squares = all_columns
        .iter()
        .filter_map(|columns| Some((columns, all_rows.iter().find(|rows| rows.cells == columns.cells)?)));
    let ((columns, rows), _) = lowest(squares, |(columns, rows)| -(columns.score + rows.score))?;
    if columns.score.min(rows.score) < MIN_SCORE * (columns.cells + 1) as f32 {
        return None;
    }
    let is_all =
        |all: &[Comb], comb: &Comb| all.iter().all(|other| other.cells <= comb.cells || other.score < comb.score + 0.2);
    let grid = Grid::from_fn(columns.cells, |row, col| {
        let (x, y) = projection * (columns.start + col as f32 * columns.pitch, rows.start + row as f32 * rows.pitch);
        ImagePoint::new(x, y)
    });
    grid.is_plausible(grey.width, grey.height).then(|| (grid, is_all(&all_columns, columns) && is_all(&all_rows, rows)))
}
