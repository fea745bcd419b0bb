//! The boards in nested lists, as JSON and programs write them: in brackets, braces or parentheses, with any code around.
//!
//! A list is kept only while it may be a board or a row of one, so memory does not grow with the text.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::line::{self, Kind, LARGEST, SMALLEST, Text};
use super::{Found, Problem, layout, meaning};
use crate::game::{AnyGame, Row};

const SIGNS: &[u8] = b"[{(]}),;=:";
/// What stands under a name with one of these in it is a puzzle's answer, unless there is nothing else.
const ANSWERS: [&str; 3] = ["solution", "solved", "answer"];
/// No board lies deeper, so the search ends at a list that does.
const MAX_DEPTH: usize = 128;

/// A board, and the lines that it takes.
type Placed = (Found, RangeInclusive<usize>);

/// One item, or a list of nothing but items.
#[derive(Default)]
struct Member<'a> {
    item: Option<Cow<'a, str>>,
    items: Vec<Cow<'a, str>>,
    first: usize,
    last: usize,
    is_answer: bool,
}

/// A list that is not yet closed. Without `members` it is no board, and each is looked at as it comes.
struct Open<'a> {
    members: Option<Vec<Member<'a>>>,
    first: usize,
    is_answer: bool,
}

#[derive(Default)]
struct Scan<'a> {
    game: Option<AnyGame>,
    wants_answers: bool,
    open: Vec<Open<'a>>,
    /// Whether the latest key or variable is named as an answer is.
    is_answer: bool,
    /// Whether anything has stood since the latest comma or opener.
    has_member: bool,
    found: Vec<Placed>,
}

pub fn puzzles(text: Text, game: Option<AnyGame>) -> impl Iterator<Item = Placed> {
    let search = move |wants_answers: bool| {
        let mut scan = Scan { game, wants_answers, ..Scan::default() };
        let lines = text.lines().take(if text.text.contains(['[', '{', '(']) { usize::MAX } else { 0 });
        let tokens = lines.flat_map(|(line, text)| tokens(text).map(move |(token, rest)| (line, token, rest)));
        tokens.map_while(move |(line, token, rest)| scan.take(line, token, rest)).flatten()
    };
    let mut puzzles = search(false).peekable();
    let answers = puzzles.peek().is_none().then(|| search(true));
    let mut whole = meaning::whole(text);
    puzzles.chain(answers.into_iter().flatten()).map(move |(found, lines)| (whole(found), lines))
}

/// Each string, sign or word of a line up to its comment, with what follows it.
fn tokens(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = line.trim();
    std::iter::from_fn(move || {
        let first = rest.chars().next().filter(|_| !line::is_comment(rest))?;
        let mut is_escaped = false;
        let is_end = |letter: char| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && letter == '\\';
            letter == first && !was_escaped
        };
        let quoted = matches!(first, '"' | '\'').then(|| rest[1..].find(is_end)).flatten();
        let is_break = |letter: char| letter.is_whitespace() || letter.is_ascii() && SIGNS.contains(&(letter as u8));
        let word = || rest.find(is_break).unwrap_or(rest.len()).max(first.len_utf8());
        let (token, after) = rest.split_at(quoted.map_or_else(word, |inside| inside + 2));
        rest = after.trim_start();
        Some((token, rest))
    })
}

impl<'a> Scan<'a> {
    /// The boards that a token completes.
    fn take(&mut self, line: usize, token: &'a str, rest: &str) -> Option<Vec<Placed>> {
        let is_answer = self.is_answer || self.open.last().is_some_and(|list| list.is_answer);
        let item = |text| Member { item: Some(text), first: line, last: line, is_answer, ..Member::default() };
        match token {
            "[" | "{" | "(" => self.open.push(Open { members: Some(Vec::new()), first: line, is_answer }),
            "]" | "}" | ")" => self.close(line),
            "," if !self.has_member => self.add(item("".into())),
            "," | ";" => self.is_answer = false,
            "=" | ":" => {}
            _ if rest.starts_with(':') || rest.starts_with(['=', '[']) && token.starts_with(char::is_alphabetic) => {
                let name = token.to_lowercase().replace("unsolved", "");
                self.is_answer |= ANSWERS.iter().any(|word| name.contains(word));
                // An object's own values are never the rows of a board.
                if rest.starts_with(':') && line::number(token).is_none() {
                    self.give_up();
                }
            }
            _ if token.contains('\\') => {
                let text =
                    serde_json::from_str(token).unwrap_or_else(|_| token.trim_matches('\'').replace("\\n", "\n"));
                self.add(item(Cow::Owned(text)));
            }
            _ if !self.open.is_empty() => self.add(item(token.trim_matches(['"', '\'']).into())),
            _ => {}
        }
        self.has_member = !matches!(token, "," | "[" | "{" | "(");
        (self.open.len() <= MAX_DEPTH).then(|| std::mem::take(&mut self.found))
    }

    fn add(&mut self, member: Member<'a>) {
        match self.open.last_mut().and_then(|list| list.members.as_mut()) {
            Some(members) if members.len() < LARGEST * LARGEST => members.push(member),
            _ => {
                self.give_up();
                self.search(&member);
            }
        }
    }

    /// The innermost list is no board, though its members may be.
    fn give_up(&mut self) {
        let members = self.open.last_mut().and_then(|list| list.members.take());
        members.into_iter().flatten().for_each(|member| self.search(&member));
    }

    fn close(&mut self, last: usize) {
        let Some(Open { members, first, is_answer }) = self.open.pop() else { return };
        // The brackets of a type, as in `solution[9][9]`, leave the name to the list after them.
        self.is_answer &= members.as_ref().is_some_and(|members| members.len() <= 1);
        let Some(members) = members else { return self.give_up() };
        if members.iter().all(|member| member.item.is_some()) {
            let items = members.into_iter().filter_map(|member| member.item).collect();
            return self.add(Member { item: None, items, first, last, is_answer });
        }
        self.give_up();
        // Words beside lists are a program's own, such as `new` and `vec!`.
        let rows = members.iter().filter(|member| member.items.len() > 1).map(|member| Row {
            cells: member.items.iter().map(|cell| cell.trim()).collect(),
            line: member.first,
            ..Row::default()
        });
        match self.board(&rows.collect::<Vec<_>>()) {
            Some(found) => self.found.extend((is_answer == self.wants_answers).then_some((found, first..=last))),
            None => members.iter().for_each(|member| self.search(member)),
        }
    }

    /// Finds what a member is by itself: all the cells of a board, its rows as strings, or whole boards as strings.
    fn search(&mut self, Member { item, items, first, last, is_answer }: &Member) {
        if *is_answer != self.wants_answers {
            return;
        }
        // A shorter list may be one row.
        let is_flat = items.len() > LARGEST && items.len().isqrt().pow(2) == items.len();
        let rows = match is_flat && items.iter().all(|cell| cell.len() < LARGEST / 2) {
            true => Some(Row::square(items, *first)),
            false => items.iter().map(|text| string_row(text, *first)).collect(),
        };
        // A list of other words is no broken board.
        let is_square = |rows: &Vec<Row>| rows.iter().all(|row| row.width() == rows.len());
        if let Some(found) = rows.filter(is_square).and_then(|rows| self.board(&rows)) {
            return self.found.push((found, *first..=*last));
        }
        let is_decimal = |text: &str| text.contains('.') && text.parse::<f64>().is_ok();
        for text in item.iter().chain(items).filter(|text| text.len() >= SMALLEST * SMALLEST && !is_decimal(text)) {
            let boards = layout::puzzles(Text { text, first: *first }, self.game).flatten().take(LARGEST * LARGEST);
            self.found.extend(boards.map(|parsed| (Ok(super::Parsed { line: *first, ..parsed }), *first..=*last)));
        }
    }

    fn board(&self, rows: &[Row]) -> Option<Found> {
        let (size, smallest) = (rows.len(), SMALLEST - usize::from(self.game.is_some()));
        let votes = |&width: &usize| rows.iter().take(LARGEST).filter(|row| row.width() == width).count();
        let expected = rows.iter().take(LARGEST).map(Row::width).max_by_key(votes)?;
        Some(match rows.iter().find(|row| row.width() != expected) {
            _ if size < smallest || !(SMALLEST - 1..=LARGEST).contains(&expected) => return None,
            Some(row) => Err(Problem::Ragged { found: row.width(), expected }.at(row.line)),
            None if size != expected => Err(Problem::NotSquare { rows: size, columns: expected }.at(rows[0].line)),
            None => meaning::of_square(rows, self.game),
        })
    }
}

fn string_row(text: &str, line: usize) -> Option<Row<'_>> {
    let text = Some(text).filter(|text| (SMALLEST - 1..line::MAX_LINE_BYTES).contains(&text.len()))?;
    let is_spelled_out = if text.contains(' ') { text.split(' ').any(str::is_empty) } else { text.contains('#') };
    let cells = match line::read(text) {
        _ if is_spelled_out => text.matches(|_| true).map(str::trim).collect(),
        Kind::Cells(row) => row.cells,
        _ => return None,
    };
    Some(Row { cells, line, ..Row::default() })
}
