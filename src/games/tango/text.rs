//! Tango as text, and as JSON.
//!
//! A row is `S`, `M` or `.` a cell, with `=` or `x` between two cells, and brackets around a player's symbol. Signs
//! between two rows go on a line between them, with `-` in each column that has none. Spaces do not count.

use std::sync::Arc;

use super::Tango;
use super::board::{Board, MOON, SUN, Sign, letter};
use crate::game::{AnyBoard, BLANKS, Claim, Keys, Line, Notation, Read, Row, Started, TextParser, unstarted};
use crate::games::text::{codes, fields, is_padding, number, table};
use crate::puzzle::{Cell, Mark, Side};

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Given(Mark),
    Played(Mark),
    /// True for `=`.
    Sign(bool),
}

/// The row and the column of each of two cells, and the sign between them.
type ListedSign = (usize, usize, usize, usize, char);

const BLANK: Token = Token::Given(Mark::Empty);

const SUNS: [&str; 8] = ["s", "☀", "🌞", "🟡", "sun", "w", "white", "true"];
const MOONS: [&str; 9] = ["m", "☾", "🌙", "🌛", "🔵", "moon", "b", "black", "false"];

impl Notation for Tango {
    /// 1 is a sun, and another number a moon. 0 is an empty cell if it is not needed as a moon, or fills most cells.
    fn table(&self, rows: &[Row]) -> Read {
        let (size, line) = (rows.len(), rows[0].line);
        Board::check_size(size).map_err(|mistake| (line, mistake))?;
        let count = |token: &str| Row::tokens(rows).filter(|&cell| cell == token).count();
        let is_blank = |cell: &str| BLANKS.contains(&cell) || cell.eq_ignore_ascii_case("x");
        let has_blank = Row::tokens(rows).any(|cell| is_blank(cell) && cell != "-1");
        let has_symbols = count("2") > 0 || Row::tokens(rows).any(|cell| symbol(cell).is_some());
        let is_zero_blank = has_symbols || !has_blank && 2 * count("0") > size * size;
        let is_minus_moon = is_zero_blank && count("0") > 0;
        let mark = |cell: &str| match number(cell) {
            Some(0) if is_zero_blank => Some(Mark::Empty),
            Some(1) => Some(SUN),
            Some(0 | 2) => Some(MOON),
            _ if cell == "-1" && is_minus_moon => Some(MOON),
            _ => symbol(cell).or(is_blank(cell).then_some(Mark::Empty)),
        };
        let givens = table::cells(rows, mark, "write S, M or .")?.into_iter().map(|(_, mark)| mark).collect();
        let sign = |(side, drawn): (Side, &str)| match drawn.trim_matches(['-', '─', ' ']) {
            mark @ ("=" | "x" | "X" | "×") => Some(Sign { side, is_equal: mark == "=" }),
            _ => None,
        };
        let board = Board::new(size, givens, Row::drawn(rows).filter_map(sign).collect());
        Ok(unstarted(Arc::new(board.map_err(|mistake| (line, mistake))?)))
    }

    fn claim(&self, rows: &[Row], read: &Read) -> Option<Claim> {
        let (board, givens) = read.as_ref().ok()?;
        let has_both = givens.contains(&SUN) && givens.contains(&MOON);
        (has_both || !self.lacks_sides(board) || Row::tokens(rows).any(|cell| symbol(cell).is_some()))
            .then_some(Claim::Fits)
    }

    fn parser(&self) -> Option<TextParser> {
        Some(parse)
    }

    fn lacks_sides(&self, board: &AnyBoard) -> bool {
        board.downcast::<Board>().is_some_and(|board| board.signs.is_empty())
    }

    /// In Simon Tatham's Unruly, a letter skips cells and then places a symbol: a capital a sun. `z` only skips.
    fn code(&self, code: &str) -> Option<Result<Started, String>> {
        // The flag `u` forbids equal rows.
        let (size, rows, _, description) = codes::game_id(code).filter(|id| !id.2.contains('u'))?;
        let mut givens = Vec::new();
        for letter in description.chars() {
            let skipped = letter.to_digit(36)?.checked_sub(10)? as usize;
            givens.extend(std::iter::repeat_n(Mark::Empty, skipped));
            givens.extend((skipped < 25).then_some(if letter.is_uppercase() { SUN } else { MOON }));
        }
        // The last letter only marks the end.
        givens.pop();
        let is_whole = size == rows && givens.len() == size * size;
        is_whole.then(|| Ok(unstarted(Arc::new(Board::new(size, givens, Vec::new())?))))
    }
}

/// What a word or a picture stands for.
fn symbol(token: &str) -> Option<Mark> {
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(token.trim_matches(is_padding)));
    is_among(&SUNS).then_some(SUN).or(is_among(&MOONS).then_some(MOON))
}

fn parse(lines: &[Line]) -> Read {
    let mut rows: Vec<(usize, Vec<Token>)> = Vec::new();
    for &(number, line) in lines {
        rows.push((number, tokens(line).map_err(|mistake| (number, mistake))?));
    }
    let (first_line, size) = (rows[0].0, rows[0].1.iter().filter(|token| !matches!(token, Token::Sign(_))).count());
    Board::check_size(size).map_err(|mistake| (first_line, mistake))?;
    // A line of dashes alone is an empty row only where the rows are too few without it.
    let is_dashes = |index: usize| lines[index].1.chars().all(|letter| "-,;".contains(letter) || is_padding(letter));
    let others = (0..rows.len()).filter(|&index| !is_dashes(index) && !is_sign_line(&rows[index].1, size)).count();
    let (mut cells, mut signs): (Vec<Token>, Vec<Sign>) = Default::default();
    for (index, (number, tokens)) in rows.iter().enumerate().filter(|&(index, _)| others < size || !is_dashes(index)) {
        let row = cells.len() / size;
        if !is_sign_line(tokens, size) {
            read_row(tokens, size, &mut cells, &mut signs).map_err(|mistake| (*number, mistake))?;
        } else if (1..size).contains(&row) && !is_sign_line(&rows[index - 1].1, size) {
            signs.extend(
                tokens
                    .iter()
                    .enumerate()
                    .filter_map(|(col, token)| sign(*token, Cell::new(row - 1, col), Cell::new(row, col))),
            );
        } else {
            return Err((
                *number,
                "this line of signs does not lie between two rows; move it, or add the cells that it lacks".into(),
            ));
        }
    }
    if cells.len() != size * size {
        let rows = cells.len() / size;
        return Err((
            first_line,
            format!("the board has {rows} rows of {size} cells; add or remove rows until it is square"),
        ));
    }
    let marks = cells
        .iter()
        .map(|&token| if let Token::Given(mark) | Token::Played(mark) = token { mark } else { Mark::Empty });
    let givens = cells.iter().map(|&token| if let Token::Given(mark) = token { mark } else { Mark::Empty });
    Ok((Arc::new(Board::new(size, givens.collect(), signs).map_err(|mistake| (first_line, mistake))?), marks.collect()))
}

/// A row with signs in it has more tokens than cells, so a line with just as many is one of signs.
fn is_sign_line(tokens: &[Token], size: usize) -> bool {
    tokens.len() == size
        && tokens.iter().any(|&token| token != BLANK)
        && tokens.iter().all(|token| matches!(token, &BLANK | Token::Sign(_)))
}

fn sign(token: Token, first: Cell, second: Cell) -> Option<Sign> {
    if let Token::Sign(is_equal) = token { Some(Sign { side: Side { first, second }, is_equal }) } else { None }
}

fn read_row(tokens: &[Token], size: usize, cells: &mut Vec<Token>, signs: &mut Vec<Sign>) -> Result<(), String> {
    let (row, mut col) = (cells.len() / size, 0);
    for (at, &token) in tokens.iter().enumerate() {
        if !matches!(token, Token::Sign(_)) {
            cells.push(token);
            col += 1;
        } else if col == 0 || tokens.get(at + 1).is_none_or(|next| matches!(next, Token::Sign(_))) {
            return Err(format!(
                "a sign here does not stand between two cells; on a line of signs, write - in each of the {size} columns that has none"
            ));
        } else {
            signs.extend(sign(token, Cell::new(row, col - 1), Cell::new(row, col)));
        }
    }
    if col == size {
        Ok(())
    } else {
        Err(format!("this row has {col} cells and the first has {size}; make them equal"))
    }
}

fn tokens(line: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    let spelled: String = if line.contains([',', ';', '\t']) { fields_spelled(line) } else { line.into() };
    let letters: Vec<char> = spelled.chars().filter(|&letter| !is_padding(letter) || "[]".contains(letter)).collect();
    for (at, &letter) in letters.iter().enumerate() {
        let is_played =
            at > 0 && "[(".contains(letters[at - 1]) && letters.get(at + 1).is_some_and(|&next| "])".contains(next));
        tokens.push(match (letter, symbol(letter.encode_utf8(&mut [0; 4]))) {
            (_, Some(mark)) if is_played => Token::Played(mark),
            (_, Some(mark)) => Token::Given(mark),
            ('.' | '-' | '_' | '·' | '?' | '–' | '0', _) => BLANK,
            ('=' | 'x' | 'X' | '×', _) => Token::Sign(letter == '='),
            ('[' | ']' | '(' | ')' | '|', _) => continue,
            _ => {
                return Err(format!(
                    "{letter:?} is no part of a Tango board; write S, M or . for a cell, and = or x for a sign"
                ));
            }
        });
    }
    Ok(tokens)
}

/// A spreadsheet's line as plain symbols. An empty field is an empty cell, unless the line writes those as dots.
fn fields_spelled(line: &str) -> String {
    let blank = if line.contains(['.', '-', '_']) { "" } else { "." };
    // Square brackets around a field would be dropped.
    fields(&line.replace('[', "(").replace(']', ")"))
        .into_iter()
        .map(|field| if field.is_empty() { blank } else { field })
        .collect()
}

/// The lines of the text form. `cell` gives each cell's three columns.
pub fn lines(board: &Board, cell: impl Fn(Cell) -> String) -> Vec<String> {
    let sign = |first: Cell, second: Cell| board.sign_between(first, second).map(Sign::symbol);
    let mut lines = vec!["Tango".to_owned()];
    for row in 0..board.size {
        let cells = (0..board.size).map(|col| Cell::new(row, col));
        lines.push(
            cells
                .clone()
                .map(|at| format!("{}{}", cell(at), sign(at, Cell::new(row, at.col + 1)).unwrap_or(' ')))
                .collect(),
        );
        let below: String =
            cells.map(|at| format!(" {}  ", sign(at, Cell::new(row + 1, at.col)).unwrap_or('-'))).collect();
        lines.extend(below.contains(['=', 'x']).then_some(below));
    }
    lines.into_iter().map(|line| line.trim_end().into()).collect()
}

/// A string a row, and a letter a cell.
pub fn letters(marks: &[Mark]) -> Vec<String> {
    marks.chunks(marks.len().isqrt()).map(|row| row.iter().copied().map(letter).collect()).collect()
}

pub fn from_json(size: usize, json: &Keys) -> Result<Started, String> {
    Board::check_size(size)?;
    let mut marks = Vec::new();
    for (cell, symbol) in Cell::all(size).zip(json.rows("cells", size)?.concat().chars()) {
        let mark = [SUN, MOON, Mark::Empty].into_iter().find(|&mark| letter(mark) == symbol.to_ascii_uppercase());
        marks.push(mark.ok_or_else(|| format!("`cells` has {symbol:?} at {cell}; write S, M or ."))?);
    }
    let locked = json.cells("locked", size)?.filter(|locked| !locked.is_empty());
    if let Some(cell) = locked.iter().flatten().find(|cell| marks[cell.index(size)] == Mark::Empty) {
        return Err(format!("`locked` names {cell}, which is empty in `cells`; correct one of them"));
    }
    let givens = Cell::all(size).zip(&marks).map(|(cell, &mark)| {
        if locked.as_ref().is_none_or(|locked| locked.contains(&cell)) { mark } else { Mark::Empty }
    });
    let mut signs = Vec::new();
    let listed: Option<Vec<ListedSign>> =
        json.optional("signs", r#"a list of [row, column, row, column, "=" or "x"]"#)?;
    for (a, b, c, d, symbol) in listed.unwrap_or_default() {
        if !"=xX×".contains(symbol) {
            return Err(format!("`signs` has {symbol:?}; write \"=\" or \"x\""));
        }
        signs.push(Sign { side: Keys::side("signs", size, [a, b, c, d])?, is_equal: symbol == '=' });
    }
    Ok((Arc::new(Board::new(size, givens.collect(), signs)?), marks))
}
