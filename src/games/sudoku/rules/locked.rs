//! Locked candidates: a digit that a box must put in one line, or a line in one box.

use crate::explain::Kind::{Block, Column, Row};
use crate::explain::{Position, Step, cover};
use crate::words::sentence;

pub(super) fn find(position: &Position) -> Option<Step> {
    let cover =
        [(Block, Row), (Block, Column), (Row, Block), (Column, Block)].into_iter().find_map(|(base, within)| {
            position.unmet(base).find_map(|need| cover::find(position, [need].into_iter(), within, 1))
        })?;
    let (digit, base, other) =
        (super::digits(position, &cover.bases), position.names(&cover.bases), position.names(&cover.covers));
    let text = sentence(format!(
        "locked candidates: in {base}, {digit} fits only in {other}, so it is out of the rest of {other}"
    ));
    Some(position.crossing("locked-candidates", text, &cover.bases, &cover.out))
}
