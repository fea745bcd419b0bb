//! The coarse pass, and the only one over the whole picture: long vertical lines, from every fourth row.

use super::lines::{self, Edge};
use crate::pixels::{Layout, Picture};

const ROW_STEP: usize = 4;
/// Pixels this far apart are compared, so that a blurred edge still counts in full.
const SPAN: usize = 4;
/// Sampled rows a block. Two blocks are judged together: 48 pixels, or three of the smallest cells.
const BLOCK: usize = 6;
/// Of those twelve rows, this many must step the same way. The rest may fall on horizontal lines.
pub const SOLID: u8 = 8;
/// The same for a line that is half gaps.
pub const DASHED: u8 = 5;
/// Each step the other way counts this much against such a line.
const AGAINST: u8 = 2;
/// How far a streak may move sideways where its line changes weight.
const MAX_SHIFT: f32 = 4.0;

/// Most of a screen is flat, so it is skipped this many pixels at a time.
const CHUNK: usize = 64;

/// A vertical line.
#[derive(Clone, Copy, Debug)]
pub struct Streak {
    pub x: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Streak {
    pub fn length(&self) -> f32 {
        self.bottom - self.top
    }
}

/// A few sampled rows, with how often each column steps up and down in them.
struct Block {
    grey: Vec<u8>,
    rises: Vec<u8>,
    falls: Vec<u8>,
}

impl Block {
    fn new(width: usize) -> Self {
        Self { grey: vec![0; width * BLOCK], rises: vec![0; width - SPAN], falls: vec![0; width - SPAN] }
    }

    fn load(&mut self, picture: &Picture, top: usize) {
        self.rises.fill(0);
        self.falls.fill(0);
        let width = picture.width();
        let sampled = |index: usize| picture.row((top + index * ROW_STEP + ROW_STEP / 2).min(picture.height() - 1));
        for index in 0..BLOCK {
            self.grey.copy_within(index.saturating_sub(1) * width..index.max(1) * width, index * width);
            let (grey, above) = (&mut self.grey[index * width..][..width], index.checked_sub(1).map(sampled));
            match picture.layout() {
                Layout::Rgb => to_grey::<3>(sampled(index), above, grey),
                Layout::Rgba | Layout::Bgra => to_grey::<4>(sampled(index), above, grey),
            }
            lines::count_steps(grey, SPAN, &mut self.rises, &mut self.falls);
        }
    }

    fn step(&self, x: usize) -> i32 {
        let rows = self.grey.chunks_exact(self.rises.len() + SPAN);
        rows.map(|row| i32::from(row[x + SPAN]) - i32::from(row[x])).sum()
    }
}

/// A brightness that treats red and blue alike, so that the byte order does not matter.
#[inline]
pub fn grey(a: u8, green: u8, b: u8) -> u8 {
    ((u32::from(a) + 2 * u32::from(green) + u32::from(b)) / 4) as u8
}

/// `out` holds the greys of the row `above`, if there is one. Most of a screen's row repeats it, and is left as it is.
fn to_grey<const BYTES: usize>(row: &[u8], above: Option<&[u8]>, out: &mut [u8]) {
    for (index, (run, out)) in row.chunks(CHUNK * BYTES).zip(out.chunks_mut(CHUNK)).enumerate() {
        if run[BYTES..] == run[..run.len() - BYTES] {
            out.fill(grey(run[0], run[1], run[2]));
        } else if above.is_none_or(|above| above[index * CHUNK * BYTES..][..run.len()] != *run) {
            for (out, pixel) in out.iter_mut().zip(run.as_chunks::<BYTES>().0) {
                *out = grey(pixel[0], pixel[1], pixel[2]);
            }
        }
    }
}

/// The lines that are [`SOLID`], or at least [`DASHED`]. The picture must have room for a board.
pub fn find(picture: &Picture, min_hits: u8) -> Vec<Streak> {
    let (width, stride) = (picture.width(), BLOCK * ROW_STEP);

    let (mut upper, mut lower) = (Block::new(width), Block::new(width));
    let (mut open, mut closed) = (Vec::new(), Vec::new());
    let mut hits = vec![0; width - SPAN];
    let against = if min_hits < SOLID { AGAINST } else { 0 };
    lower.load(picture, 0);
    for top in (stride..picture.height()).step_by(stride) {
        std::mem::swap(&mut upper, &mut lower);
        lower.load(picture, top);
        let tallies = upper.rises.iter().zip(&lower.rises).zip(upper.falls.iter().zip(&lower.falls));
        for (hits, ((a, b), (c, d))) in hits.iter_mut().zip(tallies) {
            // A line steps one way only. Print steps both ways, and would pass for dashes.
            *hits = (a + b).max(c + d).saturating_sub(against * (a + b).min(c + d));
        }
        let edge = |at: usize| Edge { at, strength: (upper.step(at) + lower.step(at)).abs() as f32, support: 1.0 };
        let edges: Vec<Edge> = columns_with_edges(&hits, min_hits).map(edge).collect();
        let found = lines::from_edges(&edges, SPAN, SPAN + 2);
        let (top, bottom) = ((top - stride) as f32, (top + stride).min(picture.height()) as f32);
        open = link(open, found.iter().map(|line| Streak { x: line.at, top, bottom }));
        // A streak survives a break of two blocks, such as a highlighted cell.
        closed.extend(open.extract_if(.., |streak| top - streak.bottom > (2 * stride) as f32));
    }
    closed.append(&mut open);
    closed
}

fn columns_with_edges(hits: &[u8], least: u8) -> impl Iterator<Item = usize> {
    let busy = hits.chunks(CHUNK).enumerate().filter(move |(_, chunk)| chunk.iter().fold(0, |a, &b| b.max(a)) >= least);
    busy.flat_map(|(index, chunk)| index * CHUNK..index * CHUNK + chunk.len()).filter(move |&x| hits[x] >= least)
}

/// Lengthens the open streaks by new pieces. Both are in order from left to right, and so is the result.
fn link(open: Vec<Streak>, pieces: impl Iterator<Item = Streak>) -> Vec<Streak> {
    let mut linked = Vec::with_capacity(open.len());
    let mut open = open.into_iter().peekable();
    for piece in pieces {
        linked.extend(std::iter::from_fn(|| open.next_if(|streak| streak.x < piece.x - MAX_SHIFT)));
        linked.push(match open.next_if(|streak| streak.x <= piece.x + MAX_SHIFT) {
            Some(streak) => {
                let weight = (piece.bottom - streak.bottom) / (piece.bottom - streak.top);
                Streak { x: streak.x + (piece.x - streak.x) * weight, top: streak.top, bottom: piece.bottom }
            }
            None => piece,
        });
    }
    linked.extend(open);
    linked
}
