//! The last gap of a box or a line, a digit with one cell left there, and a cell with one digit left.

use super::digit_of;
use crate::explain::{EntryId, Kind, NeedId, Position, Step};
use crate::games::sudoku::symbol;
use crate::words::{list, sentence};

const HOUSES: [Kind; 3] = [Kind::Block, Kind::Row, Kind::Column];

/// The other entries of a need, in cells that are still empty.
fn others(position: &Position, need: NeedId, own: EntryId) -> impl Iterator<Item = EntryId> {
    let is_gap = move |&entry: &EntryId| entry != own && !position.met[position.meets[entry][Kind::Cell as usize]];
    position.needs[need].entries.iter().copied().filter(is_gap)
}

/// A few digits on the board that rule those out, and whether they rule out all.
fn blockers(position: &Position, need: NeedId, own: EntryId) -> (Vec<EntryId>, bool) {
    let (mut left, mut found) = (others(position, need, own).collect::<Vec<_>>(), Vec::new());
    loop {
        let blocks = |digit: EntryId, entry: &EntryId| position.rivals[digit].binary_search(entry).is_ok();
        let placed = left.iter().flat_map(|&entry| &position.rivals[entry]).filter(|&&rival| position.placed[rival]);
        let best = placed.copied().max_by_key(|&digit| left.iter().filter(|entry| blocks(digit, entry)).count());
        let Some(best) = best else { return (found, left.is_empty()) };
        left.retain(|entry| !blocks(best, entry));
        found.push(best);
    }
}

fn placing(position: &Position, rule: &'static str, text: String, need: NeedId, own: EntryId, by: &[EntryId]) -> Step {
    let evidence = position.cells(position.needs[need].entries.iter().chain(by).copied());
    Step { evidence, ..position.placing(rule, sentence(text), need, own) }
}

pub(super) fn last_gap(position: &Position) -> Option<Step> {
    let (need, entry) =
        [Kind::Row, Kind::Column, Kind::Block].into_iter().flat_map(|kind| position.unmet(kind)).find_map(|need| {
            let entry = position.places(need).next()?;
            others(position, need, entry).next().is_none().then_some((need, entry))
        })?;
    let (digit, cell) = (symbol(digit_of(position.entries[entry])), position.entries[entry].cell);
    let text = format!("{} lacks only its {digit}, so that goes in {cell}", position.name(need));
    Some(placing(position, "naked-single", text, need, entry, &[]))
}

pub(super) fn hidden(position: &Position) -> Option<Step> {
    let (need, entry) = position.single(&HOUSES)?;
    let (name, digit, cell) = (position.name(need), super::digits(position, &[need]), position.entries[entry].cell);
    let (by, is_all) = blockers(position, need, entry);
    let cause = match (&by[..], is_all) {
        (&[only], true) => format!("the {digit} at {} leaves", position.entries[only].cell),
        (_, true) => format!("the {digit}s on the board leave"),
        (_, false) => "what has been ruled out leaves".into(),
    };
    let text = format!("{cause} {name} only one place for its {digit}, so that goes in {cell}");
    Some(placing(position, "hidden-single", text, need, entry, &by))
}

pub(super) fn naked(position: &Position) -> Option<Step> {
    let (need, entry) = position.single(&[Kind::Cell])?;
    let (by, is_all) = blockers(position, need, entry);
    let mut seen: Vec<u8> = by.iter().map(|&other| digit_of(position.entries[other])).collect();
    seen.sort_unstable();
    let (seen, digit) = (list(seen.into_iter().map(symbol), "and"), symbol(digit_of(position.entries[entry])));
    let rest = if is_all { "" } else { ", and the rest have been ruled out" };
    let text =
        format!("the row, column and box of {} already hold {seen}{rest}, so it is {digit}", position.name(need));
    Some(placing(position, "naked-single", text, need, entry, &by))
}
