//! Pixels to a [`Reading`]. Locating proposes, reading judges, and the solver confirms.

mod grid;
mod reader;
mod reading;

pub use grid::Grid;
pub use reader::{ReadOptions, Reader, check_tesseract};
pub use reading::{Content, Doubt, Look, Mark, NO_BOARD, QueensReading, ReadError, Reading, Sight, SudokuReading};
