//! Lists as programs write them: in brackets, braces or parentheses, with any code around them.

use super::nested::{self, Content, Node};
use super::{Found, line, named};
use crate::game::{AnyGame, Line};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
const SEPARATORS: [char; 4] = [',', ';', '=', ':'];
/// No board lies deeper, so a text that does is no program's.
const MAX_DEPTH: usize = 32;
/// A longer text is a list of puzzles, which is read a line at a time.
const MAX_BYTES: usize = 16 << 20;

/// The boards in a text's lists, and the plain ones between those. Empty if the lists hold none.
pub fn puzzles(text: &str, game: Option<AnyGame>) -> Vec<Found> {
    if text.len() > MAX_BYTES || !text.contains(OPENERS) {
        return Vec::new();
    }
    let mut lines: Vec<Line> =
        (1..).zip(line::lines(text)).map(|(number, line)| (number, line::uncommented(line).unwrap_or(""))).collect();
    let with_boards = Lists::read(&lines).into_iter().flatten().filter(|(list, _)| !list.boards(game).is_empty());
    let (lists, spans): (Vec<Node>, Vec<usize>) = with_boards.unzip();
    let mut found = nested::boards_of(&lists, game);
    if !found.is_empty() {
        for (list, last) in lists.iter().zip(spans) {
            lines[list.line - 1..last].iter_mut().for_each(|line| line.1 = "");
        }
        // The rest is mostly code, so its faults are none.
        found.extend(named::unnamed(&lines, game).into_iter().filter(Result::is_ok));
        found.sort_by_key(|found| found.as_ref().map_or_else(|error| error.line, |parsed| parsed.line));
    }
    found
}

#[derive(Default)]
struct Lists {
    /// The lists that are not yet closed, outermost first: each one's name, first line and members.
    open: Vec<(String, usize, Vec<Node>)>,
    /// The outermost lists, each with its last line.
    closed: Vec<(Node, usize)>,
    /// What stood before the latest `=` or `:`.
    name: String,
    /// Whether anything has stood since the latest comma or opener.
    has_member: bool,
}

impl Lists {
    fn read(lines: &[Line]) -> Option<Vec<(Node, usize)>> {
        let mut lists = Self::default();
        for &(number, line) in lines {
            let mut rest = line.trim();
            while let Some(first) = rest.chars().next() {
                let (token, after) = rest.split_at(token_length(rest, first));
                rest = after.trim_start();
                match first {
                    _ if OPENERS.contains(&first) => lists.open(number)?,
                    _ if CLOSERS.contains(&first) => lists.close(number),
                    ',' if !lists.has_member => lists.add(number, Content::Item(String::new())),
                    _ if SEPARATORS.contains(&first) => {}
                    _ if rest.starts_with(['=', ':', '[']) && first.is_alphabetic() || rest.starts_with(':') => {
                        lists.name += token
                    }
                    _ => lists.add(number, Content::Item(token.trim_matches(QUOTES).replace("\\n", "\n"))),
                }
                lists.has_member &= first != ',';
            }
        }
        Some(lists.closed)
    }

    fn open(&mut self, line: usize) -> Option<()> {
        self.open.push((self.name.clone(), line, Vec::new()));
        self.has_member = false;
        (self.open.len() <= MAX_DEPTH).then_some(())
    }

    fn close(&mut self, last: usize) {
        let Some((name, line, members)) = self.open.pop() else { return };
        // The brackets of a type, as in `solution[9][9]`, leave the name to the list after them.
        self.name = if members.len() > 1 { String::new() } else { name.clone() };
        self.has_member = true;
        let list = Node { name, line, content: Content::List(members) };
        match self.open.last_mut() {
            Some((_, _, members)) => members.push(list),
            None => self.closed.push((list, last)),
        }
    }

    fn add(&mut self, line: usize, content: Content) {
        if let Some((_, _, members)) = self.open.last_mut() {
            members.push(Node { name: std::mem::take(&mut self.name), line, content });
        }
        self.has_member = true;
    }
}

/// The bytes of the string, the sign or the word that a text starts with.
fn token_length(text: &str, first: char) -> usize {
    let is_sign = |letter: char| [&OPENERS[..], &CLOSERS, &SEPARATORS].iter().any(|signs| signs.contains(&letter));
    let quoted = QUOTES.contains(&first).then(|| text[1..].find(first)).flatten();
    quoted.map_or_else(
        || {
            text.find(|letter: char| letter.is_whitespace() || is_sign(letter))
                .unwrap_or(text.len())
                .max(first.len_utf8())
        },
        |inside| inside + 2,
    )
}
