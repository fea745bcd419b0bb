//! Whether a board is so plain that the network would have nothing to add: no mark, nothing over it, and ends in view.

use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::colour::{distance, luma};
use crate::vision::ring::ALIKE;
use crate::vision::{Grid, fit};

/// The rows of a cell that are searched, in cells from its middle, and how far each reaches. Every mark crosses one.
const ROWS: [f32; 5] = [0.0, -0.06, 0.06, -0.27, 0.27];
const REACH: f32 = 0.33;
/// A plain strip this wide along an edge, in cells, is the page. A narrower one may be a heavy line inside the board.
const PAGE: f32 = 0.17;
/// In a crop of the board alone, one this wide is its frame.
const FRAME: f32 = 0.055;

/// Whether every cell is one colour, and the cells are not all the same.
pub fn is_flat(picture: &Picture, grid: &Grid) -> bool {
    let is_flat = |cell: Cell| {
        let frame = grid.frame(cell);
        let fill = frame.pixel(picture, 0.0, 0.0);
        let is_fill = |v: &f32| {
            let (from, to) = (frame.point(-REACH, *v), frame.point(REACH, *v));
            (from.x as i32..to.x as i32)
                .step_by(1 + frame.width() as usize / 64)
                .all(|x| distance(picture.pixel(x, from.y as i32), fill) <= ALIKE)
        };
        frame.is_upright() && ROWS.iter().all(is_fill)
    };
    grid.is_within(picture) && Cell::all(grid.size()).all(is_flat)
}

/// Whether the board is seen to end on both sides of an axis. A part of a board is square only if both were cut.
pub fn is_whole(picture: &Picture, grid: &Grid) -> bool {
    let edges = [(true, false), (true, true), (false, false), (false, true)];
    let is_crop = edges.iter().all(|&(is_row, is_last)| fit::room(picture, grid, is_row, is_last) < PAGE);
    let ends = |&(is_row, is_last): &(bool, bool)| {
        plain_strip(picture, grid, is_row, is_last) >= if is_crop { FRAME } else { PAGE }
    };
    edges.chunks(2).any(|axis| axis.iter().all(ends))
}

/// Whether both axes seem to be cut. One is where the picture ends at the board and shows the page on the other side, or
/// where the board ends at a line that is heavy only in places, as an inner line is.
pub fn is_corner(picture: &Picture, grid: &Grid, has_borders: bool) -> bool {
    let (size, pixel) = (grid.size(), grid.pitch().recip());
    let is_ragged = |is_row: bool, is_last: bool| {
        let grey = |along: f32, inward: f32| {
            let across = if is_last { size as f32 - inward } else { inward };
            let point = if is_row { grid.point(across, along) } else { grid.point(along, across) };
            picture.contains(point).then(|| luma(picture.pixel(point.x as i32, point.y as i32)))
        };
        // Where the picture ends at the line, all that is left of it counts, since the grid may be a pixel off.
        let first = if grey(0.5, -PAGE).is_none() { (-PAGE / pixel) as i32 } else { 0 };
        // The pixels of black that the line's inner half is worth. Beside a dark fill that cannot be told.
        let weight = |along: f32| {
            let fill = grey(along, PAGE).filter(|&fill| fill > 96.0)?;
            let steps = (first..(PAGE / pixel) as i32).filter_map(|step| grey(along, step as f32 * pixel));
            Some(steps.map(|level| (1.0 - level / fill).max(0.0)).sum::<f32>())
        };
        // Stripes add to it in places.
        let weights = (0..size)
            .filter_map(|cell| (3..8).filter_map(|tenth| weight(cell as f32 + tenth as f32 / 10.0)).reduce(f32::min));
        let (least, most) = weights.fold((f32::MAX, 0.0_f32), |(least, most), own| (least.min(own), most.max(own)));
        most > least + 0.75 && most > 1.3 * least
    };
    let is_upright = grid.frame(Cell::new(0, 0)).is_upright();
    let is_cut = |is_row: bool, is_last: bool| {
        let [own, opposite] = [is_last, !is_last].map(|is_last| fit::room(picture, grid, is_row, is_last));
        own < PAGE && opposite > 3.0 * PAGE || has_borders && is_upright && is_ragged(is_row, is_last)
    };
    [true, false].iter().all(|&is_row| is_cut(is_row, false) || is_cut(is_row, true))
}

/// The width, in cells, of the strip along an edge in which no line crosses and no colour changes.
fn plain_strip(picture: &Picture, grid: &Grid, is_row: bool, is_last: bool) -> f32 {
    let (size, pixel) = (grid.size(), grid.pitch().recip());
    let is_plain = |out: &f32| {
        let across = if is_last { size as f32 + out } else { -out };
        let point = |along: f32| if is_row { grid.point(across, along) } else { grid.point(along, across) };
        let places = (1..size).flat_map(|line| [-0.4, -pixel, 0.0, pixel, 0.4].map(|shift| point(line as f32 + shift)));
        let colours: Vec<Rgb> = places.map(|place| picture.pixel(place.x as i32, place.y as i32)).collect();
        picture.contains(point(1.0)) && colours.iter().all(|&colour| distance(colour, colours[0]) <= 2 * ALIKE)
    };
    let places = (0..).map(|step| step as f32 * pixel - FRAME).take_while(|&out| out < 2.0 * PAGE);
    places.skip_while(|out| *out < 0.0 && !is_plain(out)).take_while(is_plain).count() as f32 * pixel
}
