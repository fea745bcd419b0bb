//! Queens: one queen in each row, column and region, and no two that touch.

mod board;
mod generator;
mod solver;
pub mod stars;

pub use board::{Board, BoardError, MAX_SIZE, MIN_SIZE, Solution};
pub use generator::{GENERATED_SIZES, generate};
