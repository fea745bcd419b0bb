//! Zip moves: take back what is wrong, then draw the path in the way that the page takes.

use super::Board;
use super::board::shared_start;
use crate::button::{Button, NamedKey};
use crate::config::theme::ZipWay;
use crate::game::player::{Effect, HasControl, Player};
use crate::game::{Gesture, Halt, Move};
use crate::puzzle::links::straight;
use crate::puzzle::{Cell, Mark};

/// After this many moves in a row that show nothing, the page is taken not to go on from the path's head.
const LOSSES_TO_RESTART: usize = 3;
/// Until the page has answered there are only three tries, and starting again needs the last.
const FIRST_LOSSES_TO_RESTART: usize = 2;

/// Pages differ in how they take a path back. These are tried in turn.
#[derive(Clone, Copy)]
enum Undo {
    /// A click on the last right cell.
    Click,
    /// A drag from the head back along the path.
    Drag,
    /// A click on disc 1.
    Restart,
}

const UNDOS: [Undo; 3] = [Undo::Click, Undo::Drag, Undo::Restart];
/// One loss may be chance.
const TRIES: usize = 2;

pub struct ZipPlayer {
    board: Board,
    solution: Vec<Cell>,
    answer: Vec<Mark>,
    /// The way that a theme states, or that a move onward has landed in.
    way: Option<ZipWay>,
    has_landed: bool,
    /// Moves onward that showed nothing, in a row.
    losses: usize,
    /// Moves back that showed nothing. Each way of taking back gets `TRIES`.
    undo_losses: usize,
}

impl ZipPlayer {
    pub fn new(board: &Board, solution: Vec<Cell>, way: Option<ZipWay>) -> Self {
        Self {
            answer: board.marks(&solution),
            board: board.clone(),
            solution,
            way,
            has_landed: false,
            losses: 0,
            undo_losses: 0,
        }
    }

    /// The path on the board. A cell that cannot be made out is taken to have the links that its neighbours show.
    fn drawn(&self, marks: &[Mark]) -> Vec<Cell> {
        let size = self.board.size;
        let last_taken = self.solution.iter().rposition(|cell| marks[cell.index(size)].number() != 0);
        let likely = self.board.marks(&self.solution[..last_taken.map_or(0, |last| last + 1)]);
        let known = marks.iter().zip(likely).map(|(&seen, likely)| if seen == Mark::Unclear { likely } else { seen });
        self.board.path(&known.collect::<Vec<_>>())
    }

    /// The move that turns the path `before` into the path `after`.
    fn step(&self, cell: Cell, name: &str, gesture: Gesture, before: &[Cell], after: &[Cell]) -> Move {
        let marks = self.board.marks(before).into_iter().zip(self.board.marks(after));
        let changed = Cell::all(self.board.size).zip(marks).filter(|(_, (old, new))| old != new);
        let leaves = changed.map(|(cell, (_, new))| (cell, new)).collect();
        Move { cell, name: name.into(), gestures: vec![gesture], leaves }
    }

    /// Until a way is known, the second try is a click. No key is tried, since the board may be a picture.
    fn way(&self) -> ZipWay {
        self.way.unwrap_or(if self.losses == 1 { ZipWay::Click } else { ZipWay::Drag })
    }

    /// The move that makes the path of `length` cells longer by `more`.
    fn onward(&self, length: usize, more: usize) -> Move {
        let (head, to) = (self.solution[length - 1], self.solution[length + more - 1]);
        let gesture = match self.way() {
            ZipWay::Drag => Gesture::Trace(head, to),
            ZipWay::Click => Gesture::Click(to, Button::Left, 1),
            ZipWay::Arrows => Gesture::Tap(NamedKey::towards(head, to)),
        };
        let mut step = self.step(head, "path", gesture, &self.solution[..length], &self.solution[..length + more]);
        if self.way() == ZipWay::Arrows && !self.has_landed {
            step.gestures.insert(0, Gesture::Select(head));
        }
        step
    }

    fn restart(&self, marks: &[Mark]) -> Move {
        let start = self.solution[0];
        let taken = Cell::all(self.board.size).zip(marks).filter(|(cell, mark)| *cell == start || mark.number() != 0);
        let leaves = taken.map(|(cell, _)| (cell, Mark::Empty)).collect();
        Move { leaves, ..Move::on(start, Mark::Empty, "start again", vec![Gesture::Click(start, Button::Left, 1)]) }
    }

    /// The moves that take `drawn` back to its first `right` cells or fewer, and how many cells they leave.
    fn take_back(&self, marks: &[Mark], drawn: &[Cell], right: usize, longest: usize) -> (Vec<Move>, usize) {
        match UNDOS[self.undo_losses / TRIES % UNDOS.len()] {
            Undo::Click => {
                let (cell, kept) = (drawn[right - 1], &drawn[..right]);
                (vec![self.step(cell, "back to here", Gesture::Click(cell, Button::Left, 1), drawn, kept)], right)
            }
            Undo::Drag => {
                let (mut moves, mut length) = (Vec::new(), drawn.len());
                while length > right {
                    let backwards: Vec<Cell> = drawn[right - 1..length].iter().rev().copied().collect();
                    let (head, before) = (drawn[length - 1], &drawn[..length]);
                    length -= straight(&backwards).min(longest);
                    let gesture = Gesture::Trace(head, drawn[length - 1]);
                    moves.push(self.step(head, "take back", gesture, before, &drawn[..length]));
                }
                (moves, right)
            }
            Undo::Restart => (vec![self.restart(marks)], 1),
        }
    }
}

impl Player for ZipPlayer {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        self.answer[cell.index(self.board.size)] == mark
    }

    fn plan(&self, marks: &[Mark], hurry: bool) -> Vec<Move> {
        let drawn = self.drawn(marks);
        let right = shared_start(&drawn, &self.solution).max(1);
        let has_strays =
            Cell::all(self.board.size).zip(marks).any(|(c, mark)| mark.number() != 0 && !drawn.contains(&c));
        let patience = if self.has_landed { LOSSES_TO_RESTART } else { FIRST_LOSSES_TO_RESTART };
        let is_stuck = right > 1 && right < self.solution.len() && self.losses >= patience;
        // A path that runs under something only seems to be broken.
        let is_all_right = marks.iter().zip(&self.answer).all(|(seen, right)| seen.number() & !right.number() == 0);
        let is_hidden = marks.contains(&Mark::Unclear) || has_strays && is_all_right && self.has_landed;
        if is_hidden && (drawn.len() > right || has_strays || is_stuck) {
            return Vec::new();
        }
        let (mut moves, mut length) = if drawn.len() > right {
            self.take_back(marks, &drawn, right, if hurry && self.has_landed { usize::MAX } else { 1 })
        } else if has_strays || is_stuck {
            (vec![self.restart(marks)], 1)
        } else {
            (Vec::new(), right)
        };
        while length < self.solution.len() {
            // The first drag is short, in case the board is only a picture.
            let is_trusted = hurry && (self.has_landed || !moves.is_empty()) && self.way() == ZipWay::Drag;
            let more = if is_trusted { straight(&self.solution[length - 1..]) } else { 1 };
            moves.push(self.onward(length, more));
            length += more;
        }
        moves
    }

    fn is_vouched_for(&self) -> bool {
        self.way == Some(ZipWay::Arrows)
    }

    fn landed(&mut self, effect: &Effect) {
        self.undo_losses -= self.undo_losses % TRIES;
        self.way = if effect.empties { self.way } else { Some(self.way()) };
        (self.has_landed, self.losses) = (true, 0);
    }

    fn lost(&mut self, effect: &Effect, _: HasControl) -> Result<(), Halt> {
        match (effect.after == effect.before, effect.empties) {
            (false, _) => self.losses = 0,
            (true, false) => self.losses += 1,
            // Until the page has answered, there is only one try for each way.
            (true, true) => self.undo_losses += if self.has_landed { 1 } else { TRIES },
        }
        Ok(())
    }
}
