//! Moves a rough grid onto its board, and says whether the board ends where the grid does.

use std::ops::Range;

use super::classes::{Classes, PLAIN};
use super::colour::{UNCHANGED, distance, luma};
use super::grid::RIM;
use super::locate::snap;
use super::network::Network;
use super::stats::{median, quantile};
use super::{Grid, Reason, Refusal, homography, locate, ring};
use crate::pixels::{ImagePoint, Picture};
use crate::puzzle::{Cell, Side};

/// A grid is looked at no more often than this.
const LOOKS: usize = 5;
/// A grid is moved unless most of its cells are this near to their places, in cells.
const ASKEW: f32 = 0.09;
pub const MOST: f32 = 0.8;
/// With less of a further row in the picture than this, in cells, the picture ends there.
const ROOM: f32 = 0.8;
/// A board that goes on along one axis by these log odds is not square, or its grid lies a line off.
const OBLONG: f32 = 2.5;
/// A grid that is no board by this cost is not worth fitting.
const HOPELESS: f32 = 6.0;

/// The best grid that can be reached from a rough one, classified. Only a kind of board that `is_printed` may bend.
pub fn fit(network: &mut Network, picture: &Picture, grid: Grid, is_printed: impl Fn(usize) -> bool) -> Classes {
    let mut classes = Classes::of(network, picture, grid);
    for _ in 1..LOOKS {
        let (kind, is_upright) = (classes.kind(), |grid: &Grid| grid.frame(Cell::new(0, 0)).is_upright());
        if kind.map(|kind| kind != 0).cost(true) > HOPELESS {
            break;
        }
        let is_flat = kind.options().iter().find(|kind| kind.0 != 0).is_some_and(|kind| !is_printed(kind.0));
        let better =
            turned(&classes).or_else(|| regrown(&classes, picture)).or_else(|| moved(&classes, picture, is_flat));
        let better = better.map(|grid| if is_upright(&grid) { grid } else { snapped(network, picture, grid, is_flat) });
        let Some(grid) = better.filter(|grid| grid.is_plausible(picture.width(), picture.height())) else { break };
        let slight = (grid.size() == classes.size() && is_upright(&grid)).then(|| apart(&grid, &classes.grid) / RIM);
        let next = Classes::of(network, picture, grid);
        // The lines placed it more exactly than the network can, so the slighter a move, the more doubt it must remove.
        if slight.is_some_and(|share| share < 1.0 && doubt(&next) > doubt(&classes) * (0.5 + share).min(1.0)) {
            break;
        }
        classes = next;
    }
    classes
}

/// The network finds the cells of a photo, and the lines then place them exactly.
fn snapped(network: &mut Network, picture: &Picture, grid: Grid, is_flat: bool) -> Grid {
    let grid = homography::flattened(&grid).filter(|_| is_flat).unwrap_or(grid);
    // Moiré has lines of its own, so on a screen the network must agree with any that lead far away.
    let is_true = |own: &Grid| {
        apart(own, &grid) < ASKEW
            || own.is_plausible(picture.width(), picture.height())
                && misfit(&Classes::of(network, picture, own.clone()), MOST) < ASKEW / 2.0
    };
    let on_lines = snap::fitted(&grid, &|point| luma(picture.interpolated(point)));
    let on_lines =
        if is_flat { on_lines.and_then(|own| homography::flattened(&own)).filter(is_true) } else { on_lines };
    on_lines.unwrap_or(grid)
}

/// The cost of the likeliest reading of every cell and side.
fn doubt(classes: &Classes) -> f32 {
    let cells = Cell::all(classes.size()).map(|cell| classes.content(cell).options()[0].1);
    cells.chain(Side::all(classes.size()).map(|side| classes.line(side).options()[0].1)).sum()
}

/// How far apart two grids of one size are at most, in cells.
fn apart(a: &Grid, b: &Grid) -> f32 {
    let distances = Cell::all(a.size() + 1).map(|at| a.corner(at.row, at.col).distance(b.corner(at.row, at.col)));
    distances.fold(0.0, f32::max) / a.pitch()
}

/// Only print shows which way up a board is.
fn turned(classes: &Classes) -> Option<Grid> {
    let printed =
        Cell::all(classes.size()).filter(|&cell| classes.content(cell).best() == super::classes::Content::Print);
    let turn = classes.turn();
    (turn.best() != 0 && turn.cost(0) > 2.0 && printed.count() >= classes.size())
        .then(|| (0..turn.best()).fold(classes.grid.clone(), |grid, _| grid.turned()))
}

/// The log odds that a row of tiles, or a column, is on the board. It counts from the ring.
fn on_board(classes: &Classes, is_row: bool, line: usize) -> f32 {
    let tiles = (1..=classes.size()).map(|along| if is_row { Cell::new(line, along) } else { Cell::new(along, line) });
    median(tiles.map(|tile| classes.on_board(tile)))
}

/// How much of the picture lies beyond the first or the last row or column, in cells, up to 1.
pub fn room(picture: &Picture, grid: &Grid, is_row: bool, is_last: bool) -> f32 {
    let (size, steps) = (grid.size() as f32, (0..=20).map(|step| step as f32 / 20.0));
    let is_inside = |&out: &f32| {
        let across = if is_last { size + out } else { -out };
        picture.contains(if is_row { grid.point(across, size / 2.0) } else { grid.point(size / 2.0, across) })
    };
    steps.take_while(is_inside).last().unwrap_or(0.0)
}

/// The rows, or the columns, that are on the board and in the picture. They count from the ring.
fn extent(classes: &Classes, picture: &Picture, is_row: bool) -> Range<usize> {
    let last = classes.size() + 1;
    let belongs = |&line: &usize| {
        let is_in_view = line % last != 0 || room(picture, &classes.grid, is_row, line == last) >= ROOM;
        is_in_view && on_board(classes, is_row, line) > 0.0
    };
    (0..=last).find(belongs).unwrap_or(0)..(0..=last).rfind(belongs).map_or(0, |line| line + 1)
}

/// The grid with a row and a column more or less, or shifted by one.
fn regrown(classes: &Classes, picture: &Picture) -> Option<Grid> {
    let extents = [true, false].map(|is_row| (is_row, extent(classes, picture, is_row)));
    // The longer of the two loses its less likely ends.
    let size = extents[0].1.len().min(extents[1].1.len());
    let [rows, columns] = extents.map(|(is_row, mut lines)| {
        while lines.len() > size.max(classes.size() - 1) {
            let is_first = on_board(classes, is_row, lines.start) < on_board(classes, is_row, lines.end - 1);
            _ = if is_first { lines.next() } else { lines.next_back() };
        }
        lines
    });
    let is_same = rows == (1..classes.size() + 1) && rows == columns;
    let is_square = rows.len() == columns.len() && (locate::MIN_CELLS..=locate::MAX_CELLS).contains(&rows.len());
    let point = |row: usize, col: usize| {
        classes.grid.point((rows.start + row) as f32 - 1.0, (columns.start + col) as f32 - 1.0)
    };
    (is_square && !is_same).then(|| Grid::from_fn(rows.len(), point))
}

/// How far the grid is off its board's cells, at this share of them.
pub fn misfit(classes: &Classes, share: f32) -> f32 {
    let offsets = Cell::all(classes.size()).map(|cell| classes.offset(cell));
    quantile(&mut offsets.map(|(down, right)| down.abs().max(right.abs())).collect::<Vec<_>>(), share)
}

/// The grid moved as its cells say. An upright one stays so unless it leans, and one that may bend moves point by point.
fn moved(classes: &Classes, picture: &Picture, is_flat: bool) -> Option<Grid> {
    let (grid, size) = (&classes.grid, classes.size());
    let middles = Cell::all(size).map(|cell| {
        let (own, (down, right)) =
            (ImagePoint::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5), classes.offset(cell));
        (own, grid.point(own.y + down, own.x + right))
    });
    let middles: Vec<(ImagePoint, ImagePoint)> = middles.collect();
    let flat = homography::grid(size, &middles)?;
    // The straight line that best fits the cells' middles, along one axis.
    let axis = |pick: fn(ImagePoint) -> f32| {
        let sums = middles.iter().fold([0.0; 3], |sums, &(own, place)| {
            let at = pick(own) - size as f32 / 2.0;
            [sums[0] + pick(place), sums[1] + at * pick(place), sums[2] + at * at]
        });
        move |line: usize| sums[0] / size.pow(2) as f32 + (line as f32 - size as f32 / 2.0) * sums[1] / sums[2]
    };
    let (x, y) = (axis(|point| point.x), axis(|point| point.y));
    let even = Grid::from_fn(size, |row, col| ImagePoint::new(x(col), y(row)));
    let was_upright = grid.frame(Cell::new(0, 0)).is_upright();
    // A photo is never quite level.
    if was_upright && apart(&even, &flat) > ASKEW / 2.0 && !ring::are_flat(picture, grid) {
        return Some(flat);
    }
    let is_upright = was_upright && apart(&even, &flat) < ASKEW;
    // The network understates a small offset, and a wall that lies that far off its side may be missed.
    if is_upright && apart(grid, &even) > ASKEW / 2.0 {
        return Some(even);
    } else if is_flat {
        return (!is_upright && apart(grid, &flat) > ASKEW).then_some(flat);
    }
    let point = |row: usize, col: usize| {
        let around = |line: usize| line.saturating_sub(1).min(size - 2)..=line.clamp(1, size - 1);
        let offsets = around(row).flat_map(|row| around(col).map(move |col| classes.offset(Cell::new(row, col))));
        let (down, right) = offsets.fold((0.0, 0.0), |sum, (down, right)| (sum.0 + down / 4.0, sum.1 + right / 4.0));
        grid.point(row as f32 + down, col as f32 + right)
    };
    (misfit(classes, MOST) > ASKEW).then(|| Grid::from_fn(size, point))
}

/// Whether every row and column of a grid is on the board.
pub fn is_on_board(classes: &Classes) -> bool {
    [true, false].iter().all(|&is_row| [1, classes.size()].iter().all(|&line| on_board(classes, is_row, line) > 0.0))
}

/// The log odds that a board goes on beyond its first or its last row or column.
fn is_open(classes: &Classes, is_row: bool, is_last: bool) -> f32 {
    on_board(classes, is_row, usize::from(is_last) * (classes.size() + 1))
}

/// Whether a strip of one colour, which no line crosses, is in view beyond an edge. Only a panel can then hide more.
fn has_page(picture: &Picture, grid: &Grid, is_row: bool, is_last: bool) -> bool {
    let (size, steps) = (grid.size() as f32, (grid.size() as f32 * grid.pitch()) as usize);
    let place = |out: f32, step: usize| {
        let (across, along) = (if is_last { size + out } else { -out }, size * (step as f32 + 0.5) / steps as f32);
        if is_row { grid.point(across, along) } else { grid.point(along, across) }
    };
    let colour = |point: ImagePoint| picture.contains(point).then(|| picture.pixel(point.x as i32, point.y as i32));
    let mut strip =
        [0.2, 0.25, 0.3, 0.35].into_iter().flat_map(|out| (0..steps).map(move |step| colour(place(out, step))));
    strip
        .next()
        .flatten()
        .is_some_and(|page| strip.all(|own| own.is_some_and(|own| distance(own, page) < UNCHANGED / 2)))
}

/// The log odds that a grid is only a part of its board. A part is square only if the board goes on along both axes.
pub fn goes_on(classes: &Classes, picture: &Picture) -> f32 {
    // A picture that stops just short of all four edges was cropped to its board. A cut by chance leaves some in view.
    let (size, grid) = (classes.size() as f32, &classes.grid);
    let edges = [0.0, size].map(|edge| [grid.point(edge, size / 2.0), grid.point(size / 2.0, edge)]);
    let is_trimmed = !edges.as_flattened().iter().any(|&edge| picture.contains(edge));
    let is_open = |is_row: bool, is_last: bool| {
        let page = if is_trimmed || has_page(picture, grid, is_row, is_last) { 1.5 * PLAIN } else { 0.0 };
        is_open(classes, is_row, is_last) - page
    };
    let [rows, columns] = [true, false].map(|is_row| is_open(is_row, false).max(is_open(is_row, true)));
    rows.midpoint(columns).max(rows.max(columns) - OBLONG)
}

/// The refusal of a board that is not all in view. It names the sides where the picture ends, if it does.
/// `is_seen` says that more than the network's odds shows the cut.
pub fn cut(classes: &Classes, picture: &Picture, is_seen: bool) -> Refusal {
    let edges = [("top", true, false), ("bottom", true, true), ("left", false, false), ("right", false, true)];
    let at_the_end =
        edges.into_iter().filter(|&(_, is_row, is_last)| room(picture, &classes.grid, is_row, is_last) < ROOM);
    let odds = at_the_end.map(|(name, is_row, is_last)| (name, is_open(classes, is_row, is_last)));
    let odds: Vec<(&str, f32)> = odds.collect();
    // Where the picture ends in many places and none is plainly open, it is the likeliest one that is named.
    let likeliest = odds.iter().map(|edge| edge.1).fold(f32::MIN, f32::max);
    let least = likeliest.min(0.0);
    let is_named = |edge: &&(&str, f32)| edge.1 >= least || least < 0.0 && odds.len() <= 2;
    let names: Vec<&str> = odds.iter().filter(is_named).map(|edge| edge.0).collect();
    match (names.is_empty(), classes.covered(0.0)) {
        (false, _) => {
            let verb = if is_seen || likeliest > 0.0 { "runs" } else { "may run" };
            Refusal::new(Reason::Cut, format!("the board {verb} off the {} of the screen", names.join(" and the ")))
        }
        (true, covered) if !covered.is_empty() => Refusal::covered(covered),
        (true, _) => Refusal::new(Reason::Covered, "only a part of the board could be found"),
    }
}
