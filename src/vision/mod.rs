//! Pixels to a [`Reading`]. Locating proposes, reading judges, and the solver confirms.

pub mod calibrate;
mod colour;
mod controls;
mod covers;
mod edges;
mod follow;
mod grid;
mod homography;
mod inspection;
mod locate;
mod ocr;
mod plane;
mod queens;
mod reader;
mod reading;
mod refusal;
mod sides;
mod stats;
mod sudoku;
mod themes;
mod trace;
mod verdict;

pub use follow::Follower;
pub use grid::Grid;
pub use inspection::Inspection;
pub use ocr::check_tesseract;
pub use reader::{ReadOptions, Reader};
pub use reading::{Content, Doubt, Look, Mark, NO_BOARD, QueensReading, ReadError, Reading, Sight, SudokuReading};
pub use refusal::{Reason, Refusal};
pub use trace::{Attempt, Fate, Trace};
