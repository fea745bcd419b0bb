//! Moves each point of a rough grid onto the crossing of lines that is near it, so that paper may curve.

use super::{DEPTH, SLACK};
use crate::pixels::ImagePoint;
use crate::puzzle::Cell;
use crate::vision::stats::{lowest, median, quantile};
use crate::vision::{Grid, homography};

/// Samples a cell, across a line.
const SAMPLES: f32 = 48.0;
/// Where a crossing's arms are sampled, in cells from it: short of the digits.
const ARM: [f32; 3] = [0.1, 0.18, 0.26];
/// A point may leave the bend of its neighbours by this much, in cells.
const BEND: f32 = 0.08;
/// How far from a rough grid's lines the real ones are looked for, in cells.
pub(super) const REACH: f32 = 0.3;
/// The share of a grid's lines that must show at its crossings.
const MIN_SUPPORT: f32 = 0.6;
/// Darker paper than this, summed over an arm, counts as this bright, since noise does not fade with the light.
const MIN_PAPER: f32 = 90.0;
/// The share of its depth that a line loses for each cell that it is off, so that the nearer of two wins.
const OFF_PLACE: f32 = 1.5;

/// How far each lattice point is from its horizontal and its vertical line, in cells, where those show.
pub type Offsets = Vec<[Option<f32>; 2]>;

/// A rough grid on the lines that are near it, if enough of them show.
pub fn fitted(grid: &Grid, grey: &impl Fn(ImagePoint) -> f32) -> Option<Grid> {
    let near = moved(grid, &grown(grid, grey));
    let rest = offsets(&near, REACH / 2.0, grey);
    let bent = (support(&rest) >= MIN_SUPPORT).then(|| with_even_frame(&moved(&near, &rest)))?;
    // On a page that is flat nearly all over, a point that leaves it has snapped to something else.
    let is_flat = |flat: &Grid| {
        let miss = |at: Cell| flat.corner(at.row, at.col).distance(bent.corner(at.row, at.col));
        quantile(&mut Cell::all(grid.size() + 1).map(miss).collect::<Vec<_>>(), 0.9) < BEND / 2.0 * flat.pitch()
    };
    Some(homography::flattened(&bent).filter(is_flat).unwrap_or(bent))
}

/// Looks `reach` cells to each side of every point. `grey` gives the brightness at a pixel, with lines dark.
pub fn offsets(grid: &Grid, reach: f32, grey: &impl Fn(ImagePoint) -> f32) -> Offsets {
    Cell::all(grid.size() + 1).map(|at| offset(grid, at, [0.0; 2], reach, grey)).collect()
}

/// The offsets from the middle outwards. Each point is looked for where its neighbours lead, so a page may bend by any amount.
fn grown(grid: &Grid, grey: &impl Fn(ImagePoint) -> f32) -> Offsets {
    let points = grid.size() + 1;
    let mut order: Vec<Cell> = Cell::all(points).collect();
    order.sort_by_key(|at| (2 * at.row).abs_diff(points - 1).pow(2) + (2 * at.col).abs_diff(points - 1).pow(2));
    let mut found: Offsets = vec![[None; 2]; order.len()];
    for at in order {
        let around = |line: usize| line.saturating_sub(1)..(line + 2).min(points);
        let near = around(at.row).flat_map(|row| around(at.col).map(move |col| row * points + col));
        let expected = [0, 1].map(|axis| median(near.clone().filter_map(|index| found[index][axis])));
        let own = offset(grid, at, expected, REACH, grey);
        found[at.index(points)] = [0, 1].map(|axis| Some(expected[axis] + own[axis]?));
    }
    found
}

/// The offsets of the lines of one point, from a place that is `shift` cells down and to the right of it.
fn offset(grid: &Grid, at: Cell, shift: [f32; 2], reach: f32, grey: &impl Fn(ImagePoint) -> f32) -> [Option<f32>; 2] {
    let (size, row, col) = (grid.size(), at.row as f32 + shift[0], at.col as f32 + shift[1]);
    let (origin, right, down) = (grid.point(row, col), grid.point(row, col + 0.5), grid.point(row + 0.5, col));
    let place = |v: f32, u: f32| {
        let (u, v) = (2.0 * u, 2.0 * v);
        ImagePoint::new(
            origin.x + (right.x - origin.x) * u + (down.x - origin.x) * v,
            origin.y + (right.y - origin.y) * u + (down.y - origin.y) * v,
        )
    };
    let arms = |line: usize| [(line > 0).then_some(-1.0), (line < size).then_some(1.0)];
    [
        line_offset(reach, arms(at.col), |across, along| grey(place(across, along))),
        line_offset(reach, arms(at.row), |across, along| grey(place(along, across))),
    ]
}

/// Where a line runs through all of `arms`.
fn line_offset(reach: f32, arms: [Option<f32>; 2], grey: impl Fn(f32, f32) -> f32) -> Option<f32> {
    const WIDEST: usize = 6;
    let half = (reach * SAMPLES) as usize + WIDEST;
    let offset = |index: usize| (index as f32 - half as f32) / SAMPLES;
    let profile = |side: f32| -> Vec<f32> {
        (0..=2 * half).map(|index| ARM.iter().map(|along| grey(offset(index), side * along)).sum()).collect()
    };
    let profiles: Vec<Vec<f32>> = arms.into_iter().flatten().map(profile).collect();
    let depth = |index: usize| {
        let of_arm = |profile: &Vec<f32>| {
            let paper = |reach: usize| profile[index - reach].min(profile[index + reach]);
            let paper = paper(WIDEST / 2).max(paper(WIDEST));
            (paper - (profile[index - 1] + 2.0 * profile[index] + profile[index + 1]) / 4.0) / paper.max(MIN_PAPER)
        };
        profiles.iter().map(of_arm).fold(f32::MAX, f32::min)
    };
    let (best, _) =
        lowest(WIDEST..=2 * half - WIDEST, |&index| -depth(index) * (1.0 - OFF_PLACE * offset(index).abs()))?;
    let near = (best - 2).max(WIDEST)..=(best + 2).min(2 * half - WIDEST);
    let (moment, mass) = near
        .map(|index| (offset(index), depth(index).max(0.0)))
        .fold((0.0, 0.0), |sum, (at, weight)| (sum.0 + at * weight, sum.1 + weight));
    (depth(best) >= DEPTH).then(|| moment / mass)
}

/// The share of lines that showed.
pub fn support(offsets: &Offsets) -> f32 {
    offsets.iter().flatten().flatten().count() as f32 / (2 * offsets.len()) as f32
}

/// What the neighbours of a point on its line make of one of its offsets.
fn usual(offsets: &Offsets, at: Cell, axis: usize) -> f32 {
    let points = offsets.len().isqrt();
    let around = |reach_along: usize, reach_across: usize| -> Vec<f32> {
        let (rows, cols) = if axis == 0 { (reach_across, reach_along) } else { (reach_along, reach_across) };
        let span = |middle: usize, reach: usize| middle.saturating_sub(reach)..(middle + reach + 1).min(points);
        span(at.row, rows)
            .flat_map(|row| span(at.col, cols).filter_map(move |col| offsets[row * points + col][axis]))
            .collect()
    };
    let on_line = around(2, 0);
    median(if on_line.len() >= 3 { on_line } else { around(1, 1) })
}

/// The grid moved by its offsets. One that is missing, or that its neighbours contradict, follows them.
fn moved(grid: &Grid, offsets: &Offsets) -> Grid {
    let points = grid.size() + 1;
    let smooth = |at: Cell, axis: usize| {
        let expected = usual(offsets, at, axis);
        let is_believed = |own: &f32| (own - expected).abs() <= BEND || straightens(grid, at, axis, *own);
        offsets[at.index(points)][axis].filter(is_believed).unwrap_or(expected)
    };
    Grid::from_fn(grid.size(), |row, col| {
        grid.point(row as f32 + smooth(Cell::new(row, col), 0), col as f32 + smooth(Cell::new(row, col), 1))
    })
}

/// Whether an offset takes a kink out of a point's line.
fn straightens(grid: &Grid, at: Cell, axis: usize, offset: f32) -> bool {
    let (own, size) = (if axis == 0 { at.col } else { at.row }, grid.size());
    let on_line = |along: usize| if axis == 0 { grid.corner(at.row, along) } else { grid.corner(along, at.col) };
    let [from, to] = match own {
        0 => [1, 2],
        _ if own == size => [size - 1, size - 2],
        _ => [own - 1, own + 1],
    }
    .map(on_line);
    let off = |by: f32| {
        let [down, right] = if axis == 0 { [by, 0.0] } else { [0.0, by] };
        let point = grid.point(at.row as f32 + down, at.col as f32 + right);
        ((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)).abs()
    };
    2.0 * off(offset) < off(0.0)
}

/// The grid with its frame kept near where the inner lines put it. Beside a frame there is much else to snap to.
fn with_even_frame(grid: &Grid) -> Grid {
    let (size, most) = (grid.size(), SLACK * grid.pitch());
    // `at` gives the points of one line, from its end inwards.
    let end = |at: &dyn Fn(usize) -> ImagePoint| {
        let step = |pick: fn(ImagePoint) -> f32| median((1..size.min(4)).map(|nth| pick(at(nth)) - pick(at(nth + 1))));
        let expected = ImagePoint::new(at(1).x + step(|point| point.x), at(1).y + step(|point| point.y));
        expected.towards(at(0), (most / expected.distance(at(0))).min(1.0))
    };
    let with_even_sides = |grid: &Grid| {
        Grid::from_fn(size, |row, col| match col {
            0 => end(&|nth| grid.corner(row, nth)),
            _ if col == size => end(&|nth| grid.corner(row, size - nth)),
            _ => grid.corner(row, col),
        })
    };
    let transposed = |grid: Grid| Grid::from_fn(size, |row, col| grid.corner(col, row));
    transposed(with_even_sides(&transposed(with_even_sides(grid))))
}
