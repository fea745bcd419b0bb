//! What the reader saw, as pictures that explain themselves.

mod candidates;
mod glyphs;

use image::RgbImage;

use crate::game::Verdict;
use crate::pixels::{ImagePoint, ImageRect, Picture, Rgb};
use crate::puzzle::{Cell, Mark};
use crate::reader::{Reader, Trace};
use crate::render::{Canvas, text_width, wrap};
use crate::vision::Grid;

/// A close-up of a board is this many pixels wide, within this border.
pub const SIDE: i32 = 620;
pub const BORDER: i32 = 10;
pub const TEXT_SIZE: f32 = 15.0;
const LINE_HEIGHT: f32 = 21.0;
const MARGIN: f32 = 14.0;
/// Narrow pictures are widened to this, so that their captions fit.
const MIN_WIDTH: u32 = 640;
pub const INK: Rgb = [0x20, 0x22, 0x28];
const ALARM: Rgb = [0xE0, 0x10, 0x50];

/// The pictures of what `reader` made of one picture, each with a name, in the order of the pipeline.
pub fn pictures(picture: &Picture, verdict: &Verdict, trace: &Trace, reader: &Reader) -> Vec<(String, RgbImage)> {
    let mut pictures = vec![("1-grids", candidates::draw(picture, trace))];
    let theme = if let Verdict::Sure(reading) = verdict { &reading.theme } else { &reader.theme };
    let first_tried = || Some((*reader.games.first()?, &trace.attempts.first()?.0));
    if let Some((game, grid)) = verdict.place().or_else(first_tried) {
        pictures.extend(game.debug_pictures(picture, grid, verdict, theme));
    }
    if !trace.strips.is_empty() {
        pictures.push(("5-glyphs", glyphs::draw(&trace.strips)));
    }
    pictures.into_iter().map(|(name, image)| (name.into(), image)).collect()
}

/// A blank close-up, and the board's place in it.
pub fn close_up(size: usize) -> (RgbImage, Grid) {
    let side = (SIDE + 2 * BORDER) as u32;
    (blank(side, side), Grid::filling(size, ImageRect { x: BORDER, y: BORDER, width: SIDE, height: SIDE }))
}

/// The board with its perspective corrected, and a badge on each cell whose mark has a `label`.
pub fn cells(
    picture: &Picture,
    grid: &Grid,
    verdict: &Verdict,
    what: &str,
    label: impl Fn(Mark) -> Option<String>,
) -> RgbImage {
    let (size, (mut image, square)) = (grid.size(), close_up(grid.size()));
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let [row, col] = [y, x].map(|at| (at as i32 - BORDER) as f32 / SIDE as f32 * size as f32);
        let source = grid.point(row, col);
        *pixel = picture.pixel(source.x as i32, source.y as i32).into();
    }
    let marks = match verdict {
        Verdict::Sure(reading) => reading.marks.clone(),
        Verdict::Unsure(doubt) => doubt.guess.as_ref().map(|guess| guess.givens()).unwrap_or_default(),
        Verdict::NoBoard(_) => Vec::new(),
    };
    let mut canvas = Canvas::new(&mut image);
    for (cell, text) in Cell::all(size).zip(marks).filter_map(|(cell, mark)| Some((cell, label(mark)?))) {
        let (badge, radius) = (square.point(cell.row as f32 + 0.2, cell.col as f32 + 0.2), 0.17 * square.pitch());
        canvas.disc(badge, radius, [0x10, 0x60, 0xD0]);
        centred(&mut canvas, badge, 1.5 * radius, &text, [0xFF; 3]);
    }
    let caption =
        format!("The board with its perspective corrected. Each blue badge is the {what} that was read there.");
    with_doubts(image, &square, verdict, caption)
}

pub fn centred(canvas: &mut Canvas, centre: ImagePoint, size: f32, text: &str, colour: Rgb) {
    canvas.text(ImagePoint::new(centre.x - text_width(text, size) / 2.0, centre.y + 0.36 * size), size, text, colour);
}

/// A close-up with its caption, and with any doubt written out and its cells ringed.
pub fn with_doubts(mut image: RgbImage, grid: &Grid, verdict: &Verdict, caption: String) -> RgbImage {
    let mut paragraphs = vec![(INK, caption)];
    if let Verdict::Unsure(doubt) = verdict {
        let mut canvas = Canvas::new(&mut image);
        for &cell in &doubt.refusal.cells {
            canvas.ring(grid.centre(cell), 0.4 * grid.pitch(), 6.0, [0xFF; 3]);
            canvas.ring(grid.centre(cell), 0.4 * grid.pitch(), 3.0, ALARM);
        }
        let ringed = if doubt.refusal.cells.is_empty() { "" } else { " The doubtful cells are ringed." };
        paragraphs.push((ALARM, format!("Unsure: {}.{ringed}", doubt.refusal.cause)));
    }
    captioned(&image, &paragraphs)
}

pub fn blank(width: u32, height: u32) -> RgbImage {
    RgbImage::from_pixel(width, height, [0xFF; 3].into())
}

/// `image` with paragraphs of text below it, each in its own colour.
pub fn captioned(image: &RgbImage, paragraphs: &[(Rgb, String)]) -> RgbImage {
    let width = image.width().max(MIN_WIDTH);
    let lines: Vec<(Rgb, String)> = paragraphs
        .iter()
        .flat_map(|(colour, text)| {
            wrap(text, TEXT_SIZE, width as f32 - 2.0 * MARGIN).into_iter().map(|line| (*colour, line))
        })
        .collect();
    let mut sheet = blank(width, image.height() + (lines.len() as f32 * LINE_HEIGHT + 1.5 * MARGIN) as u32);
    image::imageops::replace(&mut sheet, image, i64::from(width - image.width()) / 2, 0);
    let mut canvas = Canvas::new(&mut sheet);
    for (row, (colour, line)) in (1..).zip(&lines) {
        canvas.text(
            ImagePoint::new(MARGIN, image.height() as f32 + row as f32 * LINE_HEIGHT + MARGIN / 4.0),
            TEXT_SIZE,
            line,
            *colour,
        );
    }
    sheet
}
