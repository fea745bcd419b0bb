//! How a Patches board looks, in pictures and in a terminal.

use super::{Board, Form, Patch, text};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark};
use crate::render::colours::{OUT, PAPER, mix};
use crate::render::scene::{Place, at, rounded};
use crate::render::{Backdrop, Colouring, Scene, Shape, on_fill, pen};

const LINE: Rgb = [0xC3; 3];
const FRAME: Rgb = [0xD4; 3];
/// A patch with no clue, or with several.
const NO_CLUE: Rgb = [0x8A; 3];
/// For clues that came without a colour. White digits show on each, and neighbours in the list are far apart.
#[rustfmt::skip]
const COLOURS: [u32; 13] = [
    0x0A84E0, 0xE8501E, 0x139A50, 0x8050E0, 0xC08A00, 0x0C96A8, 0xE0406C, 0x5A7A1E, 0x3A50B8, 0xE07400, 0xB030A8,
    0x8A5A40, 0xC82020,
];
/// Lengths in cells, as the real game has them.
const LINE_WIDTH: f32 = 0.018;
const DASHES: usize = 12;
const DASH_SHARE: f32 = 0.45;
const CORNER: f32 = 0.1;
const BADGE_CORNER: f32 = 0.06;
const SQUARE_BADGE: f32 = 0.6;
const LONG_BADGE: (f32, f32) = (0.75, 0.5);
const DIGIT_HEIGHT: f32 = 0.27;
const INSET: f32 = 0.05;
const OUTLINE: f32 = 0.045;
const FILL_OPACITY: f32 = 0.4;
/// Each of the two badges that cross to mean any shape.
const ANY_OPACITY: f32 = 0.55;

pub fn colour(board: &Board, clue: usize) -> Rgb {
    board.clues[clue].colour.unwrap_or([16, 8, 0].map(|shift| (COLOURS[clue % COLOURS.len()] >> shift) as u8))
}

fn patch_colour(board: &Board, patch: Patch) -> Rgb {
    match board.clues_in(patch).collect::<Vec<_>>()[..] {
        [clue] => colour(board, clue),
        _ => NO_CLUE,
    }
}

pub fn board(board: &Board, marks: &[Mark], scene: &mut Scene) {
    grid(DASHES, scene);
    patches(board, &Patch::all_in(marks), scene);
    (0..board.clues.len()).for_each(|clue| badge(board, clue, scene));
}

/// The lines, with so many `dashes` a cell, and the frame.
pub fn grid(dashes: usize, scene: &mut Scene) {
    let (end, period) = (scene.size as f32, 1.0 / dashes as f32);
    for (line, dash) in (1..scene.size).flat_map(|line| (0..dashes * end as usize).map(move |dash| (line, dash))) {
        let (line, middle) = (line as f32, (dash as f32 + 0.5) * period);
        let reach = if dashes == 1 { 0.5 } else { DASH_SHARE * period / 2.0 };
        scene.add(Shape::Line((line, middle - reach), (line, middle + reach), LINE_WIDTH), LINE);
        scene.add(Shape::Line((middle - reach, line), (middle + reach, line), LINE_WIDTH), LINE);
    }
    scene.add(Shape::Outline(rounded((0.0, 0.0), (end, end), CORNER), LINE_WIDTH), FRAME);
}

fn shape(patch: Patch, inset: f32) -> Vec<Place> {
    rounded(at(patch.corner, inset - 0.5, inset - 0.5), at(patch.last(), 0.5 - inset, 0.5 - inset), CORNER)
}

pub fn patches(board: &Board, patches: &[Patch], scene: &mut Scene) {
    for &patch in patches {
        scene.add_faint(Shape::Polygon(shape(patch, INSET)), patch_colour(board, patch), FILL_OPACITY);
        outline(patch, patch_colour(board, patch), scene);
    }
}

pub fn outline(patch: Patch, colour: Rgb, scene: &mut Scene) {
    scene.add(Shape::Outline(shape(patch, INSET), OUTLINE), colour);
}

pub fn badge(board: &Board, index: usize, scene: &mut Scene) {
    let (clue, (long, short)) = (board.clues[index], LONG_BADGE);
    let (parts, opacity): (&[(f32, f32)], f32) = match clue.form {
        Form::Square => (&[(SQUARE_BADGE, SQUARE_BADGE)], 1.0),
        Form::Wide => (&[(long, short)], 1.0),
        Form::Tall => (&[(short, long)], 1.0),
        Form::Any => (&[(long, short), (short, long)], ANY_OPACITY),
    };
    for (x, y) in parts.iter().map(|(width, height)| (width / 2.0, height / 2.0)) {
        let corners = rounded(at(clue.cell, -x, -y), at(clue.cell, x, y), BADGE_CORNER);
        scene.add_faint(Shape::Polygon(corners), colour(board, index), opacity);
    }
    if let Some(area) = clue.area {
        let height = if area < 100 { DIGIT_HEIGHT } else { 0.6 * DIGIT_HEIGHT };
        scene.bold(at(clue.cell, 0.0, 0.0), height * if area < 10 { 1.0 } else { 0.9 }, &area.to_string(), PAPER);
    }
}

pub fn over(board: &Board, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene) {
    let (old, blank) = (Patch::all_in(seen), backdrop.blank(seen).unwrap_or(PAPER));
    let (kept, new): (Vec<Patch>, Vec<Patch>) =
        Patch::all_in(wanted).into_iter().partition(|patch| old.contains(patch));
    let is_changed = |cell: Cell| !kept.iter().any(|patch| patch.contains(cell));
    for &patch in old.iter().filter(|patch| !kept.contains(patch)) {
        scene.add(Shape::Polygon(shape(patch, 0.0)), blank);
    }
    patches(board, &new, scene);
    (0..board.clues.len())
        .filter(|&clue| is_changed(board.clues[clue].cell))
        .for_each(|clue| badge(board, clue, scene));
}

/// A patch for the overlay. One that is out has a cross in its corner.
pub fn pen_patch(patch: Patch, is_out: bool, scene: &mut Scene) {
    if is_out {
        scene.add(Shape::Outline(shape(patch, 0.2), pen::STROKE), OUT);
        pen::cross(scene, at(patch.last(), 0.13, 0.13), 0.11);
    } else {
        pen::outline(scene, shape(patch, 0.11));
    }
}

pub fn remaining(marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
    let (drawn, right) = (Patch::all_in(marks), Patch::all_in(answer));
    drawn.iter().filter(|patch| !right.contains(patch)).for_each(|&patch| pen_patch(patch, true, scene));
    right.iter().filter(|patch| !drawn.contains(patch)).for_each(|&patch| pen_patch(patch, false, scene));
}

pub fn terminal(board: &Board, marks: &[Mark], colouring: Colouring) -> String {
    let patches = Patch::all_in(marks);
    if colouring == Colouring::Plain {
        return format!("Patches\n{}\n", text::rows(board, &patches).join("\n"));
    }
    let mut text = String::new();
    for cell in Cell::all(board.size) {
        let (clue, patch) =
            (board.clues.iter().position(|c| c.cell == cell), patches.iter().find(|p| p.contains(cell)));
        let (fill, shown) = match (clue, patch) {
            (Some(clue), _) => (colour(board, clue), text::clue_text(&board.clues[clue])),
            (None, Some(&patch)) => (mix(PAPER, patch_colour(board, patch), ANY_OPACITY), String::new()),
            (None, None) => (PAPER, "·".into()),
        };
        let style = on_fill(fill, colouring);
        text += &format!("{style}{shown:^4}{style:#}{}", if cell.col + 1 == board.size { "\n" } else { "" });
    }
    text
}
