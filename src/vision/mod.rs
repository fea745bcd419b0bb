//! Pixels to a [`Reading`].

mod grid;

pub use grid::Grid;

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub game: Option<crate::puzzle::Game>,
    pub theme: crate::config::theme::Theme,
}
