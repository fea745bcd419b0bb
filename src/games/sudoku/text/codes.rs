//! Sudoku in other tools' links, lines and files. A variant with further rules is never taken for a plain one.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::game::{Element, Notation, Row, Started};
use crate::games::sudoku::Sudoku;
use crate::games::text::codes::{game_id, hex_numbers, puzz_link, runs};

/// What an address calls a Sudoku with further rules.
const VARIANTS: [&str; 12] = [
    "sudokux",
    "sudoku-x",
    "x-sudoku",
    "diagonal",
    "jigsaw",
    "irregular",
    "killer",
    "windoku",
    "hyper",
    "coloursudoku",
    "str8ts",
    "kenken",
];

pub fn read(code: &str) -> Option<Result<Started, String>> {
    if let Some(variant) = variant(code) {
        let link = if code.contains("sudokuwiki.org") { "SudokuWiki link" } else { "link" };
        let advice = "only plain Sudoku is solved, so if it is one, give its digits alone";
        return Some(Err(format!("this {link} says {variant:?}, which is a puzzle with further rules; {advice}")));
    }
    let linked = || puzz_link(code, "sudoku").and_then(|(size, data)| hex_numbers(data, size));
    let (cells, box_width) = solo(code).or_else(|| {
        Some((linked().or_else(|| hodoku(code)).or_else(|| sudoku_wiki(code)).or_else(|| f_puzzles(code))?, None))
    })?;
    Some(of_cells(&cells, box_width))
}

/// The variant that a link names, if it has the digits that would otherwise be read as a plain Sudoku.
fn variant(code: &str) -> Option<&'static str> {
    let has_digits =
        code.split(|letter: char| !letter.is_ascii_digit() && !".-_*".contains(letter)).any(|run| run.len() >= 36);
    let address = code.to_lowercase();
    VARIANTS.into_iter().find(|word| has_digits && address.contains(word))
}

fn of_cells(cells: &[String], box_width: Option<usize>) -> Result<Started, String> {
    if cells.len().isqrt().pow(2) != cells.len() {
        return Err(format!("this has {} cells, which make no square; copy the whole of it again", cells.len()));
    }
    let rows: Vec<Row> = Row::square(cells, 1).into_iter().map(|row| Row { box_width, ..row }).collect();
    Sudoku.table(&rows).map_err(|(_, mistake)| mistake)
}

/// Simon Tatham's Solo gives the boxes across and down. Each box is as wide as there are boxes down.
fn solo(code: &str) -> Option<(Vec<String>, Option<usize>)> {
    let (across, down, flags, description) = game_id(code)?;
    // These flags add diagonals, jigsaw boxes or cages. The others only say how the puzzle was made.
    Some((runs(description, across * down)?, Some(down))).filter(|_| !flags.contains(['x', 'j', 'k']) && across > 1)
}

/// A line of HoDoKu's library. A digit after `+` was placed by the solver, and is no given.
fn hodoku(code: &str) -> Option<Vec<String>> {
    let mut letters = code.strip_prefix(':')?.split(':').nth(2)?.chars();
    let cells = std::iter::from_fn(|| {
        letters.next().map(|letter| if letter == '+' { letters.next().map_or('+', |_| '.') } else { letter })
    });
    Some(cells.map(String::from).collect::<Vec<_>>()).filter(|cells| cells.len() == 81)
}

/// SudokuWiki has two letters a cell, in base 32. The lowest bit marks a given, and the others are its candidates.
fn sudoku_wiki(code: &str) -> Option<Vec<String>> {
    let data = code.split_once("sudoku.htm?bd=")?.1.split('&').next().filter(|data| data.len() == 162)?;
    let cell = |at: usize| {
        let bits = u32::from_str_radix(data.get(2 * at..2 * at + 2)?, 32).ok()?;
        Some(if bits & 1 == 1 && bits.count_ones() == 2 { bits.ilog2() } else { 0 }.to_string())
    };
    (0..81).map(cell).collect()
}

/// A key that is not listed here is a further rule.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FPuzzle {
    size: usize,
    grid: Vec<Vec<FCell>>,
    #[serde(default, rename = "title")]
    _title: IgnoredAny,
    #[serde(default, rename = "author")]
    _author: IgnoredAny,
    #[serde(default, rename = "solution")]
    _solution: IgnoredAny,
    #[serde(default)]
    ruleset: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FCell {
    value: u8,
    given: bool,
}

/// f-puzzles has compressed JSON. Written rules may be anything, so only the sentence that says there are none passes.
fn f_puzzles(code: &str) -> Option<Vec<String>> {
    let data = code.split_once("f-puzzles.com/?load=")?.1;
    let puzzle: FPuzzle =
        serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(data)?).ok()?).ok()?;
    let rules = puzzle.ruleset.to_lowercase().replace(['.', ' ', '\n'], "");
    let is_plain = ["", "normalsudokurulesapply"].contains(&rules.as_str()) && puzzle.grid.len() == puzzle.size;
    let given = |cell: &FCell| (cell.value * u8::from(cell.given)).to_string();
    is_plain.then(|| puzzle.grid.iter().flatten().map(given).collect())
}

/// The app's own export has a version, and then a digit, notes and a flag for each cell. Givens are not editable.
pub fn open_sudoku(mut elements: &mut dyn Iterator<Item = Element>) -> Option<(usize, Result<Started, String>)> {
    let game = (&mut elements).find(|element| element.name == "game")?;
    let data = game.attributes.get("data").map_or("", |data| data.trim());
    let cells: Vec<String> = match data.strip_prefix("version: 1") {
        Some(cells) => {
            let fields: Vec<&str> = cells.trim().split('|').take(3 * 81).collect();
            fields.chunks_exact(3).map(|cell| if cell[2] == "0" { cell[0] } else { "0" }.into()).collect()
        }
        None => data.chars().take(1000).map(String::from).collect(),
    };
    let mistake = |_| "the `data` of this game is not 81 digits with 0 for an empty cell; correct it".into();
    Some((game.line, of_cells(&cells, None).map_err(mistake)))
}
