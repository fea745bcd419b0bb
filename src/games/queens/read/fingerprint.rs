//! What tells one Queens board from another in a video.

use crate::pixels::Picture;
use crate::puzzle::{Cell, Side};
use crate::vision::Grid;
use crate::vision::colour::mean;

/// How far from a cell's centre its fill is sampled: clear of the mark.
const OUT: f32 = 0.3;

/// The step in colour across every side.
pub fn fingerprint(picture: &Picture, grid: &Grid) -> Vec<f32> {
    let size = grid.size();
    let corners = [(-OUT, -OUT), (OUT, -OUT), (OUT, OUT), (-OUT, OUT)];
    let fill = |cell: Cell| mean(corners.map(|(u, v)| grid.frame(cell).pixel(picture, u, v).map(f32::from)));
    let fills: Vec<[f32; 3]> = Cell::all(size).map(fill).collect();
    let pairs = Side::all(size).map(|side| side.indices(size));
    pairs.flat_map(|[a, b]| [0, 1, 2].map(|i| fills[a][i] - fills[b][i])).collect()
}
