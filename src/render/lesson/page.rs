//! An explanation as one HTML page. It has no script: each step is a radio button, so the arrow keys work too.

use std::collections::BTreeMap;

use super::{OUT, PENCIL, PLACED, RING, Scene, mark_of, pencil_place, scenes, wash};
use crate::pixels::Rgb;
use crate::printable::printable;
use crate::puzzle::deduce::{Entry, Step};
use crate::puzzle::{Cell, Puzzle, sudoku};
use crate::render::Figure;
use crate::render::colours::DARK_INK;
use crate::render::lettering::DIGIT_HEIGHT;
use crate::render::symbols::{CROSS_ARM, CROWN, CROWN_BAND, DIGIT_SHARE, PEARL_RADIUS, pearls};
use crate::vision::Mark;

/// The side of a cell in the drawing's own units.
const CELL: f32 = 100.0;

pub fn page(title: &str, start: &Figure, steps: &[Step], conclusion: &str) -> String {
    let last = steps.len() + 1;
    // Each thing on the board is drawn once, with the first and the last scene that it is in.
    let mut lasting: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    let [mut rules, mut accents, mut captions, mut list] = [const { String::new() }; 4];
    for (number, scene) in scenes(start, steps, conclusion).enumerate() {
        for thing in things(&scene) {
            lasting.entry(thing).or_insert((number, number)).1 = number;
        }
        accents.extend(scene.step.map(|step| timed((number, number), &accent(&start.puzzle, step))));
        let text = escape(&scene.caption);
        let button = |name: &str, to: Option<usize>| {
            format!("<label{}>{name}</label>", to.map(|to| format!(" for=\"s{to}\"")).unwrap_or_default())
        };
        let buttons = button("Back", number.checked_sub(1)) + &button("Next", (number < last).then_some(number + 1));
        captions += &format!("<div class=\"caption\" id=\"c{number}\"><nav>{buttons}</nav><p>{text}</p></div>\n");
        let state = if number == 0 { " checked autofocus" } else { "" };
        list += &format!(
            "<label><input type=\"radio\" name=\"step\" id=\"s{number}\"{state}><span>{text}</span></label>\n"
        );
        let chosen = format!("main:has(#s{number}:checked)");
        rules += &format!("{chosen} {{ --step: {number}; }} {chosen} #c{number} {{ display: block; }}\n");
    }
    let marks: String = lasting.iter().map(|(thing, &span)| timed(span, thing)).collect();
    let (title, style, view) =
        (escape(&printable(title)), include_str!("page.css"), start.puzzle.size() as f32 * CELL + 20.0);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}{rules}</style>\n<h1>{title}</h1>\n<main>\n<section>\n\
         <svg viewBox=\"-10 -10 {view} {view}\" role=\"img\" aria-label=\"The board\" fill=\"currentColor\">\n\
         {}{}{marks}{accents}</svg>\n{captions}</section>\n<section class=\"steps\">\n{list}</section>\n</main>\n</html>\n",
        symbols(),
        empty_board(start),
    )
}

fn symbols() -> String {
    let polygon = |corners: &[(f32, f32)]| {
        let points: String = corners.iter().map(|(x, y)| format!("{:.1},{:.1} ", x * CELL, y * CELL)).collect();
        format!("<polygon points=\"{points}\"/>")
    };
    let pearl = |(x, y): (f32, f32)| {
        format!("<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{:.1}\"/>", x * CELL, y * CELL, PEARL_RADIUS * CELL)
    };
    let (crown, arm) =
        (polygon(&CROWN) + &polygon(&CROWN_BAND) + &pearls().map(pearl).collect::<String>(), CROSS_ARM * CELL);
    format!(
        "<defs><g id=\"crown\">{crown}</g>\
         <path id=\"cross\" class=\"cross\" d=\"M-{arm} -{arm}L{arm} {arm}M-{arm} {arm}L{arm} -{arm}\"/></defs>\n"
    )
}

fn empty_board(figure: &Figure) -> String {
    let (thin, side) = (hex(DARK_INK), figure.puzzle.size() as f32 * CELL);
    let fill = |cell| {
        format!(
            "<path d=\"{}\" fill=\"{}\" stroke=\"{thin}\" stroke-opacity=\".3\"/>\n",
            square(cell),
            hex(figure.fill(cell))
        )
    };
    let corner = |at: Cell| format!("{} {}", at.col as f32 * CELL, at.row as f32 * CELL);
    let borders: String = figure.borders().map(|[from, to]| format!("M{}L{}", corner(from), corner(to))).collect();
    let fills: String = figure.cells().map(fill).collect();
    format!(
        "{fills}<path d=\"{borders}M0 0H{side}V{side}H0z\" fill=\"none\" stroke=\"{thin}\" stroke-width=\"7\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
    )
}

/// The marks and candidates of a scene.
fn things<'a>(scene: &'a Scene) -> impl Iterator<Item = String> + 'a {
    let figure = &scene.figure;
    let marks = figure.cells().filter_map(|cell| large(cell, figure.mark(cell), figure.ink(cell)));
    marks.chain(scene.pencil().map(|entry| small(&figure.puzzle, entry, PENCIL)))
}

/// Shows what a step is about, and what it changes.
fn accent(puzzle: &Puzzle, step: &Step) -> String {
    let (cells, colour, opacity) = wash(puzzle, step);
    let squares: String = cells.into_iter().map(square).collect();
    let veil = format!("<path d=\"{squares}\" fill=\"{}\" opacity=\"{opacity}\"/>", hex(colour));
    let out = step.cross.iter().map(|&entry| small(puzzle, entry, OUT));
    let placed = step.place.iter().filter_map(|&entry| large(entry.cell, mark_of(entry), PLACED));
    [veil].into_iter().chain(out).chain(placed).collect()
}

fn large(cell: Cell, mark: Mark, ink: Rgb) -> Option<String> {
    let (x, y) = middle(cell, (0.0, 0.0));
    let symbol =
        |name: &str| format!("<use href=\"#{name}\" x=\"{x}\" y=\"{y}\" color=\"{0}\" fill=\"{0}\"/>", hex(ink));
    match mark {
        Mark::Queen => Some(symbol("crown")),
        Mark::Cross => Some(symbol("cross")),
        Mark::Digit(digit) => Some(lettered((x, y), digit, DIGIT_SHARE, ink)),
        Mark::Empty | Mark::Pencil | Mark::Unclear => None,
    }
}

/// A cross or a candidate. A candidate that is out is ringed, so that colour is not the only sign.
fn small(puzzle: &Puzzle, entry: Entry, ink: Rgb) -> String {
    let Some(digit) = entry.digit else { return large(entry.cell, Mark::Cross, ink).unwrap_or_default() };
    let (offset, height) = pencil_place(puzzle, digit);
    let (x, y) = middle(entry.cell, offset);
    let ring = format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"{:.0}\" fill=\"#fff\" stroke=\"{}\"/>",
        RING * height * CELL,
        hex(ink)
    );
    [if ink == OUT { &ring } else { "" }, &lettered((x, y), digit, height, ink)].concat()
}

fn lettered((x, y): (f32, f32), digit: u8, height: f32, ink: Rgb) -> String {
    let (size, symbol) = (height * CELL / DIGIT_HEIGHT, sudoku::symbol(digit));
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size:.0}\" fill=\"{}\">{symbol}</text>", hex(ink))
}

fn timed((from, to): (usize, usize), drawing: &str) -> String {
    format!("<g class=\"timed\" style=\"--from:{from};--to:{to}\">{drawing}</g>\n")
}

fn middle(cell: Cell, (x, y): (f32, f32)) -> (f32, f32) {
    (((cell.col as f32 + 0.5 + x) * CELL).round(), ((cell.row as f32 + 0.5 + y) * CELL).round())
}

fn square(cell: Cell) -> String {
    let (x, y) = middle(cell, (-0.5, -0.5));
    format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
