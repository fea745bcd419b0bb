//! Lattices whose lines follow the pixels, as on a screen: grown from seeds, and cut into squares.

use std::ops::{Range, RangeInclusive};

use super::seeds::{self, Seed};
use super::squares::{self, Axis, MAX_SPARE};
use super::view::View;
use super::{Candidate, MIN_CELLS, bands, has_room, lines, rank, streaks};
use crate::pixels::{ImagePoint, Picture};
use crate::vision::Grid;
use crate::vision::grid::STRETCH;

/// No more seeds than this are grown.
const MAX_SEEDS: usize = 40;
/// A board's lines are at least this share as long, all told, as those of any smaller board.
const RIVAL: f32 = 0.4;

/// A longer lattice than this, in cells, that runs off the picture is a table.
const MAX_CUT: usize = 16;
/// How far beyond a seed its first rows are looked for, in cells.
const SEED_REACH: f32 = 1.5;

pub struct Lattice {
    pub columns: Axis,
    pub rows: Axis,
}

/// A search for upright lattices that can stop as soon as one is a board.
pub struct Upright<'a> {
    picture: &'a Picture,
    /// Those not yet grown, the most promising last.
    seeds: Vec<Seed>,
    lattices: Vec<Lattice>,
    grown: usize,
}

/// The upright square lattices in a picture, largest first.
pub fn upright(picture: &Picture) -> Vec<Grid> {
    Upright::new(picture).all()
}

/// The same, from near-black lines alone, for fills that are hatched. It copies the picture, so it is a last resort.
pub fn in_black(picture: &Picture) -> Vec<Grid> {
    /// The brightest channel of a black line, even after resampling. Hatching is a shade of its fill, and brighter.
    const BLACK: u8 = 72;
    let mut lines = picture.to_rgb();
    for pixel in lines.pixels_mut() {
        pixel.0 = [if pixel.0.iter().all(|&channel| channel < BLACK) { 0 } else { u8::MAX }; 3];
    }
    Picture::from_rgb(lines).map_or_else(Vec::new, |lines| upright(&lines))
}

impl<'a> Upright<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let mut seeds =
            if has_room(picture) { seeds::find(streaks::find(picture, streaks::SOLID)) } else { Vec::new() };
        seeds.reverse();
        Self { picture, seeds, lattices: Vec::new(), grown: 0 }
    }

    /// The first lattice that is found, if it is one whole square and no other seed is nearly as heavy.
    pub fn outstanding(&mut self) -> Option<Grid> {
        let weight = self.seeds.last()?.weight;
        self.grow_while(|seed| seed.weight >= RIVAL * weight);
        <[Candidate; 1]>::try_from(self.candidates()).ok().filter(|[only]| only.whole).map(|[only]| only.grid)
    }

    /// Every square, largest first.
    pub fn all(&mut self) -> Vec<Grid> {
        self.grow_while(|_| true);
        let mut grids: Vec<Grid> = self.candidates().into_iter().map(|found| found.grid).collect();
        rank(&mut grids);
        grids
    }

    fn grow_while(&mut self, wanted: impl Fn(&Seed) -> bool) {
        while let Some(seed) = self.seeds.pop_if(|seed| wanted(seed)) {
            if self.grown < MAX_SEEDS && !self.lattices.iter().any(|lattice| lattice.explains(&seed)) {
                self.grown += 1;
                self.lattices.extend(grow(self.picture, &seed));
            }
        }
    }

    fn candidates(&self) -> Vec<Candidate> {
        let mut candidates: Vec<Candidate> = Vec::new();
        for new in self.lattices.iter().flat_map(|lattice| lattice.squares(self.picture)) {
            if !candidates.iter().any(|old| old.grid.coincides(&new.grid)) {
                candidates.push(new);
            }
        }
        candidates
    }
}

/// Rows from the seed's columns, then columns from those rows, then rows again: a seed may be any part of a board.
fn grow(picture: &Picture, seed: &Seed) -> Option<Lattice> {
    let (across, down) = (View::of(picture), View::of(picture).swapped());
    let pitch = seed.pitch();
    let rows = bands::rows(
        across,
        &seed.columns,
        seed.top..seed.bottom,
        SEED_REACH * pitch,
        pitch / STRETCH..=pitch * STRETCH,
    )?;
    let extend = |view: View, crossing: &[f32], known: &[f32]| {
        let pitch = lines::pitch(known);
        // A square reaches no further than the other axis is long.
        let reach = (crossing.len().saturating_sub(known.len()) + MAX_SPARE + 1) as f32 * pitch;
        bands::rows(view, crossing, extent(known), reach, near(pitch))
    };
    let columns = extend(down, &rows.places, &seed.columns)?;
    let is_complete =
        rows.places.len() == columns.places.len() && !rows.runs_on && seed.columns.len() + 2 >= columns.places.len();
    let rows = if is_complete { rows } else { extend(across, &columns.places, &rows.places)? };
    let square = rows.places.len() == columns.places.len();
    let columns = if square { columns } else { extend(down, &rows.places, &columns.places)? };
    Some(Lattice { columns, rows })
}

fn extent(places: &[f32]) -> Range<f32> {
    places[0]..places[places.len() - 1]
}

fn near(pitch: f32) -> RangeInclusive<f32> {
    pitch - lines::slack(pitch)..=pitch + lines::slack(pitch)
}

impl Lattice {
    /// The squares that may be a board. One that mostly lies off the picture gives a corner, to be refused as cut.
    pub(super) fn squares(&self, picture: &Picture) -> Vec<Candidate> {
        let (columns, rows) = (&self.columns.places, &self.rows.places);
        let (short, length) =
            if columns.len() < rows.len() { (columns, picture.width()) } else { (rows, picture.height()) };
        let is_cut = short[0].min(length as f32 - short[short.len() - 1]) < lines::pitch(short);
        let mut squares = squares::of(&self.columns, &self.rows);
        let (count, long) = (short.len(), columns.len().max(rows.len()));
        if !squares.is_empty() || !(MIN_CELLS + 1..=MAX_CUT + 1).contains(&count) {
            return squares;
        }
        let square = |columns: &[f32], rows: &[f32]| {
            Candidate::new(Grid::from_fn(count - 1, |row, col| ImagePoint::new(columns[col], rows[row])), false)
        };
        if is_cut && long <= MAX_CUT + 1 {
            squares.push(square(columns, rows));
        } else if long <= 2 * count + 1 {
            // Two boards that nearly touch. The line between them is the edge of neither.
            let end = |places: &[f32], is_last: bool| -> Vec<f32> {
                let mut own = places[if is_last { places.len() - count } else { 0 }..][..count].to_vec();
                let (edge, near, next) = if is_last { (0, 1, 2) } else { (count - 1, count - 2, count - 3) };
                own[edge] = if places.len() > count { 2.0 * own[near] - own[next] } else { own[edge] };
                own
            };
            squares.extend([false, true].map(|is_last| square(&end(columns, is_last), &end(rows, is_last))));
        }
        squares
    }

    /// Whether a seed is only some of this lattice's lines.
    fn explains(&self, seed: &Seed) -> bool {
        let slack = lines::slack(lines::pitch(&self.columns.places));
        let ours = |&&x: &&f32| self.columns.places.iter().any(|place| (place - x).abs() <= slack);
        extent(&self.rows.places).contains(&seed.top.midpoint(seed.bottom))
            && 3 * seed.columns.iter().filter(ours).count() >= 2 * seed.columns.len()
    }
}
