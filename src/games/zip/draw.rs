//! How a Zip board looks, in pictures and in a terminal.

use super::board::{shared_start, sides};
use super::{Board, text};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark, Side, links};
use crate::render::colours::{DARK_INK, OUT, mix};
use crate::render::scene::{at, ends, round, rounded};
use crate::render::{Backdrop, Colouring, Scene, Shape, ink_on, on_fill, pen};

const CELL: Rgb = [0xF9, 0xFA, 0xFB];
const LINE: Rgb = [0x99, 0x97, 0x91];
/// The path's colour at its start and at its end.
const HUES: [Rgb; 2] = [[0xF5, 0x9E, 0x1B], [0xE8, 0x3E, 0x8C]];
/// Lengths in cells, as the real game has them.
const LINE_WIDTH: f32 = 0.025;
const CORNER: f32 = 0.2;
const DISC_RADIUS: f32 = 0.31;
const DIGIT_HEIGHT: f32 = 0.25;
const WALL_WIDTH: f32 = 0.18;
pub const PATH_WIDTH: f32 = 0.63;
/// Narrow enough to leave room for what a lesson says about the other sides.
pub const LINK_WIDTH: f32 = 0.3;
pub const LINK: Rgb = HUES[0];
const DISC_SIDES: usize = 48;
const CROSS_ARM: f32 = 0.07;
const CROSS_WIDTH: f32 = 0.04;

pub fn board(board: &Board, marks: &[Mark], scene: &mut Scene) {
    grid(scene);
    path(board, &board.path(marks), scene);
    clues(board, DARK_INK, scene);
}

pub fn grid(scene: &mut Scene) {
    let end = scene.size as f32;
    let frame = rounded((0.0, 0.0), (end, end), CORNER);
    scene.add(Shape::Polygon(frame.clone()), CELL);
    for line in (1..scene.size).map(|line| line as f32) {
        scene.add(Shape::Line((line, 0.0), (line, end), LINE_WIDTH), LINE);
        scene.add(Shape::Line((0.0, line), (end, line), LINE_WIDTH), LINE);
    }
    scene.add(Shape::Outline(frame, LINE_WIDTH), LINE);
}

fn hue(board: &Board, step: usize) -> Rgb {
    mix(HUES[0], HUES[1], step as f32 / board.size.pow(2) as f32)
}

fn path(board: &Board, path: &[Cell], scene: &mut Scene) {
    sides(path).enumerate().for_each(|(step, side)| link(side, PATH_WIDTH, hue(board, step), scene));
}

pub fn link(side: Side, width: f32, colour: Rgb, scene: &mut Scene) {
    scene.add(Shape::Line(at(side.first, 0.0, 0.0), at(side.second, 0.0, 0.0), width), colour);
}

/// A small cross on a side that the path cannot take.
pub fn cross(side: Side, is_new: bool, scene: &mut Scene) {
    let (from, to) = ends(side);
    let (row, col) = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
    let (arm, colour) = if is_new { (1.5 * CROSS_ARM, OUT) } else { (CROSS_ARM, DARK_INK) };
    for slant in [arm, -arm] {
        scene.add(Shape::Line((row - arm, col - slant), (row + arm, col + slant), CROSS_WIDTH), colour);
    }
}

pub fn clues(board: &Board, ink: Rgb, scene: &mut Scene) {
    let (half, end) = (WALL_WIDTH / 2.0, board.size as f32);
    for (from, to) in board.walls.iter().copied().map(ends) {
        let [top, left] = [from.0, from.1].map(|edge| (edge - half).max(0.0));
        let [bottom, right] = [to.0, to.1].map(|edge| (edge + half).min(end));
        scene.add(Shape::Polygon(vec![(top, left), (top, right), (bottom, right), (bottom, left)]), ink);
    }
    for (number, &cell) in (1..).zip(&board.numbers) {
        let height = if number < 100 { DIGIT_HEIGHT } else { 0.75 * DIGIT_HEIGHT };
        scene.add(Shape::Polygon(round(cell, (0.0, 0.0), DISC_RADIUS, DISC_SIDES)), ink);
        scene.bold(at(cell, 0.0, 0.0), height, &number.to_string(), ink_on(ink));
    }
}

pub fn over(board: &Board, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene) {
    if seen == wanted {
        return;
    }
    let (blank, old, new) = (backdrop.blank(seen).unwrap_or(CELL), board.path(seen), board.path(wanted));
    let kept = &old[..shared_start(&old, &new).saturating_sub(1)];
    for (cell, &mark) in Cell::all(board.size).zip(seen) {
        if mark != Mark::Empty && !kept.contains(&cell) {
            scene.fill(cell, blank, 1.0);
            scene.add(Shape::Outline(crate::render::scene::square(cell, 0.5), LINE_WIDTH), LINE);
        }
    }
    path(board, &new, scene);
    clues(board, ink_on(blank), scene);
}

/// A link for the overlay, which stops short of the discs.
pub fn pen_link(board: &Board, side: Side, is_out: bool, scene: &mut Scene) {
    let (x, y) = if side.is_vertical() { (1.0, 0.0) } else { (0.0, 1.0) };
    let end = |cell: Cell, way: f32| {
        let gap = if board.number_at(cell).is_some() { way * DISC_RADIUS } else { 0.0 };
        at(cell, x * gap, y * gap)
    };
    match is_out {
        true => pen::cross(scene, at(side.first, x / 2.0, y / 2.0), 0.13),
        false => pen::line(scene, end(side.first, 1.0), end(side.second, -1.0)),
    }
}

pub fn remaining(board: &Board, marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
    let right: Vec<Side> = links::joined(answer).collect();
    links::joined(marks).filter(|side| !right.contains(side)).for_each(|side| pen_link(board, side, true, scene));
    let path = board.path(answer);
    let rest = &path[shared_start(&board.path(marks), &path).max(1) - 1..];
    for (pair, side) in rest.windows(2).zip(sides(rest)) {
        pen_link(board, side, false, scene);
        let (x, y) = (pair[1].col as f32 - pair[0].col as f32, pair[1].row as f32 - pair[0].row as f32);
        for barb in [-0.1, 0.1] {
            pen::line(scene, at(pair[0], 0.55 * x, 0.55 * y), at(pair[0], 0.43 * x + barb * y, 0.43 * y + barb * x));
        }
    }
}

pub fn terminal(board: &Board, marks: &[Mark], colouring: Colouring) -> String {
    let path = board.path(marks);
    if colouring == Colouring::Plain {
        return format!("Zip\n{}\n", text::rows(board, &path).join("\n"));
    }
    // Cells stand at even rows and columns, and the sides between them at odd ones.
    let (mut text, span) = (String::new(), 2 * board.size - 1);
    for spot in Cell::all(span) {
        let (a, b) = (Cell::new(spot.row / 2, spot.col / 2), Cell::new(spot.row.div_ceil(2), spot.col.div_ceil(2)));
        let [step_a, step_b] = [a, b].map(|cell| path.iter().position(|&on| on == cell));
        let is_corner = spot.row % 2 == 1 && spot.col % 2 == 1;
        let step = step_a.zip(step_b).filter(|&(a, b)| !is_corner && a.abs_diff(b) <= 1);
        let (fill, shown) = (step.map_or(CELL, |(step, _)| hue(board, step)), glyphs(board, a, b));
        let style = on_fill(if a == b && board.number_at(a).is_some() { DARK_INK } else { fill }, colouring);
        text += &format!("{style}{shown}{style:#}{}", if spot.col + 1 == span { "\n" } else { "" });
    }
    text
}

/// What a terminal shows between two cells, or in one.
fn glyphs(board: &Board, a: Cell, b: Cell) -> String {
    match (a == b, a.col == b.col, board.has_wall(a, b)) {
        (true, ..) => format!("{:^3}", board.number_at(a).map_or("·".into(), |number| number.to_string())),
        (_, true, true) => "━━━".into(),
        (_, true, false) => "   ".into(),
        (_, false, true) => "┃".into(),
        (_, false, false) => " ".into(),
    }
}
