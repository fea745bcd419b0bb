//! A board as lines of text: in its own colours, or plain in a form that reads back as the same board.

use anstyle::{Ansi256Color, AnsiColor, Color, RgbColor, Style};

use super::{Figure, ink_on};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Puzzle, queens, sudoku};
use crate::vision::Mark;

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    Plain,
    /// The 256 of xterm.
    Indexed,
    Full,
}

/// Every line ends in a newline.
pub fn terminal(figure: &Figure, colouring: Colouring) -> String {
    match &figure.puzzle {
        Puzzle::Queens(board) => queens_lines(figure, board, colouring),
        Puzzle::Sudoku(board) => sudoku_lines(figure, board.shape(), colouring),
    }
}

/// A colour as `#RRGGBB`, on that colour where the terminal has any.
pub fn swatch(fill: Rgb, colouring: Colouring) -> String {
    let style = on_fill(fill, colouring);
    let name = crate::config::theme::HexColour(fill);
    if colouring == Colouring::Plain { name.to_string() } else { format!("{style} {name} {style:#}") }
}

fn queens_lines(figure: &Figure, board: &queens::Board, colouring: Colouring) -> String {
    let mut text = String::new();
    for cell in figure.cells() {
        let (letter, fill) = (queens::Board::letter(board.region(cell)), figure.fill(cell));
        let style = on_fill(fill, colouring);
        text += &match (colouring, figure.mark(cell)) {
            (Colouring::Plain, Mark::Queen) => format!("[{letter}]"),
            (Colouring::Plain, Mark::Cross) => format!(" {} ", letter.to_ascii_lowercase()),
            (Colouring::Plain, _) => format!(" {letter} "),
            (_, Mark::Queen) => format!("{style} ♛ {style:#}"),
            (_, Mark::Cross) => format!("{style} × {style:#}"),
            _ => format!("{style} · {style:#}"),
        };
        if cell.col + 1 == board.size() {
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
    }
    text
}

fn sudoku_lines(figure: &Figure, shape: sudoku::Shape, colouring: Colouring) -> String {
    let rule = vec!["-".repeat(2 * shape.box_cols() + 1); shape.box_rows()].join("+");
    let mut text = String::new();
    for cell @ Cell { row, col } in figure.cells() {
        if col == 0 && row > 0 && row % shape.box_rows() == 0 {
            text.extend([&rule, "\n"]);
        }
        text += if col > 0 && col % shape.box_cols() == 0 { " | " } else { " " };
        let symbol = sudoku::symbol(if let Mark::Digit(digit) = figure.mark(cell) { digit } else { 0 });
        if colouring == Colouring::Plain {
            text.push(symbol);
        } else {
            let style = if figure.is_answer(cell) { AnsiColor::Cyan.on_default() } else { Style::new().bold() };
            text += &format!("{style}{symbol}{style:#}");
        }
        if col + 1 == shape.size() {
            text.push('\n');
        }
    }
    text
}

fn on_fill(fill: Rgb, colouring: Colouring) -> Style {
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
