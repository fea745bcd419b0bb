//! The rows of slots under a board, which give the words' lengths.
//!
//! They are rounded squares on one lattice, whose first column lines up with the board's left side. Every pitch is tried.
//! The right one has ink in each slot and a hole where four meet, and as many slots as the board has letters.

use crate::games::wend::solver::words::LENGTHS;
use crate::pixels::{Picture, Rgb};
use crate::vision::Grid;
use crate::vision::colour::{UNCHANGED, distance};
use crate::vision::stats::lowest;

/// The least and the greatest pitch, in sides of the board. Each that is tried is this many times the one before.
const PITCHES: (f32, f32, f32) = (0.035, 0.11, 1.007);
/// The first row starts no further below the board than this, in its sides.
const FURTHEST: f32 = 0.5;
/// A slot's middle lies this far from its top and its left, in pitches.
const MIDDLE: f32 = 0.46;
/// A slot is looked at this far from its middle, in pitches: outside its letter, and inside its corners.
const REACH: f32 = 0.3;
/// The holes have at most this share of a slot's ink.
const HOLE: f32 = 0.6;

/// Places are down from the board's bottom and right from its left, in its sides.
struct Below<'a> {
    picture: &'a Picture,
    grid: &'a Grid,
}

impl Below<'_> {
    fn colour(&self, down: f32, right: f32) -> Option<Rgb> {
        let size = self.grid.size() as f32;
        let point = self.grid.point(size + down * size, right * size);
        self.picture.contains(point).then(|| self.picture.interpolated(point))
    }

    /// How much a place differs from the card, which shows beyond the longest word.
    fn ink(&self, down: f32, right: f32) -> f32 {
        self.colour(down, right).zip(self.colour(down, 0.9)).map_or(0.0, |(own, card)| distance(own, card).into())
    }

    fn is_inked(&self, down: f32, right: f32) -> bool {
        self.ink(down, right) >= f32::from(UNCHANGED)
    }

    /// The rows of a lattice with this corner, as far as they are slots, and how much ink its holes have.
    fn rows(&self, (top, left): (f32, f32), pitch: f32) -> (Vec<usize>, f32) {
        let ink = |row: usize, col: usize, (down, right): (f32, f32)| {
            self.ink(top + (row as f32 + MIDDLE + down) * pitch, left + (col as f32 + MIDDLE + right) * pitch)
        };
        let slot = |row: usize, col: usize| {
            let mut around =
                [(-REACH, 0.0), (REACH, 0.0), (0.0, -REACH), (0.0, REACH)].map(|place| ink(row, col, place));
            around.sort_by(f32::total_cmp);
            Some(around[0]).filter(|&least| least >= f32::from(UNCHANGED))
        };
        let (mut lengths, mut holes) = (Vec::new(), Vec::new());
        for row in 0.. {
            let slots: Vec<f32> = (0..=*LENGTHS.end()).map_while(|col| slot(row, col)).collect();
            if !LENGTHS.contains(&slots.len()) {
                break;
            }
            // The row below may be of a stronger colour, so a hole is taken just inside its own row.
            holes.extend((1..slots.len()).map(|col| ink(row, col - 1, (0.42, 0.5)) / slots[col]));
            lengths.push(slots.len());
        }
        (lengths, holes.iter().sum::<f32>() / holes.len().max(1) as f32)
    }
}

/// `None` unless all the slots for this many letters are in view.
pub fn lengths(picture: &Picture, grid: &Grid, letters: usize) -> Option<Vec<usize>> {
    let (below, pixel) = (Below { picture, grid }, 1.0 / (grid.pitch() * grid.size() as f32));
    let steps = |from: f32, to: f32| (0..).map(move |step| from + step as f32 * pixel).take_while(move |&at| at < to);
    let column = MIDDLE * PITCHES.0.midpoint(PITCHES.1);
    let tops = steps(2.0 * pixel, FURTHEST)
        .filter(|&down| below.is_inked(down, column) && !below.is_inked(down - pixel, column));
    let corners =
        tops.filter_map(|top| Some((top, steps(-0.02, column).find(|&right| below.is_inked(top + column, right))?)));
    let pitches =
        std::iter::successors(Some(PITCHES.0), |pitch| Some(pitch * PITCHES.2)).take_while(|&pitch| pitch < PITCHES.1);
    let lattices = corners.flat_map(|corner| pitches.clone().map(move |pitch| (corner, pitch)));
    let fitting = lattices
        .map(|(corner, pitch)| below.rows(corner, pitch))
        .filter(|(lengths, _)| lengths.iter().sum::<usize>() == letters);
    lowest(fitting, |&(_, holes)| holes).filter(|&(_, holes)| holes < HOLE).map(|((lengths, _), _)| lengths)
}
