//! Zip as text and as JSON.
//!
//! A cell is a number or `.`. After it, `|` is a wall on its right, `_` a wall below it, and an arrow the path's way on.

use std::sync::Arc;

use super::board::SIZES;
use super::{Board, Zip};
use crate::game::{AnyBoard, BLANKS, Claim, Keys, Line, Notation, Read, Row, Started, TextParser, check_size};
use crate::games::text::{fields, is_padding, number, table};
use crate::puzzle::{Cell, Side, links};
use crate::render;

#[derive(Clone, Copy, Default)]
struct Written {
    /// 0 for no disc.
    number: usize,
    wall_right: bool,
    wall_below: bool,
    onward: Option<(isize, isize)>,
}

impl Notation for Zip {
    fn table(&self, rows: &[Row]) -> Read {
        let cell = |token: &str| {
            let mut cells = Vec::new();
            let is_blank = BLANKS.contains(&token) || token.eq_ignore_ascii_case("x");
            match number(token).or(is_blank.then_some(0)) {
                Some(number) => cells.push(Written { number: number as usize, ..Written::default() }),
                None => read_field(token, false, &mut cells).ok()?,
            }
            cells.pop().filter(|_| cells.is_empty())
        };
        check_size("Zip", SIZES, rows.len()).map_err(|mistake| (rows[0].line, mistake))?;
        of_cells(&table::cells(rows, cell, "write a number, or `.` for an empty cell")?, Row::walls(rows))
    }

    /// Numbers that never repeat are hardly another game's, even with one missing.
    fn claim(&self, rows: &[Row], read: &Read) -> Option<Claim> {
        let mut numbers: Vec<u32> = Row::tokens(rows).filter_map(number).filter(|&number| number > 0).collect();
        numbers.sort_unstable();
        let never_repeat = numbers.len() > 2 && numbers.is_sorted_by(|a, b| a < b);
        if read.is_ok() { Some(Claim::Fits) } else { never_repeat.then_some(Claim::Likely) }
    }

    fn parser(&self) -> Option<TextParser> {
        Some(parse)
    }

    fn lacks_sides(&self, board: &AnyBoard) -> bool {
        board.downcast::<Board>().is_some_and(|board| board.walls.is_empty())
    }
}

fn parse(lines: &[Line]) -> Read {
    of_cells(&table::square("Zip", SIZES, lines, row)?, Vec::new())
}

/// Each cell comes with its line.
fn of_cells(written: &[(usize, Written)], mut walls: Vec<Side>) -> Read {
    let size = written.len().isqrt();
    for (cell, (_, own)) in Cell::all(size).zip(written) {
        let beyond = [(own.wall_right, cell.row, cell.col + 1), (own.wall_below, cell.row + 1, cell.col)];
        let inside = beyond.into_iter().filter(|&(is_wall, row, col)| is_wall && row < size && col < size);
        walls.extend(inside.map(|(_, row, col)| Side { first: cell, second: Cell::new(row, col) }));
    }
    let board = Board::new(size, numbers(written)?, walls).map_err(|mistake| (written[0].0, mistake))?;
    let marks = board.marks(&path(&board, written)?);
    Ok((Arc::new(board), marks))
}

fn row(line: &str, size: usize) -> Result<Vec<Written>, String> {
    let (fields, mut cells) = (fields(line), Vec::new());
    let is_separated = line.contains(['\t', ';', ',']);
    // In a row with no spaces, `12` is two cells if the row would otherwise be short.
    let is_packed = fields.len() == 1 && line.matches(|c: char| c.is_ascii_digit() || c == '.').count() == size;
    for field in fields {
        if let Some(whole) = number(field).filter(|_| !is_packed).or((field == "-1").then_some(0)) {
            cells.push(Written { number: whole as usize, ..Written::default() });
            continue;
        }
        if field.is_empty() || field.starts_with('_') || is_separated && field.starts_with('|') {
            cells.push(Written::default());
        }
        read_field(field, is_packed, &mut cells)?;
    }
    Ok(cells)
}

fn read_field(field: &str, is_packed: bool, cells: &mut Vec<Written>) -> Result<(), String> {
    let mut in_number = false;
    for letter in field.chars().filter(|&letter| !is_padding(letter)) {
        let digit = letter.to_digit(10).map(|digit| digit as usize);
        match (letter, digit, links::arrow(letter), cells.last_mut()) {
            (_, Some(digit), _, Some(last)) if in_number => last.number = (last.number * 10 + digit).min(9999),
            (_, Some(number), ..) => cells.push(Written { number, ..Written::default() }),
            ('.' | '·' | '-', ..) => cells.push(Written::default()),
            // A frame's left side.
            ('|', .., None) => {}
            ('|', .., Some(last)) => last.wall_right = true,
            ('_', .., Some(last)) => last.wall_below = true,
            (_, _, Some(way), Some(last)) => last.onward = Some(way),
            _ => {
                return Err(format!(
                    "{letter:?} is no part of a Zip cell; write a number or `.`, then `|` for a wall on its right \
                     and `_` for a wall below it"
                ));
            }
        }
        in_number = digit.is_some() && !is_packed;
    }
    Ok(())
}

/// The discs in order, if they are numbered from 1 with no gap.
fn numbers(written: &[(usize, Written)]) -> Result<Vec<Cell>, (usize, String)> {
    let cells = Cell::all(written.len().isqrt()).zip(written);
    let mut discs: Vec<_> = cells.map(|(cell, &(line, own))| (own.number, cell, line)).filter(|d| d.0 > 0).collect();
    discs.sort_unstable();
    for (expected, &(number, cell, line)) in (1..).zip(&discs) {
        if number < expected {
            return Err((line, format!("{cell} has a second {number}; use each number once")));
        } else if number > expected {
            return Err((line, format!("{cell} has {number}, but there is no {expected}; number from 1 with no gap")));
        }
    }
    Ok(discs.into_iter().map(|(_, cell, _)| cell).collect())
}

fn path(board: &Board, written: &[(usize, Written)]) -> Result<Vec<Cell>, (usize, String)> {
    let (size, mut head) = (board.size, board.numbers[0]);
    let mut path = vec![head];
    while let (line, Written { onward: Some((rows, cols)), .. }) = written[head.index(size)] {
        let next = Cell::new(head.row.wrapping_add_signed(rows), head.col.wrapping_add_signed(cols));
        if next.row >= size || next.col >= size || path.contains(&next) {
            return Err((line, format!("the arrow at {head} leads off the board or back onto the path; correct it")));
        }
        path.push(next);
        head = next;
    }
    match Cell::all(size).zip(written).find(|(cell, (_, own))| own.onward.is_some() && !path.contains(cell)) {
        Some((cell, &(line, _))) => Err((line, format!("no arrows lead from the 1 to the one at {cell}; take it out"))),
        None => Ok(path),
    }
}

/// The board with a path, a string a row.
pub fn rows(board: &Board, path: &[Cell]) -> Vec<String> {
    let cells: Vec<String> = Cell::all(board.size).map(|cell| cell_text(board, path, cell)).collect();
    render::aligned(board.size, &cells)
}

fn cell_text(board: &Board, path: &[Cell], cell: Cell) -> String {
    let mut text = board.number_at(cell).map_or(".".into(), |number| number.to_string());
    if let Some(pair) = path.windows(2).find(|pair| pair[0] == cell) {
        text.push(links::arrow_between(cell, pair[1]));
    }
    text.extend(board.has_wall(cell, Cell::new(cell.row + 1, cell.col)).then_some('_'));
    text.extend(board.has_wall(cell, Cell::new(cell.row, cell.col + 1)).then_some('|'));
    text
}

pub fn from_json(size: usize, json: &Keys) -> Result<Started, String> {
    check_size("Zip", SIZES, size)?;
    let missing = "the key `numbers` is missing; add it, as a list of [row, column]";
    let numbers = json.cells("numbers", size)?.ok_or(missing)?;
    let walls: Option<Vec<[usize; 4]>> = json.optional("walls", "a list of [row, column, row, column]")?;
    let walls = walls.into_iter().flatten().map(|wall| Keys::side("walls", size, wall)).collect::<Result<_, _>>()?;
    let board = Board::new(size, numbers, walls)?;
    let path = json.cells("path", size)?.unwrap_or_default();
    board.check_path(&path)?;
    let marks = board.marks(&path);
    Ok((Arc::new(board), marks))
}
