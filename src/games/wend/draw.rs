//! How a Wend board looks, in pictures and in a terminal.

use super::board::{self, Board, Path};
use super::text;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark, Side, links};
use crate::render::colours::{DARK_INK, PAPER};
use crate::render::scene::{self, MARGIN, Place, at, ends, round, rounded};
use crate::render::{Backdrop, Colouring, DIGIT_HEIGHT, Scene, Shape, ink_on, on_fill, pen, text_width};

const CELL: Rgb = [0xF8, 0xFA, 0xFD];
const WALL: Rgb = [0xB2; 3];
const LINE: Rgb = [0xDC; 3];
const FRAME: Rgb = [0x42; 3];
/// By a word's length. Dark letters can be read on each.
const BANDS: [Rgb; 8] = [
    [0x4C, 0xC8, 0xDE],
    [0xF8, 0xA8, 0x38],
    [0x7C, 0xCC, 0x4C],
    [0xC4, 0x90, 0xF0],
    [0xF8, 0x80, 0xA0],
    [0xF0, 0xCC, 0x38],
    [0x90, 0xA0, 0xF8],
    [0x48, 0xCC, 0xA4],
];
/// Lengths in cells, as the real game has them.
const LINE_WIDTH: f32 = 0.015;
const FRAME_WIDTH: f32 = 0.055;
const BAND_WIDTH: f32 = 0.6;
const RING: f32 = 0.33;
const LETTER_HEIGHT: f32 = 0.27;
const CHEVRON: f32 = 0.09;
const STROKE: f32 = 0.03;

/// `under` draws between the cells and the words.
pub fn board(board: &Board, drawn: &[Path], under: impl FnOnce(&mut Scene), scene: &mut Scene) {
    let end = board.size as f32;
    let corners = vec![(0.0, 0.0), (0.0, end), (end, end), (end, 0.0)];
    scene.add(Shape::Polygon(corners.clone()), CELL);
    for line in (1..board.size).map(|line| line as f32) {
        scene.add(Shape::Line((line, 0.0), (line, end), LINE_WIDTH), LINE);
        scene.add(Shape::Line((0.0, line), (end, line), LINE_WIDTH), LINE);
    }
    for cell in Cell::all(board.size).filter(|&cell| board.letter(cell).is_none()) {
        scene.add(Shape::Polygon(scene::square(cell, 0.5 + LINE_WIDTH)), WALL);
    }
    under(scene);
    let is_outline = |side: &Side| board.letter(side.first).is_some() != board.letter(side.second).is_some();
    Side::all(board.size)
        .filter(is_outline)
        .map(ends)
        .for_each(|(from, to)| scene.add(Shape::Line(from, to, FRAME_WIDTH), FRAME));
    scene.add(Shape::Outline(corners, FRAME_WIDTH), FRAME);
    drawn.iter().for_each(|path| band(path, scene));
    Cell::all(board.size).for_each(|cell| letter(board, cell, DARK_INK, scene));
    caption(board, drawn, scene);
}

fn letter(board: &Board, cell: Cell, ink: Rgb, scene: &mut Scene) {
    board
        .letter(cell)
        .into_iter()
        .for_each(|letter| scene.bold(at(cell, 0.0, 0.0), LETTER_HEIGHT, &char::from(letter).to_string(), ink));
}

fn colour(path: &[Cell]) -> Rgb {
    BANDS[path.len() % BANDS.len()]
}

/// The place `along` cells from `from` towards `to`, and `across` to one side.
fn towards([from, to]: [Cell; 2], along: f32, across: f32) -> Place {
    let (x, y) = (to.col as f32 - from.col as f32, to.row as f32 - from.row as f32);
    at(from, along * x + across * y, along * y + across * x)
}

/// A word, with a ring on its first letter and a chevron on each side that it crosses.
fn band(path: &[Cell], scene: &mut Scene) {
    let steps = path.windows(2).map(|pair| [pair[0], pair[1]]);
    steps
        .clone()
        .for_each(|[from, to]| scene.add(Shape::Line(at(from, 0.0, 0.0), at(to, 0.0, 0.0), BAND_WIDTH), colour(path)));
    scene.add(Shape::Polygon(round(path[0], (0.0, 0.0), RING, 48)), colour(path));
    scene.add(Shape::Ring { centre: at(path[0], 0.0, 0.0), radius: RING, width: STROKE }, PAPER);
    for (step, arm) in steps.flat_map(|step| [(step, CHEVRON), (step, -CHEVRON)]) {
        scene.add(
            Shape::Line(towards(step, 0.5 - CHEVRON / 2.0, arm), towards(step, 0.5 + CHEVRON / 2.0, 0.0), STROKE),
            DARK_INK,
        );
    }
}

/// Under the board: the words that are drawn, and the lengths of the others.
fn caption(board: &Board, drawn: &[Path], scene: &mut Scene) {
    let mut parts: Vec<(usize, String)> = drawn.iter().map(|path| (path.len(), board.word(path))).collect();
    let mut unmatched: Vec<usize> = drawn.iter().map(Vec::len).collect();
    for &length in board.lengths.iter().flatten() {
        match unmatched.iter().position(|&own| own == length) {
            Some(at) => _ = unmatched.swap_remove(at),
            None => parts.push((length, format!("({length})"))),
        }
    }
    parts.sort();
    let (text, end) = (parts.into_iter().map(|part| part.1).collect::<Vec<_>>().join("  "), board.size as f32);
    let margin = scene.pixels(MARGIN as f32);
    let em = (0.55 * margin).min(0.97 * end / text_width(&text, 1.0));
    scene.add(Shape::Polygon(rounded((end + 0.2 * margin, 0.0), (end + margin, end), 0.2 * margin)), PAPER);
    scene.add(Shape::Text { centre: (end + 0.6 * margin, end / 2.0), height: DIGIT_HEIGHT * em, text }, DARK_INK);
}

pub fn over(board: &Board, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene) {
    let (old, new) = (board::paths(seen), board::paths(wanted));
    let letters: Vec<Mark> =
        seen.iter().zip(&board.letters).map(|(&mark, letter)| letter.map_or(Mark::Unclear, |_| mark)).collect();
    let blank = backdrop.blank(&letters).unwrap_or(CELL);
    for cell in old.iter().filter(|path| !new.contains(path)).flatten().copied() {
        scene.fill(cell, blank, 1.0);
        scene.add(Shape::Outline(scene::square(cell, 0.5), LINE_WIDTH), LINE);
        letter(board, cell, ink_on(blank), scene);
    }
    for path in new.iter().filter(|path| !old.contains(path)) {
        band(path, scene);
        path.iter().for_each(|&cell| letter(board, cell, DARK_INK, scene));
    }
    caption(board, &new, scene);
}

/// An arrow for the overlay, which stops short of the letters.
pub fn pen_link(step: [Cell; 2], is_out: bool, scene: &mut Scene) {
    if is_out {
        return pen::cross(scene, towards(step, 0.5, 0.0), 0.13);
    }
    pen::line(scene, towards(step, 0.28, 0.0), towards(step, 0.72, 0.0));
    [-0.1, 0.1].into_iter().for_each(|barb| pen::line(scene, towards(step, 0.72, 0.0), towards(step, 0.6, barb)));
}

pub fn remaining(marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
    let answer = board::paths(answer);
    let (right, wrong): (Vec<Path>, Vec<Path>) =
        board::paths(marks).into_iter().partition(|drawn| board::is_right(drawn, &answer));
    wrong.iter().for_each(|path| pen::wrong(scene, path[0]));
    for word in &answer {
        let done = right.iter().find(|drawn| drawn[0] == word[0]).map_or(0, Vec::len);
        if done == 0 {
            scene.add(Shape::Ring { centre: at(word[0], 0.0, 0.0), radius: 0.28, width: pen::STROKE }, pen::INK);
        }
        word[done.max(1) - 1..].windows(2).for_each(|pair| pen_link([pair[0], pair[1]], false, scene));
    }
}

pub fn terminal(board: &Board, marks: &[Mark], colouring: Colouring) -> String {
    let drawn = board.in_order(marks);
    let words = if drawn.is_empty() { String::new() } else { format!("# {}\n", board.listed(&drawn)) };
    if colouring == Colouring::Plain {
        return format!("Wend\n{}\n{words}", text::rows(board, &drawn).join("\n"));
    }
    let mut text = String::new();
    for cell in Cell::all(board.size) {
        let word = drawn.iter().find(|path| path.contains(&cell));
        let next = word.and_then(|path| path.iter().skip_while(|&&own| own != cell).nth(1));
        let style = on_fill(
            word.map_or(if board.letter(cell).is_some() { CELL } else { WALL }, |path| colour(path)),
            colouring,
        );
        let (letter, arrow) =
            (board.letter(cell).map_or(' ', char::from), next.map_or(' ', |&next| links::arrow_between(cell, next)));
        text += &format!("{style} {letter}{arrow}{style:#}{}", if cell.col + 1 == board.size { "\n" } else { "" });
    }
    text + &text::lengths(board).map(|line| line + "\n").unwrap_or_default() + &words
}
