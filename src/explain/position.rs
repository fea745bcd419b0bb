//! How far a puzzle has come: which entries are still open, and which needs they could meet.

use std::ops::Range;

use super::{Entry, Step};
use crate::puzzle::Cell;
use crate::words;

/// An index into a position's entries.
pub type EntryId = usize;
/// An index into a position's needs.
pub type NeedId = usize;

/// What a need is about. `cover` takes every entry to meet one need of each kind, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Row,
    Column,
    /// A region or a box.
    Block,
    Cell,
}

/// Something that exactly one entry must meet: a queen in a region, a digit in a row, or any digit in a cell.
pub struct Need {
    pub kind: Kind,
    /// Which row, column, block or cell.
    pub index: usize,
    pub digit: Option<u8>,
    /// As a player would say it: "row 3", "Purple" or "the top left box".
    pub name: String,
    pub entries: Vec<EntryId>,
}

impl Need {
    /// The needs of every row, column and block, for each of `digits`. `entry` gives a digit's entry at a cell.
    pub fn of_units(
        size: usize,
        digits: &[Option<u8>],
        block_names: &[String],
        block: impl Fn(Cell) -> usize,
        entry: impl Fn(Cell, Option<u8>) -> EntryId,
    ) -> Vec<Self> {
        let mut needs = Vec::new();
        for (kind, &digit) in [Kind::Row, Kind::Column, Kind::Block]
            .into_iter()
            .flat_map(|kind| digits.iter().map(move |digit| (kind, digit)))
        {
            let name = |index: usize| match kind {
                Kind::Row => format!("row {}", index + 1),
                Kind::Column => format!("column {}", index + 1),
                Kind::Block | Kind::Cell => block_names[index].clone(),
            };
            let first = needs.len();
            needs.extend((0..size).map(|index| Self { kind, index, digit, name: name(index), entries: Vec::new() }));
            for cell in Cell::all(size) {
                needs[first + [cell.row, cell.col, block(cell)][kind as usize]].entries.push(entry(cell, digit));
            }
        }
        needs
    }
}

pub struct Position {
    /// In rising order.
    pub entries: Vec<Entry>,
    /// By kind, then digit, then index.
    pub needs: Vec<Need>,
    /// The needs that each entry meets, by kind.
    pub meets: Vec<Vec<NeedId>>,
    /// The entries that each entry rules out, in rising order.
    pub rivals: Vec<Vec<EntryId>>,
    /// Neither placed nor ruled out.
    pub open: Vec<bool>,
    pub placed: Vec<bool>,
    pub met: Vec<bool>,
    /// The effort that has gone into chains, so that a vast board is given up in seconds.
    pub effort: std::cell::Cell<u64>,
}

impl Position {
    /// The start of a puzzle. An entry rules out the others that meet its needs, and those that `also_out` gives.
    pub fn new(entries: Vec<Entry>, needs: Vec<Need>, also_out: impl Fn(Entry) -> Vec<EntryId>) -> Self {
        let mut meets = vec![Vec::new(); entries.len()];
        for (id, need) in needs.iter().enumerate() {
            need.entries.iter().for_each(|&entry| meets[entry].push(id));
        }
        let mut rivals = Vec::with_capacity(entries.len());
        let mut last_listed_for = vec![usize::MAX; entries.len()];
        for (entry, meets) in meets.iter().enumerate() {
            let mut out = also_out(entries[entry]);
            let others = meets.iter().flat_map(|&need: &NeedId| &needs[need].entries).filter(|&&other| other != entry);
            out.extend(others.filter(|&&other| std::mem::replace(&mut last_listed_for[other], entry) != entry));
            out.sort_unstable();
            out.dedup();
            rivals.push(out);
        }
        let (open, met) = (vec![true; entries.len()], vec![false; needs.len()]);
        Self { placed: vec![false; entries.len()], entries, needs, meets, rivals, open, met, effort: 0.into() }
    }

    pub fn name(&self, need: NeedId) -> &str {
        &self.needs[need].name
    }

    /// Several needs of one kind: "rows 3 and 4", or "Purple and Green".
    pub fn names(&self, needs: &[NeedId]) -> String {
        match self.needs[needs[0]].kind {
            Kind::Row | Kind::Column if needs.len() > 1 => {
                let numbers = words::list(needs.iter().map(|&need| self.needs[need].index + 1), "and");
                format!("{} {numbers}", self.plural(needs[0]))
            }
            _ => words::list(needs.iter().map(|&need| self.name(need)), "and"),
        }
    }

    /// What several needs like this one are called.
    pub fn plural(&self, need: NeedId) -> &'static str {
        ["rows", "columns", "regions", "cells"][self.needs[need].kind as usize]
    }

    pub fn is_finished(&self) -> bool {
        !self.met.contains(&false)
    }

    /// Takes an entry as true, and rules out its rivals. One that is not on this board is ignored.
    pub fn place(&mut self, entry: Entry) {
        let Ok(entry) = self.entries.binary_search(&entry) else { return };
        self.placed[entry] = true;
        self.meets[entry].iter().for_each(|&need| self.met[need] = true);
        self.rivals[entry].iter().chain([&entry]).for_each(|&closed| self.open[closed] = false);
    }

    pub fn cross(&mut self, entry: Entry) {
        if let Ok(entry) = self.entries.binary_search(&entry) {
            self.open[entry] = false;
        }
    }

    pub fn apply(&mut self, step: &Step) {
        step.place.iter().for_each(|&entry| self.place(entry));
        step.cross.iter().for_each(|&entry| self.cross(entry));
    }

    pub fn is_open(&self, entry: Entry) -> bool {
        self.entries.binary_search(&entry).is_ok_and(|entry| self.open[entry])
    }

    /// What is neither placed nor ruled out.
    pub fn open_entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().zip(&self.open).filter_map(|(&entry, &open)| open.then_some(entry))
    }

    /// The needs of one kind that are not met yet.
    pub fn unmet(&self, kind: Kind) -> impl Iterator<Item = NeedId> {
        self.needs_of(kind).filter(|&need| !self.met[need])
    }

    /// The open entries that could meet a need.
    pub fn places(&self, need: NeedId) -> impl Iterator<Item = EntryId> + Clone {
        self.needs[need].entries.iter().copied().filter(|&entry| self.open[entry])
    }

    /// The first need of these kinds that only one entry can meet, and that entry.
    pub fn single(&self, kinds: &[Kind]) -> Option<(NeedId, EntryId)> {
        kinds.iter().flat_map(|&kind| self.unmet(kind)).find_map(|need| {
            let mut places = self.places(need);
            Some((need, places.next().filter(|_| places.next().is_none())?))
        })
    }

    /// The entries among `open` that are out whichever of those meets a need.
    pub fn common_rivals(&self, need: NeedId, open: &[bool]) -> Vec<EntryId> {
        let mut places = self.needs[need].entries.iter().copied().filter(|&entry| open[entry]);
        let Some(first) = places.next() else { return Vec::new() };
        let is_other = |&rival: &EntryId| open[rival] && !self.meets[rival].contains(&need);
        let mut common: Vec<EntryId> = self.rivals[first].iter().copied().filter(is_other).collect();
        for place in places {
            common.retain(|rival| self.rivals[place].binary_search(rival).is_ok());
            if common.is_empty() {
                break;
            }
        }
        common
    }

    /// A step that places the last entry of a need. The evidence is the whole row, column, block or cell.
    pub fn placing(&self, rule: &'static str, text: String, need: NeedId, entry: EntryId) -> Step {
        let evidence = self.cells(self.needs[need].entries.iter().copied());
        Step { place: vec![self.entries[entry]], evidence, ..Step::new(rule, text) }
    }

    /// A step that rules entries out. The evidence is the open places of some needs.
    pub fn crossing(&self, rule: &'static str, text: String, needs: &[NeedId], out: &[EntryId]) -> Step {
        let evidence = self.cells(needs.iter().flat_map(|&need| self.places(need)));
        let mut cross: Vec<Entry> = out.iter().map(|&entry| self.entries[entry]).collect();
        cross.sort();
        Step { cross, evidence, ..Step::new(rule, text) }
    }

    /// The cells of some entries, each once, in order.
    pub fn cells(&self, entries: impl Iterator<Item = EntryId>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = entries.map(|entry| self.entries[entry].cell).collect();
        cells.sort();
        cells.dedup();
        cells
    }

    fn needs_of(&self, kind: Kind) -> Range<NeedId> {
        let start_of = |kind: usize| self.needs.partition_point(|need| (need.kind as usize) < kind);
        start_of(kind as usize)..start_of(kind as usize + 1)
    }
}
