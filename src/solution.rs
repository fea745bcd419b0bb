//! The library's form of an answer. Each game has a variant.

/// A solution, by game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// Each queen's row and column, from 0, top row first.
    Queens(Vec<[usize; 2]>),
    /// Every digit, row by row.
    Sudoku(Vec<Vec<u8>>),
    /// A string a row, with `S` for a sun and `M` for a moon.
    Tango(Vec<String>),
    /// The row and column of every cell, from 0, in the order of the path.
    Zip(Vec<[usize; 2]>),
    /// Each patch's top row and left column, from 0, and its height and width.
    Patches(Vec<[usize; 4]>),
}
