//! Finding grids, and classifying what is in them. Nothing here knows a game.

pub mod classes;
pub mod colour;
pub mod creases;
pub mod examples;
pub mod fit;
pub mod follow;
pub mod glare;
mod grid;
mod homography;
mod layer;
pub mod letters;
pub mod locate;
pub mod network;
pub mod ocr;
pub mod plane;
mod refusal;
pub mod ring;
pub mod sides;
pub mod stats;
mod tiles;

pub use grid::{CellFrame, Grid};
pub use refusal::{Reason, Refusal};
