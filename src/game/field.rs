//! What a person can correct about a cell that was misread.

use crate::pixels::Rgb;
use crate::puzzle::{Cell, Side};

/// One thing about a cell, and the values that it can have.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Field {
    pub name: String,
    pub values: Vec<String>,
    /// A colour for each value, or none at all.
    pub colours: Vec<Rgb>,
    pub current: usize,
    /// Whether the first value says that there is nothing, and so needs no mention.
    #[serde(skip)]
    can_be_absent: bool,
}

impl Field {
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = impl ToString>, current: usize) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { name: name.into(), values, colours: Vec::new(), current, can_be_absent: false }
    }

    /// A field whose first value is "none". The others count from 1.
    pub fn optional(name: impl Into<String>, values: impl IntoIterator<Item = impl ToString>, current: usize) -> Self {
        let mut field = Self { can_be_absent: true, ..Self::new(name, values, current) };
        field.values.insert(0, "none".into());
        field
    }

    /// A cell's sides, each with where it lies in words.
    pub fn sides(cell: Cell, size: usize) -> impl Iterator<Item = (Side, &'static str)> {
        let way = move |next: Cell| match (next.row == cell.row, next < cell) {
            (true, true) => "on the left",
            (true, false) => "on the right",
            (false, true) => "above",
            (false, false) => "below",
        };
        cell.neighbours(size).filter_map(move |next| Some((Side::between(cell, next)?, way(next))))
    }

    /// What a screen reader says of a cell with these fields.
    pub fn spoken(cell: Cell, fields: &[Self]) -> String {
        let present = fields.iter().filter(|field| !field.can_be_absent || field.current > 0);
        let said: Vec<String> =
            present.map(|field| format!("{} {}", field.name, field.values[field.current])).collect();
        format!("{cell}: {}", if said.is_empty() { "empty".into() } else { said.join(", ") })
    }
}
