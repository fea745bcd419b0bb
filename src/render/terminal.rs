//! Colours in a terminal.

use anstyle::{Ansi256Color, Color, RgbColor, Style};

use super::ink_on;
use crate::pixels::Rgb;

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    Plain,
    /// The 256 of xterm.
    Indexed,
    Full,
}

/// A colour as `#RRGGBB`, on that colour where the terminal has any.
pub fn swatch(fill: Rgb, colouring: Colouring) -> String {
    let style = on_fill(fill, colouring);
    let name = crate::config::theme::HexColour(fill);
    if colouring == Colouring::Plain { name.to_string() } else { format!("{style} {name} {style:#}") }
}

/// Text that shows on a background of this colour.
pub fn on_fill(fill: Rgb, colouring: Colouring) -> Style {
    Style::new().bg_color(colour(fill, colouring)).fg_color(colour(ink_on(fill), colouring))
}

fn colour([red, green, blue]: Rgb, colouring: Colouring) -> Option<Color> {
    // The levels of xterm's 6×6×6 cube are 0, then 95 to 255 in steps of 40.
    let level = |channel: u8| if channel < 48 { 0 } else { (channel.saturating_sub(35) / 40).max(1) };
    match colouring {
        Colouring::Plain => None,
        Colouring::Indexed => Some(Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue)).into()),
        Colouring::Full => Some(RgbColor(red, green, blue).into()),
    }
}

/// Rows of `size` cells as lines, with each column as wide as its widest cell.
pub fn aligned(size: usize, cells: &[String]) -> Vec<String> {
    let widest = |col: usize| cells.iter().skip(col).step_by(size).map(|cell| cell.chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..size).map(widest).collect();
    let padded = cells.chunks(size).map(|row| row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$} ")));
    padded.map(|row| row.collect::<String>().trim_end().to_owned()).collect()
}
