//! The perspective map that best fits many pairs of points.

use nalgebra::{SMatrix, SVector};

use super::Grid;
use super::stats::median;
use crate::pixels::ImagePoint;
use crate::puzzle::Cell;

/// A pair that misses by this many times the median, and by over a pixel, is a false match.
const OUTLIER: f32 = 2.5;
/// Twice the four that fix a perspective, so that false matches can show.
const MIN_PAIRS: usize = 8;

type Pair = (ImagePoint, ImagePoint);

/// The map from each pair's first point to its second, fitted again without the worst pairs.
pub fn fit(pairs: &[Pair]) -> Option<impl Fn(ImagePoint) -> ImagePoint + use<>> {
    let rough = least_squares(pairs)?;
    let miss = |pair: &Pair| rough(pair.0).distance(pair.1);
    let limit = (OUTLIER * median(pairs.iter().map(miss))).max(1.0);
    least_squares(&pairs.iter().copied().filter(|pair| miss(pair) <= limit).collect::<Vec<_>>())
}

/// The flat grid, in any perspective, that best fits some places. Each is given in cells and in the picture.
pub fn grid(size: usize, places: &[Pair]) -> Option<Grid> {
    let map = fit(places)?;
    Some(Grid::from_fn(size, |row, col| map(ImagePoint::new(col as f32, row as f32))))
}

/// The flat grid that is nearest to one that may bend.
pub fn flattened(bent: &Grid) -> Option<Grid> {
    let place = |at: Cell| (ImagePoint::new(at.col as f32, at.row as f32), bent.corner(at.row, at.col));
    grid(bent.size(), &Cell::all(bent.size() + 1).map(place).collect::<Vec<_>>())
}

fn least_squares(pairs: &[Pair]) -> Option<impl Fn(ImagePoint) -> ImagePoint + use<>> {
    let (origin, target) = *pairs.first().filter(|_| pairs.len() >= MIN_PAIRS)?;
    // Coordinates near 1 keep the normal equations well conditioned.
    let span = |distance: &dyn Fn(&Pair) -> f32| f64::from(pairs.iter().map(distance).fold(1.0, f32::max));
    let units = [span(&|pair| pair.0.distance(origin)), span(&|pair| pair.1.distance(target))];
    let scaled = |point: ImagePoint, origin: ImagePoint, unit: f64| {
        (f64::from(point.x - origin.x) / unit, f64::from(point.y - origin.y) / unit)
    };
    let (mut normal, mut right) = (SMatrix::<f64, 8, 8>::zeros(), SVector::<f64, 8>::zeros());
    for &(from, to) in pairs {
        let ((x, y), (u, v)) = (scaled(from, origin, units[0]), scaled(to, target, units[1]));
        let across = SVector::from([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y]);
        let down = SVector::from([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y]);
        normal += across * across.transpose() + down * down.transpose();
        right += across * u + down * v;
    }
    let h = normal.cholesky()?.solve(&right);
    Some(move |point: ImagePoint| {
        let (x, y) = scaled(point, origin, units[0]);
        let scale = units[1] / (h[6] * x + h[7] * y + 1.0);
        ImagePoint::new(
            target.x + ((h[0] * x + h[1] * y + h[2]) * scale) as f32,
            target.y + ((h[3] * x + h[4] * y + h[5]) * scale) as f32,
        )
    })
}
