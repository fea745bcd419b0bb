//! What tells one Queens board from another in a video.

use crate::pixels::Picture;
use crate::puzzle::{Cell, Side};
use crate::vision::Grid;
use crate::vision::colour::mean;

/// The step in colour across every side.
pub fn fingerprint(picture: &Picture, grid: &Grid) -> Vec<f32> {
    let size = grid.size();
    let fill = |cell: Cell| {
        let frame = grid.frame(cell);
        mean(
            [(-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)]
                .map(|(u, v)| frame.pixel(picture, u, v).map(f32::from)),
        )
    };
    let fills: Vec<[f32; 3]> = Cell::all(size).map(fill).collect();
    Side::all(size)
        .flat_map(|side| [0, 1, 2].map(|i| fills[side.first.index(size)][i] - fills[side.second.index(size)][i]))
        .collect()
}
