//! One line of text to its cells, whatever separates them.

use crate::game::{BLANKS, Line, Row};

/// The sides of the tables that are looked for.
pub const SMALLEST: usize = 4;
pub const LARGEST: usize = 26;
/// The largest puzzle on one line, with quotes and separators, is well under this.
pub(super) const MAX_LINE_BYTES: usize = 8192;
const ENDINGS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{85}'];
const SEPARATORS: [char; 3] = ['\t', ';', ','];
pub const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];

/// A shorter run of digits in a link is more likely a number than a puzzle.
const SHORTEST_IN_A_LINK: usize = 36;
/// What a row of empty cells, or a divider, is made of.
pub(super) const FILLERS: [&str; 3] = ["", "-", "–"];

pub enum Kind<'a> {
    Cells(Row<'a>),
    /// Nothing, or words: either ends a board.
    Gap,
    /// A comment or a drawn rule, which may stand inside a board.
    Ignored,
    /// A link with no puzzle in it.
    Link,
}

/// A part of a text, and the number of its first line.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub text: &'a str,
    pub first: usize,
}

impl<'a> Text<'a> {
    /// Its lines, whichever system ended them.
    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let mut rest = self.text;
        (self.first..).zip(std::iter::from_fn(move || {
            let (line, end) = rest.split_at(rest.find(ENDINGS).unwrap_or(rest.len()));
            rest = ["\r\r\n", "\r\n"]
                .iter()
                .find_map(|two| end.strip_prefix(two))
                .or(end.strip_prefix(ENDINGS))
                .unwrap_or(end);
            (line.len() + end.len() > 0).then_some(line)
        }))
    }

    /// What lies before a slice of it, and all from there on.
    pub fn split_at(self, slice: &str) -> (Self, Self) {
        let (before, text) = self.text.split_at(slice.as_ptr().addr() - self.text.as_ptr().addr());
        let passed =
            Self { text: before.trim_end_matches(|letter| !ENDINGS.contains(&letter)), ..self }.lines().count();
        (Self { text: before, ..self }, Self { text, first: self.first + passed })
    }

    /// What follows a line.
    pub fn after(self, line: usize) -> Self {
        self.split_at(self.lines().find(|next| next.0 > line).map_or(&self.text[self.text.len()..], |next| next.1)).1
    }
}

/// Only dashes or only separators: an empty row where empty cells are written so, and otherwise a divider.
pub(super) fn is_filler(row: &Row) -> bool {
    FILLERS.iter().any(|blank| row.cells.iter().all(|cell| cell == blank))
}

/// A line without its comment, or `None` if it is all comment.
pub fn uncommented<'a>(line: &'a str) -> Option<&'a str> {
    let cut = |line: &'a str, mark: &&str| line.split_once(mark).map_or(line, |(kept, _)| kept);
    (!is_comment(line.trim_start_matches(is_padding))).then(|| [" #", "\t#", " //"].iter().fold(line, cut))
}

pub(super) fn is_comment(text: &str) -> bool {
    ["#", "//", "%", "```", "sep="].iter().any(|mark| text.starts_with(mark))
}

/// The fields of a line: between tabs, semicolons or commas, where one may be empty, or else between spaces.
pub fn fields(line: &str) -> Vec<&str> {
    match SEPARATORS.into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => line.split(separator).map(|field| field.trim_matches(is_padding)).collect(),
        None => line.split(is_padding).filter(|field| !field.is_empty()).collect(),
    }
}

pub(super) fn read(line: &str) -> Kind<'_> {
    let bare = line.trim_start_matches(is_padding);
    // Long lists are all such lines, and would otherwise take as long to split as to solve.
    if is_whole_puzzle(bare) {
        return Kind::Cells(Row { cells: (0..bare.len()).map(|at| &bare[at..=at]).collect(), ..Row::default() });
    }
    let Some(line) = uncommented(line) else { return Kind::Ignored };
    if line.contains("://") || line.trim_start().starts_with("www.") {
        let parts = line.split(|letter| is_padding(letter) || "/?&=#()<>,;".contains(letter));
        let mut puzzles = parts.filter(|part| part.len() >= SHORTEST_IN_A_LINK && is_whole_puzzle(part));
        return puzzles.next().map_or(Kind::Link, read);
    }
    // After a row of a nested list, the comma separates rows and not cells.
    let line = line.trim_end().strip_suffix("],").unwrap_or(line);
    if is_rule(line) {
        return Kind::Ignored;
    }
    let row = if line.contains(SEPARATORS) { separated(fields(line)) } else { drawn(line) };
    row.filter(|row| !row.cells.is_empty()).map_or(Kind::Gap, Kind::Cells)
}

/// A line of a drawn frame. Dashes alone may also be a row, so they are left to `is_filler`.
pub fn is_rule(line: &str) -> bool {
    let line = line.replace(['–', '−'], "-");
    let strokes = ["--", "==", "-+", "+-", "- +", "+ -", ":-", "-:", "─", "━", "═", "—"];
    !line.contains(char::is_alphanumeric)
        && strokes.iter().any(|stroke| line.contains(stroke))
        && line.contains(|letter| letter != '-' && !is_padding(letter) && !BARS.contains(&letter))
}

/// Fields between commas, semicolons or tabs. An empty field is an empty cell.
fn separated(mut cells: Vec<&str>) -> Option<Row<'_>> {
    cells.retain(|&field| field != "|");
    let filled: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
    match filled[..] {
        [only] if only.chars().count() >= SMALLEST => drawn(only),
        _ if cells.len() < SMALLEST || filled.iter().any(|cell| is_whole_puzzle(cell)) => packed(&filled),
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
    if table.len() >= SMALLEST && table.iter().all(|cell| cell.is_empty() || is_one_cell(cell)) {
        return Some(Row { cells: table, ..Row::default() });
    }
    let words: Vec<&str> =
        boxes.iter().flat_map(|part| part.split(is_padding)).filter(|word| !word.is_empty()).collect();
    let mut row = match words.len() >= SMALLEST && words.iter().all(|word| is_one_cell(word)) {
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
    let side = word.len().isqrt();
    (SMALLEST..=16).contains(&side) && side * side == word.len() && word.chars().all(|symbol| is_cell(symbol, side))
}

/// One symbol, or a small number with at most a letter after it.
fn is_one_cell(word: &str) -> bool {
    let digits = word.strip_suffix(|letter: char| letter.is_ascii_lowercase()).unwrap_or(word);
    symbols(word).count() == 1
        || BLANKS.contains(&word)
        || (digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit()))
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
