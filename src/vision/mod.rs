//! Locating grids, and the tools that the games' readers share. Nothing here knows a game.

pub mod colour;
pub mod covers;
pub mod creases;
pub mod digits;
pub mod edges;
pub mod follow;
pub mod glare;
mod grid;
mod homography;
pub mod locate;
pub mod ocr;
pub mod plane;
mod refusal;
pub mod ring;
pub mod sides;
pub mod stats;

pub use grid::{CellFrame, Grid};
pub use refusal::{Reason, Refusal};
