//! Scenes as one HTML page, with no script. In an explanation each step is a radio button, so the arrow keys work too.

use foldhash::HashMap;

use super::lettering::DIGIT_HEIGHT;
use super::scene::{Item, MARGIN, Place};
use super::{Scene, Shape};
use crate::printable::printable;

/// The side of a cell in the drawing's own units.
const CELL: f32 = 100.0;

/// One step for each caption and its scene, on a board of `size` a side.
pub fn page(title: &str, size: usize, captions: &[String], scenes: impl Iterator<Item = Scene>) -> String {
    let [mut rules, mut panels, mut list] = [const { String::new() }; 3];
    for (number, text) in captions.iter().map(|caption| escape(caption)).enumerate() {
        let buttons = button("Back", number.checked_sub(1))
            + &button("Next", Some(number + 1).filter(|&next| next < captions.len()));
        panels += &format!("<div class=\"caption\" id=\"c{number}\"><nav>{buttons}</nav><p>{text}</p></div>\n");
        let state = if number == 0 { " checked autofocus" } else { "" };
        list += &format!(
            "<label><input type=\"radio\" name=\"step\" id=\"s{number}\"{state}><span>{text}</span></label>\n"
        );
        let chosen = format!("main:has(#s{number}:checked)");
        rules += &format!("{chosen} {{ --step: {number}; }} {chosen} #c{number} {{ display: block; }}\n");
    }
    let margin = (Scene::new(size).pixels(MARGIN as f32) * CELL).round();
    let (title, style, view) =
        (escape(&printable(title)), include_str!("page.css"), size as f32 * CELL + 10.0 + margin);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}{rules}</style>\n<h1>{title}</h1>\n<main>\n<section>\n\
         <svg viewBox=\"-{margin} -{margin} {view} {view}\" role=\"img\" aria-label=\"The board\">\n\
         {}</svg>\n{panels}</section>\n<section class=\"steps\">\n{list}</section>\n</main>\n</html>\n",
        drawing(scenes),
    )
}

/// A page to print: the puzzles with their captions, and then their answers on a sheet of their own.
pub fn printout(title: &str, puzzles: &[(String, [Scene; 2])]) -> String {
    let figures = |nth: usize| -> String {
        let figure = |(caption, scenes): &(String, [Scene; 2])| {
            let (view, items) = (scenes[nth].size as f32 * CELL + 20.0, scenes[nth].items.iter().map(element));
            // A game may write under its board.
            let height = view + (scenes[nth].pixels(MARGIN as f32) * CELL).round() - 10.0;
            let (caption, items) = (escape(caption), items.collect::<String>());
            format!(
                "<figure><svg viewBox=\"-10 -10 {view} {height}\" role=\"img\" aria-label=\"{caption}\">{items}</svg><figcaption>{caption}</figcaption></figure>\n"
            )
        };
        puzzles.iter().map(figure).collect()
    };
    let (title, style) = (escape(title), include_str!("printout.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{style}</style>\n\
         <section>\n<h1>{title}</h1>\n{}</section>\n<section class=\"answers\">\n<h1>Answers</h1>\n{}</section>\n</html>\n",
        figures(0),
        figures(1)
    )
}

/// A scene and the margin around it.
#[cfg(feature = "web")]
pub fn svg(scene: &Scene) -> String {
    let margin = scene.pixels(MARGIN as f32) * CELL;
    let (view, items) = (scene.size as f32 * CELL + 2.0 * margin, scene.items.iter().map(element).collect::<String>());
    format!("<svg viewBox=\"-{margin} -{margin} {view} {view}\" aria-hidden=\"true\">{items}</svg>")
}

fn button(name: &str, to: Option<usize>) -> String {
    format!("<label{}>{name}</label>", to.map(|to| format!(" for=\"s{to}\"")).unwrap_or_default())
}

/// An element of the drawing, with the first and the last scene that it is in.
struct Element {
    element: String,
    span: (usize, usize),
    /// The element that is drawn after it.
    next: Option<usize>,
}

/// All scenes in one. What stays from scene to scene is written once, and what is new goes just above its predecessor.
fn drawing(scenes: impl Iterator<Item = Scene>) -> String {
    let mut all = vec![Element { element: String::new(), span: (0, 0), next: None }];
    let mut showing: HashMap<u64, usize> = HashMap::default();
    for (number, scene) in scenes.enumerate() {
        let (mut before, mut below) = (std::mem::take(&mut showing), 0);
        for (item, key) in scene.items.iter().map(|item| (item, item.key())) {
            below = before.remove(&key).unwrap_or_else(|| {
                let new = all.len();
                let next = all[below].next.replace(new);
                all.push(Element { element: element(item), span: (number, number), next });
                new
            });
            all[below].span.1 = number;
            showing.insert(key, below);
        }
    }
    let in_order: Vec<&Element> = std::iter::successors(all[0].next, |&at| all[at].next).map(|at| &all[at]).collect();
    let groups = in_order.chunk_by(|a, b| a.span == b.span).map(|group| {
        let (elements, (from, to)): (String, _) =
            (group.iter().map(|timed| timed.element.as_str()).collect(), group[0].span);
        format!("<g class=\"timed\" style=\"--from:{from};--to:{to}\">{elements}</g>\n")
    });
    groups.collect()
}

fn element(Item { shape, colour: [red, green, blue], opacity }: &Item) -> String {
    let faint = if *opacity < 1.0 { format!(" opacity=\"{opacity}\"") } else { String::new() };
    let colour = format!("\"#{red:02x}{green:02x}{blue:02x}\"{faint}");
    let stroke = |width: f32| format!("fill=\"none\" stroke-width=\"{:.1}\" stroke={colour}", width * CELL);
    match *shape {
        Shape::Polygon(ref corners) => format!("<path d=\"{}z\" fill={colour}/>", path(corners)),
        Shape::Line(from, to, width) => format!("<path d=\"{}\" {}/>", path(&[from, to]), stroke(width)),
        Shape::Outline(ref corners, width) => format!("<path d=\"{}z\" {}/>", path(corners), stroke(width)),
        Shape::Ring { centre: (row, col), radius, width } => {
            format!(
                "<circle cx=\"{:.0}\" cy=\"{:.0}\" r=\"{:.0}\" {}/>",
                col * CELL,
                row * CELL,
                radius * CELL,
                stroke(width)
            )
        }
        Shape::Text { centre: (row, col), height, ref text } => {
            let (x, y, size) = (col * CELL, row * CELL, height * CELL / DIGIT_HEIGHT);
            format!("<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size:.0}\" fill={colour}>{}</text>", escape(text))
        }
    }
}

fn path(places: &[Place]) -> String {
    let points = places
        .iter()
        .map(|(row, col)| format!("{} {}", (col * CELL * 10.0).round() / 10.0, (row * CELL * 10.0).round() / 10.0));
    format!("M{}", points.collect::<Vec<_>>().join(" "))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
