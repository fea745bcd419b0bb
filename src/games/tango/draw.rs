//! How a Tango board looks, in pictures and in a terminal.

use anstyle::AnsiColor;

use super::board::{Board, MOON, SUN, Sign, is_symbol, letter};
use super::text;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark};
use crate::render::colours::{HIGHLIGHTER, PAPER, PLACED};
use crate::render::scene::{Place, at, ends, round, square};
use crate::render::{Colouring, Scene, Shape, pen};

const GIVEN: Rgb = [0xEC, 0xE8, 0xE2];
const LINE: Rgb = [0xD6, 0xCE, 0xC2];
const SIGN: Rgb = [0x6E, 0x55, 0x30];
/// Each symbol's fill and rim.
const SUN_INKS: [Rgb; 2] = [[0xFF, 0xB3, 0x1E], [0xCB, 0x6C, 0x2F]];
const MOON_INKS: [Rgb; 2] = [[0x4C, 0x8C, 0xE6], [0x18, 0x55, 0xAA]];
/// Lengths in cells.
const RADIUS: f32 = 0.23;
const STROKE: f32 = 0.028;
const SIGN_REACH: f32 = 0.07;
const CORNERS: usize = 32;

pub fn board(board: &Board, marks: &[Mark], scene: &mut Scene) {
    let end = board.size as f32;
    Cell::all(board.size)
        .zip(&board.givens)
        .filter(|(_, mark)| is_symbol(**mark))
        .for_each(|(cell, _)| scene.fill(cell, GIVEN, 1.0));
    for line in (0..=board.size).map(|line| line as f32) {
        scene.add(Shape::Line((line, 0.0), (line, end), STROKE), LINE);
        scene.add(Shape::Line((0.0, line), (end, line), STROKE), LINE);
    }
    board.signs.iter().for_each(|&each| sign(scene, each));
    Cell::all(board.size).zip(marks).for_each(|(cell, &mark)| symbol(scene, cell, mark));
}

pub fn symbol(scene: &mut Scene, cell: Cell, mark: Mark) {
    let (outline, [fill, rim]) = match mark {
        SUN => (round(cell, (0.0, 0.0), RADIUS, CORNERS), SUN_INKS),
        MOON => (crescent(cell, RADIUS), MOON_INKS),
        _ => return,
    };
    scene.add(Shape::Polygon(outline.clone()), fill);
    scene.add(Shape::Outline(outline, STROKE), rim);
}

/// A symbol for the overlay. The sun is a star of rays, so that both are wider than the page's own.
pub fn hollow(scene: &mut Scene, cell: Cell, mark: Mark) {
    let (tips, notches) = (round(cell, (0.0, 0.0), 0.34, 20), round(cell, (0.0, 0.0), 0.25, 20));
    let rays = (0..tips.len()).map(|corner| if corner % 2 == 0 { tips[corner] } else { notches[corner] });
    match mark {
        SUN => scene.add(Shape::Outline(rays.collect(), 1.3 * pen::STROKE), pen::WARM_INK),
        _ => pen::outline(scene, crescent(cell, 0.33)),
    }
}

pub fn remaining(marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
    for (cell, (&mark, &right)) in Cell::all(scene.size).zip(marks.iter().zip(answer)).filter(|(_, (a, b))| a != b) {
        if is_symbol(mark) {
            pen::wrong(scene, cell);
        }
        hollow(scene, cell, right);
    }
}

/// The half of a disc to the lower right, and a flatter arc back between its tips.
fn crescent(cell: Cell, radius: f32) -> Vec<Place> {
    let turn = |step: usize| std::f32::consts::PI * (1.25 * step as f32 / CORNERS as f32 - 0.625);
    let tip = turn(0).cos();
    let outer = (0..=CORNERS).map(|step| (turn(step).cos(), turn(step).sin()));
    let inner = (0..=CORNERS)
        .rev()
        .map(|step| (tip + 0.45 * (turn(step).cos() - tip), turn(step).sin().clamp(turn(0).sin(), -turn(0).sin())));
    let lean = std::f32::consts::FRAC_1_SQRT_2 * radius;
    outer.chain(inner).map(|(out, along)| at(cell, lean * (out - along), lean * (out + along))).collect()
}

fn sign(scene: &mut Scene, sign: Sign) {
    let (from, to) = ends(sign.side);
    let place =
        |down: f32, right: f32| (from.0.midpoint(to.0) + down * SIGN_REACH, from.1.midpoint(to.1) + right * SIGN_REACH);
    scene.add(
        Shape::Polygon(
            [(-1.6, -1.6), (-1.6, 1.6), (1.6, 1.6), (1.6, -1.6)].map(|(down, right)| place(down, right)).into(),
        ),
        PAPER,
    );
    let strokes = if sign.is_equal { [(-0.55, -0.55), (0.55, 0.55)] } else { [(-1.0, 1.0), (1.0, -1.0)] };
    strokes
        .into_iter()
        .for_each(|(left, right)| scene.add(Shape::Line(place(left, -1.0), place(right, 1.0), STROKE), SIGN));
}

/// What is placed is framed, so that colour is not the only sign.
pub fn step(evidence: &[Cell], placed: impl Iterator<Item = (Cell, Mark)>, scene: &mut Scene) {
    evidence.iter().for_each(|&cell| scene.fill(cell, HIGHLIGHTER, 0.2));
    for (cell, mark) in placed {
        symbol(scene, cell, mark);
        scene.add(Shape::Outline(square(cell, 0.36), 1.5 * STROKE), PLACED);
    }
}

pub fn terminal(board: &Board, marks: &[Mark], colouring: Colouring) -> String {
    let lines = text::lines(board, |cell| {
        let (mark, is_given) = (marks[cell.index(board.size)], is_symbol(board.givens[cell.index(board.size)]));
        let (icon, colour) = if mark == SUN { ('●', AnsiColor::Yellow) } else { ('☾', AnsiColor::BrightBlue) };
        let style = if is_given { colour.on_default().bold().underline() } else { colour.on_default() };
        match colouring {
            _ if !is_symbol(mark) => " . ".into(),
            Colouring::Plain if is_given => format!(" {} ", letter(mark)),
            Colouring::Plain => format!("[{}]", letter(mark)),
            Colouring::Indexed | Colouring::Full => format!(" {style}{icon}{style:#} "),
        }
    });
    lines[usize::from(colouring != Colouring::Plain)..].join("\n") + "\n"
}
