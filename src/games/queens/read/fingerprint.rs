//! What tells one Queens board from another in a video.

use crate::pixels::Picture;
use crate::puzzle::Side;
use crate::vision::{Grid, ring};

/// The step in colour across every side.
pub fn fingerprint(picture: &Picture, grid: &Grid) -> Vec<f32> {
    let (size, fills) = (grid.size(), ring::fills(picture, grid));
    let pairs = Side::all(size).map(|side| side.indices(size));
    pairs.flat_map(|[a, b]| [0, 1, 2].map(|i| f32::from(fills[a][i]) - f32::from(fills[b][i]))).collect()
}
