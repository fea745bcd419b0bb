//! What the reader saw, as pictures that explain themselves.

mod candidates;
mod classes;
mod glyphs;

use image::RgbImage;

use crate::game::Verdict;
use crate::pixels::Picture;
use crate::reader::{Reader, Trace};

/// The pictures of what `reader` made of one picture, each with a name, in the order of the pipeline.
pub fn pictures(picture: &Picture, verdict: &Verdict, trace: &Trace, reader: &Reader) -> Vec<(String, RgbImage)> {
    let mut pictures = vec![("grids", candidates::draw(picture, trace))];
    let theme = if let Verdict::Sure(reading) = verdict { &reading.theme } else { &reader.theme };
    let first_tried = || Some((*reader.games.first()?, &trace.attempts.first()?.0));
    if let Some((game, grid)) = verdict.place().or_else(first_tried) {
        pictures.push(("classes", classes::draw(picture, grid, verdict)));
        pictures.extend(game.debug_pictures(picture, grid, verdict, theme));
    }
    if !trace.strips.is_empty() {
        pictures.push(("glyphs", glyphs::draw(&trace.strips)));
    }
    (1..).zip(pictures).map(|(nth, (name, image))| (format!("{nth}-{name}"), image)).collect()
}
