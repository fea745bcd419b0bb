//! The houses that are drawn: boxes by their lines, and diagonals by their shade.

use crate::game::Sight;
use crate::games::sudoku::Shape;
use crate::puzzle::{Cell, Side};
use crate::vision::classes::{Classes, Line, PLAIN};
use crate::vision::colour::luma;
use crate::vision::ring::fills;

/// The log odds that each of a shape's borders is heavy, or each side inside its boxes.
fn heaviness(classes: &Classes, shape: Shape, of_borders: bool) -> impl Iterator<Item = f32> + Clone {
    let is_border = move |side: &Side| shape.box_of(side.first) != shape.box_of(side.second);
    let sides = Side::all(classes.size()).filter(move |side| is_border(side) == of_borders);
    sides
        .map(|side| classes.line(side).map(|line| line == Line::Heavy))
        .map(|is_heavy| is_heavy.cost(false) - is_heavy.cost(true))
}

fn is_drawn(classes: &Classes, shape: Shape) -> bool {
    let share = |of_borders: bool| {
        let odds = heaviness(classes, shape, of_borders);
        odds.clone().filter(|&odds| odds > 0.0).count() as f32 / odds.count() as f32
    };
    share(true) > 0.65 && share(false) < 0.25
}

/// The shape whose borders are heavy.
pub fn drawn_shape(classes: &Classes) -> Option<Shape> {
    Shape::of_size(classes.size()).find(|&shape| is_drawn(classes, shape))
}

/// That shape or, if the lines do not say, every shape of this size.
pub fn shapes(classes: &Classes) -> Vec<Shape> {
    drawn_shape(classes).map_or_else(|| Shape::of_size(classes.size()).collect(), |shape| vec![shape])
}

/// Whether heavy lines leave the boxes of every shape, as a jigsaw's do even where it differs in only two cells.
pub fn are_bent(classes: &Classes) -> bool {
    Shape::of_size(classes.size()).all(|shape| {
        let missing = heaviness(classes, shape, true).filter(|&odds| odds < -PLAIN).count();
        missing.min(heaviness(classes, shape, false).filter(|&odds| odds > PLAIN).count()) >= 2
    })
}

/// Whether nearly every cell of the two diagonals is darker than those beside it.
pub fn are_diagonals_shaded(sight: Sight) -> bool {
    const SHADE: f32 = 4.0;
    let (size, fills) = (sight.classes.size(), fills(sight.picture, sight.grid()));
    let is_diagonal = |cell: Cell| cell.row == cell.col || cell.row + cell.col == size - 1;
    let sides = Side::all(size).filter(|side| is_diagonal(side.first) != is_diagonal(side.second));
    let steps = sides.clone().filter(|side| {
        let [first, second] = side.indices(size).map(|index| luma(fills[index]));
        SHADE < if is_diagonal(side.first) { second - first } else { first - second }
    });
    10 * steps.count() >= 9 * sides.count()
}
