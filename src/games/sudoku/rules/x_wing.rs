//! X-wing: two rows that must put a digit in the same two columns take it from those columns, and the reverse.

use crate::explain::Kind::{Column, Row};
use crate::explain::{Position, Step, cover};
use crate::words::sentence;

pub(super) fn find(position: &Position) -> Option<Step> {
    let cover = (0..=super::size(position) as u8).find_map(|digit| {
        [(Row, Column), (Column, Row)].into_iter().find_map(|(base, within)| {
            let lines = position.unmet(base).filter(|&need| position.needs[need].digit == Some(digit));
            cover::find(position, lines, within, 2)
        })
    })?;
    let (bases, covers) = (position.names(&cover.bases), position.names(&cover.covers));
    let (digit, those) = (super::digits(position, &cover.bases[..1]), position.plural(cover.covers[0]));
    let text = format!("X-wing: in {bases}, {digit} fits only in {covers}, so it is out of the rest of those {those}");
    Some(position.crossing("x-wing", sentence(text), &cover.bases, &cover.out))
}
