//! One line of text to its cells, whatever separates them.

use crate::games::queens::MIN_SIZE;
use crate::games::sudoku::SIZES;

/// A 16×16 Sudoku on one line, with quotes and separators, is well under this.
const MAX_LINE_BYTES: usize = 8192;
pub(super) const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];

/// A shorter run of digits in a link is more likely a number than a puzzle.
const SHORTEST_IN_A_LINK: usize = 36;
/// What a row of empty cells, or a divider, is made of.
pub(super) const FILLERS: [&str; 3] = ["", "-", "–"];

pub enum Line<'a> {
    Cells(Row<'a>),
    /// Nothing, or words: either ends a board.
    Gap,
    /// A comment or a drawn rule, which may stand inside a board.
    Ignored,
    /// A link with no puzzle in it.
    Link,
    TooLong,
}

#[derive(Default)]
pub struct Row<'a> {
    pub cells: Vec<&'a str>,
    /// The cells between one drawn bar and the next, if there are bars.
    pub box_width: Option<usize>,
    pub line: usize,
    pub after_gap: bool,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Only dashes or only separators: an empty row where empty cells are written so, and otherwise a divider.
    pub fn is_filler(&self) -> bool {
        FILLERS.iter().any(|blank| self.cells.iter().all(|cell| cell == blank))
    }
}

/// The lines of a text, whichever system ended them.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{2028}', '\u{85}']))
}

/// A line without its comment, or `None` if it is all comment.
pub(super) fn uncommented(line: &str) -> Option<&str> {
    let bare = line.trim_start_matches(is_padding);
    let is_comment = ["#", "//", "%", "```", "sep="].iter().any(|mark| bare.starts_with(mark));
    (!is_comment).then(|| {
        [" #", "\t#", " //"].iter().fold(line, |line, mark| line.split_once(mark).map_or(line, |(kept, _)| kept))
    })
}

/// The fields of a line: between tabs, semicolons or commas, where one may be empty, or else between spaces.
pub fn fields(line: &str) -> Vec<&str> {
    match ['\t', ';', ','].into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => line.split(separator).map(|field| field.trim_matches(is_padding)).collect(),
        None => line.split(is_padding).filter(|field| !field.is_empty()).collect(),
    }
}

pub(super) fn read(line: &str) -> Line<'_> {
    let bare = line.trim_start_matches(is_padding);
    // Long lists are all such lines, and would otherwise take as long to split as to solve.
    if is_whole_puzzle(bare) {
        return Line::Cells(Row { cells: (0..bare.len()).map(|at| &bare[at..=at]).collect(), ..Row::default() });
    }
    let Some(line) = uncommented(line) else { return Line::Ignored };
    if line.len() > MAX_LINE_BYTES {
        return Line::TooLong;
    }
    if line.contains("://") || line.trim_start().starts_with("www.") {
        let parts = line.split(|letter| is_padding(letter) || "/?&=#()<>,;".contains(letter));
        let mut puzzles = parts.filter(|part| part.len() >= SHORTEST_IN_A_LINK && is_whole_puzzle(part));
        return puzzles.next().map_or(Line::Link, read);
    }
    // After a row of a nested list, the comma separates rows and not cells.
    let line = line.trim_end().strip_suffix("],").unwrap_or(line);
    if is_rule(line) {
        return Line::Ignored;
    }
    let row = match ['\t', ';', ','].into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => separated(line.split(separator)),
        None => drawn(line),
    };
    row.filter(|row| !row.cells.is_empty()).map_or(Line::Gap, Line::Cells)
}

/// The side of a Sudoku that has this many cells.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    SIZES.into_iter().find(|side| side * side == cells)
}

/// A line of a drawn frame. Dashes alone may also be a row, so they are left to [`Row::is_filler`].
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.replace(['–', '−'], "-");
    let strokes = ["--", "==", "-+", "+-", "- +", "+ -", "─", "━", "═", "—"];
    !line.contains(char::is_alphanumeric)
        && strokes.iter().any(|stroke| line.contains(stroke))
        && line.contains(|letter| letter != '-' && !is_padding(letter) && !BARS.contains(&letter))
}

/// Fields between commas, semicolons or tabs. An empty field is an empty cell.
fn separated<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Row<'a>> {
    let cells: Vec<&str> = fields.map(|field| field.trim_matches(is_padding)).filter(|field| *field != "|").collect();
    let filled: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
    match filled[..] {
        [only] if only.chars().count() >= MIN_SIZE => drawn(only),
        _ if cells.len() < MIN_SIZE || filled.iter().any(|cell| is_whole_puzzle(cell)) => packed(&filled),
        // One field of several words is a slip in a row; many are a sentence with commas.
        _ if filled.iter().filter(|cell| cell.contains(char::is_whitespace)).count() > 1 => None,
        _ => Some(Row { cells, ..Row::default() }),
    }
}

/// Cells side by side or between spaces, with or without bars.
fn drawn(line: &str) -> Option<Row<'_>> {
    let inner = line.trim_matches(is_padding).trim_matches(BARS);
    let boxes: Vec<&str> = inner.split(BARS).filter(|part| !part.is_empty()).collect();
    let table: Vec<&str> = boxes.iter().map(|part| part.trim_matches(is_padding)).collect();
    if table.len() >= MIN_SIZE && table.iter().all(|cell| cell.is_empty() || is_one_cell(cell)) {
        return Some(Row { cells: table, ..Row::default() });
    }
    let words: Vec<&str> =
        boxes.iter().flat_map(|part| part.split(is_padding)).filter(|word| !word.is_empty()).collect();
    let mut row = match words.len() >= MIN_SIZE && words.iter().all(|word| is_one_cell(word)) {
        true => Row { cells: words, ..Row::default() },
        false => packed(&words)?,
    };
    row.box_width = (boxes.len() > 1).then(|| row.width() / boxes.len());
    Some(row)
}

/// Words in which every character is a cell. `None` for prose, whose words differ in length.
fn packed<'a>(words: &[&'a str]) -> Option<Row<'a>> {
    // Lists often give a rating, a name or the solution beside each puzzle.
    let words = words.iter().find(|word| is_whole_puzzle(word)).map_or(words, std::slice::from_ref);
    let even = words.windows(2).all(|pair| symbols(pair[0]).count() == symbols(pair[1]).count());
    let lettered = || words.iter().any(|word| word.len() > 1 && word.contains(char::is_alphabetic));
    (even || !lettered())
        .then(|| Row { cells: words.iter().flat_map(|word| symbols(word)).collect(), ..Row::default() })
}

fn is_whole_puzzle(word: &str) -> bool {
    let is_cell =
        |symbol: char, side: usize| matches!(symbol, '.' | '-' | '_' | '*') || symbol.is_digit(side.max(9) as u32 + 1);
    side_of(word.len()).is_some_and(|side| word.chars().all(|symbol| is_cell(symbol, side)))
}

fn is_one_cell(word: &str) -> bool {
    symbols(word).count() == 1 || word == "-1" || (word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn symbols(word: &str) -> impl Iterator<Item = &str> {
    word.matches(|letter| !is_padding(letter))
}

/// White space, quotes, brackets, and the invisible characters that come with emoji and pasted text.
pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '"' | '\'' | '[' | ']' | '“' | '”' | '\u{1a}')
        || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{20e3}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// A whole number, also as a spreadsheet or a Japanese keyboard writes it.
pub fn number(cell: &str) -> Option<u32> {
    match cell.chars().next()? {
        wide @ '０'..='９' if cell.len() == wide.len_utf8() => Some(u32::from(wide) - u32::from('０')),
        '0'..='9' => {
            cell.parse().ok().filter(|&value: &f64| value == f64::from(value as u32)).map(|value| value as u32)
        }
        _ => None,
    }
}
