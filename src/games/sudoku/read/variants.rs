//! Tells Sudoku with further rules from plain Sudoku, by what is drawn on the board.

use super::boxes;
use crate::games::sudoku::Shape;
use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::puzzle::Side;
use crate::vision::colour::distance;
use crate::vision::stats::{median, quantile};
use crate::vision::{CellFrame, Grid, Reason, Refusal};

/// The lines between a jigsaw's pieces stand out this many times more than those within them.
const HEAVIER: f32 = 1.25;
/// Two fills this many levels apart are different.
const OTHER_FILL: u8 = 6;
/// A drawn line stands this many levels from its cell's fill.
const INK: u8 = 20;
/// The share of the cells along a diagonal, or along the frame, that must show a variant's mark.
const MOST: f32 = 0.75;
/// The share of the other cells that may show it too.
const FEW: f32 = 0.15;
/// A cage's outline lies between these distances from a line, in cells.
const CAGE_INSET: (f32, f32) = (0.04, 0.17);

/// The refusal of a board with cages or marked diagonals. `fills` are the cells' own, row by row.
pub fn with_extra_marks(picture: &Picture, grid: &Grid, fills: &[Rgb]) -> Option<Refusal> {
    let board = Drawn::new(picture, grid, fills);
    if board.has_cages() {
        return Some(Refusal::new(Reason::Variant, "this is a killer Sudoku, with cages"));
    }
    (board.has_shaded_diagonals() || board.has_drawn_diagonal())
        .then(|| Refusal::new(Reason::Variant, "this is a diagonal Sudoku"))
}

/// The refusal of a board whose heavy lines or fills enclose other pieces than boxes. `weights` are those of its sides.
pub fn jigsaw(fills: &[Rgb], weights: &[f32]) -> Option<Refusal> {
    let size = fills.len().isqrt();
    let steps =
        Side::all(size).map(|side| f32::from(distance(fills[side.first.index(size)], fills[side.second.index(size)])));
    // In a terminal, level and upright lines differ in weight.
    let light = [false, true].map(|upright| {
        let own = Side::all(size).zip(weights).filter(|(side, _)| side.is_vertical() == upright);
        quantile(&mut own.map(|(_, &weight)| weight).collect::<Vec<_>>(), 0.2).max(1.0)
    });
    let weights: Vec<f32> =
        Side::all(size).zip(weights).map(|(side, weight)| weight / light[usize::from(side.is_vertical())]).collect();
    let is_jigsaw =
        match pieces(size, &weights, 0.0).or_else(|| pieces(size, &steps.collect::<Vec<_>>(), OTHER_FILL.into())) {
            Some(pieces) => !Shape::of_size(size).any(|shape| are_boxes(&pieces, shape)),
            None => boxes::shapes(size, &weights).is_empty() && boxes::are_broken(size, &weights),
        };
    is_jigsaw.then(|| Refusal::new(Reason::Variant, "this is a jigsaw Sudoku, whose pieces are not boxes"))
}

/// The refusal of a killer Sudoku whose cages are shown by their sums alone. It is asked of a board with too few digits.
pub fn with_sums(picture: &Picture, grid: &Grid, fills: &[Rgb]) -> Option<Refusal> {
    let board = Drawn::new(picture, grid, fills);
    let (first, others) = (board.inked_corners(-1.0, -1.0), board.inked_corners(1.0, 1.0).len());
    let is_killer =
        first.first() == Some(&Cell::new(0, 0)) && 5 * first.len() >= fills.len() && 4 * others < first.len();
    is_killer.then(|| Refusal::new(Reason::Variant, "this is a killer Sudoku, with sums"))
}

struct Drawn<'a> {
    picture: &'a Picture,
    grid: &'a Grid,
    fills: &'a [Rgb],
    frames: Vec<CellFrame>,
}

impl<'a> Drawn<'a> {
    fn new(picture: &'a Picture, grid: &'a Grid, fills: &'a [Rgb]) -> Self {
        Self { picture, grid, fills, frames: Cell::all(grid.size()).map(|cell| grid.frame(cell)).collect() }
    }

    fn fill(&self, cell: Cell) -> Rgb {
        self.fills[cell.index(self.grid.size())]
    }

    fn is_ink(&self, cell: Cell, u: f32, v: f32) -> bool {
        distance(self.frames[cell.index(self.grid.size())].pixel(self.picture, u, v), self.fill(cell)) >= INK
    }

    fn has_shaded_diagonals(&self) -> bool {
        let size = self.grid.size();
        let (on, off): (Vec<Cell>, Vec<Cell>) =
            Cell::all(size).partition(|cell| cell.row == cell.col || cell.row + cell.col == size - 1);
        on.iter().any(|&cell| {
            let is_alike = |other: Cell| distance(self.fill(other), self.fill(cell)) < OTHER_FILL;
            share(&on, is_alike) >= MOST && share(&off, is_alike) <= FEW
        })
    }

    fn has_drawn_diagonal(&self) -> bool {
        let (size, pixel) = (self.grid.size(), self.grid.pitch().recip());
        [1.0, -1.0].into_iter().any(|slope: f32| {
            // Towards the corners, where no digit reaches. A dashed line may miss some of the places.
            let is_crossed = |cell: Cell| {
                let is_inked =
                    |at: f32| [-pixel, 0.0, pixel].iter().any(|shift| self.is_ink(cell, at + shift, slope * at));
                [-1.0, 1.0].iter().all(|end| [0.3, 0.34, 0.38].iter().any(|at| is_inked(end * at)))
            };
            let is_on = |cell: &Cell| cell.row == if slope > 0.0 { cell.col } else { size - 1 - cell.col };
            let (on, off): (Vec<Cell>, Vec<Cell>) = Cell::all(size).partition(is_on);
            share(&on, is_crossed) >= MOST && share(&off, is_crossed) <= FEW
        })
    }

    /// Cages are outlined just inside their cells: all along the frame, and between some cells but not all.
    fn has_cages(&self) -> bool {
        let last = self.grid.size() - 1;
        let outward = |at: usize| [(0, at, 0.0, -1.0), (last, at, 0.0, 1.0), (at, 0, -1.0, 0.0), (at, last, 1.0, 0.0)];
        let outer: Vec<_> = (0..=last).flat_map(outward).collect();
        if share(&outer, |(row, col, u, v)| self.is_outlined(Cell::new(row, col), u, v)) < MOST {
            return false;
        }
        let inner: Vec<Side> = Side::all(last + 1).collect();
        let outlined = share(&inner, |side| {
            let (u, v) = if side.is_vertical() { (1.0, 0.0) } else { (0.0, 1.0) };
            self.is_outlined(side.first, u, v) && self.is_outlined(side.second, -u, -v)
        });
        (2.0 * FEW..1.0 - FEW).contains(&outlined)
    }

    /// Whether a solid or dashed line runs along the side of a cell that `(u, v)` points to, apart from the grid's own.
    fn is_outlined(&self, cell: Cell, u: f32, v: f32) -> bool {
        let pitch = self.grid.pitch();
        let inked = |inset: f32| {
            let (out, along) = (0.5 - inset, (0..16).map(|step| step as f32 / 25.0 - 0.3).collect::<Vec<_>>());
            share(&along, |along| self.is_ink(cell, u * out + v.abs() * along, v * out + u.abs() * along))
        };
        let insets = (1..=(CAGE_INSET.1 * pitch) as usize + 1).map(|pixels| pixels as f32 / pitch);
        let mut beyond_a_gap = insets.skip_while(|&inset| inked(inset) > FEW);
        beyond_a_gap.any(|inset| inset >= CAGE_INSET.0 && inked(inset) >= 2.0 * FEW)
    }

    /// The cells with small print in the corner that `(u, v)` points to.
    fn inked_corners(&self, u: f32, v: f32) -> Vec<Cell> {
        let places: Vec<Cell> = Cell::all(6).collect();
        let at = |step: usize| 0.24 + 0.03 * step as f32;
        let is_inked =
            |&cell: &Cell| share(&places, |place| self.is_ink(cell, u * at(place.col), v * at(place.row))) > 0.1;
        Cell::all(self.grid.size()).filter(is_inked).collect()
    }
}

fn share<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> f32 {
    items.iter().filter(|&&item| test(item)).count() as f32 / items.len().max(1) as f32
}

/// Each cell's piece, if the strongest of `walls` part the board into n pieces of n cells. None is weaker than `least`.
fn pieces(size: usize, walls: &[f32], least: f32) -> Option<Vec<usize>> {
    let mut order: Vec<(Side, f32)> = Side::all(size).zip(walls.iter().copied()).collect();
    order.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut pieces: Vec<usize> = (0..size * size).collect();
    let mut count = pieces.len();
    for (side, _) in &order {
        let (kept, gone) = (pieces[side.first.index(size)], pieces[side.second.index(size)]);
        if kept != gone && count > size {
            pieces.iter_mut().filter(|piece| **piece == gone).for_each(|piece| *piece = kept);
            count -= 1;
        }
    }
    let divides = |side: &Side| pieces[side.first.index(size)] != pieces[side.second.index(size)];
    let walls = |between: bool| order.iter().filter(move |(side, _)| divides(side) == between).map(|&(_, wall)| wall);
    let weakest = quantile(&mut walls(true).collect::<Vec<_>>(), 0.1);
    let are_equal = pieces.iter().all(|piece| pieces.iter().filter(|&other| other == piece).count() == size);
    (are_equal && weakest > least.max(HEAVIER * median(walls(false)))).then_some(pieces)
}

fn are_boxes(pieces: &[usize], shape: Shape) -> bool {
    let size = shape.size();
    Side::all(size).all(|Side { first, second }| {
        (pieces[first.index(size)] == pieces[second.index(size)]) == (shape.box_of(first) == shape.box_of(second))
    })
}
