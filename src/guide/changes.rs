//! What has happened to a board, judged by the pixels that the overlay leaves free.

use std::time::Instant;

use image::{GrayImage, Luma, RgbaImage};

use super::sheet::spread;
use crate::pixels::{ImageRect, Picture, Rgb};
use crate::play::Place;
use crate::puzzle::Side;
use crate::vision::colour::distance;
use crate::vision::sides;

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
    pub fn new(sheet: &RgbaImage, area: ImageRect, place: &Place) -> Self {
        let mut ink = Vec::new();
        let alpha = GrayImage::from_fn(place.area.width as u32, place.area.height as u32, |x, y| {
            let (left, top) = (x as i32 + place.area.x - area.x, y as i32 + place.area.y - area.y);
            let [red, green, blue, alpha] =
                sheet.get_pixel_checked(left as u32, top as u32).map_or([0; 4], |pixel| pixel.0);
            if alpha == u8::MAX && green < SAME_INK {
                ink.push((x as i32, y as i32, [red, green, blue]));
            }
            Luma([alpha])
        });
        // Ink that the board has itself tells nothing.
        ink.retain(|&(x, y, colour)| distance(place.picture.pixel(x, y), colour) > 2 * SAME_INK);
        Self {
            since: Instant::now(),
            covered: spread(&alpha, CLEARANCE),
            ink,
            board: place.grid.bbox(),
            size: place.size(),
        }
    }

    /// Whether any part of it is still in a capture. A mark of the player's may happen to match a little.
    pub fn shows_in(&self, picture: &Picture) -> bool {
        let seen = self.ink.iter().filter(|&&(x, y, colour)| distance(picture.pixel(x, y), colour) <= SAME_INK);
        20 * seen.count() > self.ink.len()
    }

    pub fn change(&self, before: &Picture, now: &Picture) -> Change {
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
        match changed.iter().filter(|&&pixels| pixels >= A_MARK).count() {
            0 => Change::None,
            cells if cells as f32 > MOVED * changed.len() as f32 => Change::Moved,
            _ => Change::Marks,
        }
    }
}

/// Whether the board's lines are exactly where they were. A glance forgives a few pixels, which the overlay must not.
pub fn is_in_place(place: &Place, picture: &Picture) -> bool {
    let [before, now] = [&place.picture, picture].map(|picture| sides::strokes(picture, &place.grid));
    let moved = before.iter().zip(&now).filter(|(was, is)| (was.level - is.level).abs() > was.contrast / 3.0);
    3 * moved.count() < Side::all(place.size()).count()
}
