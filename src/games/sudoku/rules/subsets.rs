//! Pairs and triples in a row, a column or a box: cells that share as many digits, or digits that share as many cells.

use crate::explain::{Kind, NeedId, Position, Step, cover};
use crate::words::sentence;

pub(super) fn pair(position: &Position) -> Option<Step> {
    naked(position, 2, "naked-pair").or_else(|| hidden(position, 2, "hidden-pair"))
}

pub(super) fn triple(position: &Position) -> Option<Step> {
    naked(position, 3, "naked-triple").or_else(|| hidden(position, 3, "hidden-triple"))
}

fn naked(position: &Position, count: usize, rule: &'static str) -> Option<Step> {
    houses(position).find_map(|(kind, missing)| {
        let cell_of = |&entry: &usize| position.meets[entry][Kind::Cell as usize];
        let cells = position.needs[*missing.first()?].entries.iter().map(cell_of).filter(|&cell| !position.met[cell]);
        let cover = cover::find(position, cells, kind, count)?;
        let (cells, digits, house) =
            (position.names(&cover.bases), super::digits(position, &cover.covers), position.name(missing[0]));
        let name = rule.replace('-', " ");
        let text = format!(
            "{name}: the cells at {cells} can hold only {digits}, so those digits are out of the rest of {house}"
        );
        Some(position.crossing(rule, sentence(text), &cover.bases, &cover.out))
    })
}

fn hidden(position: &Position, count: usize, rule: &'static str) -> Option<Step> {
    let cover =
        houses(position).find_map(|(_, missing)| cover::find(position, missing.into_iter(), Kind::Cell, count))?;
    let (house, digits, cells) =
        (position.name(cover.bases[0]), super::digits(position, &cover.bases), position.names(&cover.covers));
    let name = rule.replace('-', " ");
    let text = format!("{name}: in {house}, {digits} fit only at {cells}, so every other digit is out of those cells");
    Some(position.crossing(rule, sentence(text), &cover.bases, &cover.out))
}

/// Every box, row and column, with its needs for the digits that it lacks.
fn houses(position: &Position) -> impl Iterator<Item = (Kind, Vec<NeedId>)> {
    [Kind::Block, Kind::Row, Kind::Column].into_iter().flat_map(move |kind| {
        let missing = move |index| position.unmet(kind).filter(|&need| position.needs[need].index == index).collect();
        (0..super::size(position)).map(move |index| (kind, missing(index)))
    })
}
