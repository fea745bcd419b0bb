//! Crosses and queens, from what the network sees in each cell.

use crate::games::queens::{CROSS, QUEEN};
use crate::puzzle::{Cell, Mark};
use crate::vision::classes::{Classes, Content};

/// A region's letter, for players who cannot tell the colours apart, is no mark.
pub fn read(classes: &Classes) -> Vec<Mark> {
    let mark = |cell: Cell| {
        let mark = classes.content(cell).map(|content| match content {
            Content::Crown | Content::Icon => QUEEN,
            Content::Cross => CROSS,
            Content::Blank | Content::Print | Content::Notes | Content::Handwriting => Mark::Empty,
        });
        // A cross that may or may not be there, as under a pointer, changes no answer.
        match mark.map(|mark| mark == QUEEN).if_clear() {
            Some(true) => QUEEN,
            Some(false) => mark.if_clear().unwrap_or(Mark::Empty),
            None => Mark::Unclear,
        }
    };
    Cell::all(classes.size()).map(mark).collect()
}

/// Whether there are crowns on the board, and no stars or other pieces.
pub fn are_crowns(classes: &Classes) -> bool {
    let count =
        |content: Content| Cell::all(classes.size()).filter(|&cell| classes.content(cell).best() == content).count();
    count(Content::Crown) > 0 && count(Content::Icon) == 0
}

/// Whether the cells hold print that is not the same throughout each region, as another game's numbers are.
pub fn are_numbered(classes: &Classes, region: impl Fn(Cell) -> usize) -> bool {
    let printed: Vec<Cell> =
        Cell::all(classes.size()).filter(|&cell| classes.content(cell).best() == Content::Print).collect();
    let pairs = printed.windows(2).filter(|pair| region(pair[0]) == region(pair[1]));
    let differ =
        pairs.clone().filter(|pair| classes.character(pair[0]).best() != classes.character(pair[1]).best()).count();
    differ >= classes.size() && 2 * differ > pairs.count()
}
