//! How a Queens board looks, in pictures and in a terminal.

use super::{Board, CROSS, QUEEN, QueensBoard};
use crate::explain::Step;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark};
use crate::render::colours::{OUT, PAPER, PLACED};
use crate::render::scene::{at, round, square};
use crate::render::{Colouring, Scene, Shape, ink_on, on_fill, pen};

/// Right of and below the middle of the cell. The crown is as wide as the real game's, a little over half a cell.
const CROWN: [(f32, f32); 7] =
    [(-0.2, 0.13), (-0.255, -0.12), (-0.105, -0.005), (0.0, -0.2), (0.105, -0.005), (0.255, -0.12), (0.2, 0.13)];
const CROWN_BAND: [(f32, f32); 4] = [(-0.2, 0.16), (0.2, 0.16), (0.2, 0.235), (-0.2, 0.235)];
const PEARL_RADIUS: f32 = 0.045;
const PEARL_SIDES: usize = 16;
const CROSS_ARM: f32 = 0.085;
const CROSS_WIDTH: f32 = 0.035;
const LINE_OPACITY: f32 = 0.45;
/// How much the cells that are no part of a step's evidence are faded.
const FADE: f32 = 0.55;

pub fn board(board: &QueensBoard, marks: &[Mark], scene: &mut Scene) {
    for (cell, &shown) in Cell::all(scene.size).zip(marks) {
        scene.fill(cell, board.fill(cell), 1.0);
        mark(scene, cell, shown, ink_on(board.fill(cell)));
    }
    scene.rule(LINE_OPACITY, |side| board.regions.region(side.first) != board.regions.region(side.second));
}

pub fn mark(scene: &mut Scene, cell: Cell, mark: Mark, ink: Rgb) {
    if mark == QUEEN {
        for part in [&CROWN[..], &CROWN_BAND] {
            scene.add(Shape::Polygon(part.iter().map(|&(x, y)| at(cell, x, y)).collect()), ink);
        }
        for tip in CROWN.into_iter().skip(1).step_by(2) {
            scene.add(Shape::Polygon(round(cell, tip, PEARL_RADIUS, PEARL_SIDES)), ink);
        }
    } else if mark == CROSS {
        let corners = square(cell, CROSS_ARM);
        (0..2).for_each(|from| scene.add(Shape::Line(corners[from], corners[from + 2], CROSS_WIDTH), ink));
    }
}

/// The board is coloured already, so a step's evidence stands out by fading the rest.
pub fn step(step: &Step, scene: &mut Scene) {
    Cell::all(scene.size).filter(|cell| !step.evidence.contains(cell)).for_each(|cell| scene.fill(cell, PAPER, FADE));
    step.cross.iter().for_each(|entry| mark(scene, entry.cell, CROSS, OUT));
    step.place.iter().for_each(|entry| mark(scene, entry.cell, QUEEN, PLACED));
}

/// The hollow crown is this many times the real one, which then shows inside it.
const HOLLOW: f32 = 1.4;

pub fn pen_entry(cell: Cell, is_out: bool, scene: &mut Scene) {
    let place = |&(x, y): &(f32, f32)| at(cell, HOLLOW * x, HOLLOW * y);
    match is_out {
        true => pen::cross(scene, at(cell, 0.26, -0.26), 0.11),
        false => pen::outline(scene, CROWN.iter().chain(&CROWN_BAND[2..]).map(place).collect()),
    }
}

pub fn remaining(marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
    for (cell, (&mark, &right)) in Cell::all(scene.size).zip(marks.iter().zip(answer)) {
        if right == QUEEN && mark != QUEEN {
            pen_entry(cell, false, scene);
        }
        if mark == if right == QUEEN { CROSS } else { QUEEN } {
            pen::wrong(scene, cell);
        }
    }
}

pub fn terminal(board: &QueensBoard, marks: &[Mark], colouring: Colouring) -> String {
    let (mut text, size) = (String::new(), board.regions.size());
    for (cell, &mark) in Cell::all(size).zip(marks) {
        let (letter, style) = (Board::letter(board.regions.region(cell)), on_fill(board.fill(cell), colouring));
        text += &match (colouring, mark) {
            (Colouring::Plain, QUEEN) => format!("[{letter}]"),
            (Colouring::Plain, CROSS) => format!(" {} ", letter.to_ascii_lowercase()),
            (Colouring::Plain, _) => format!(" {letter} "),
            (_, QUEEN) => format!("{style} ♛ {style:#}"),
            (_, CROSS) => format!("{style} × {style:#}"),
            _ => format!("{style} · {style:#}"),
        };
        if cell.col + 1 == size {
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
    }
    text
}
