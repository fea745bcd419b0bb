//! Correcting a cell's letter, and taking a word off it.

use std::sync::Arc;

use super::board::{self, Board};
use crate::game::{Field, Started};
use crate::puzzle::{Cell, Mark};

pub fn fields(board: &Board, marks: &[Mark], cell: Cell) -> Vec<Field> {
    let values = ["wall".into()].into_iter().chain(('A'..='Z').map(String::from));
    let letter = Field::new("Letter", values, board.letter(cell).map_or(0, |letter| usize::from(letter - b'A') + 1));
    let word = board::paths(marks).into_iter().find_map(|path| {
        let place = path.iter().position(|&own| own == cell)? + 1;
        Some(Field::optional("Word", [format!("letter {place} of {}", board.word(&path))], 1))
    });
    [letter].into_iter().chain(word).collect()
}

/// Lengths that no longer add up are left out.
pub fn set(board: &Board, marks: &[Mark], cell: Cell, field: usize, value: usize) -> Result<Started, String> {
    let (mut letters, mut drawn) = (board.letters.clone(), board::paths(marks));
    if field == 0 {
        letters[cell.index(board.size)] = value.checked_sub(1).map(|nth| b'A' + nth as u8);
    }
    drawn.retain(|path| value > 0 || !path.contains(&cell));
    let lengths = board.lengths.clone().filter(|all| all.iter().sum::<usize>() == letters.iter().flatten().count());
    Ok((Arc::new(Board::new(letters, lengths)?), board::marks(board.size, &drawn)))
}
