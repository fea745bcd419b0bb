//! Reads Queens, Tango, Zip, Patches, Sudoku and Wend puzzles from pictures or text, and solves them.
//!
//! ```
//! use queensbot::{Solution, Solver};
//!
//! let answer = Solver::new().solve_image(&image::open("screenshots/queens.png")?)?;
//!
//! assert!(answer.unique);
//! let Solution::Queens(queens) = answer.solution else { panic!("this is a Queens board") };
//! assert_eq!(queens.len(), answer.rows.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A reading that is not safe is an [`Error`] of kind [`ErrorKind::Unsure`], never a guess. Nothing has to be
//! installed; where Tesseract is, it helps to read a Sudoku's digits.
//!
//! An [`Answer`] also gives the marks that were seen, a hint, every step, and pictures. [`Solver::builder`] makes other
//! choices, and [`generate`] makes puzzles.
//!
//! The default features, `cli` and `desktop`, are the `queensbot` command and what it needs of a screen. The library is
//! whole without them, so a server should set `default-features = false`.

mod api;
mod app;
mod button;
#[cfg(feature = "cli")]
mod cli;
mod config;
#[cfg(feature = "desktop")]
mod daemon;
mod debug;
#[cfg(feature = "desktop")]
mod desktop;
mod explain;
mod game;
mod games;
#[cfg(feature = "desktop")]
mod guide;
#[cfg(feature = "desktop")]
mod hotkey;
mod input;
mod output;
mod pixels;
#[cfg(feature = "desktop")]
mod play;
#[cfg(feature = "desktop")]
mod practice;
mod printable;
mod puzzle;
mod reader;
mod render;
#[cfg(feature = "desktop")]
mod settings;
mod solution;
mod vision;
#[cfg(feature = "web")]
mod web;
mod words;

pub use api::{Answer, Builder, Error, ErrorKind, Solver, Step, generate};
pub use explain::Difficulty;
pub use solution::{Game, Seen, Solution};
pub use vision::ocr::DigitReader;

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
    expose!(app, config, debug, explain, game, games, input, output, pixels, puzzle, reader, render, vision);
    #[cfg(feature = "desktop")]
    expose!(daemon, desktop, play, practice, settings);
    #[cfg(feature = "cli")]
    expose!(cli);
}
