//! Patches moves: click each wrong patch away, and drag each missing one in the way that the page takes.

use super::board::Form;
use super::{Board, Patch};
use crate::button::Button;
use crate::config::theme::PatchesWay;
use crate::game::player::{Effect, HasControl, Player};
use crate::game::{Gesture, Halt, Move};
use crate::puzzle::{Cell, Mark, Side, links};

/// One loss may be chance.
const TRIES: u32 = 2;

pub struct PatchesPlayer {
    board: Board,
    /// Smallest first, so that the first drag is short, in case the board is only a picture.
    solution: Vec<Patch>,
    answer: Vec<Mark>,
    way: PatchesWay,
    /// A drag has landed that the other ways would have made differently.
    is_proven: bool,
    /// Drags in a row that showed nothing.
    losses: u32,
}

impl PatchesPlayer {
    pub fn new(board: &Board, mut solution: Vec<Patch>, way: Option<PatchesWay>) -> Self {
        // A page may want something else for a patch of one cell, so those say nothing about the page and go last.
        solution.sort_by_key(|patch| (patch.area() == 1, patch.height + patch.width));
        let (answer, is_proven) = (Patch::marks(board.size, &solution), way.is_some());
        Self { board: board.clone(), answer, solution, way: way.unwrap_or_default(), is_proven, losses: 0 }
    }

    fn clue_of(&self, patch: Patch) -> Cell {
        self.board.clues_in(patch).next().map_or(patch.corner, |clue| self.board.clues[clue].cell)
    }

    /// One click for each group of joined cells that has a wrong one, unless it is among the patches to be grown.
    fn removals(&self, marks: &[Mark], kept: &[Patch]) -> Vec<Move> {
        let size = self.board.size;
        let groups = Side::components(size, links::joined(marks));
        let mut moves: Vec<Move> = Vec::new();
        for (cell, &mark) in Cell::all(size).zip(marks) {
            let is_settled = moves.iter().any(|made| made.changes(cell)) || kept.iter().any(|kept| kept.contains(cell));
            if mark.number() != 0 && !self.accepts(cell, mark) && !is_settled {
                let group = Cell::all(size).filter(|other| groups[other.index(size)] == groups[cell.index(size)]);
                let click = Move::on(cell, Mark::Empty, "remove patch", vec![Gesture::Click(cell, Button::Left, 1)]);
                moves.push(Move { leaves: group.map(|other| (other, Mark::Empty)).collect(), ..click });
            }
        }
        moves
    }

    /// The drag towards a patch, and the part of it that is drawn already and is to be grown.
    fn drag(&self, patch: Patch, drawn: &[Patch]) -> (Move, Option<Patch>) {
        let (clue, (first, last)) = (self.clue_of(patch), (patch.corner, patch.last()));
        let [upper, lower] = [Cell::new(first.row, last.col), Cell::new(last.row, first.col)];
        let mut diagonals = [(first, last), (last, first), (upper, lower), (lower, upper)];
        let part = |corner: Cell| Patch::spanning(clue, corner);
        diagonals.sort_by_key(|&(corner, _)| std::cmp::Reverse(part(corner).area()));
        let (far, near) = diagonals[0];
        // A page may refuse a part that lies across its clue's shape. The smaller part goes first, since a last empty cell
        // among patches can look like a cover.
        let suits = |&(corner, _): &(Cell, Cell)| [Form::Square, patch.form()].contains(&part(corner).form());
        let (begin, end) = diagonals.into_iter().rfind(suits).unwrap_or((far, near));
        let begun = diagonals.into_iter().find(|&(corner, _)| drawn.contains(&part(corner)));
        let (gesture, leaves, kept) = match (self.way, begun) {
            // A page may treat a drag from a clue differently, so it starts as far from that as can be.
            (PatchesWay::Corners, _) => (Gesture::Drag(far, near), patch, None),
            _ if near == clue => (Gesture::Drag(clue, far), patch, None),
            (PatchesWay::Sweep, _) => (Gesture::Sweep(clue, end, begin), patch, None),
            (PatchesWay::Grow, Some((done, rest))) => (Gesture::Drag(clue, rest), patch, Some(part(done))),
            (PatchesWay::Grow, None) => (Gesture::Drag(clue, begin), part(begin), None),
        };
        let (size, name) = (self.board.size, format!("{}×{} patch", leaves.height, leaves.width));
        let marks = Patch::marks(size, &[leaves]);
        let leaves = leaves.cells().map(|cell| (cell, marks[cell.index(size)])).collect();
        (Move { cell: gesture.path()[0], name, gestures: vec![gesture], leaves }, kept)
    }
}

impl Player for PatchesPlayer {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        self.answer[cell.index(self.board.size)] == mark
    }

    fn may_fill_itself(&self, cell: Cell) -> bool {
        self.solution.contains(&Patch::spanning(cell, cell))
    }

    fn plan(&self, marks: &[Mark], _: bool) -> Vec<Move> {
        let (drawn, is_right) =
            (Patch::all_in(marks), |cell: Cell| self.accepts(cell, marks[cell.index(self.board.size)]));
        let missing = self.solution.iter().filter(|patch| !patch.cells().all(is_right));
        let (drags, kept): (Vec<Move>, Vec<Option<Patch>>) = missing.map(|&patch| self.drag(patch, &drawn)).unzip();
        [self.removals(marks, &kept.into_iter().flatten().collect::<Vec<_>>()), drags].concat()
    }

    fn landed(&mut self, effect: &Effect) {
        self.is_proven |= match effect.sent {
            Some(Gesture::Drag(from, _)) => self.board.clues.iter().all(|clue| clue.cell != from),
            sent => matches!(sent, Some(Gesture::Sweep(..))),
        };
        self.losses = 0;
    }

    fn lost(&mut self, effect: &Effect, _: HasControl) -> Result<(), Halt> {
        let is_drag = matches!(effect.sent, Some(Gesture::Drag(..) | Gesture::Sweep(..)));
        self.losses += u32::from(is_drag && effect.after == effect.before);
        let next = match self.way {
            PatchesWay::Sweep if matches!(effect.sent, Some(Gesture::Sweep(..))) => PatchesWay::Grow,
            _ if self.losses < TRIES => return Ok(()),
            PatchesWay::Corners => PatchesWay::Sweep,
            PatchesWay::Sweep | PatchesWay::Grow => PatchesWay::Corners,
        };
        if !self.is_proven && (next != PatchesWay::Grow || effect.after != effect.before || self.losses >= TRIES) {
            (self.way, self.losses) = (next, 0);
        }
        Ok(())
    }
}
