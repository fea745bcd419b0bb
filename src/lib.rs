//! Reads Queens, Tango, Zip, Patches and Sudoku puzzles from pictures or text, and solves them.
//!
//! ```
//! use queensbot::{Solution, Solver};
//!
//! let screenshot = image::open("screenshots/queens.png")?.into_rgb8();
//! let (width, height) = (screenshot.width() as usize, screenshot.height() as usize);
//! let answer = Solver::new().solve_pixels(width, height, screenshot.into_raw())?;
//!
//! assert!(answer.unique);
//! let Solution::Queens(queens) = answer.solution else { panic!("this is a Queens board") };
//! assert_eq!(queens.len(), answer.rows.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A reading that is not safe is an [`Error`] of kind [`ErrorKind::Unsure`], never a guess. Nothing has to be
//! installed; where Tesseract is, it helps to read a Sudoku's digits.

mod api;
mod app;
mod cli;
mod config;
mod daemon;
mod debug;
mod desktop;
mod explain;
mod game;
mod games;
mod guide;
mod hotkey;
mod input;
mod output;
mod pixels;
mod play;
mod practice;
mod printable;
mod puzzle;
mod reader;
mod render;
mod solution;
mod vision;
mod words;

pub use api::{Answer, Error, ErrorKind, Solver};
pub use solution::Solution;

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
    expose!(
        app, cli, config, daemon, desktop, explain, game, games, input, output, pixels, play, practice, puzzle, reader,
        render, vision
    );
}
