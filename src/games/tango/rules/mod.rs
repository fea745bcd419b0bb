//! The rules of thumb of Tango. All but the chain look at one row or column at a time.

mod counts;
mod neighbours;

use super::board::{Board, Line, MOON, SUN, is_symbol, letter, name, opposite};
use super::{draw, solver};
use crate::explain::Difficulty::{self, Easy, Hard, Medium};
use crate::explain::trial::{self, Trial};
use crate::explain::{self, Deduction, Detail, Entry, Rule, Step};
use crate::puzzle::{Cell, Mark};
use crate::render::Scene;
use crate::words::sentence;

/// Simplest first.
const IN_A_LINE: [Rule<State>; 8] = [
    (neighbours::sign, Easy),
    (neighbours::pair, Easy),
    (neighbours::sandwich, Easy),
    (counts::full, Easy),
    (neighbours::equal_pair, Medium),
    (counts::with_opposite_pairs, Medium),
    (counts::no_room_for_equal_pair, Medium),
    (counts::only_filling, Hard),
];

#[derive(Clone)]
pub struct State {
    board: Board,
    pub marks: Vec<Mark>,
}

impl State {
    pub fn new(board: &Board, marks: &[Mark]) -> Self {
        let marks = marks.iter().zip(&board.givens).map(|(&mark, &given)| if is_symbol(mark) { mark } else { given });
        Self { board: board.clone(), marks: marks.collect() }
    }

    pub fn step_in_a_line(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        explain::first_step(&IN_A_LINE, self, limit)
    }

    /// The symbol in a cell, if it has one.
    fn symbol(&self, cell: Cell) -> Option<Mark> {
        Some(self.marks[cell.index(self.board.size)]).filter(|&mark| is_symbol(mark))
    }

    /// Each line that is not full, with its cells.
    fn open_lines(&self) -> impl Iterator<Item = (Line, Vec<Cell>)> {
        let lines = Line::all(self.board.size).map(|line| (line, line.cells(self.board.size)));
        lines.filter(|(_, cells)| cells.iter().any(|&cell| self.symbol(cell).is_none()))
    }

    fn chain(&self) -> Option<Step> {
        let open = Mark::Empty.cells_in(&self.marks).into_iter();
        let suppositions = open.flat_map(|cell| {
            [SUN, MOON].map(|mark| Step { place: vec![entry(cell, mark)], ..Step::new("", String::new()) })
        });
        let found = trial::shortest(self, suppositions, Medium)?;
        let (cell, wrong) = (found.supposed.place[0].cell, mark_of(found.supposed.place[0]));
        let forced =
            found.steps.iter().map(|step| format!("a {} at {}", name(mark_of(step.place[0])), step.place[0].cell));
        let forced = forced.collect::<Vec<_>>().join(", then ");
        let because = format!("a {} at {cell} would force {forced}, until {}", name(wrong), found.contradiction);
        Some(placing("chain", because, cell, opposite(wrong), found.evidence))
    }
}

impl Deduction for State {
    fn next_step(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        self.step_in_a_line(limit).or_else(|| Some(((limit == Hard).then(|| self.chain())??, Hard)))
    }

    fn apply(&mut self, step: &Step) {
        step.place.iter().for_each(|&entry| self.marks[entry.cell.index(self.board.size)] = mark_of(entry));
    }

    fn is_finished(&self) -> bool {
        self.marks.iter().all(|&mark| is_symbol(mark))
    }

    fn is_open(&self, entry: Entry) -> bool {
        self.symbol(entry.cell).is_none()
    }

    fn draw(&self, step: Option<&Step>, scene: &mut Scene) {
        draw::board(&self.board, &self.marks, scene);
        step.into_iter().for_each(|step| {
            draw::step(&step.evidence, step.place.iter().map(|&entry| (entry.cell, mark_of(entry))), scene)
        });
    }
}

impl Trial for State {
    fn contradiction(&self) -> Option<(String, Vec<Cell>)> {
        self.board.broken_rule(&self.marks).or_else(|| {
            let (line, cells) =
                self.open_lines().find(|&(line, _)| solver::fillings(&self.board, line, &self.marks).is_empty())?;
            Some((format!("{line} cannot be filled"), cells))
        })
    }
}

/// A symbol with which the board cannot be finished.
pub fn mistake(board: &Board, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
    // Of several solutions, the player may be on the way to another than the one in hand.
    if solver::solve(&Board { givens: State::new(board, marks).marks, ..board.clone() })
        .is_ok_and(|found| found.first().is_some())
    {
        return None;
    }
    let wrong: Vec<Cell> = Cell::all(board.size)
        .filter(|cell| marks[cell.index(board.size)] == opposite(answer[cell.index(board.size)]))
        .collect();
    let plain = board
        .broken_rule(marks)
        .and_then(|(rule, cells)| Some((*wrong.iter().find(|cell| cells.contains(cell))?, rule, cells)));
    let (cell, reason, others) =
        plain.or_else(|| Some((*wrong.first()?, "the board cannot be finished with it".into(), Vec::new())))?;
    let mark = marks[cell.index(board.size)];
    let text = format!("The {} at {cell} is wrong: {reason}, so change it.", name(mark));
    Some(Step::mistake(cell, Some(entry(cell, mark)), text).against(others))
}

fn entry(cell: Cell, mark: Mark) -> Entry {
    Entry { cell, detail: Detail::Letter(letter(mark)) }
}

pub fn mark_of(entry: Entry) -> Mark {
    if entry.detail == Detail::Letter(letter(SUN)) { SUN } else { MOON }
}

/// The step that puts `mark` in `cell`, for the reason given.
fn placing(rule: &'static str, because: String, cell: Cell, mark: Mark, evidence: Vec<Cell>) -> Step {
    let text = sentence(format!("{because}, so {cell} is a {}", name(mark)));
    Step { place: vec![entry(cell, mark)], evidence, ..Step::new(rule, text) }
}
