//! Fresh puzzles of either game.

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("Queens boards are made with 5 to 14 cells a side, not {0}; choose another size")]
    QueensSize(usize),
    #[error("Sudoku are made with 4, 6 or 9 cells a side, not {0}; choose another size")]
    SudokuSize(usize),
}
