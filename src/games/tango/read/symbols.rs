//! The two kinds of symbol, told apart from each other and not from a fixed picture, since the icons change.

use std::f32::consts::TAU;

use crate::games::tango::board::{MOON, SUN, opposite};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark};
use crate::vision::Grid;
use crate::vision::colour::{distance, mean};
use crate::vision::ring::CellView;
use crate::vision::stats::{lowest, quantile};

/// How far from a cell's middle a symbol reaches, in cells: short of the signs.
pub const REACH: f32 = 0.33;
/// A cell is sampled on a square of this many places a side, and compared in blocks of two by two.
const SAMPLES: usize = 16;
const BLOCKS: usize = SAMPLES / 2;
/// Ink differs from its fill by at least this many levels, and by this share of the cell's strongest.
const MIN_INK: (f32, f32) = (24.0, 0.3);
/// A symbol covers this share of the samples. A thin moon covers twice the least.
const COVERAGE: std::ops::RangeInclusive<f32> = 0.07..=0.9;
/// Less ink than this share is a speck.
const SPECK: f32 = 0.02;
/// A symbol's middle is within this many cells of its cell's. A crescent's weight lies to one side.
const OFF_CENTRE: f32 = 0.13;
/// Two prints of one symbol differ by less than this, and two symbols by more.
const ALIKE: f32 = 0.45;
/// The usual sun's radius in cells, and how little an icon differs from one of the usual shapes.
const RADIUS: f32 = 0.23;
const SAME_SHAPE: f32 = 0.25;
/// The radii of the shapes that are tried, in cells, and how far from its middle a crescent is bitten, in radii.
const RADII: [f32; 5] = [0.18, 0.205, 0.23, 0.27, 0.32];
const BITES: [f32; 3] = [0.6, 0.75, 0.9];
/// A coloured icon has channels this many levels apart.
const COLOURED: f32 = 60.0;
/// Colours this many levels apart count as much as shapes that share nothing.
const COLOUR_SCALE: f32 = 160.0;

/// What is drawn in a cell.
#[derive(Clone, Debug)]
pub enum Seen {
    Nothing,
    Icon(Box<Icon>),
    Other,
}

#[derive(Clone, Debug)]
pub struct Icon {
    /// How much of each block is ink.
    shape: [f32; BLOCKS * BLOCKS],
    colour: [f32; 3],
}

/// A typical print of each symbol that a board shows.
#[derive(Debug)]
pub struct Icons(Vec<(Mark, Icon)>);

/// Whether a cell has the red stripes of a mistake.
pub fn is_striped(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb) -> bool {
    let stripes = CellView { picture, frame: grid.frame(cell), blur: 1 }.stripes(fill);
    stripes.is_some_and(|stripes| is_reddened(stripes, fill))
}

/// Whether a colour is a fill with some red laid over it. Orange has too much green for that.
pub fn is_reddened(colour: Rgb, fill: Rgb) -> bool {
    let [red, green, blue] = [0, 1, 2].map(|channel| f32::from(colour[channel]) - f32::from(fill[channel]));
    red - green > 3.0 * (green - blue).abs()
}

/// A sample's place, in cells from the middle.
fn place(step: usize) -> f32 {
    REACH * ((2 * step + 1) as f32 / SAMPLES as f32 - 1.0)
}

fn shape(inked: impl Iterator<Item = Cell>) -> [f32; BLOCKS * BLOCKS] {
    let mut shape = [0.0; BLOCKS * BLOCKS];
    inked.for_each(|at| shape[Cell::new(at.row / 2, at.col / 2).index(BLOCKS)] += 0.25);
    shape
}

impl Seen {
    pub fn of(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb) -> Self {
        let frame = grid.frame(cell);
        let is_striped = is_striped(picture, grid, cell, fill);
        let pixel = |at: Cell| {
            Some(frame.pixel(picture, place(at.col), place(at.row)))
                .filter(|&pixel| !is_striped || !is_reddened(pixel, fill))
        };
        let pixels: Vec<Rgb> = Cell::all(SAMPLES).map(|at| pixel(at).unwrap_or(fill)).collect();
        let mut strengths: Vec<f32> = pixels.iter().map(|&pixel| distance(pixel, fill).into()).collect();
        let least = MIN_INK.0.max(MIN_INK.1 * quantile(&mut strengths, 0.97));
        let inked: Vec<Cell> =
            Cell::all(SAMPLES).filter(|at| f32::from(distance(pixels[at.index(SAMPLES)], fill)) >= least).collect();
        let coverage = inked.len() as f32 / pixels.len() as f32;
        if coverage < SPECK {
            return Self::Nothing;
        }
        let [x, y, _] = mean(inked.iter().map(|at| [place(at.col), place(at.row), 0.0]));
        if !COVERAGE.contains(&coverage) || x.abs().max(y.abs()) > OFF_CENTRE {
            return Self::Other;
        }
        let shape = shape(inked.iter().copied());
        Self::Icon(Box::new(Icon {
            shape,
            colour: mean(inked.iter().map(|at| pixels[at.index(SAMPLES)].map(f32::from))),
        }))
    }
}

impl Icon {
    /// The share of their ink that two icons do not have in common.
    fn shape_distance(&self, other: &Self) -> f32 {
        let pairs = || self.shape.iter().zip(&other.shape);
        pairs().map(|(a, b)| (a - b).abs()).sum::<f32>() / pairs().map(|(a, b)| a + b).sum::<f32>()
    }

    fn distance(&self, other: &Self) -> f32 {
        let colour = (0..3).map(|channel| (self.colour[channel] - other.colour[channel]).abs()).fold(0.0, f32::max);
        self.shape_distance(other) + colour / COLOUR_SCALE
    }

    /// Whether it has the shape whose inside is given, in cells from the middle.
    fn is_shaped(&self, is_inside: impl Fn(f32, f32) -> bool) -> bool {
        let shape = shape(Cell::all(SAMPLES).filter(|at| is_inside(place(at.col), place(at.row))));
        self.shape_distance(&Self { shape, colour: self.colour }) < SAME_SHAPE
    }

    fn is_disc(&self) -> bool {
        RADII.iter().any(|&radius| self.is_shaped(|u, v| u.hypot(v) <= radius))
    }

    /// Whether it is a disc with a bite out of it, on any side.
    fn is_crescent(&self) -> bool {
        let turns = (0..16).map(|turn| (turn as f32 * TAU / 16.0).sin_cos());
        let bites = turns.flat_map(|(y, x)| BITES.map(|bite| (bite * x, bite * y)));
        let is_bitten = |(x, y): (f32, f32), radius: f32| {
            self.is_shaped(|u, v| u.hypot(v) <= radius && (u - radius * x).hypot(v - radius * y) > 0.87 * radius)
        };
        !self.is_disc() && bites.into_iter().any(|bite| RADII.iter().any(|&radius| is_bitten(bite, radius)))
    }

    fn is_coloured(&self) -> bool {
        self.colour.iter().any(|a| self.colour.iter().any(|b| a - b >= COLOURED))
    }

    /// The givens may all be of one symbol. The other lies on the far side of it in warmth, and is no mere print.
    fn may_be_opposite_of(&self, known: &Self) -> bool {
        (self.warmth() < 0.0) != (known.warmth() < 0.0)
            && (self.is_coloured() || !known.is_coloured() || self.is_crescent())
    }

    /// Red less blue and, to part two greys, a little of its brightness.
    fn warmth(&self) -> f32 {
        self.colour[0] - self.colour[2] + 0.2 * (self.colour[1] - 128.0)
    }
}

impl Icons {
    /// The two commonest icons of a board.
    pub fn of(cells: &[Seen]) -> Self {
        let mut left: Vec<&Icon> =
            cells.iter().filter_map(|seen| if let Seen::Icon(icon) = seen { Some(&**icon) } else { None }).collect();
        let mut kinds: Vec<Icon> = Vec::new();
        while kinds.len() < 2
            && let Some((&typical, _)) =
                lowest(&left, |icon| left.iter().map(|other| icon.distance(other).min(ALIKE)).sum())
        {
            left.retain(|other| typical.distance(other) >= ALIKE);
            kinds.push(typical.clone());
        }
        kinds.sort_by(|a, b| b.warmth().total_cmp(&a.warmth()));
        // A crescent and a disc are the moon and the sun in any colours.
        let is_moon_first = match &kinds[..] {
            [warmer, cooler] => cooler.is_disc() && warmer.is_crescent(),
            [only] => only.is_crescent() || only.warmth() < 0.0 && !only.is_shaped(|u, v| u.hypot(v) <= RADIUS),
            _ => false,
        };
        let marks = if is_moon_first { [MOON, SUN] } else { [SUN, MOON] };
        Self(marks.into_iter().zip(kinds).collect())
    }

    /// Whether any has a colour, as a Sudoku's print has not.
    pub fn are_coloured(&self) -> bool {
        self.0.iter().any(|(_, icon)| icon.is_coloured())
    }

    pub fn mark(&self, seen: &Seen) -> Mark {
        let icon = match seen {
            Seen::Nothing => return Mark::Empty,
            Seen::Icon(icon) => icon,
            Seen::Other => return Mark::Unclear,
        };
        match (lowest(&self.0, |(_, known)| known.distance(icon)), &self.0[..]) {
            (Some((&(mark, _), apart)), _) if apart < ALIKE => mark,
            (_, [(mark, known)]) if icon.may_be_opposite_of(known) => opposite(*mark),
            _ => Mark::Unclear,
        }
    }
}
