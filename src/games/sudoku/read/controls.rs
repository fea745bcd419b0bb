//! The buttons around a Sudoku: its number pad, and its Notes switch.

use super::digits;
use crate::pixels::{ImagePoint, ImageRect, Picture};
use crate::puzzle::Cell;
use crate::vision::Grid;
use crate::vision::classes::{Classes, Content};
use crate::vision::colour::luma;
use crate::vision::network::Network;
use crate::vision::ocr::{DigitReader, Glyph, Ocr, Symbol};
use crate::vision::plane::{Blob, Plane};

/// How far from the board a button may be, as a share of the board's side.
const REACH: f32 = 0.85;
/// The surroundings are read at about this many pixels a cell.
const CELL: f32 = 56.0;
/// A button's label stands this many grey levels from its face.
const CONTRAST: f32 = 50.0;
/// A key's digit is this tall, in cells.
const KEY_HEIGHT: std::ops::RangeInclusive<f32> = 0.13..=1.0;
/// No more glyphs than this are read: the nearest.
const MAX_KEYS: usize = 80;
const NOTES_WORDS: [&str; 4] = ["note", "pencil", "candidate", "notiz"];

/// The picture around a board, with the board itself left out.
struct Surroundings {
    area: ImageRect,
    /// Pixels of the picture a pixel of `grey`.
    scale: f32,
    grey: Plane,
    board: ImageRect,
}

#[derive(Clone, Copy)]
struct Key {
    digit: u8,
    label: ImageRect,
    /// The label's, to a fraction of a pixel.
    height: f32,
}

impl Key {
    fn at(&self) -> ImagePoint {
        self.label.centre()
    }
}

impl Surroundings {
    fn of(grid: &Grid, picture: &Picture, cell: f32) -> Option<Self> {
        let board = grid.bbox();
        let area = board.grown((REACH * board.width as f32) as i32).clipped(picture.width(), picture.height())?;
        let scale = grid.pitch() / cell;
        let full = Plane::from_fn(area.width as usize, area.height as usize, |x, y| {
            luma(picture.pixel(area.x + x as i32, area.y + y as i32))
        });
        let full = full.blurred((scale * scale / 2.0) as usize);
        let [width, height] = [area.width, area.height].map(|length| ((length as f32 / scale) as usize).max(1));
        let grey =
            Plane::from_fn(width, height, |x, y| full.sample((x as f32 + 0.5) * scale, (y as f32 + 0.5) * scale));
        Some(Self { area, scale, grey, board })
    }

    /// Where a label is in the picture, if its middle is off the board.
    fn place(&self, label: ImageRect) -> Option<ImageRect> {
        let [x, y, width, height] =
            [label.x, label.y, label.width, label.height].map(|length| (length as f32 * self.scale).round() as i32);
        let label = ImageRect { x: self.area.x + x, y: self.area.y + y, width, height };
        let middle = ImageRect { x: label.x + width / 2, y: label.y + height / 2, width: 1, height: 1 };
        self.board.intersection(middle).is_none().then_some(label)
    }

    /// Dark ink, and light ink.
    fn inks(&self, radius: usize) -> [Plane; 2] {
        [self.grey.black_hat(radius), self.grey.map(|value| -value).black_hat(radius)]
    }
}

/// The label of each digit's key, from 1 up.
pub fn number_pad(grid: &Grid, picture: &Picture, ocr: &mut Ocr) -> Option<Vec<ImageRect>> {
    let around = Surroundings::of(grid, picture, CELL)?;
    let middle = around.board.centre();
    let inks = around.inks((0.1 * CELL) as usize);
    // The key of a digit that is all placed may be greyed out.
    [CONTRAST, CONTRAST / 3.0].iter().flat_map(|level| inks.iter().map(move |ink| (ink, *level))).find_map(
        |(ink, level)| {
            let blobs = ink.blobs(level);
            let is_label = |blob: &&Blob| {
                KEY_HEIGHT.contains(&(blob.ys.len() as f32 / CELL)) && 10 * blob.xs.len() <= 9 * blob.ys.len()
            };
            let labels =
                blobs.iter().filter(is_label).filter(|blob| !blobs.iter().any(|other| is_next_letter(blob, other)));
            let mut labels: Vec<(&Blob, ImageRect)> =
                labels.filter_map(|blob| Some((blob, around.place(blob.bounds())?))).collect();
            labels.sort_by(|a, b| a.1.centre().distance(middle).total_cmp(&b.1.centre().distance(middle)));
            labels.truncate(MAX_KEYS);
            let digits = read_labels(ink, labels.iter().map(|&(blob, _)| blob), grid.size(), ocr)?;
            let keys: Vec<Key> = labels
                .iter()
                .zip(digits)
                .map(|(&(blob, label), digit)| Key { digit, label, height: blob.ys.len() as f32 * around.scale })
                .collect();
            keys.iter().filter(|key| key.digit == 1).find_map(|&one| pad_from(one, &keys, grid.size()))
        },
    )
}

/// The digit that each piece of ink is, or 0.
fn read_labels<'a>(ink: &Plane, blobs: impl Iterator<Item = &'a Blob>, size: usize, ocr: &mut Ocr) -> Option<Vec<u8>> {
    let glyphs: Vec<Glyph> = blobs.map(|blob| Glyph::cut(ink, blob)).collect();
    if ocr.reader == DigitReader::Tesseract {
        return Some(ocr.read_digits(&glyphs, size).ok()?.iter().map(|digit| digit.best()).collect());
    }
    let (picture, grid) = as_board(&glyphs)?;
    let classes = Classes::of(&mut Network::default(), &picture, grid);
    let digit = |cell: Cell| {
        let is_digit =
            classes.content(cell).best() == Content::Print && (size > 9 || classes.character(cell).best() <= size);
        if is_digit { digits::digit(&classes, cell, size).best() } else { 0 }
    };
    Some(Cell::all(classes.size()).take(glyphs.len()).map(digit).collect())
}

/// Glyphs printed in the cells of a board, which is where the network reads them.
fn as_board(glyphs: &[Glyph]) -> Option<(Picture, Grid)> {
    let (size, pitch) = (glyphs.len().isqrt().max(3) + 1, CELL as usize);
    let mut board = Plane::from_fn((size + 2) * pitch, (size + 2) * pitch, |x, y| {
        let is_inside = [x, y].iter().all(|at| (pitch..=(size + 1) * pitch).contains(at));
        f32::from(is_inside && (x % pitch == 0 || y % pitch == 0))
    });
    for (cell, glyph) in Cell::all(size).zip(glyphs) {
        let step = 2.0 * glyph.extent().1 / CELL;
        for (y, row) in glyph.drawn(pitch - 1, pitch - 1, (step, step), 0.0).values.chunks(pitch - 1).enumerate() {
            let start = ((cell.row + 1) * pitch + y + 1) * board.width + (cell.col + 1) * pitch + 1;
            board.values[start..][..row.len()].copy_from_slice(row);
        }
    }
    let image = image::DynamicImage::from(board.map(|ink| 255.0 * (1.0 - ink)).to_grey()).into_rgb8();
    let [corner, side] = [pitch, size * pitch].map(|length| length as i32);
    Some((
        Picture::from_rgb(image)?,
        Grid::filling(size, ImageRect { x: corner, y: corner, width: side, height: side }),
    ))
}

/// Whether `other` stands beside `blob` as the next letter of a word or a clock does.
fn is_next_letter(blob: &Blob, other: &Blob) -> bool {
    let height = blob.ys.len();
    let gap = blob.xs.start.max(other.xs.start).checked_sub(blob.xs.end.min(other.xs.end));
    let level =
        other.ys.end.abs_diff(blob.ys.end) <= height / 5 && (height * 3 / 5..=height * 3 / 2).contains(&other.ys.len());
    level && gap.is_some_and(|gap| 2 * gap < height)
}

/// A pad is keys of one size, where each is a step right of the last, or starts a new row.
fn pad_from(one: Key, keys: &[Key], size: usize) -> Option<Vec<ImageRect>> {
    let mut pad = vec![one];
    for digit in 2..=size as u8 {
        let last = pad[pad.len() - 1].at();
        let step = pad.get(1).map_or(f32::MAX, |two| 1.3 * two.at().distance(one.at()));
        let follows = |key: &&Key| {
            let (right, down) = (key.at().x - last.x, (key.at().y - last.y).abs());
            let in_row = down < 0.5 * one.height && right > 0.0 && right <= step;
            let new_row = down > one.height
                && down <= 1.5 * step
                && (key.at().x - one.at().x).abs() < 0.6 * step.min(8.0 * one.height);
            key.digit == digit && (key.height / one.height - 1.0).abs() < 0.2 && (in_row || new_row)
        };
        pad.push(*keys.iter().filter(follows).min_by(|a, b| a.at().distance(last).total_cmp(&b.at().distance(last)))?);
    }
    Some(pad.iter().map(|key| key.label).collect())
}

/// The word on the switch for pencil marks. Only Tesseract reads words.
pub fn notes_button(grid: &Grid, picture: &Picture, ocr: &mut Ocr) -> Option<ImageRect> {
    let engine = ocr.tesseract().ok()??.engine;
    // Tesseract wants small print enlarged.
    let around = Surroundings::of(grid, picture, 1.8 * CELL)?;
    let middle = around.board.centre();
    around.inks((0.1 * CELL) as usize).into_iter().find_map(|mut ink| {
        // Frames and lines would be taken for a table or a picture, and the words in them skipped.
        let is_frame = |blob: &&Blob| {
            let is_hollow = 3 * blob.pixels.len() < blob.xs.len() * blob.ys.len();
            blob.ys.len() as f32 > 0.8 * CELL || blob.xs.len() as f32 > CELL && is_hollow
        };
        for blob in ink.blobs(CONTRAST / 3.0).iter().filter(is_frame) {
            blob.pixels.iter().for_each(|&index| ink.values[index] = 0.0);
        }
        let words = engine.read_words(&ink.map(|depth| 255.0 - 2.0 * depth).to_grey());
        let switches =
            words.iter().filter(|word| NOTES_WORDS.iter().any(|stem| word.text.to_lowercase().contains(stem)));
        // A word in a sentence is help text, which may be a link.
        let alone = switches.filter(|word| {
            let on_line =
                |other: &&Symbol| (other.bounds.centre().y - word.bounds.centre().y).abs() < word.bounds.height as f32;
            words
                .iter()
                .filter(on_line)
                .filter(|other| other.bounds.intersection(word.bounds.grown(word.bounds.height)).is_some())
                .count()
                <= 2
        });
        alone
            .filter_map(|word| around.place(word.bounds))
            .min_by(|a, b| a.centre().distance(middle).total_cmp(&b.centre().distance(middle)))
    })
}
