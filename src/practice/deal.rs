//! A fresh puzzle, in the form that the page takes.

use std::str::FromStr;

use crate::puzzle::{Cell, queens, sudoku};

#[derive(serde::Serialize)]
pub struct Deal {
    pub size: usize,
    /// Row by row: each cell's region from 0, or its given digit or 0.
    pub cells: Vec<usize>,
    /// Row by row: 1 for a queen, or each cell's digit.
    pub answer: Vec<usize>,
    /// A Sudoku box's height and width.
    #[serde(rename = "box")]
    pub box_shape: [usize; 2],
}

const UNSOLVED: &str = "the generated puzzle has no solution";

fn parameter<T: FromStr>(query: &str, name: &str) -> Result<T, String> {
    let value = query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    value.and_then(|value| value.parse().ok()).ok_or_else(|| format!("the {name} is missing or is not a whole number"))
}

impl Deal {
    /// The puzzle for a query such as `game=queens&size=9&seed=1`.
    pub fn requested(query: &str) -> Result<Self, String> {
        let (size, seed) = (parameter(query, "size")?, parameter(query, "seed")?);
        match parameter::<String>(query, "game").as_deref() {
            Ok("queens") => Self::queens(&queens::generate(size, seed).map_err(|error| error.to_string())?),
            Ok("sudoku") => Self::sudoku(&sudoku::generate(size, seed).map_err(|error| error.to_string())?),
            _ => Err("the game is queens or sudoku".into()),
        }
    }

    fn queens(board: &queens::Board) -> Result<Self, String> {
        let solution = board.solve().ok().and_then(|solutions| solutions.into_first()).ok_or(UNSOLVED)?;
        let size = board.size();
        let cells = Cell::all(size).map(|cell| board.region(cell)).collect();
        let answer = Cell::all(size).map(|cell| solution.queens().contains(&cell).into()).collect();
        Ok(Self { size, cells, answer, box_shape: [size; 2] })
    }

    fn sudoku(board: &sudoku::Board) -> Result<Self, String> {
        let solution = board.solve().ok().and_then(|solutions| solutions.into_first()).ok_or(UNSOLVED)?;
        let digits = |board: &sudoku::Board| board.digits().iter().map(|&digit| digit.into()).collect();
        let box_shape = [board.shape().box_rows(), board.shape().box_cols()];
        Ok(Self { size: board.size(), cells: digits(board), answer: digits(&solution), box_shape })
    }
}
