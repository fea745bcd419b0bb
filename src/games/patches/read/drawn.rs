//! The patches that are on the board: rectangles of one fill, with an outline.

use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Side, links};
use crate::vision::Grid;
use crate::vision::colour::distance;

/// Two cells of one patch differ by no more than this many levels.
const SAME_FILL: u8 = 14;
/// An outline differs from its fill by at least this many.
const OUTLINED: u8 = 16;
/// A wrong patch has this fill, and stripes that differ from it by less than this many levels.
const STRIPED: (Rgb, u8) = ([0xF7, 0xD9, 0xDD], 32);
/// An outline covers two of these places inside a side, in cells. The side's own line is nearer. Around a
/// rectangle of one fill, one place will do, since a grid of small cells may be a pixel off.
const INSETS: [f32; 6] = [0.04, 0.055, 0.07, 0.085, 0.1, 0.115];
/// Where it is looked for along a side: clear of a badge's arms, a label and a rounded corner.
const ALONG: [f32; 4] = [-0.3, -0.22, 0.22, 0.3];

/// How far a cell of this fill may differ from place to place, in levels.
pub fn stripes(fill: Rgb) -> u8 {
    let (usual, spread) = STRIPED;
    if distance(fill, usual) <= spread / 2 { spread } else { 0 }
}

/// How many of the `INSETS` an outline covers, all along the side that lies `u` to a cell's right and `v` below it.
fn outline(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb, (u, v): (f32, f32)) -> usize {
    let (frame, least) = (grid.frame(cell), OUTLINED.max(stripes(fill)));
    let is_inked =
        |along: f32, out: f32| distance(frame.pixel(picture, u * out + v * along, v * out + u * along), fill) >= least;
    ALONG.iter().map(|&along| INSETS.iter().filter(|&inset| is_inked(along, 0.5 - inset)).count()).min().unwrap_or(0)
}

/// Whether a cell is a patch on its own. Its fill must tell, since a bare cell among patches can look outlined too.
pub fn is_alone(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb, plain: Rgb) -> bool {
    let ways = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];
    distance(fill, plain) > 2 * OUTLINED && ways.into_iter().all(|way| outline(picture, grid, cell, fill, way) > 0)
}

/// The marks of the patches. Cells that `is_patch` knows for one need no outline.
pub fn marks(picture: &Picture, grid: &Grid, fills: &[Rgb], is_patch: impl Fn(&[Cell]) -> bool) -> Vec<Mark> {
    let size = grid.size();
    let outline = |cell: Cell, way: (f32, f32)| outline(picture, grid, cell, fills[cell.index(size)], way);
    let is_open = |side: &Side| {
        let ([first, second], (u, v)) = (side.indices(size), if side.is_vertical() { (1.0, 0.0) } else { (0.0, 1.0) });
        distance(fills[first], fills[second]) <= SAME_FILL.max(stripes(fills[first]).min(stripes(fills[second])))
            && !(outline(side.first, (u, v)) >= 2 && outline(side.second, (-u, -v)) >= 2)
    };
    let open: Vec<Side> = Side::all(size).filter(is_open).collect();
    let labels = Side::components(size, open.iter().copied());
    let mut taken = Vec::new();
    for label in (0..labels.len()).filter(|&index| labels[index] == index) {
        let cells: Vec<Cell> = Cell::all(size).filter(|cell| labels[cell.index(size)] == label).collect();
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let is_rectangle = cells.iter().all(|cell| (first.col..=last.col).contains(&cell.col))
            && cells.len() == (last.row + 1 - first.row) * (last.col + 1 - first.col);
        let is_outlined = || {
            let border = |is_on: &dyn Fn(Cell) -> bool, way| {
                let along: Vec<bool> =
                    cells.iter().filter(|&&cell| is_on(cell)).map(|&cell| outline(cell, way) > 0).collect();
                2 * along.iter().filter(|&&shows| shows).count() >= along.len()
            };
            border(&|cell| cell.col == first.col, (-1.0, 0.0))
                && border(&|cell| cell.col == last.col, (1.0, 0.0))
                && border(&|cell| cell.row == first.row, (0.0, -1.0))
                && border(&|cell| cell.row == last.row, (0.0, 1.0))
        };
        if is_rectangle && (is_patch(&cells) || (2..labels.len()).contains(&cells.len()) && is_outlined()) {
            taken.extend(cells);
        }
    }
    links::marks(size, taken.iter().copied(), open.into_iter().filter(|side| taken.contains(&side.first)))
}
