//! A quick second look at a known board, between moves.

use std::sync::Arc;

use super::fills::{self, Fill};
use super::{hover, marks};
use crate::config::theme::{Sampling, Theme};
use crate::game::{Look, Sight};
use crate::games::queens::QueensBoard;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark};
use crate::vision::colour::{Colour, UNCHANGED, bytes, distance};
use crate::vision::ocr::Ocr;
use crate::vision::ring::Ring;

/// Cells under the pointer, or fading after it has left. A fast bot leaves a trail of them.
const MAX_SHADED: f32 = 0.25;
/// One site's fill is within this ΔE of itself on any screen.
const SAME_COLOUR: f32 = 3.0;

#[derive(Debug)]
pub struct QueensLook {
    pub board: Arc<QueensBoard>,
    /// Each cell's fill.
    pub fills: Vec<Rgb>,
}

impl Look for QueensLook {
    fn known_to(&self, theme: &Theme) -> Option<f32> {
        let tolerance = theme.colour.tolerance.map_or(SAME_COLOUR, |given| given.0.min(SAME_COLOUR));
        let is_known = |fill: &&Rgb| {
            theme.colour.palette.iter().any(|known| Colour::from(known.0).delta((**fill).into()) <= tolerance)
        };
        Some(self.board.colours.iter().filter(is_known).count() as f32 / self.board.colours.len() as f32)
    }

    fn glance(&self, sight: Sight, _: &mut Ocr) -> Option<Vec<Mark>> {
        let (size, mut shaded) = (sight.classes.size(), Vec::new());
        for ((cell, view), &was) in Cell::all(size).zip(fills::views(sight.picture, sight.grid())).zip(&self.fills) {
            let averaged = (sight.theme.colour.sampling == Sampling::Average).then(|| Fill::averaged(&view));
            let ring = averaged
                .map_or_else(|| Ring::of(&view), |fill| Ring { prevailing: fill.colour.rgb, rival: None, purity: 1.0 });
            let region = self.board.fill(cell);
            let seen = [Some(ring.prevailing), ring.rival].into_iter().flatten();
            let same =
                seen.clone().find(|&now| [was, region].iter().any(|&known| distance(bytes(now), known) <= UNCHANGED));
            let shade = || seen.clone().find(|&now| is_shaded(now, region) || is_shaded(now, was));
            // Fine stripes leave no pixel of the fill itself.
            let reddened = || fills::is_reddened(bytes(ring.prevailing), region).then_some(ring.prevailing);
            let fill = Fill::new(&view, &ring, same.or_else(shade).or_else(reddened)?);
            shaded.extend((same.is_none() && fill.stripes.is_none()).then_some(cell));
        }
        let is_in_place = shaded.len() as f32 <= MAX_SHADED * self.fills.len() as f32 && !fill_a_line(&shaded, size);
        is_in_place.then(|| marks::read(sight.classes))
    }
}

/// Whether a cell is under the pointer, or has all but faded back.
fn is_shaded(now: [f32; 3], region: Rgb) -> bool {
    let (now, region) = (Colour::new(now), Colour::from(region));
    hover::darkened(now, region).min(hover::lightened(now, region)).min(now.delta(region)) < hover::MAX_MISFIT
}

/// A window's edge or shadow shades a whole row or column, which a pointer's trail never does.
fn fill_a_line(cells: &[Cell], size: usize) -> bool {
    let count = |test: &dyn Fn(&Cell) -> bool| cells.iter().filter(|cell| test(cell)).count();
    (0..size).any(|line| count(&|cell| cell.row == line) == size || count(&|cell| cell.col == line) == size)
}
