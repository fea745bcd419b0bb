//! The rules of thumb of Sudoku.

mod locked;
mod singles;
mod subsets;
mod x_wing;

use super::{Board, Shape, draw, symbol};
use crate::explain::Difficulty::{self, Easy, Hard, Medium};
use crate::explain::chain::{self, Wording};
use crate::explain::{self, Deduction, Detail, Entry, EntryId, Kind, Need, NeedId, Position, Rule, Step};
use crate::puzzle::{Cell, Mark};
use crate::render::Scene;
use crate::words::list;

/// Simplest first.
const RULES: [Rule<Position>; 8] = [
    (singles::last_gap, Easy),
    (singles::hidden, Easy),
    (singles::naked, Easy),
    (locked::find, Medium),
    (subsets::pair, Medium),
    (subsets::triple, Medium),
    (x_wing::find, Hard),
    (|position| chain::find(position, &WORDING), Hard),
];

const WORDING: Wording = Wording {
    entry: entry_name,
    forced: |position, _, entry| format!("force {}", entry_name(position, entry)),
    squeezed: |position, need, out| {
        let cells = list(position.cells(out.iter().copied()), "and");
        format!(
            "leave {} in {} only places that rule it out of {cells}",
            digits(position, &[need]),
            position.name(need)
        )
    },
    lack: |position, need| {
        position.needs[need].digit.map_or("no digit".into(), |digit| format!("no place for {}", symbol(digit)))
    },
    conclusion: "that digit is out there",
};

pub struct State {
    puzzle: Board,
    position: Position,
    marks: Vec<Mark>,
}

impl State {
    pub fn new(puzzle: &Board, marks: &[Mark]) -> Self {
        let (size, shape) = (puzzle.size(), puzzle.shape());
        let digits: Vec<Option<u8>> = (1..=size as u8).map(|digit| Some(shape.value(digit))).collect();
        let id =
            |cell: Cell, value: Option<u8>| cell.index(size) * size + usize::from(shape.digit(value.unwrap_or(1))) - 1;
        let boxes: Vec<String> = (0..size).map(|index| box_name(index, shape.box_cols(), shape.box_rows())).collect();
        let mut needs = Need::of_units(size, &digits, &boxes, |cell| shape.box_of(cell), id);
        needs.extend(Cell::all(size).map(|cell| {
            let entries = digits.iter().map(|&digit| id(cell, digit)).collect();
            Need { kind: Kind::Cell, index: cell.index(size), digit: None, name: cell.to_string(), entries }
        }));
        let entries =
            Cell::all(size).flat_map(|cell| digits.iter().flatten().map(move |&value| Entry::digit(cell, value)));
        let mut position = Position::new(entries.collect(), needs, |_| Vec::new());
        for (cell, mark) in Cell::all(size).zip(marks).filter(|(_, mark)| mark.number() > 0) {
            position.place(Entry::digit(cell, shape.value(mark.number())));
        }
        Self { puzzle: puzzle.clone(), position, marks: marks.to_vec() }
    }
}

impl Deduction for State {
    fn next_step(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        explain::first_step(&RULES, &self.position, limit)
    }

    fn apply(&mut self, step: &Step) {
        self.position.apply(step);
        for &entry in &step.place {
            self.marks[entry.cell.index(self.puzzle.size())] = Mark::Symbol(self.puzzle.shape().digit(digit_of(entry)));
        }
    }

    fn is_finished(&self) -> bool {
        self.position.is_finished()
    }

    fn is_open(&self, entry: Entry) -> bool {
        self.position.is_open(entry)
    }

    fn draw(&self, step: Option<&Step>, scene: &mut Scene) {
        draw::board(&self.puzzle, &self.marks, scene);
        draw::reasoning(self.position.open_entries(), step, scene);
    }

    /// Pencil marks are not read.
    fn sought_instead(&self, step: &Step) -> Option<&'static str> {
        step.place.is_empty().then_some("digit")
    }
}

/// A digit that is not the solution's. One that is repeated goes first.
pub fn mistake(shape: Shape, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
    let (size, mark) = (shape.size(), |cell: Cell| marks[cell.index(shape.size())]);
    let house = |cell: Cell, other: Cell| match other {
        _ if other == cell || mark(other) != mark(cell) => None,
        Cell { row, .. } if row == cell.row => Some(format!("row {}", row + 1)),
        Cell { col, .. } if col == cell.col => Some(format!("column {}", col + 1)),
        _ => (shape.box_of(other) == shape.box_of(cell)).then(|| "its box".into()),
    };
    let clash = |cell: Cell| Cell::all(size).find_map(|other| Some((other, house(cell, other)?)));
    let wrong =
        Cell::all(size).filter(|&cell| matches!(mark(cell), Mark::Symbol(_)) && mark(cell) != answer[cell.index(size)]);
    let cell = wrong.min_by_key(|&cell| clash(cell).is_none())?;
    let (value, (other, house)) = (shape.value(mark(cell).number()), clash(cell).unzip());
    let (digit, article) = (symbol(value), if "8AEF".contains(symbol(value)) { "an" } else { "a" });
    let reason = house.map_or("the board cannot be finished with it".into(), |house| {
        format!("{house} already has {article} {digit}")
    });
    let text = format!("The {digit} at {cell} is wrong: {reason}, so take it out.");
    Some(Step::mistake(cell, Some(Entry::digit(cell, value)), text).against(other))
}

/// Steps hold digits as they are written.
pub fn digit_of(entry: Entry) -> u8 {
    if let Detail::Digit(digit) = entry.detail { digit } else { 0 }
}

fn size(position: &Position) -> usize {
    position.needs[0].entries.len()
}

fn entry_name(position: &Position, entry: EntryId) -> String {
    format!("{} at {}", symbol(digit_of(position.entries[entry])), position.entries[entry].cell)
}

/// The digits that some needs ask for: "2, 5 and 7".
fn digits(position: &Position, needs: &[NeedId]) -> String {
    list(needs.iter().filter_map(|&need| position.needs[need].digit).map(symbol), "and")
}

/// By its place where there are words for that, and otherwise by its number in reading order.
fn box_name(index: usize, down: usize, across: usize) -> String {
    let word = |[first, middle, last]: [&'static str; 3], at: usize, count: usize| match at {
        0 => first,
        _ if at + 1 == count => last,
        _ => middle,
    };
    if down > 3 || across > 3 {
        return format!("box {}", index + 1);
    }
    let height = word(["top", "middle", "bottom"], index / across, down);
    match (height, word(["left", "centre", "right"], index % across, across)) {
        ("middle", "centre") => "the centre box".into(),
        (_, side) => format!("the {height} {side} box"),
    }
}
