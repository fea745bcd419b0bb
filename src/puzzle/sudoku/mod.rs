//! Sudoku: each digit once in every row, column and box.

mod board;
mod generator;
mod shape;
mod solver;

pub use board::{Board, BoardError, symbol};
pub use generator::{GENERATED_SIZES, generate};
pub use shape::{SIZES, Shape};
