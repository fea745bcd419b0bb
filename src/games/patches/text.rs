//! Patches as text and as JSON.
//!
//! A cell is `.`, or a clue: an area, a shape (`s`, `w` or `t`), both, or `?` for neither. A label and a colon before it,
//! as in `A:6w`, put the cell in a drawn patch.

use std::sync::Arc;

use super::{Board, Clue, Form, Patch, Patches, SIZES};
use crate::game::{BLANKS, Claim, Keys, Line, Notation, Read, Row, Started, TextParser, check_size};
use crate::games::text::{codes, fields, number, table};
use crate::puzzle::Cell;
use crate::render;

const FORMS: [Form; 4] = [Form::Square, Form::Wide, Form::Tall, Form::Any];

struct Written {
    label: Option<String>,
    clue: Option<(Form, Option<usize>)>,
}

const ADVICE: &str =
    "write an area, a shape (`s`, `w` or `t`) or both as in `6w`, `?` for neither, or `.` for an empty cell";

impl Notation for Patches {
    fn table(&self, rows: &[Row]) -> Read {
        check_size("Patches", SIZES, rows.len()).map_err(|mistake| (rows[0].line, mistake))?;
        of_cells(&table::cells(rows, cell, ADVICE)?)
    }

    /// Any sparse numbers could be areas, so without a shape they must add up and have one solution.
    fn claim(&self, rows: &[Row], read: &Read) -> Option<Claim> {
        let board = &read.as_ref().ok()?.0;
        let clues = &board.downcast::<Board>()?.clues;
        let (least, cells) = (clues.iter().map(|clue| clue.area.unwrap_or(1)).sum::<usize>(), rows.len().pow(2));
        let adds_up = least == cells || least < cells && clues.iter().any(|clue| clue.area.is_none());
        let has_shape = clues.iter().any(|clue| clue.form != Form::Any && clue.area.is_some());
        (has_shape || adds_up && 2 * clues.len() <= cells && board.only_solution().is_some()).then_some(Claim::Fits)
    }

    fn parser(&self) -> Option<TextParser> {
        Some(parse)
    }

    /// Shikaku, which Simon Tatham calls Rectangles, is Patches with areas alone. Other games of his look the same.
    fn code(&self, code: &str) -> Option<Result<Started, String>> {
        let adds_up = |cells: &Vec<String>| {
            cells.iter().filter_map(|cell| number(cell)).map(u64::from).sum::<u64>() == cells.len() as u64
        };
        let rectangles =
            codes::game_id(code).filter(|id| id.0 == id.1).and_then(|id| codes::runs(id.3, id.0)).filter(adds_up);
        let cells = rectangles
            .or_else(|| codes::puzz_link(code, "shikaku").and_then(|(size, data)| codes::hex_numbers(data, size)))?;
        (!cells.is_empty()).then(|| self.table(&Row::square(&cells, 1)).map_err(|(_, mistake)| mistake))
    }
}

fn parse(lines: &[Line]) -> Read {
    of_cells(&table::square("Patches", SIZES, lines, row)?)
}

/// Each cell comes with its line.
fn of_cells(written: &[(usize, Written)]) -> Read {
    let (size, mut clues) = (written.len().isqrt(), Vec::new());
    for (cell, (line, own)) in Cell::all(size).zip(written) {
        if let Some((form, area)) = own.clue {
            let clue = Clue { cell, form, area, colour: None };
            Board::new(size, vec![clue]).map_err(|mistake| (*line, mistake))?;
            clues.push(clue);
        }
    }
    let board = Board::new(size, clues).map_err(|mistake| (written[0].0, mistake))?;
    Ok((Arc::new(board), Patch::marks(size, &drawn(written)?)))
}

fn row(line: &str, size: usize) -> Result<Vec<Written>, String> {
    let mut fields = fields(line);
    if let [packed] = fields[..]
        && packed.chars().count() == size
    {
        fields = packed.matches(|_| true).collect();
    }
    (1..).zip(fields).map(|(column, field)| cell(field).ok_or_else(|| not_a_cell(column, field))).collect()
}

fn not_a_cell(column: usize, field: &str) -> String {
    let shown: String = field.chars().take(20).collect();
    format!("cell {column} is {shown:?}, which is no clue; {ADVICE}")
}

fn cell(field: &str) -> Option<Written> {
    let (label, rest) = field.split_once(':').map_or((None, field), |(label, rest)| (Some(label.into()), rest));
    if BLANKS.contains(&rest) && !["?", "*"].contains(&rest) || number(rest) == Some(0) {
        return Some(Written { label, clue: None });
    }
    let is_shape = |letter: char| letter.is_ascii_alphabetic() || "?* ".contains(letter);
    let digits = rest.trim_matches(is_shape);
    let area = if digits.is_empty() { None } else { Some(number(digits)? as usize) };
    let form = match rest.replace(|letter| !is_shape(letter), "").trim().to_lowercase().as_str() {
        "" | "?" | "*" => Form::Any,
        word => FORMS.into_iter().find(|form| form.word().starts_with(word))?,
    };
    Some(Written { label, clue: Some((form, area)) })
}

fn drawn(written: &[(usize, Written)]) -> Result<Vec<Patch>, (usize, String)> {
    let (size, mut patches) = (written.len().isqrt(), Vec::<Patch>::new());
    for (first, (line, own)) in Cell::all(size).zip(written) {
        let Some(label) = own.label.as_ref().filter(|_| !patches.iter().any(|patch| patch.contains(first))) else {
            continue;
        };
        let cells: Vec<Cell> = Cell::all(size).filter(|cell| written[cell.index(size)].1.label == own.label).collect();
        let patch = Patch::spanning(first, cells[cells.len() - 1]);
        if !patch.cells().eq(cells) {
            return Err((
                *line,
                format!("the cells labelled {label:?} are no rectangle; give each patch its own label"),
            ));
        }
        patches.push(patch);
    }
    Ok(patches)
}

/// A clue as it is typed.
pub fn clue_text(clue: &Clue) -> String {
    let area = clue.area.map(|area| area.to_string()).unwrap_or_default();
    match clue.form {
        Form::Any if area.is_empty() => "?".into(),
        Form::Any => area,
        form => area + &form.word()[..1],
    }
}

/// A to Z, then AA and so on.
fn label(index: usize) -> String {
    let letters = (index / 26).checked_sub(1).into_iter().chain([index % 26]);
    letters.map(|letter| char::from(b'A' + letter as u8)).collect()
}

/// The board with some patches, a string a row.
pub fn rows(board: &Board, patches: &[Patch]) -> Vec<String> {
    let cells = Cell::all(board.size).map(|cell| {
        let label = patches.iter().position(|patch| patch.contains(cell)).map(|index| label(index) + ":");
        label.unwrap_or_default() + &board.clues.iter().find(|clue| clue.cell == cell).map_or(".".into(), clue_text)
    });
    render::aligned(board.size, &cells.collect::<Vec<_>>())
}

pub fn from_json(size: usize, json: &Keys) -> Result<Started, String> {
    check_size("Patches", SIZES, size)?;
    let mut clues = Vec::new();
    let listed: Vec<(usize, usize, Form, Option<usize>)> =
        json.get("clues", "a list of [row, column, shape, area], with null for no area")?;
    for (row, col, form, area) in listed {
        clues.push(Clue { cell: Keys::cell("clues", size, row, col)?, form, area, colour: None });
    }
    let board = Board::new(size, clues)?;
    let mut drawn: Vec<Patch> = Vec::new();
    let listed: Option<Vec<[usize; 4]>> = json.optional("drawn", "a list of [row, column, height, width]")?;
    for numbers @ [row, col, height, width] in listed.into_iter().flatten() {
        let patch = Patch { corner: Keys::cell("drawn", size, row, col)?, height, width };
        if !(1..=size - row).contains(&height) || !(1..=size - col).contains(&width) {
            return Err(format!("`drawn` has {numbers:?}, which does not fit the board; check its height and width"));
        } else if let Some(cell) = patch.cells().find(|&cell| drawn.iter().any(|other| other.contains(cell))) {
            return Err(format!("`drawn` has two patches over {cell}; take one out"));
        }
        drawn.push(patch);
    }
    Ok((Arc::new(board), Patch::marks(size, &drawn)))
}
