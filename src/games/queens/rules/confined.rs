//! Regions that fit only in as many lines take those lines, and lines that lie in as many regions take those regions.

use crate::explain::Kind::{self, Block, Column, Row};
use crate::explain::cover::{self, Cover};
use crate::explain::{Position, Step};
use crate::words::sentence;

/// Nobody spots a larger group, and looking for one takes exponential time.
const LARGEST_GROUP: usize = 7;

pub(super) fn one(position: &Position) -> Option<Step> {
    group_of(position, 1)
}

pub(super) fn two(position: &Position) -> Option<Step> {
    group_of(position, 2)
}

/// A group of more than half the regions leaves a smaller one the other way round, which says the same.
pub(super) fn more(position: &Position) -> Option<Step> {
    (3..=LARGEST_GROUP.min(position.unmet(Block).count() / 2)).find_map(|count| group_of(position, count))
}

fn group_of(position: &Position, count: usize) -> Option<Step> {
    [(Block, Row), (Block, Column), (Row, Block), (Column, Block)].into_iter().find_map(|(base, within)| {
        cover::find(position, position.unmet(base), within, count).map(|cover| step(position, base, &cover))
    })
}

fn step(position: &Position, base: Kind, cover: &Cover) -> Step {
    let (bases, covers) = (position.names(&cover.bases), position.names(&cover.covers));
    let those = position.plural(cover.covers[0]);
    let (rule, text) = match (base, cover.bases.len()) {
        (Block, 1) => ("region-in-line", format!("{bases} fits only in {covers}, so the rest of {covers} is out")),
        (Block, _) => {
            ("regions-in-lines", format!("{bases} fit only in {covers}, so the rest of those {those} is out"))
        }
        (_, 1) => {
            ("line-in-region", format!("{bases} has cells left only in {covers}, so the rest of {covers} is out"))
        }
        _ => (
            "lines-in-regions",
            format!("{bases} have cells left only in {covers}, so the rest of those {those} is out"),
        ),
    };
    position.crossing(rule, sentence(text), &cover.bases, &cover.out)
}
