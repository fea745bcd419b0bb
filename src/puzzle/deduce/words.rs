//! Needs and entries, as a player would name them.

use std::fmt::Display;

use super::Position;
use super::position::{Blocks, EntryId, Kind, NeedId};
use crate::puzzle::{Cell, sudoku};

impl Position {
    /// "row 3", "Purple", "the top left box" or "row 3, column 4".
    pub(super) fn name(&self, need: NeedId) -> String {
        let index = self.needs[need].index;
        match (self.needs[need].kind, &self.blocks) {
            (Kind::Row, _) => format!("row {}", index + 1),
            (Kind::Column, _) => format!("column {}", index + 1),
            (Kind::Cell, _) => Cell::at(index, self.size).to_string(),
            (Kind::Block, Blocks::Regions(names)) => names.get(index).cloned().unwrap_or_default(),
            (Kind::Block, Blocks::Boxes(shape)) => box_name(index, shape.box_cols(), shape.box_rows()),
        }
    }

    /// Several needs of one kind: "rows 3 and 4", or "Purple and Green".
    pub(super) fn names(&self, needs: &[NeedId]) -> String {
        match self.needs[needs[0]].kind {
            Kind::Row | Kind::Column if needs.len() > 1 => {
                format!(
                    "{} {}",
                    self.plural(needs[0]),
                    list(needs.iter().map(|&need| self.needs[need].index + 1), "and")
                )
            }
            _ => list(needs.iter().map(|&need| self.name(need)), "and"),
        }
    }

    /// What several needs like this one are called.
    pub(super) fn plural(&self, need: NeedId) -> &'static str {
        match (self.needs[need].kind, &self.blocks) {
            (Kind::Row, _) => "rows",
            (Kind::Column, _) => "columns",
            (Kind::Cell, _) => "cells",
            (Kind::Block, Blocks::Regions(_)) => "regions",
            (Kind::Block, Blocks::Boxes(_)) => "boxes",
        }
    }

    /// The digits that some needs ask for: "2, 5 and 7".
    pub(super) fn digits(&self, needs: &[NeedId]) -> String {
        list(needs.iter().filter_map(|&need| self.needs[need].digit).map(sudoku::symbol), "and")
    }

    /// "a queen at row 1, column 2" or "5 at row 1, column 2".
    pub(super) fn entry_name(&self, entry: EntryId) -> String {
        let entry = self.entries[entry];
        let what = entry.digit.map_or("a queen".into(), |digit| sudoku::symbol(digit).to_string());
        format!("{what} at {}", entry.cell)
    }
}

/// A sentence: with a capital and a full stop.
pub(super) fn sentence(text: String) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// "a", "a and b", or "a, b and c". Items with commas of their own are parted by semicolons.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [] | [_] => items.concat(),
        [most @ .., last] if most.len() > 1 && items.iter().any(|item| item.contains(',')) => {
            format!("{}; {conjunction} {last}", most.join("; "))
        }
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// By its place where there are words for that, and otherwise by its number in reading order.
fn box_name(index: usize, down: usize, across: usize) -> String {
    let word = |[first, middle, last]: [&'static str; 3], at: usize, count: usize| match at {
        0 => first,
        _ if at + 1 == count => last,
        _ => middle,
    };
    if down > 3 || across > 3 {
        return format!("box {}", index + 1);
    }
    let height = word(["top", "middle", "bottom"], index / across, down);
    match (height, word(["left", "centre", "right"], index % across, across)) {
        ("middle", "centre") => "the centre box".into(),
        (_, side) => format!("the {height} {side} box"),
    }
}
