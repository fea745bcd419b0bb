//! Sudoku: each digit once in every row, column and box.

mod board;
mod shape;
mod solver;

pub use board::{Board, BoardError, symbol};
pub use shape::{SIZES, Shape};
