//! Queens as text: a label a cell, or JSON.

use super::{Board, CROSS, QUEEN, QueensBoard};
use crate::game::{AnyBoard, Keys, Started};
use crate::games::text::{Problem, Row, TextError, number};

/// As many rows as each has cells. `a` and `A` are one region, unless the board needs them to be two.
pub fn parse(rows: &[Row]) -> Result<AnyBoard, TextError> {
    labelled(rows, str::to_uppercase).or_else(|error| labelled(rows, str::to_owned).map_err(|_| error))
}

fn labelled(rows: &[Row], spelling: fn(&str) -> String) -> Result<AnyBoard, TextError> {
    let line = rows[0].line;
    let mut labels: Vec<String> = Vec::new();
    let mut regions = Vec::new();
    for row in rows {
        for (column, cell) in (1..).zip(&row.cells) {
            if ["", "."].contains(cell) {
                return Err(Problem::NoRegion { column }.at(row.line));
            }
            let label = number(cell).map_or_else(|| spelling(cell), |number| number.to_string());
            regions.push(labels.iter().position(|known| *known == label).unwrap_or_else(|| {
                labels.push(label);
                labels.len() - 1
            }));
        }
    }
    let board = Board::new(rows.len(), &regions).map_err(|error| Problem::from(error).at(line))?;
    Ok(QueensBoard::labelled(board, labels))
}

pub fn from_json(size: usize, json: &Keys) -> Result<Started, String> {
    let labels: Vec<usize> = json.rows("regions", size)?.concat().chars().map(|letter| letter as usize).collect();
    let regions = Board::new(size, &labels).map_err(|error| format!("{error}; check `regions`"))?;
    let board = QueensBoard::labelled(regions, Vec::new());
    let mut marks = board.givens();
    for (key, mark) in [("crosses", CROSS), ("queens", QUEEN)] {
        json.cells(key, size)?.into_iter().flatten().for_each(|cell| marks[cell.index(size)] = mark);
    }
    Ok((board, marks))
}
