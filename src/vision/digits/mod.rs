//! Printed digits: from a cell's pixels to a glyph, and from a board's glyphs to what each may be.
//!
//! `cell` and `content` find the glyph, and `style` tells digits from pencil marks. `classifier` and `strips` are the
//! two readers, `recognition` asks them, and `pooling` lets glyphs that look alike vote together.

pub mod cell;
pub mod classifier;
pub mod content;
pub mod features;
pub mod glyph;
pub mod number;
mod pooling;
mod recognition;
pub mod shape;
mod strips;
pub mod style;
pub mod votes;

pub use pooling::Costs;
pub use recognition::{Recognised, Recogniser};
