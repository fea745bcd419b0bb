//! Marks for games in which cells are joined: a cell's symbol is the set of sides by which it joins its neighbours.

use super::{Cell, Mark, Side};

/// Set in every symbol, so that a cell may be taken and yet join nothing.
const TAKEN: u8 = 16;

/// The bits that a side has in its first cell's symbol and in its second's.
fn bits(side: Side) -> [u8; 2] {
    if side.is_vertical() { [1, 2] } else { [4, 8] }
}

/// The marks of a board on which these cells are taken and these sides joined.
pub fn marks(size: usize, taken: impl IntoIterator<Item = Cell>, joined: impl IntoIterator<Item = Side>) -> Vec<Mark> {
    let mut numbers = vec![0; size * size];
    taken.into_iter().for_each(|cell| numbers[cell.index(size)] = TAKEN);
    for side in joined {
        side.indices(size).into_iter().zip(bits(side)).for_each(|(index, bit)| numbers[index] |= TAKEN | bit);
    }
    numbers.into_iter().map(Mark::numbered).collect()
}

/// The sides that the marks on both hands say are joined.
pub fn joined(marks: &[Mark]) -> impl Iterator<Item = Side> + Clone {
    let size = marks.len().isqrt();
    Side::all(size).filter(move |&side| {
        side.indices(size).into_iter().zip(bits(side)).all(|(index, bit)| marks[index].number() & bit != 0)
    })
}

/// Whether a cell is joined to the right, to the left, down and up.
pub fn ways(mark: Mark) -> [bool; 4] {
    [1, 2, 4, 8].map(|bit| mark.number() & bit != 0)
}
