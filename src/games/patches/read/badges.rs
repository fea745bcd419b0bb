//! A clue's badge: its colour, its shape and its number.

use super::drawn::stripes;
use crate::games::patches::board::Form;
use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::Grid;
use crate::vision::colour::{distance, luma};
use crate::vision::digits::number::Number;
use crate::vision::plane::{Plane, brightness};
use crate::vision::stats::median;

/// Every badge covers the corners of a square this far from its cell's middle, in cells. No number or label does.
const CORE: f32 = 0.185;
/// A badge differs from its cell by at least this many levels.
const MIN_CONTRAST: u8 = 16;
/// More of a cell's middle than a label or a pointer covers.
const LARGE: f32 = 0.36;
/// Less than any badge covers, and more than a large digit does.
const SOLID: f32 = 0.5;
/// Its rim is where it has faded to this share. The arms of "any" are about twice as strong.
const RIM: f32 = 0.33;
/// It is also never looked for in less than this many levels.
const NOISE: f32 = 8.0;
/// The rim is looked for up to here, short of a patch's outline, in steps of this many cells.
const FURTHEST: f32 = 0.4;
const STEP: f32 = 0.0125;
/// The long side of a wide or a tall badge is 1.5 times its short one. Between these, it cannot be told from a square.
const OBLONG: (f32, f32) = (1.15, 1.25);
/// A badge's middle is within this many cells of its cell's.
const OFF_CENTRE: f32 = 0.09;
/// A number lies within this many cells of the middle, and is sampled on a square of this many places a side.
const NUMBER_REACH: f32 = 0.27;
const SAMPLES: usize = 48;
/// A number is at least this many grey levels from its badge.
const MIN_INK: f32 = 20.0;

#[derive(Debug)]
pub struct Badge {
    pub cell: Cell,
    pub colour: Rgb,
    /// `None` if it has none of the four shapes.
    pub form: Option<Form>,
    /// Its middle from its cell's, and half of its width and height, in cells.
    middle: (f32, f32),
    half: (f32, f32),
}

impl Badge {
    /// Anything large in a cell is a badge, if only one with no shape. A clue that is missed may change the answer.
    pub fn at(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb) -> Option<Self> {
        let is_large = || grid.frame(cell).share(picture, |colour| distance(colour, fill) >= 3 * MIN_CONTRAST) >= LARGE;
        let shapeless = Self { cell, colour: fill, form: None, middle: (FURTHEST, FURTHEST), half: (0.0, 0.0) };
        Self::centred(picture, grid, cell, fill).or_else(|| is_large().then_some(shapeless))
    }

    fn centred(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb) -> Option<Self> {
        let frame = grid.frame(cell);
        let colour = frame.corner_colour(picture, CORE);
        let contrast = Some(distance(colour, fill)).filter(|&contrast| contrast >= MIN_CONTRAST.max(stripes(fill)))?;
        let is_inked = |colour: Rgb| f32::from(distance(colour, fill)) >= (RIM * f32::from(contrast)).max(NOISE);
        let is_inside = |u: f32, v: f32| is_inked(frame.pixel(picture, u, v));
        let rim = |is_inside: &dyn Fn(f32, f32) -> bool| {
            let reach = |aside: f32| {
                (0..)
                    .map(|step| CORE + step as f32 * STEP)
                    .take_while(|&out| out < FURTHEST && is_inside(out, aside))
                    .last()
            };
            // A number, or a patch's label, is in the way of one or two of these.
            median([-0.18, -0.16, 0.0, 0.16, 0.18].into_iter().filter_map(reach))
        };
        let [left, right] = [-1.0, 1.0].map(|way| rim(&|out, aside| is_inside(way * out, aside)));
        let [top, bottom] = [-1.0, 1.0].map(|way| rim(&|out, aside| is_inside(aside, way * out)));
        let (middle, half) =
            (((right - left) / 2.0, (bottom - top) / 2.0), (left.midpoint(right), top.midpoint(bottom)));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
        let is_solid = |u: f32, v: f32| {
            distance(frame.pixel(picture, middle.0 + u, middle.1 + v), fill) >= contrast - contrast / 3
        };
        let filled = corners.iter().filter(|(u, v)| is_solid(0.82 * u * half.0, 0.82 * v * half.1)).count();
        let form = match half.0.max(half.1) / half.0.min(half.1) {
            _ if frame.share(picture, is_inked) < SOLID => None,
            _ if half.0.min(half.1) < CORE + STEP || middle.0.abs().max(middle.1.abs()) > OFF_CENTRE => None,
            oblong if oblong >= OBLONG.1 && filled >= 3 => Some(if half.0 > half.1 { Form::Wide } else { Form::Tall }),
            oblong if oblong <= OBLONG.0 && filled >= 3 => Some(Form::Square),
            oblong if oblong <= OBLONG.0 && filled <= 1 => Some(Form::Any),
            _ => None,
        };
        // Compression spreads an outline's colour into its fill's corners.
        (form.is_some() || contrast >= 2 * MIN_CONTRAST).then_some(Self { cell, colour, form, middle, half })
    }

    /// A pointer may spoil its shape, but does not move it.
    pub fn is_in_place(&self) -> bool {
        self.middle.0.abs().max(self.middle.1.abs()) <= OFF_CENTRE
    }

    pub fn number(&self, picture: &Picture, grid: &Grid) -> Option<Number> {
        let (frame, level) = (grid.frame(self.cell), luma(self.colour));
        // The arms of "any" are paler than its middle, and so is the rim of every badge.
        let room = |half: f32| {
            if self.form == Some(Form::Any) { 0.62 * half } else { half - 0.03_f32.max(frame.width().recip()) }
        };
        let place = |step: usize| NUMBER_REACH * ((2 * step + 1) as f32 / SAMPLES as f32 - 1.0);
        let lighter = Plane::from_fn(SAMPLES, SAMPLES, |x, y| {
            let (u, v) = (place(x), place(y));
            let is_on = u.abs() <= room(self.half.0) && v.abs() <= room(self.half.1).min(0.21);
            if is_on { brightness(picture, frame.point(self.middle.0 + u, self.middle.1 + v)) - level } else { 0.0 }
        });
        let white = MIN_INK.max(0.4 * (255.0 - level));
        Number::read(&lighter, white)
            .or_else(|| Number::read(&lighter.map(|ink| -ink), (3.0 * MIN_INK).max(0.6 * level)))
    }
}
