//! The fill of a board's empty cells. A path or a patch has one of its own, which shows how far it goes where the network
//! is in doubt.

use super::Sight;
use crate::pixels::Rgb;
use crate::puzzle::Cell;
use crate::vision::colour::{distance, typical};

/// A fill is taken this far from its cell's middle, in cells: outside a disc or most of a badge, and inside any outline.
const AROUND_CLUE: f32 = 0.42;
/// One fill differs from itself by no more than this, in levels of a channel, a hover tint included.
const SAME_FILL: u8 = 24;

#[derive(Clone, Copy, Debug)]
pub struct Blank(Rgb);

impl Sight<'_> {
    fn fill(&self, cell: Cell) -> Rgb {
        self.grid().frame(cell).circle_colour(self.picture, AROUND_CLUE)
    }

    pub fn have_one_fill(&self, a: Cell, b: Cell) -> bool {
        distance(self.fill(a), self.fill(b)) <= SAME_FILL
    }
}

impl Blank {
    pub fn of(sight: Sight) -> Self {
        let empty = Cell::all(sight.classes.size()).filter(|&cell| sight.classes.taken(cell) < 0.0);
        Self(typical(&empty.map(|cell| sight.fill(cell)).collect::<Vec<_>>()))
    }

    /// Whether a path or a patch is seen on a cell, or its fill goes on there from a neighbour.
    pub fn is_taken(self, sight: Sight, cell: Cell) -> bool {
        let is_seen = |cell: Cell| sight.classes.taken(cell) > 0.0;
        let mut neighbours = cell.neighbours(sight.classes.size());
        is_seen(cell)
            || distance(sight.fill(cell), self.0) > SAME_FILL
                && neighbours.any(|next| is_seen(next) && sight.have_one_fill(cell, next))
    }
}
