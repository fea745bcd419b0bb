//! Pixels to a [`Reading`]. Locating proposes, reading judges, and the solver confirms.

mod colour;
mod grid;
mod locate;
mod queens;
mod reader;
mod reading;
mod sides;
mod stats;
mod verdict;

pub use grid::Grid;
pub use reader::{ReadOptions, Reader, check_tesseract};
pub use reading::{Content, Doubt, Look, Mark, NO_BOARD, QueensReading, ReadError, Reading, Sight, SudokuReading};
