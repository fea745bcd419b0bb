//! The rules of thumb of Queens.

mod confined;
mod last_cell;
mod wipe_out;

use super::{Board, CROSS, QUEEN, QueensBoard, draw};
use crate::explain::Difficulty::{self, Easy, Hard, Medium};
use crate::explain::chain::{self, Wording};
use crate::explain::{self, Deduction, Entry, Need, Position, Rule, Step};
use crate::puzzle::{Cell, Mark};
use crate::render::Scene;
use crate::words::list;

/// Simplest first.
const RULES: [Rule<Position>; 6] = [
    (last_cell::find, Easy),
    (confined::one, Easy),
    (confined::two, Medium),
    (wipe_out::find, Medium),
    (confined::more, Medium),
    (|position| chain::find(position, &WORDING), Hard),
];

const WORDING: Wording = Wording {
    entry: |position, entry| format!("a queen at {}", position.entries[entry].cell),
    forced: |position, need, entry| {
        format!("force the queen of {} to {}", position.name(need), position.entries[entry].cell)
    },
    squeezed: |position, need, out| {
        let cells = list(position.cells(out.iter().copied()), "and");
        format!("leave {} only cells that rule out {cells}", position.name(need))
    },
    lack: |_, _| "no cell".into(),
    conclusion: "that cell is out",
};

pub struct State {
    board: QueensBoard,
    position: Position,
    marks: Vec<Mark>,
}

impl State {
    pub fn new(board: &QueensBoard, marks: &[Mark]) -> Self {
        let size = board.regions.size();
        let needs = Need::of_units(
            size,
            &[None],
            &board.region_names(),
            |cell| board.regions.region(cell),
            |cell, _| cell.index(size),
        );
        let mut position =
            Position::new(Cell::all(size).map(Entry::plain).collect(), needs, |Entry { cell, .. }| {
                let corners = Cell::all(size)
                    .filter(|other| other.row.abs_diff(cell.row) == 1 && other.col.abs_diff(cell.col) == 1);
                corners.map(|other| other.index(size)).collect()
            });
        QUEEN.cells_in(marks).into_iter().for_each(|cell| position.place(Entry::plain(cell)));
        CROSS.cells_in(marks).into_iter().for_each(|cell| position.cross(Entry::plain(cell)));
        Self { board: board.clone(), position, marks: marks.to_vec() }
    }
}

impl Deduction for State {
    fn next_step(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        explain::first_step(&RULES, &self.position, limit)
    }

    fn apply(&mut self, step: &Step) {
        self.position.apply(step);
        for (entries, mark) in [(&step.place, QUEEN), (&step.cross, CROSS)] {
            entries.iter().for_each(|entry| self.marks[entry.cell.index(self.board.regions.size())] = mark);
        }
    }

    fn is_finished(&self) -> bool {
        self.position.is_finished()
    }

    fn is_open(&self, entry: Entry) -> bool {
        self.position.is_open(entry)
    }

    fn draw(&self, step: Option<&Step>, scene: &mut Scene) {
        draw::board(&self.board, &self.marks, scene);
        step.into_iter().for_each(|step| draw::step(step, scene));
    }
}

/// A queen or a cross with which the board cannot be finished.
pub fn mistake(board: &Board, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
    let (placed, crosses, needed) = (QUEEN.cells_in(marks), CROSS.cells_in(marks), QUEEN.cells_in(answer));
    let clash = |cell: Cell| placed.iter().find(|&&other| board.attacks(cell, other));
    // Of several solutions, the player may be on the way to another than the one in hand.
    match board.can_be_finished(&placed, &crosses) {
        Ok(true) => return None,
        Err(_)
            if placed.iter().all(|&cell| clash(cell).is_none())
                && !board.solve().is_ok_and(|found| found.is_unique()) =>
        {
            let text = "The search limit was reached before your marks could be checked; take some off, or see a \
                 solution with `queensbot solve`.";
            return Some(Step::new(Step::STUCK, text.into()));
        }
        Ok(false) | Err(_) => {}
    }
    let wrong = placed.iter().filter(|cell| !needed.contains(cell));
    if let Some(&cell) = wrong.min_by_key(|&&cell| clash(cell).is_none()) {
        let reason = match clash(cell) {
            None => "the board cannot be finished with it".into(),
            Some(other) if other.row == cell.row => format!("row {} already has a queen", cell.row + 1),
            Some(other) if other.col == cell.col => format!("column {} already has a queen", cell.col + 1),
            Some(&other) if board.region(other) == board.region(cell) => "its region already has a queen".into(),
            Some(other) => format!("it touches the queen at {other}"),
        };
        let text = format!("The queen at {cell} is wrong: {reason}, so take it off.");
        return Some(Step::mistake(cell, Some(Entry::plain(cell)), text).against(clash(cell).copied()));
    }
    let &cell = crosses.iter().find(|cell| needed.contains(cell))?;
    Some(Step::mistake(
        cell,
        None,
        format!("The cross at {cell} is wrong: that cell cannot be ruled out, so take it off."),
    ))
}
