//! The rules of thumb of Zip. A step places links and closes sides.

mod forced;
mod onward;
mod supposed;

use super::board::{shared_start, sides};
use super::solver::{self, Pieces, SEARCH_STEPS};
use super::{Board, draw};
use crate::explain::Difficulty::{self, Easy, Hard, Medium};
use crate::explain::{self, Deduction, Detail, Entry, Rule, Step};
use crate::puzzle::{Cell, Mark, Side};
use crate::render::Scene;
use crate::render::colours::{DARK_INK, HIGHLIGHTER, PLACED};

/// Simplest first.
const RULES: [Rule<State>; 4] =
    [(forced::exits, Easy), (forced::banned, Easy), (supposed::at_once, Medium), (supposed::chain, Hard)];
const EVIDENCE_OPACITY: f32 = 0.3;

#[derive(Clone)]
pub struct State {
    board: std::rc::Rc<Board>,
    pieces: Pieces,
    /// Within a supposition, banned sides are closed without a word.
    is_supposing: bool,
}

/// A link across a side, as its upper or left cell and then the other.
fn entry(side: Side) -> Entry {
    Entry { cell: side.first, detail: Detail::Pair(side.second.row, side.second.col) }
}

pub fn side(entry: &Entry) -> Option<Side> {
    let Detail::Pair(row, col) = entry.detail else { return None };
    Side::between(entry.cell, Cell::new(row, col))
}

/// Which way `to` lies from its neighbour `from`.
fn way(from: Cell, to: Cell) -> &'static str {
    match (to.row == from.row, to < from) {
        (true, true) => "left",
        (true, false) => "right",
        (false, true) => "up",
        (false, false) => "down",
    }
}

impl State {
    pub fn new(board: &Board, marks: &[Mark]) -> Self {
        let mut pieces = Pieces::new(board);
        pieces.follow(&board.path(marks));
        Self { board: board.clone().into(), pieces, is_supposing: false }
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::at(index, self.board.size)
    }

    fn entry(&self, a: usize, b: usize) -> Entry {
        entry(Side { first: self.cell(a.min(b)), second: self.cell(a.max(b)) })
    }

    /// The piece that starts at disc 1: all that a player can draw.
    fn path(&self) -> Vec<Cell> {
        self.pieces.piece(self.board.numbers[0].index(self.board.size))
    }

    /// The cells that still need a link. The path's head is first, since a step there can be drawn.
    fn ends(&self) -> impl Iterator<Item = usize> {
        let head = self.path().last().filter(|_| !self.is_supposing).map(|head| head.index(self.board.size));
        let others = (0..self.board.size.pow(2)).filter(move |&cell| Some(cell) != head);
        head.into_iter().chain(others).filter(|&cell| self.pieces.wanted[cell] > 0)
    }

    /// Every undecided side, as its two cells.
    fn open_sides(&self) -> impl Iterator<Item = (usize, usize)> {
        self.ends().flat_map(|a| self.pieces.exits(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }
}

impl Deduction for State {
    fn next_step(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        explain::first_step(&RULES, self, limit)
    }

    fn apply(&mut self, step: &Step) {
        let size = self.board.size;
        step.cross.iter().filter_map(side).map(|side| side.indices(size)).for_each(|[a, b]| self.pieces.close(a, b));
        for side in step.place.iter().filter_map(side) {
            // A link that is banned closes its side instead, which leaves the cell that needed it a dead end.
            if !self.pieces.follow(&[side.first, side.second]) {
                self.pieces.close(side.first.index(size), side.second.index(size));
            }
        }
        if self.is_supposing {
            (0..size * size).for_each(|cell| _ = self.pieces.close_banned(cell));
        }
    }

    fn is_finished(&self) -> bool {
        self.pieces.is_finished()
    }

    fn draw(&self, step: Option<&Step>, scene: &mut Scene) {
        let size = self.board.size;
        if self.is_finished() {
            return draw::board(&self.board, &self.board.marks(&self.path()), scene);
        }
        draw::grid(scene);
        step.iter().flat_map(|step| &step.evidence).for_each(|&cell| scene.fill(cell, HIGHLIGHTER, EVIDENCE_OPACITY));
        for side in Side::all(size).filter(|side| !self.board.walls.contains(side)) {
            let [a, b] = side.indices(size);
            if self.pieces.links(a).any(|linked| linked == b) {
                draw::link(side, draw::LINK_WIDTH, draw::LINK, scene);
            } else if !self.pieces.is_open(a, b) && self.pieces.wanted[a] > 0 && self.pieces.wanted[b] > 0 {
                draw::cross(side, false, scene);
            }
        }
        if let Some(step) = step {
            step.known.iter().filter_map(side).for_each(|side| draw::link(side, draw::LINK_WIDTH, draw::LINK, scene));
            step.place.iter().filter_map(side).for_each(|side| draw::link(side, draw::LINK_WIDTH, PLACED, scene));
            step.cross.iter().filter_map(side).for_each(|side| draw::cross(side, true, scene));
        }
        draw::clues(&self.board, DARK_INK, scene);
    }

    fn is_open(&self, entry: Entry) -> bool {
        side(&entry).map(|side| side.indices(self.board.size)).is_some_and(|[a, b]| self.pieces.is_open(a, b))
    }

    fn hint(&self) -> Option<Step> {
        self.onward().filter(|_| !self.is_finished())
    }

    fn has_small_steps(&self) -> bool {
        true
    }
}

/// The first step of the player's path after which the board cannot be finished.
pub fn mistake(board: &Board, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
    let path = board.path(marks);
    if let Some((cell, _)) = Cell::all(board.size).zip(marks).find(|(c, mark)| mark.number() != 0 && !path.contains(c))
    {
        return Some(Step::mistake(cell, None, format!("The line at {cell} does not start at the 1, so take it off.")));
    }
    // Of several solutions, the player may be on the way to another than the one in hand.
    let is_lost = |&end: &usize| solver::search(board, &path[..=end], SEARCH_STEPS).is_ok_and(|found| found.is_empty());
    let wrong = (shared_start(&path, &board.path(answer)).max(1)..path.len()).find(is_lost)?;
    let (from, to) = (path[wrong - 1], path[wrong]);
    let due = 1 + path[..wrong].iter().filter(|&&cell| board.number_at(cell).is_some()).count();
    let reason = match board.number_at(to) {
        _ if board.has_wall(from, to) => "it crosses a wall".into(),
        Some(number) if number != due => format!("it reaches the {number} before the {due}"),
        Some(number) if number == board.numbers.len() => "it reaches the last number with cells left over".into(),
        _ => "the board cannot be finished that way".into(),
    };
    let text =
        format!("The path is wrong where it goes {} from {from}: {reason}, so take it back there.", way(from, to));
    Some(Step::mistake(from, sides(&[from, to]).next().map(entry), text))
}
