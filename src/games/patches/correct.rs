//! Correcting a cell's clue, and taking a patch off it.

use std::sync::Arc;

use super::board::{Board, Clue, Form, Patch};
use crate::game::{Field, Started};
use crate::puzzle::{Cell, Mark};

const FORMS: [Form; 4] = [Form::Any, Form::Square, Form::Wide, Form::Tall];

/// The areas of the rectangles that fit on a board, and the one that a clue has.
fn areas(size: usize, clue: Option<&Clue>) -> Vec<usize> {
    let fits = |area: usize| (1..=size).any(|side| area.is_multiple_of(side) && area / side <= size);
    (1..=size * size).filter(|&area| fits(area) || clue.is_some_and(|clue| clue.area == Some(area))).collect()
}

pub fn fields(board: &Board, marks: &[Mark], cell: Cell) -> Vec<Field> {
    let clue = board.clues.iter().find(|clue| clue.cell == cell);
    let areas = areas(board.size, clue);
    let form = clue.and_then(|clue| FORMS.iter().position(|&form| form == clue.form));
    let area = clue.and_then(|clue| areas.iter().position(|&area| Some(area) == clue.area));
    let patch = Patch::all_in(marks).into_iter().find(|patch| patch.contains(cell));
    let clue = [
        Field::optional("Clue", FORMS.map(Form::word), form.map_or(0, |at| at + 1)),
        Field::optional("Number", areas, area.map_or(0, |at| at + 1)),
    ];
    clue.into_iter().chain(patch.map(|patch| Field::optional("Patch", [patch], 1))).collect()
}

pub fn set(board: &Board, marks: &[Mark], cell: Cell, field: usize, value: usize) -> Result<Started, String> {
    let (own, mut clues): (Vec<Clue>, Vec<Clue>) = board.clues.iter().partition(|clue| clue.cell == cell);
    let (own, mut patches) = (own.first(), Patch::all_in(marks));
    let clue = own.copied().unwrap_or(Clue { cell, form: Form::Any, area: None, colour: None });
    clues.extend(match (field, value.checked_sub(1)) {
        (0, form) => form.map(|at| Clue { form: FORMS[at], ..clue }),
        (1, Some(at)) => Some(Clue { area: Some(areas(board.size, own)[at]), ..clue }),
        (1, None) => own.map(|&own| Clue { area: None, ..own }),
        (_, kept) => {
            patches.retain(|patch| kept.is_some() || !patch.contains(cell));
            own.copied()
        }
    });
    Ok((Arc::new(Board::new(board.size, clues)?), Patch::marks(board.size, &patches)))
}
