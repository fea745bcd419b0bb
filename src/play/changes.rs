//! Where two captures of a board differ. That tells a game, which snaps to its cells, from a tool, which follows the pointer.

use crate::pixels::{ImagePoint, Picture};
use crate::puzzle::Cell;
use crate::vision::Grid;
use crate::vision::colour::distance;

/// Until a board has answered, the pointer is this far off a cell's middle, in cells.
const OFF_CENTRE: f32 = 0.22;
/// What is drawn this share of the way to the pointer, or further, follows it.
const FOLLOWS: f32 = 0.7;
/// A stroke is looked for this far around the cells, since a brush may be wider than they are.
const AROUND: f32 = 0.25;
/// A place takes in this much around it, in cells.
const NEAR: f32 = 0.05;
/// A pixel has changed if a channel has by more than this.
const LEVELS: u8 = 8;
/// A cell has changed if this share of its pixels have, which one thin line is.
const LINE: f32 = 0.012;
/// No line reaches this near to a cell's middle, in cells.
const INSIDE: f32 = 0.42;

/// A row and a column, in cells.
pub type Spot = (f32, f32);

/// How far off the middles the first gesture between two cells goes. A straight drag goes beside them.
pub fn aim(from: Cell, to: Cell) -> Spot {
    let off = |is_along: bool| if is_along && from != to { 0.0 } else { OFF_CENTRE };
    (off(from.col == to.col), off(from.row == to.row))
}

/// Each pixel between two places on a grid, and how much it has changed.
fn differences(
    [before, after]: [&Picture; 2],
    grid: &Grid,
    [first, last]: [Spot; 2],
) -> impl Iterator<Item = (ImagePoint, u8)> + Clone {
    let (first, last) = (grid.point(first.0, first.1), grid.point(last.0, last.1));
    let places =
        (first.y as i32..last.y as i32).flat_map(move |y| (first.x as i32..last.x as i32).map(move |x| (x, y)));
    places.map(|(x, y)| {
        (ImagePoint::new(x as f32 + 0.5, y as f32 + 0.5), distance(before.pixel(x, y), after.pixel(x, y)))
    })
}

/// Whether what a first gesture has drawn lies where the pointer was, and not in the middle of its cells.
pub fn follows_pointer(pictures: [&Picture; 2], grid: &Grid, from: Cell, to: Cell) -> bool {
    let span = |a: usize, b: usize| (a.min(b) as f32 - AROUND, a.max(b) as f32 + 1.0 + AROUND);
    let ((top, bottom), (left, right)) = (span(from.row, to.row), span(from.col, to.col));
    let all = differences(pictures, grid, [(top, left), (bottom, right)]);
    // A hover tint is fainter than the mark on it.
    let least = LEVELS.max(all.clone().map(|(_, change)| change).max().unwrap_or(0) / 2);
    let drawn = all.filter(|&(_, change)| change > least).map(|(point, _)| point);
    let middle = grid.point(top.midpoint(bottom), left.midpoint(right));
    let shift = |pick: fn(ImagePoint) -> f32| {
        let places = drawn.clone().map(pick);
        Some((places.clone().reduce(f32::min)?.midpoint(places.reduce(f32::max)?) - pick(middle)) / grid.pitch())
    };
    let (aim, shift) = (aim(from, to), shift(|point| point.y).zip(shift(|point| point.x)));
    // A tint changes the far side of the cell as much as the place under the pointer.
    let change_at = |times: f32| {
        let (row, col) = (from.row as f32 + 0.5 + times * aim.0, from.col as f32 + 0.5 + times * aim.1);
        let near = differences(pictures, grid, [(row - NEAR, col - NEAR), (row + NEAR, col + NEAR)]);
        near.map(|(_, change)| change).max().unwrap_or(0)
    };
    change_at(1.0) / 2 > change_at(-1.7)
        && shift.is_some_and(|shift| shift.0 * aim.0 + shift.1 * aim.1 > FOLLOWS * (aim.0.powi(2) + aim.1.powi(2)))
}

pub fn has_changed(pictures: [&Picture; 2], grid: &Grid, cell: Cell) -> bool {
    let (row, col) = (cell.row as f32, cell.col as f32);
    let all = differences(pictures, grid, [(row, col), (row + 1.0, col + 1.0)]);
    all.filter(|pixel| pixel.1 > LEVELS).nth((LINE * grid.pitch().powi(2)) as usize).is_some()
}

/// The same for one that may be covered. What its neighbours add to its lines does not count, but the loss of those does.
pub fn is_overlaid(pictures: [&Picture; 2], grid: &Grid, cell: Cell) -> bool {
    let (row, col, centre) = (cell.row as f32, cell.col as f32, grid.centre(cell));
    let fill = pictures[1].pixel(centre.x as i32, centre.y as i32);
    let counts = |point: ImagePoint| {
        (point.x - centre.x).abs().max((point.y - centre.y).abs()) < INSIDE * grid.pitch()
            || distance(pictures[1].pixel(point.x as i32, point.y as i32), fill) <= LEVELS
    };
    let all = differences(pictures, grid, [(row, col), (row + 1.0, col + 1.0)]);
    all.filter(|pixel| pixel.1 > LEVELS && counts(pixel.0)).nth((LINE * grid.pitch().powi(2)) as usize).is_some()
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;
    use crate::pixels::ImageRect;
    use crate::render::Canvas;

    #[test]
    fn a_cell_is_overlaid_when_its_lines_go_and_not_when_a_neighbour_thickens_them() {
        let grid = Grid::filling(4, ImageRect { x: 0, y: 0, width: 200, height: 200 });
        let ruled = |width: u32| {
            let shade = |x: u32, y: u32| if x % 50 < width || y % 50 < width { 90 } else { 255 };
            Picture::from_rgb(RgbImage::from_fn(200, 200, |x, y| [shade(x, y); 3].into())).unwrap()
        };
        assert_eq!(
            [0, 1, 3].map(|width| is_overlaid([&ruled(1), &ruled(width)], &grid, Cell::new(1, 1))),
            [true, false, false]
        );
    }

    #[test]
    fn a_stroke_of_any_width_follows_the_pointer_unless_it_is_in_the_middle_of_its_cells() {
        let grid = Grid::filling(4, ImageRect { x: 20, y: 20, width: 200, height: 200 });
        let blank = RgbImage::from_pixel(240, 240, [255; 3].into());
        for (to, width) in
            [(Cell::new(1, 2), 3.0), (Cell::new(2, 1), 30.0), (Cell::new(1, 0), 50.0), (Cell::new(2, 3), 3.0)]
        {
            let from = Cell::new(1, 1);
            let follows = |(down, right): Spot| {
                let mut image = blank.clone();
                let [start, end] = [from, to].map(|cell| grid.frame(cell).point(right, down));
                Canvas::new(&mut image).line(start, end, width, [255, 240, 120]);
                let [before, after] = [blank.clone(), image].map(|image| Picture::from_rgb(image).unwrap());
                follows_pointer([&before, &after], &grid, from, to)
            };
            assert_eq!([aim(from, to), (0.0, 0.0)].map(follows), [true, false], "{to}");
        }
    }
}
