//! Moves as plain data, and what a game must say to be played.

use serde::ser::SerializeMap;

use super::queens::QueensGoal;
use super::sudoku::SudokuGoal;
use super::{Result, Stop};
use crate::desktop::Button;
use crate::puzzle::{Cell, sudoku};
use crate::vision::{Content, Mark, Reading};

/// A part of the page beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The number pad's key for a digit.
    Digit(u8),
    /// The switch for pencil marks.
    Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Clicks the move's cell, some times over without a pause.
    Click(Button, u8),
    Press(Control),
    Type(char),
}

/// What changes one cell, and what that cell should then show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    pub actions: Vec<Action>,
    pub expect: Mark,
}

/// A lost move: what its cell showed before, and shows now.
#[derive(Clone, Copy)]
pub struct Loss {
    pub cell: Cell,
    pub before: Mark,
    pub after: Mark,
    /// The mark turned up in another cell.
    pub astray: bool,
}

/// Says whether the page has a control.
pub type HasControl<'a> = &'a mut dyn FnMut(Control) -> Result<bool>;

/// The board wanted, and the way there.
pub trait Goal {
    /// Whether a won board may show `mark` in `cell`.
    fn accepts(&self, cell: Cell, mark: Mark) -> bool;

    /// The moves from `marks` towards the goal, in order. Unless `hurry`, none repeats a click without looking.
    fn plan(&self, marks: &[Mark], hurry: bool) -> Vec<Move>;

    /// Whether `mark`, turning up in another cell, shows that a move that expected it went there.
    fn can_stray(&self, _mark: Mark) -> bool {
        false
    }

    /// Learns that the latest move landed.
    fn landed(&mut self) {}

    /// Learns that the board moved, so that there is no telling how much of the latest move arrived.
    fn abandoned(&mut self) {}

    /// Learns that the latest move did not land, and may change its way of making moves.
    fn lost(&mut self, _loss: Loss, _has_control: HasControl) -> Result<()> {
        Ok(())
    }
}

pub fn goal(reading: &Reading) -> std::result::Result<Box<dyn Goal>, Stop> {
    let goal = match &reading.content {
        Content::Queens(queens) => QueensGoal::new(&queens.board, &reading.marks, reading.theme.clicks).map(boxed),
        Content::Sudoku(sudoku) => SudokuGoal::new(&sudoku.puzzle).map(boxed),
    };
    goal.ok_or(Stop::Unsolvable)
}

fn boxed(goal: impl Goal + 'static) -> Box<dyn Goal> {
    Box::new(goal)
}

/// The moves that win on a page that takes them all.
pub fn moves_to_win(reading: &Reading) -> std::result::Result<Vec<Move>, Stop> {
    Ok(goal(reading)?.plan(&reading.marks, true))
}

impl Move {
    /// How many clicks and keys it takes.
    pub fn events(&self) -> usize {
        self.actions.iter().map(|action| if let Action::Click(_, times) = action { (*times).into() } else { 1 }).sum()
    }

    fn mark_name(&self) -> String {
        match self.expect {
            Mark::Queen => "queen".into(),
            Mark::Cross => "cross".into(),
            Mark::Digit(digit) => sudoku::symbol(digit).into(),
            Mark::Empty | Mark::Pencil | Mark::Unclear => "empty".into(),
        }
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Click(button, times) => {
                f.write_str(if button == Button::Right { "right-click" } else { "click" })?;
                if times > 1 { write!(f, " x{times}") } else { Ok(()) }
            }
            Self::Press(Control::Digit(digit)) => write!(f, "press {}", sudoku::symbol(digit)),
            Self::Press(Control::Notes) => f.write_str("press Notes"),
            Self::Type(character) => write!(f, "type {character}"),
        }
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let actions: Vec<_> = self.actions.iter().map(Action::to_string).collect();
        write!(f, "{}: {} ({})", self.cell, self.mark_name(), actions.join(", "))
    }
}

/// As `{"cell":[0,2],"mark":"queen","actions":["click x2"]}`.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("cell", &self.cell)?;
        map.serialize_entry("mark", &self.mark_name())?;
        map.serialize_entry("actions", &self.actions.iter().map(Action::to_string).collect::<Vec<_>>())?;
        map.end()
    }
}
