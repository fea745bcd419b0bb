//! The boards in nested lists, whether JSON or a program holds them.

use super::line::{self, Line, Row};
use super::{Found, Problem, layout, meaning};
use crate::game::AnyGame;
use crate::games::queens::{MAX_SIZE, MIN_SIZE};

/// What stands under a name with one of these in it is a puzzle's answer, unless there is nothing else.
const ANSWERS: [&str; 3] = ["solution", "solved", "answer"];

pub struct Node {
    /// The key or the variable that holds it.
    pub name: String,
    pub line: usize,
    pub content: Content,
}

pub enum Content {
    Item(String),
    List(Vec<Node>),
}

impl Node {
    fn item(&self) -> Option<&str> {
        if let Content::Item(text) = &self.content { Some(text) } else { None }
    }

    fn children(&self) -> &[Self] {
        if let Content::List(children) = &self.content { children } else { &[] }
    }

    /// Its items, if it is a list of nothing else.
    fn items(&self) -> Option<Vec<&str>> {
        self.children().iter().map(|child| Some(child.item()?.trim())).collect()
    }

    fn row(&self) -> Option<Row<'_>> {
        let cells = match self.item() {
            Some(text) if text.contains(' ') && text.split(' ').any(str::is_empty) => {
                text.matches(|_| true).map(str::trim).collect()
            }
            Some(text) => match line::read(text) {
                Line::Cells(row) => row.cells,
                _ => return None,
            },
            None => self.items()?,
        };
        (cells.len() >= MIN_SIZE - 1).then_some(Row { cells, line: self.line, ..Row::default() })
    }

    /// The board that this very list is: a list of rows, or of all its cells.
    fn board(&self, game: Option<AnyGame>) -> Option<Found> {
        let children = self.children();
        let size = children.len().isqrt();
        // A shorter list may be one row.
        if children.len() > MAX_SIZE && size * size == children.len() && size <= MAX_SIZE {
            let cells = self.items().filter(|cells| cells.iter().all(|cell| cell.len() < MAX_SIZE / 2))?;
            let rows = cells.chunks(size).map(|cells| Row { cells: cells.to_vec(), line: self.line, ..Row::default() });
            return Some(meaning::of_square(&rows.collect::<Vec<_>>(), game));
        }
        // Words beside lists are a program's own, such as `new` and `vec!`.
        let are_lists = children.iter().any(|child| child.children().len() > 1);
        let rows = children.iter().filter(|child| !are_lists || child.children().len() > 1).map(Self::row);
        let rows: Vec<Row> = rows.collect::<Option<_>>().filter(|rows: &Vec<Row>| rows.len() >= MIN_SIZE)?;
        let size = rows.len();
        let expected = rows
            .iter()
            .map(Row::width)
            .max_by_key(|&own| rows.iter().take(MAX_SIZE).filter(|row| row.width() == own).count())?;
        let found = match rows.iter().find(|row| row.width() != expected) {
            _ if expected > MAX_SIZE => return None,
            Some(row) => Err(Problem::Ragged { found: row.width(), expected }.at(row.line)),
            None if size != expected => Err(Problem::NotSquare { rows: size, columns: expected }.at(rows[0].line)),
            None => return Some(meaning::of_square(&rows, game)),
        };
        // A list of other words is no broken board.
        Some(found).filter(|_| are_lists)
    }

    /// Every board in it.
    pub fn boards(&self, game: Option<AnyGame>) -> Vec<Found> {
        match &self.content {
            Content::Item(text) if text.len() < MIN_SIZE * MIN_SIZE => Vec::new(),
            Content::Item(text) => layout::Puzzles::new(text, game)
                .filter_map(Result::ok)
                .map(|parsed| Ok(super::Parsed { line: self.line, ..parsed }))
                .collect(),
            Content::List(children) => self.board(game).map_or_else(|| boards_of(children, game), |found| vec![found]),
        }
    }
}

/// The boards of several values, without their answers.
pub fn boards_of(nodes: &[Node], game: Option<AnyGame>) -> Vec<Found> {
    let is_answer =
        |node: &Node| ANSWERS.iter().any(|word| node.name.to_lowercase().replace("unsolved", "").contains(word));
    let of = |answers: bool| -> Vec<Found> {
        nodes.iter().filter(|node| is_answer(node) == answers).flat_map(|node| node.boards(game)).collect()
    };
    Some(of(false)).filter(|found| !found.is_empty()).unwrap_or_else(|| of(true))
}
