//! How far a puzzle has come: which entries are still open, and which needs they could meet.

use std::ops::Range;

use super::{Entry, Rule, Step};
use crate::puzzle::sudoku::Shape;
use crate::puzzle::{Cell, Game, Puzzle};

/// An index into a position's entries.
pub(super) type EntryId = usize;
/// An index into a position's needs.
pub(super) type NeedId = usize;

/// What a need is about. Every entry meets one need of each kind; Queens has no `Cell` needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    Column,
    /// A region or a box.
    Block,
    Cell,
}

/// Something that exactly one entry must meet: a queen in a region, a digit in a row, or any digit in a cell.
pub(super) struct Need {
    pub kind: Kind,
    /// Which row, column, block or cell.
    pub index: usize,
    pub digit: Option<u8>,
    pub entries: Vec<EntryId>,
}

/// What blocks are called.
pub(super) enum Blocks {
    Regions(Vec<String>),
    Boxes(Shape),
}

pub struct Position {
    pub(super) size: usize,
    pub(super) blocks: Blocks,
    pub(super) entries: Vec<Entry>,
    /// By kind, then digit, then index.
    pub(super) needs: Vec<Need>,
    /// The needs that each entry meets, by kind.
    pub(super) meets: Vec<Vec<NeedId>>,
    /// The entries that each entry rules out, in rising order.
    pub(super) rivals: Vec<Vec<EntryId>>,
    /// Neither placed nor ruled out.
    pub(super) open: Vec<bool>,
    pub(super) met: Vec<bool>,
    /// The effort that has gone into chains, so that a vast board is given up in seconds.
    pub(super) effort: std::cell::Cell<u64>,
}

impl Position {
    /// The start of a puzzle. Sentences call the regions of a Queens board by their `names`.
    pub fn of(puzzle: &Puzzle, names: Vec<String>) -> Self {
        let cells = Cell::all(puzzle.size());
        let Puzzle::Sudoku(board) = puzzle else {
            return Self::new(puzzle, Blocks::Regions(names), cells.map(Entry::queen).collect());
        };
        let digits = |cell| (1..=board.size() as u8).map(move |digit| Entry::digit(cell, digit));
        let mut position = Self::new(puzzle, Blocks::Boxes(board.shape()), cells.clone().flat_map(digits).collect());
        cells.for_each(|cell| position.place(Entry::digit(cell, board.digit(cell))));
        position
    }

    fn new(puzzle: &Puzzle, blocks: Blocks, entries: Vec<Entry>) -> Self {
        let (size, is_sudoku) = (puzzle.size(), puzzle.game() == Game::Sudoku);
        let digits: Vec<Option<u8>> = if is_sudoku { (1..=size as u8).map(Some).collect() } else { vec![None] };
        let mut needs = Vec::new();
        for kind in [Kind::Row, Kind::Column, Kind::Block] {
            for &digit in &digits {
                needs.extend((0..size).map(|index| Need { kind, index, digit, entries: Vec::new() }));
            }
        }
        let cells = if is_sudoku { size * size } else { 0 };
        needs.extend((0..cells).map(|index| Need { kind: Kind::Cell, index, digit: None, entries: Vec::new() }));
        let needs_of = |&Entry { cell, digit }: &Entry| -> Vec<NeedId> {
            let before = digit.map_or(0, |digit| usize::from(digit - 1) * size);
            let indices = [before + cell.row, before + cell.col, before + puzzle.block(cell), cell.index(size)];
            (0..)
                .zip(indices)
                .map(|(kind, index)| kind * digits.len() * size + index)
                .take(3 + usize::from(is_sudoku))
                .collect()
        };
        let meets: Vec<Vec<NeedId>> = entries.iter().map(needs_of).collect();
        for (entry, meets) in meets.iter().enumerate() {
            meets.iter().for_each(|&need| needs[need].entries.push(entry));
        }
        let rivals_of = |(entry, meets): (EntryId, &Vec<NeedId>)| {
            let mut rivals: Vec<EntryId> = meets.iter().flat_map(|&need| &needs[need].entries).copied().collect();
            if !is_sudoku {
                let Cell { row, col } = entries[entry].cell;
                let beside = [row.wrapping_sub(1), row + 1].into_iter().filter(|&row| row < size);
                let beside = beside.flat_map(|row| &needs[row].entries);
                rivals.extend(beside.filter(|&&other| entries[other].cell.col.abs_diff(col) == 1));
            }
            rivals.sort_unstable();
            rivals.dedup();
            rivals.retain(|&rival| rival != entry);
            rivals
        };
        let rivals = meets.iter().enumerate().map(rivals_of).collect();
        let (open, met) = (vec![true; entries.len()], vec![false; needs.len()]);
        Self { size, blocks, entries, needs, meets, rivals, open, met, effort: 0.into() }
    }

    pub fn game(&self) -> Game {
        match self.blocks {
            Blocks::Regions(_) => Game::Queens,
            Blocks::Boxes(_) => Game::Sudoku,
        }
    }

    pub fn is_finished(&self) -> bool {
        !self.met.contains(&false)
    }

    /// Takes an entry as true, and rules out its rivals. One that is not on this board is ignored.
    pub fn place(&mut self, entry: Entry) {
        let Ok(entry) = self.entries.binary_search(&entry) else { return };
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

    /// What is neither placed nor ruled out.
    pub fn open_entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().zip(&self.open).filter_map(|(&entry, &open)| open.then_some(entry))
    }

    /// The needs of one kind that are not met yet.
    pub(super) fn unmet(&self, kind: Kind) -> impl Iterator<Item = NeedId> {
        self.needs_of(kind).filter(|&need| !self.met[need])
    }

    /// The open entries that could meet a need.
    pub(super) fn places(&self, need: NeedId) -> impl Iterator<Item = EntryId> + Clone {
        self.needs[need].entries.iter().copied().filter(|&entry| self.open[entry])
    }

    /// The first need of these kinds that only one entry can meet, and that entry.
    pub(super) fn single(&self, kinds: &[Kind]) -> Option<(NeedId, EntryId)> {
        kinds.iter().flat_map(|&kind| self.unmet(kind)).find_map(|need| {
            let mut places = self.places(need);
            Some((need, places.next().filter(|_| places.next().is_none())?))
        })
    }

    /// The entries among `open` that are out whichever of those meets a need.
    pub(super) fn common_rivals(&self, need: NeedId, open: &[bool]) -> Vec<EntryId> {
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
    pub(super) fn placing(&self, rule: Rule, text: String, need: NeedId, entry: EntryId) -> Step {
        let evidence = self.cells(self.needs[need].entries.iter().copied());
        Step { place: vec![self.entries[entry]], evidence, ..Step::new(rule, text) }
    }

    /// A step that rules entries out. The evidence is the open places of some needs.
    pub(super) fn crossing(&self, rule: Rule, text: String, needs: &[NeedId], out: &[EntryId]) -> Step {
        let evidence = self.cells(needs.iter().flat_map(|&need| self.places(need)));
        let mut cross: Vec<Entry> = out.iter().map(|&entry| self.entries[entry]).collect();
        cross.sort();
        Step { cross, evidence, ..Step::new(rule, text) }
    }

    /// The cells of some entries, each once, in order.
    pub(super) fn cells(&self, entries: impl Iterator<Item = EntryId>) -> Vec<Cell> {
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
