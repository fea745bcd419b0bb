//! Clues, cells and patches as a player names them.

use crate::games::patches::{Board, Clue, Form, Patch};
use crate::puzzle::Cell;
use crate::render::colours::colour_names;
use crate::words::list;

/// A name for each clue: "the green 2" where that tells it from the others, and otherwise with its place.
pub fn clue_names(board: &Board) -> Vec<String> {
    let name = |clue: &Clue| {
        let colour = clue.colour.map(|colour| colour_names(&[colour]).concat().to_lowercase());
        let look = colour.or((clue.form != Form::Any).then(|| clue.form.word().into()));
        let noun = clue.area.map_or("clue".into(), |area| area.to_string());
        ["the".into()].into_iter().chain(look).chain([noun]).collect::<Vec<String>>().join(" ")
    };
    let names: Vec<String> = board.clues.iter().map(name).collect();
    let is_clear = |clue: &Clue, name: &String| {
        // With no colour and no shape in its name, any clue of that number could be meant.
        let is_bare = clue.colour.is_none() && clue.form == Form::Any;
        let alike =
            board.clues.iter().zip(&names).filter(|(other, own)| *own == name || is_bare && other.area == clue.area);
        alike.count() == 1
    };
    let told = |(clue, name): (&Clue, &String)| {
        if is_clear(clue, name) { name.clone() } else { format!("{name} at {}", clue.cell) }
    };
    board.clues.iter().zip(&names).map(told).collect()
}

pub fn cell_name(size: usize, cell: Cell) -> String {
    let end = |at: usize, [first, last]: [&'static str; 2]| {
        at.is_multiple_of(size - 1).then_some(if at == 0 { first } else { last })
    };
    let corner = end(cell.row, ["top", "bottom"]).zip(end(cell.col, ["left", "right"]));
    corner.map_or_else(|| cell.to_string(), |(height, side)| format!("the {height} {side} corner"))
}

/// How far a patch goes from its clue, as "2 up and 1 left".
pub fn reach(clue: Cell, patch: Patch) -> String {
    let (first, last) = (patch.corner, patch.last());
    let ways = [
        (clue.row - first.row, "up"),
        (last.row - clue.row, "down"),
        (clue.col - first.col, "left"),
        (last.col - clue.col, "right"),
    ];
    let ways = list(ways.into_iter().filter(|way| way.0 > 0).map(|(cells, way)| format!("{cells} {way}")), "and");
    if ways.is_empty() { "nowhere from its own cell".into() } else { ways }
}
