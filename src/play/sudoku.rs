//! Sudoku moves: select a cell, then type its digit or press the page's number pad.

use super::moves::{Action, Control, Goal, HasControl, Loss, Move};
use super::{Result, Stop};
use crate::desktop::Button;
use crate::puzzle::{Cell, Solutions, sudoku};
use crate::vision::Mark;

/// One move without effect may be a lost click. After this many in a row, the next remedy is tried.
const TRIES_A_WAY: u32 = 2;
/// Pages that have a key for Notes mode use this one.
const NOTES_KEY: char = 'n';
/// The second is by the key, and the others by the page's button if it has one.
const NOTES_TRIES: u32 = 5;

pub struct SudokuGoal {
    solution: sudoku::Board,
    by_pad: bool,
    /// A digit has landed the present way, so a lost move is no reason to change it.
    way_works: bool,
    /// Moves in a row that changed nothing.
    idle: u32,
    /// What the next move does first, to leave Notes mode.
    leave_notes: Option<Action>,
    notes_tries: u32,
    /// The cell of the latest move, if it then showed some other digit than the one entered.
    odd: Option<Cell>,
    /// Cells that did so twice running, and what they showed. The page's figure is more likely misread than wrong.
    misread: Vec<(Cell, Mark)>,
}

impl SudokuGoal {
    /// Only for a puzzle with one solution. Several mean that a digit was missed, and any of them would be a guess.
    pub fn new(puzzle: &sudoku::Board) -> Option<Self> {
        let solution = puzzle.solve().ok().filter(Solutions::is_unique)?.into_first()?;
        Some(Self {
            solution,
            by_pad: false,
            way_works: false,
            idle: 0,
            leave_notes: None,
            notes_tries: 0,
            odd: None,
            misread: Vec::new(),
        })
    }

    fn enter(&self, cell: Cell) -> Move {
        let digit = self.solution.digit(cell);
        let entry = match self.by_pad {
            true => Action::Press(Control::Digit(digit)),
            false => Action::Type(sudoku::symbol(digit).to_ascii_lowercase()),
        };
        let actions = [Some(Action::Click(Button::Left, 1)), self.leave_notes, Some(entry)];
        Move { cell, actions: actions.into_iter().flatten().collect(), expect: Mark::Digit(digit) }
    }

    fn try_leaving_notes(&mut self, has_control: HasControl) -> Result<()> {
        if self.notes_tries == NOTES_TRIES {
            return Err(Stop::Notes.into());
        }
        let by_button = self.notes_tries != 1 && has_control(Control::Notes)?;
        self.leave_notes = Some(if by_button { Action::Press(Control::Notes) } else { Action::Type(NOTES_KEY) });
        self.notes_tries += 1;
        Ok(())
    }
}

impl Goal for SudokuGoal {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        mark == Mark::Digit(self.solution.digit(cell))
    }

    fn plan(&self, marks: &[Mark], _hurry: bool) -> Vec<Move> {
        let cells = Cell::all(self.solution.size()).zip(marks.iter().copied());
        let mut open: Vec<_> =
            cells.filter(|&(cell, mark)| !self.accepts(cell, mark) && !self.misread.contains(&(cell, mark))).collect();
        // Wrong digits go first, since some pages refuse a digit that conflicts. But Notes mode shows only in an empty
        // cell, so until a digit has landed those come before all.
        open.sort_by_key(|&(_, mark)| match mark {
            Mark::Empty if !self.way_works => 0,
            Mark::Digit(_) => 1,
            _ => 2,
        });
        open.into_iter().map(|(cell, _)| self.enter(cell)).collect()
    }

    fn can_stray(&self, mark: Mark) -> bool {
        matches!(mark, Mark::Digit(_))
    }

    fn landed(&mut self) {
        (self.way_works, self.idle, self.leave_notes, self.odd) = (true, 0, None, None);
    }

    fn abandoned(&mut self) {
        self.leave_notes = None;
    }

    fn lost(&mut self, Loss { cell, before, after, astray }: Loss, has_control: HasControl) -> Result<()> {
        self.leave_notes = None;
        if astray {
            self.landed();
            return Ok(());
        }
        let odd_again = self.odd.take() == Some(cell);
        if matches!(after, Mark::Digit(_)) && (odd_again || before != after) {
            self.landed();
            if odd_again {
                self.misread.push((cell, after));
            } else {
                self.odd = Some(cell);
            }
            return Ok(());
        }
        if (before == Mark::Pencil) != (after == Mark::Pencil) {
            self.idle = 0;
            return self.try_leaving_notes(has_control);
        }
        self.idle += 1;
        if self.way_works || !self.idle.is_multiple_of(TRIES_A_WAY) {
            return Ok(());
        }
        if !self.by_pad && has_control(Control::Digit(1))? {
            self.by_pad = true;
            return Ok(());
        }
        // One pencil mark more among others cannot be seen, so Notes mode is what is left to suspect.
        if after == Mark::Pencil { self.try_leaving_notes(has_control) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A 4×4 board that lacks its first two digits, 1 and 2.
    fn goal() -> (SudokuGoal, Vec<Mark>) {
        let digits = vec![0, 0, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
        let marks = digits.iter().map(|&digit| if digit == 0 { Mark::Empty } else { Mark::Digit(digit) }).collect();
        let board = sudoku::Board::new(sudoku::Shape::new(2, 2).unwrap(), digits).unwrap();
        (SudokuGoal::new(&board).unwrap(), marks)
    }

    /// Loses the first planned move, whose cell then shows `after`, and returns the next.
    fn lose(goal: &mut SudokuGoal, marks: &mut [Mark], after: Mark, has_controls: bool) -> Result<String> {
        let cell = goal.plan(marks, true)[0].cell;
        let before = std::mem::replace(&mut marks[cell.index(4)], after);
        goal.lost(Loss { cell, before, after, astray: false }, &mut |_| Ok(has_controls))?;
        Ok(goal.plan(marks, true)[0].to_string())
    }

    #[test]
    fn a_puzzle_with_several_solutions_is_not_played() {
        let blank = sudoku::Board::new(sudoku::Shape::new(2, 2).unwrap(), vec![0; 16]).unwrap();
        assert!(SudokuGoal::new(&blank).is_none());
    }

    #[test]
    fn a_digit_that_is_twice_read_as_another_does_not_hold_up_the_rest() {
        let (mut goal, mut marks) = goal();
        let mut next = || lose(&mut goal, &mut marks, Mark::Digit(4), true).unwrap();
        assert_eq!([next(), next()], ["row 1, column 1: 1 (click, type 1)", "row 1, column 2: 2 (click, type 2)"]);
    }

    #[test]
    fn notes_mode_without_a_button_is_tried_by_key_and_then_named() {
        let (mut goal, mut marks) = goal();
        let mut outcomes = std::iter::repeat_with(|| lose(&mut goal, &mut marks, Mark::Pencil, false)).take(10);
        assert_eq!(outcomes.next().unwrap().unwrap(), "row 1, column 2: 2 (click, type n, type 2)");
        assert!(outcomes.any(|outcome| matches!(outcome, Err(super::super::Halt::Stop(Stop::Notes)))));
    }
}
