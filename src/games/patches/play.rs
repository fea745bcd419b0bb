//! Patches moves: click each wrong patch away, and drag each missing one from a corner to the opposite one.

use super::{Board, Patch};
use crate::button::Button;
use crate::game::player::Player;
use crate::game::{Gesture, Move};
use crate::puzzle::{Cell, Mark, Side, links};

pub struct PatchesPlayer {
    board: Board,
    /// Smallest first, so that the first drag is short, in case the board is only a picture.
    solution: Vec<Patch>,
    answer: Vec<Mark>,
}

impl PatchesPlayer {
    pub fn new(board: &Board, mut solution: Vec<Patch>) -> Self {
        // A page may want something else for a patch of one cell, so those say nothing about the page and go last.
        solution.sort_by_key(|patch| (patch.area() == 1, patch.height + patch.width));
        Self { board: board.clone(), answer: Patch::marks(board.size, &solution), solution }
    }

    /// One click for each group of joined cells that has a wrong one.
    fn removals(&self, marks: &[Mark]) -> Vec<Move> {
        let size = self.board.size;
        let groups = Side::components(size, links::joined(marks));
        let mut moves: Vec<Move> = Vec::new();
        for (cell, &mark) in Cell::all(size).zip(marks) {
            if mark.number() != 0 && !self.accepts(cell, mark) && !moves.iter().any(|made| made.changes(cell)) {
                let group = Cell::all(size).filter(|other| groups[other.index(size)] == groups[cell.index(size)]);
                let click = Move::on(cell, Mark::Empty, "remove patch", vec![Gesture::Click(cell, Button::Left, 1)]);
                moves.push(Move { leaves: group.map(|other| (other, Mark::Empty)).collect(), ..click });
            }
        }
        moves
    }

    /// A page may treat a drag from a clue differently, so it starts at the corner that is farthest from it.
    fn drag(&self, patch: Patch) -> Move {
        let (first, last) = (patch.corner, patch.last());
        let clue = self.board.clues_in(patch).next().map_or(last, |clue| self.board.clues[clue].cell);
        let (rows, cols) = (far_and_near(first.row, last.row, clue.row), far_and_near(first.col, last.col, clue.col));
        let (from, to) = (Cell::new(rows.0, cols.0), Cell::new(rows.1, cols.1));
        Move {
            cell: from,
            name: format!("{}×{} patch", patch.height, patch.width),
            gestures: vec![Gesture::Drag(from, to)],
            leaves: patch.cells().map(|cell| (cell, self.answer[cell.index(self.board.size)])).collect(),
        }
    }
}

fn far_and_near(first: usize, last: usize, clue: usize) -> (usize, usize) {
    if clue - first >= last - clue { (first, last) } else { (last, first) }
}

impl Player for PatchesPlayer {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        self.answer[cell.index(self.board.size)] == mark
    }

    fn plan(&self, marks: &[Mark], _: bool) -> Vec<Move> {
        let is_right = |cell: Cell| self.accepts(cell, marks[cell.index(self.board.size)]);
        let missing = self.solution.iter().filter(|patch| !patch.cells().all(is_right));
        self.removals(marks).into_iter().chain(missing.map(|&patch| self.drag(patch))).collect()
    }
}
