//! One-line forms: rows parted by dots or slashes, and the parts that other tools' links and game IDs share.

use super::line::{self, SMALLEST};
use super::{Found, Problem, found, meaning};
use crate::game::{AnyGame, Line, Row};
use crate::games;

/// What is in the links of tools that pack a whole puzzle into one.
const TOOLS: [(&str, &str); 8] = [
    ("puzz.link/p", "puzz.link"),
    ("pzv.jp/p", "puzz.link"),
    ("sudokuwiki.org/sudoku.htm?", "SudokuWiki"),
    ("f-puzzles.com/?", "f-puzzles"),
    ("sudokupad.app/", "SudokuPad"),
    ("sudokumaker.app/?", "Sudoku Maker"),
    ("penpa-edit", "Penpa+"),
    ("~sgtatham/puzzles/js/", "Simon Tatham's puzzles"),
];

/// The puzzle that a whole line is the code of.
pub(super) fn read((line, text): Line, game: Option<AnyGame>) -> Option<Found> {
    let text = Some(text.trim_matches(line::is_padding)).filter(|text| text.len() <= line::MAX_LINE_BYTES)?;
    let size = text.len().isqrt();
    let parted = |mark: char| text.split(mark).all(|row| row.len() == size) && text.is_ascii();
    if size >= SMALLEST && text.len() == size * size + size - 1 && (parted('.') || parted('/')) {
        let cells: Vec<&str> = (0..text.len()).filter(|at| at % (size + 1) < size).map(|at| &text[at..=at]).collect();
        return Some(meaning::of_square(&Row::square(&cells, line), game));
    } else if !text.contains(':') && !text.contains('/') {
        return None;
    }
    let words = text.split(|letter| line::is_padding(letter) || "()<>".contains(letter));
    let word = words.filter(|word| word.contains([':', '/'])).max_by_key(|word| word.len())?;
    let code = percent_encoding::percent_decode_str(word).decode_utf8_lossy();
    match games::ALL.iter().find_map(|game| game.notation().code(&code)) {
        Some(read) => Some(found(line, read.map_err(|mistake| (line, mistake)), game)),
        None if matches!(line::read(text), line::Kind::Cells(_)) && text.contains("://") => None,
        None => {
            let tool = TOOLS.iter().find(|(mark, _)| code.contains(mark)).map(|tool| tool.1);
            Some(Err(Problem::Code(tool.or(game_id(&code).map(|_| TOOLS[7].1))?).at(line)))
        }
    }
}

/// A game ID of Simon Tatham's puzzles, bare or in a link: its two sizes, the flags after them, and its description.
pub fn game_id(code: &str) -> Option<(usize, usize, &str, &str)> {
    let (parameters, description) = code.rsplit('#').next()?.split_once(':')?;
    let (first, rest) = parameters.split_once('x')?;
    let (second, flags) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
    let size = |text: &str| text.parse::<u8>().ok().map(usize::from);
    Some((size(first)?, size(second)?, flags, description)).filter(|_| !description.is_empty())
}

/// The cells of a description in which a letter stands for a run of empty ones, and `_` parts two numbers.
pub fn runs(description: &str, size: usize) -> Option<Vec<String>> {
    let mut cells = Vec::new();
    for part in description.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
        let number = part.trim_end_matches(|letter: char| letter.is_ascii_lowercase() || letter == '_');
        cells.extend((!number.is_empty()).then(|| number.to_owned()));
        let run = part.bytes().last().filter(u8::is_ascii_lowercase).map_or(0, |letter| letter - b'a' + 1);
        cells.extend((0..run).map(|_| ".".to_owned()));
    }
    Some(cells).filter(|cells| {
        cells.len() == size * size && cells.iter().all(|cell| cell == "." || line::number(cell).is_some())
    })
}

/// The size and the rest of a puzz.link address for a square puzzle of this kind.
pub fn puzz_link<'a>(code: &'a str, kind: &str) -> Option<(usize, &'a str)> {
    let query = code.split_once('?')?.1.strip_prefix(kind)?;
    let [mode, columns, rows, rest] = query.splitn(4, '/').collect::<Vec<_>>().try_into().ok()?;
    let size = columns.parse().ok().filter(|&size| size <= line::LARGEST && columns == rows)?;
    ["", "_edit"].contains(&mode).then_some((size, rest.trim_end_matches('/')))
}

/// The cells of a puzz.link board of numbers. Letters after `f` are runs of empty cells, and `-` starts two digits.
pub fn hex_numbers(data: &str, size: usize) -> Option<Vec<String>> {
    let (mut cells, mut letters) = (Vec::new(), data.chars());
    while let Some(letter) = letters.next() {
        match (letter, letter.to_digit(36)) {
            ('.', _) => cells.push("?".into()),
            ('-', _) => cells.push((16 * letters.next()?.to_digit(16)? + letters.next()?.to_digit(16)?).to_string()),
            (_, Some(number @ ..16)) => cells.push(number.to_string()),
            (_, run) => cells.extend((15..run?).map(|_| ".".to_owned())),
        }
    }
    Some(cells).filter(|cells| cells.len() == size * size)
}
