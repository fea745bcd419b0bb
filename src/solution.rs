//! The library's types that have a variant for each game.

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// One queen in each row, column and region, and no two that touch.
    Queens,
    /// Each digit once in every row, column and box.
    Sudoku,
    /// As many suns as moons in each line, and never three alike in a row.
    Tango,
    /// One path through every cell, and through the numbers in order.
    Zip,
    /// A rectangle around each clue, which together fill the board.
    Patches,
    /// Words of the given lengths, which cover every letter once.
    Wend,
}

/// A solution, by game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// Each queen's row and column, from 0, top row first.
    Queens(Vec<[usize; 2]>),
    /// Every digit, row by row. On a board of 0 to F they run from 0 to 15.
    Sudoku(Vec<Vec<u8>>),
    /// A string a row, with `S` for a sun and `M` for a moon.
    Tango(Vec<String>),
    /// The row and column of every cell, from 0, in the order of the path.
    Zip(Vec<[usize; 2]>),
    /// Each patch's top row and left column, from 0, and its height and width.
    Patches(Vec<[usize; 4]>),
    /// Each word, with the row and column of each of its letters, in the order of the lengths.
    Wend(Vec<(String, Vec<[usize; 2]>)>),
}

/// What a cell showed: a given, or what the player had entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seen {
    /// Nothing.
    Empty,
    /// Something that could not be made out.
    Unclear,
    /// A queen.
    Queen,
    /// A cross, where the player has ruled a queen out.
    Cross,
    /// A Sudoku's digit.
    Digit(u8),
    /// Small digits in a Sudoku's cell.
    PencilMarks,
    /// Tango's sun.
    Sun,
    /// Tango's moon.
    Moon,
    /// A part of Zip's path, of a patch or of a drawn word, with whether it goes on to the right, to the left, down and up.
    Joined([bool; 4]),
}
