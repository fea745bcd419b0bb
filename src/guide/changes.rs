//! What has happened to a board, judged by the pixels that the overlay leaves free.

use std::time::Instant;

use image::{GrayImage, Luma};

use super::sheet::spread;
use crate::desktop::Sheet;
use crate::pixels::{ImageRect, Picture, Rgb};
use crate::play::Place;
use crate::puzzle::{Cell, Side};
use crate::vision::colour::distance;
use crate::vision::{Grid, sides};

/// Pixels this near to what is drawn are not free, since a compositor may scale it or round its place.
const CLEARANCE: usize = 2;
/// A hover tint or a selection changes a fill by fewer levels than this.
const TINT: u8 = 70;
/// An edge has come or gone if its step is under the first of these in one picture, and over the second in the other.
const EDGE: (u8, u8) = (8, 32);
/// Fewer changed pixels than this are noise.
const A_MARK: usize = 4;
/// A scroll or a zoom changes pixels in more than this share of the cells.
const MOVED: f32 = 0.5;
/// A captured pixel is the overlay's if it is within this many levels of what was drawn.
const SAME_INK: u8 = 40;

/// Least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    Marks,
    Moved,
}

/// The overlay, as it lies on a capture of the board.
pub struct Drawn {
    pub since: Instant,
    sheet: Sheet,
    /// The capture's corner, on the sheet.
    corner: (i32, i32),
    /// Not 0 where a pixel is not free.
    covered: GrayImage,
    /// The places of solid ink, and its colour.
    ink: Vec<(i32, i32, Rgb)>,
    /// The board within the capture, and its cells a side.
    board: ImageRect,
    size: usize,
}

impl Drawn {
    /// `area` is where the sheet lies on the monitor.
    pub fn new(sheet: Sheet, area: ImageRect, place: &Place) -> Self {
        let (mut ink, corner) = (Vec::new(), (place.area.x - area.x, place.area.y - area.y));
        let alpha = GrayImage::from_fn(place.area.width as u32, place.area.height as u32, |x, y| {
            let (left, top) = (x as i32 + corner.0, y as i32 + corner.1);
            let [red, green, blue, alpha] =
                sheet.image.get_pixel_checked(left as u32, top as u32).map_or([0; 4], |pixel| pixel.0);
            if alpha == u8::MAX && green.min(blue) < SAME_INK {
                ink.push((x as i32, y as i32, [red, green, blue]));
            }
            Luma([alpha])
        });
        // Ink that the board has itself tells nothing.
        ink.retain(|&(x, y, colour)| distance(place.picture.pixel(x, y), colour) > 2 * SAME_INK);
        Self {
            since: Instant::now(),
            sheet,
            corner,
            covered: spread(&alpha, CLEARANCE),
            ink,
            board: place.grid.bbox(),
            size: place.size(),
        }
    }

    /// Whether any of it is still in a capture, or in these parts of one. A mark of the player's may happen to match a little.
    pub fn shows_in(&self, picture: &Picture, parts: Option<&[ImageRect]>) -> bool {
        let ink = self.ink.iter().filter(|&&(x, y, _)| parts.is_none_or(|parts| lies_in(parts, x, y)));
        let seen = ink.clone().filter(|&&(x, y, colour)| distance(picture.pixel(x, y), colour) <= SAME_INK);
        if parts.is_some() { 2 * seen.count() > ink.count() } else { 20 * seen.count() > ink.count() }
    }

    pub fn sheet_without(&self, parts: &[ImageRect]) -> Sheet {
        let mut image = self.sheet.image.clone();
        for part in parts.iter().map(|part| part.grown(CLEARANCE as i32)) {
            for (x, y) in
                (part.y..part.y + part.height).flat_map(|y| (part.x..part.x + part.width).map(move |x| (x, y)))
            {
                let pixel = image.get_pixel_mut_checked((x + self.corner.0) as u32, (y + self.corner.1) as u32);
                pixel.into_iter().for_each(|pixel| pixel.0 = [0; 4]);
            }
        }
        Sheet { image, ..self.sheet }
    }

    pub fn change(&self, before: &Picture, now: &Picture) -> Change {
        match self.changed_cells(before, now).len() {
            0 => Change::None,
            cells if cells as f32 > MOVED * self.size.pow(2) as f32 => Change::Moved,
            _ => Change::Marks,
        }
    }

    /// The cells that have changed, each with the lines around it.
    pub fn changed_parts(&self, before: &Picture, now: &Picture) -> Vec<ImageRect> {
        let (grid, lines) = (Grid::filling(self.size, self.board), self.board.width / self.size as i32 / 10);
        let part = |cell: Cell| {
            let (corner, side) = (grid.corner(cell.row, cell.col), grid.pitch().ceil() as i32);
            ImageRect { x: corner.x as i32, y: corner.y as i32, width: side, height: side }.grown(lines)
        };
        self.changed_cells(before, now).into_iter().map(part).collect()
    }

    fn changed_cells(&self, before: &Picture, now: &Picture) -> Vec<Cell> {
        let ImageRect { x: left, y: top, width, height } = self.board;
        let mut changed = vec![0; self.size * self.size];
        let is_free = |x: i32, y: i32| self.covered.get_pixel_checked(x as u32, y as u32).is_some_and(|at| at[0] == 0);
        let step = |picture: &Picture, x: i32, y: i32| {
            let own = picture.pixel(x, y);
            distance(own, picture.pixel(x + 1, y)).max(distance(own, picture.pixel(x, y + 1)))
        };
        let rows = top.max(0)..(top + height).min(now.height() as i32);
        for y in rows.filter(|&y| before.row(y as usize) != now.row(y as usize)) {
            for x in (left..left + width).filter(|&x| is_free(x, y)) {
                let apart = distance(before.pixel(x, y), now.pixel(x, y));
                let is_new_edge = || {
                    let (was, is) = (step(before, x, y), step(now, x, y));
                    was.min(is) < EDGE.0 && was.max(is) > EDGE.1
                };
                if apart > TINT || apart > 0 && is_new_edge() {
                    let cell = |at: i32, length: i32| at as usize * self.size / length as usize;
                    changed[cell(y - top, height) * self.size + cell(x - left, width)] += 1;
                }
            }
        }
        Cell::all(self.size).filter(|cell| changed[cell.index(self.size)] >= A_MARK).collect()
    }
}

fn lies_in(parts: &[ImageRect], x: i32, y: i32) -> bool {
    parts.iter().any(|part| part.intersection(ImageRect { x, y, width: 1, height: 1 }).is_some())
}

/// One capture, with these parts of a later one.
pub fn patched(old: &Picture, new: &Picture, parts: &[ImageRect]) -> Picture {
    let (mut bytes, pixel) = (old.bytes().to_vec(), old.layout().bytes());
    let is_alike = (old.width(), old.height(), old.layout()) == (new.width(), new.height(), new.layout());
    for part in parts.iter().filter_map(|part| part.clipped(old.width(), old.height())).filter(|_| is_alike) {
        for y in part.y..part.y + part.height {
            let start = (y as usize * old.width() + part.x as usize) * pixel;
            let run = start..start + part.width as usize * pixel;
            bytes[run.clone()].copy_from_slice(&new.bytes()[run]);
        }
    }
    Picture::new(old.width(), old.height(), old.layout(), bytes).unwrap_or_else(|| old.clone())
}

/// Whether the board's lines are exactly where they were. A glance forgives a few pixels, which the overlay must not.
pub fn is_in_place(place: &Place, picture: &Picture) -> bool {
    let [before, now] = [&place.picture, picture].map(|picture| sides::strokes(picture, &place.grid));
    let moved = before.iter().zip(&now).filter(|(was, is)| (was.level - is.level).abs() > was.contrast / 3.0);
    3 * moved.count() < Side::all(place.size()).count()
}
