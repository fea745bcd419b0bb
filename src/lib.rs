//! Reads Queens and Sudoku puzzles from pictures and solves them.

mod app;
mod cli;
mod config;
mod daemon;
mod desktop;
mod hotkey;
mod input;
mod output;
mod pixels;
mod play;
mod practice;
mod puzzle;
mod render;
mod vision;

/// The internals, for this crate's own binary, tests and benchmarks.
///
/// **Unstable**: anything here may change or vanish in any release.
#[doc(hidden)]
pub mod unstable {
    macro_rules! expose {
        ($($name:ident),*) => {$(
            pub mod $name {
                #[allow(unused_imports)]
                pub use crate::$name::*;
            }
        )*};
    }
    expose!(app, cli, config, daemon, desktop, input, output, pixels, play, practice, puzzle, render, vision);
}
