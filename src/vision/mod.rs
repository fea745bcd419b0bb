//! Pixels to a [`Reading`]. Locating proposes, reading judges, and the solver confirms.

mod colour;
mod controls;
mod grid;
mod locate;
mod ocr;
mod plane;
mod queens;
mod reader;
mod reading;
mod sides;
mod stats;
mod sudoku;
mod themes;
mod verdict;

pub use grid::Grid;
pub use ocr::check_tesseract;
pub use reader::{ReadOptions, Reader, Trace};
pub use reading::{Content, Doubt, Look, Mark, NO_BOARD, QueensReading, ReadError, Reading, Sight, SudokuReading};
