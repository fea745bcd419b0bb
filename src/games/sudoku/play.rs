//! Sudoku moves: a cell and its digit, by key or by the page's number pad, in the order that the page takes.

use super::read::controls;
use crate::button::Button;
use crate::config::theme::SudokuWay;
use crate::game::player::{Effect, FindControls, HasControl, Player};
use crate::game::{Control, Gesture, Halt, Move, Stop};
use crate::games::sudoku;
use crate::pixels::{ImageRect, Picture};
use crate::puzzle::{Cell, Mark, Solutions};
use crate::vision::Grid;
use crate::vision::ocr::Ocr;

/// Pages that have a key for Notes mode use this one.
const NOTES_KEY: char = 'n';
const NOTES: &str = "Notes";
/// The second is by the key, if keys work, and the others by the page's button if it has one.
const NOTES_TRIES: u32 = 4;

pub struct SudokuPlayer {
    solution: sudoku::Board,
    way: SudokuWay,
    /// A theme states that way.
    is_stated: bool,
    /// A digit has landed in it, so a lost move is no reason to change it.
    way_works: bool,
    /// The cell that a key has left selected, for the pad's first try. On some pages a second click would deselect it.
    selected: Option<Cell>,
    /// What the next move does first, to leave Notes mode.
    leave_notes: Option<Gesture>,
    notes_tries: u32,
    /// The cell of the latest move, if it then showed some other digit than the one entered.
    odd: Option<Cell>,
    /// Cells that did so twice running, and what they showed. The page's figure is more likely misread than wrong.
    misread: Vec<(Cell, Mark)>,
}

fn pad_key(digit: u8) -> Control {
    Control::Key(sudoku::symbol(digit))
}

fn find_controls(control: Control, ocr: &mut Ocr, grid: &Grid, picture: &Picture) -> Vec<(Control, ImageRect)> {
    match control {
        Control::Switch(_) => {
            controls::notes_button(grid, picture, ocr).map(|label| (control, label)).into_iter().collect()
        }
        Control::Key(_) => {
            (1..).map(pad_key).zip(controls::number_pad(grid, picture, ocr).unwrap_or_default()).collect()
        }
    }
}

impl SudokuPlayer {
    /// Only for a puzzle with one solution. Several mean that a digit was missed, and any of them would be a guess.
    pub fn new(puzzle: &sudoku::Board, way: Option<SudokuWay>) -> Option<Self> {
        let solution = puzzle.solve().ok().filter(Solutions::is_unique)?.into_first()?;
        Some(Self {
            solution,
            way: way.unwrap_or_default(),
            is_stated: way.is_some(),
            way_works: false,
            selected: None,
            leave_notes: None,
            notes_tries: 0,
            odd: None,
            misread: Vec::new(),
        })
    }

    fn enter(&self, cell: Cell) -> Move {
        let digit = self.solution.digit(cell);
        let symbol = self.solution.shape().symbol(digit);
        let select = Some(Gesture::Select(cell)).filter(|_| self.selected != Some(cell));
        let press = Some(Gesture::Press(Control::Key(symbol)));
        let gestures = match self.way {
            SudokuWay::Keys => [select, self.leave_notes, Some(Gesture::Type(symbol.to_ascii_lowercase()))],
            SudokuWay::Pad => [select, self.leave_notes, press],
            SudokuWay::PadFirst => [self.leave_notes, press, Some(Gesture::Click(cell, Button::Left, 1))],
        };
        Move::on(cell, Mark::Symbol(digit), symbol, gestures.into_iter().flatten().collect())
    }

    fn try_leaving_notes(&mut self, has_control: HasControl) -> Result<(), Halt> {
        let by_pad = self.way != SudokuWay::Keys;
        let by_button = (by_pad || self.notes_tries != 1) && has_control(Control::Switch(NOTES))?;
        if self.notes_tries == NOTES_TRIES || by_pad && !by_button {
            return Err(Stop::Mode(NOTES).into());
        }
        self.leave_notes =
            Some(if by_button { Gesture::Press(Control::Switch(NOTES)) } else { Gesture::Shortcut(NOTES_KEY, NOTES) });
        self.notes_tries += 1;
        Ok(())
    }
}

impl Player for SudokuPlayer {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        mark == Mark::Symbol(self.solution.digit(cell))
    }

    fn plan(&self, marks: &[Mark], _hurry: bool) -> Vec<Move> {
        let cells = Cell::all(self.solution.size()).zip(marks.iter().copied());
        let mut open: Vec<_> =
            cells.filter(|&(cell, mark)| !self.accepts(cell, mark) && !self.misread.contains(&(cell, mark))).collect();
        // Wrong digits go first, since some pages refuse a digit that conflicts. But Notes mode shows only in an empty
        // cell, so until a digit has landed those come before all.
        open.sort_by_key(|&(_, mark)| match mark {
            Mark::Empty if !self.way_works => 0,
            Mark::Symbol(_) => 1,
            _ => 2,
        });
        open.into_iter().map(|(cell, _)| self.enter(cell)).collect()
    }

    fn control_finder(&self) -> FindControls {
        find_controls
    }

    fn is_vouched_for(&self) -> bool {
        self.is_stated
    }

    fn avoid_keys(&mut self, has_control: HasControl) -> Result<(), Halt> {
        if !self.is_stated && has_control(pad_key(1))? {
            self.way = SudokuWay::Pad;
        }
        Ok(())
    }

    fn is_entry(&self, mark: Mark) -> bool {
        matches!(mark, Mark::Symbol(_))
    }

    fn landed(&mut self, _: &Effect) {
        (self.way_works, self.selected, self.leave_notes, self.odd) = (true, None, None, None);
    }

    fn abandoned(&mut self) {
        (self.selected, self.leave_notes) = (None, None);
    }

    fn lost(&mut self, effect: &Effect, has_control: HasControl) -> Result<(), Halt> {
        let &Effect { cell, sent, before, after, redrawn, astray, .. } = effect;
        self.selected = None;
        if matches!(sent, Some(Gesture::Select(_))) {
            // A click that enters a digit by itself has taken the one that was chosen before.
            if !self.way_works && after != before && self.is_entry(after) {
                self.way = SudokuWay::PadFirst;
            }
            return Ok(());
        }
        self.leave_notes = None;
        if astray {
            self.landed(effect);
            return Ok(());
        }
        let odd_again = self.odd.take() == Some(cell);
        if matches!(after, Mark::Symbol(_)) && (odd_again || before != after) {
            self.landed(effect);
            if odd_again {
                self.misread.push((cell, after));
            } else {
                self.odd = Some(cell);
            }
            return Ok(());
        }
        if redrawn && [before, after].contains(&Mark::Note) {
            return self.try_leaving_notes(has_control);
        }
        self.way = match self.way {
            way if self.way_works || self.is_stated => way,
            SudokuWay::Keys if has_control(pad_key(1))? => {
                self.selected = Some(cell);
                SudokuWay::Pad
            }
            SudokuWay::Pad => SudokuWay::Keys,
            way => way,
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A 4×4 board that lacks its first two digits, 1 and 2.
    fn player() -> (SudokuPlayer, Vec<Mark>) {
        let digits = vec![0, 0, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
        let marks = digits.iter().map(|&digit| if digit == 0 { Mark::Empty } else { Mark::Symbol(digit) }).collect();
        let board = sudoku::Board::new(sudoku::Shape::new(2, 2).unwrap(), digits).unwrap();
        (SudokuPlayer::new(&board, None).unwrap(), marks)
    }

    /// Loses the first planned move, whose cell then shows `after`, and returns the next.
    fn lose(player: &mut SudokuPlayer, marks: &mut [Mark], after: Mark, has_controls: bool) -> Result<String, Halt> {
        let cell = player.plan(marks, true)[0].cell;
        let before = std::mem::replace(&mut marks[cell.index(4)], after);
        player.lost(&Effect { cell, before, after, redrawn: true, ..Effect::default() }, &mut |_| Ok(has_controls))?;
        Ok(player.plan(marks, true)[0].to_string())
    }

    #[test]
    fn a_puzzle_with_several_solutions_is_not_played() {
        let blank = sudoku::Board::new(sudoku::Shape::new(2, 2).unwrap(), vec![0; 16]).unwrap();
        assert!(SudokuPlayer::new(&blank, None).is_none());
    }

    #[test]
    fn a_digit_that_is_twice_read_as_another_does_not_hold_up_the_rest() {
        let (mut player, mut marks) = player();
        let mut next = || lose(&mut player, &mut marks, Mark::Symbol(4), true).unwrap();
        assert_eq!([next(), next()], ["row 1, column 1: 1 (click, type 1)", "row 1, column 2: 2 (click, type 2)"]);
    }

    #[test]
    fn notes_mode_without_a_button_is_tried_by_key_and_then_named() {
        let (mut player, mut marks) = player();
        let mut outcomes = std::iter::repeat_with(|| lose(&mut player, &mut marks, Mark::Note, false)).take(10);
        assert_eq!(outcomes.next().unwrap().unwrap(), "row 1, column 2: 2 (click, type n, type 2)");
        assert!(outcomes.any(|outcome| matches!(outcome, Err(Halt::Stop(Stop::Mode(NOTES))))));
    }
}
