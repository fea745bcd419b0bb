//! The signs between cells. A board has one `=` and one `×`, so the plain ones vouch for those that look like them.

use crate::game::{MAX_REPAIR, Sight};
use crate::puzzle::{Cell, Side};
use crate::vision::classes::{Choice, Classes, Line, PLAIN};
use crate::vision::colour::luma;
use crate::vision::stats::{correlation, median};

/// Two signs that correlate this well are one drawing.
const SAME_DRAWING: f32 = 0.8;
/// In smaller cells than this, in pixels, blur can make either sign look like the other.
const MIN_PITCH: f32 = 36.0;
/// A sign is compared on this many samples a side, each a fiftieth of a cell from the next.
const SAMPLES: usize = 11;

/// Whether a side's sign is an `=`, if it has one.
pub fn at(classes: &Classes, side: Side) -> Choice<Option<bool>> {
    classes.line(side).map(|line| matches!(line, Line::Equal | Line::Cross).then_some(line == Line::Equal))
}

/// The same for every side. `None` if the signs are small and most are in doubt, since blur misleads about all alike.
pub fn read(sight: Sight) -> Option<Vec<Choice<Option<bool>>>> {
    let sides = Side::all(sight.classes.size()).map(|side| (side, at(sight.classes, side)));
    let sides: Vec<(Side, Choice<Option<bool>>)> = sides.collect();
    let signs = sides.iter().filter(|(_, own)| own.best().is_some());
    let is_small = sight.grid().pitch() < MIN_PITCH;
    if is_small && signs.clone().count() > 1 && median(signs.clone().map(|(_, own)| own.margin())) < MAX_REPAIR {
        return None;
    }
    let vouched = |(side, own): &(Side, Choice<Option<bool>>)| {
        let plain = signs.clone().filter(|(_, other)| other.margin() >= MAX_REPAIR);
        // The grid may be a pixel off.
        let is_alike = |other: Side| {
            let shifted =
                |shift: Cell| correlation(drawing(sight, *side, Cell::new(1, 1)).zip(drawing(sight, other, shift)));
            !is_small && Cell::all(3).any(|shift| shifted(shift) > SAME_DRAWING)
        };
        let alike = plain.filter(|(other, _)| is_alike(*other));
        let mut agree = alike.map(|(_, other)| other.best() == own.best());
        let is_vouched =
            own.best().is_some() && own.margin() < MAX_REPAIR && agree.next() == Some(true) && agree.all(|does| does);
        let more = |answer: Option<bool>| if is_vouched && answer != own.best() { PLAIN } else { 0.0 };
        Choice::new(own.options().iter().map(|&(answer, cost)| (answer, cost + more(answer))))
    };
    Some(sides.iter().map(vouched).collect())
}

/// The brightness around the middle of a side, from a step before it to a step after it as `shift` goes from 0 to 2.
fn drawing(sight: Sight, side: Side, shift: Cell) -> impl Iterator<Item = f32> {
    let place = |own: usize, other: usize, step: usize| {
        (own + other + 1) as f32 / 2.0 + (step as f32 - (SAMPLES / 2 + 1) as f32) / 50.0
    };
    Cell::all(SAMPLES).map(move |at| {
        let (row, col) = (
            place(side.first.row, side.second.row, at.row + shift.row),
            place(side.first.col, side.second.col, at.col + shift.col),
        );
        luma(sight.picture.interpolated(sight.classes.grid.point(row, col)))
    })
}
