//! The keys of a puzzle that is given as JSON.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::puzzle::{Cell, Side};

pub struct Keys<'a>(pub &'a Map<String, Value>);

impl Keys<'_> {
    /// The value of a key that must be there. `form` says what it should be, as in "a list of strings".
    pub fn get<T: DeserializeOwned>(&self, key: &str, form: &str) -> Result<T, String> {
        self.optional(key, form)?.ok_or_else(|| format!("the key `{key}` is missing; add it, as {form}"))
    }

    /// `None` if the key is missing or null.
    pub fn optional<T: DeserializeOwned>(&self, key: &str, form: &str) -> Result<Option<T>, String> {
        let value = self.0.get(key).unwrap_or(&Value::Null);
        Option::<T>::deserialize(value)
            .map_err(|error| format!("the key `{key}` is wrong ({error}); write it as {form}"))
    }

    /// A list of cells on a board of this size, if the key is there.
    pub fn cells(&self, key: &str, size: usize) -> Result<Option<Vec<Cell>>, String> {
        let pairs: Option<Vec<[usize; 2]>> = self.optional(key, "a list of [row, column]")?;
        pairs.map(|pairs| pairs.into_iter().map(|[row, col]| Self::cell(key, size, row, col)).collect()).transpose()
    }

    /// A string a row, with a character a cell.
    pub fn rows(&self, key: &str, size: usize) -> Result<Vec<String>, String> {
        let rows: Vec<String> = self.get(key, "a list of strings, one a row")?;
        let is_square = rows.len() == size && rows.iter().all(|row| row.chars().count() == size);
        is_square
            .then_some(rows)
            .ok_or_else(|| format!("`{key}` is not {size} rows of {size} cells; correct it, or `size`"))
    }

    /// A cell that `key` names, if it is on the board.
    pub fn cell(key: &str, size: usize, row: usize, col: usize) -> Result<Cell, String> {
        let is_inside = row < size && col < size;
        is_inside
            .then_some(Cell::new(row, col))
            .ok_or_else(|| format!("`{key}` has [{row}, {col}], which is off a board of {size} a side; count from 0"))
    }

    /// The side between two cells that `key` names, in either order.
    pub fn side(key: &str, size: usize, [a, b, c, d]: [usize; 4]) -> Result<Side, String> {
        Side::between(Self::cell(key, size, a, b)?, Self::cell(key, size, c, d)?).ok_or_else(|| {
            format!("`{key}` has [{a}, {b}] and [{c}, {d}], which are not neighbours; give two cells that share a side")
        })
    }
}
