//! Moves as plain data.

use std::fmt::{self, Display, Formatter};

use serde::ser::SerializeMap;

use crate::button::{Button, NamedKey};
use crate::puzzle::Cell;
use crate::puzzle::Mark;

/// A button of the page, beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// An on-screen key, which enters this character in the selected cell.
    Key(char),
    /// The switch with this name, which changes a mode of the page.
    Switch(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Clicks a cell to change its mark, some times over without a pause.
    Click(Cell, Button, u8),
    /// Clicks a cell so that the keys that follow go to it.
    Select(Cell),
    /// Presses in one cell, moves in a straight line to another, and lets go.
    Drag(Cell, Cell),
    /// The same, but the button stays down, so that the next trace can go on from there.
    Trace(Cell, Cell),
    /// A drag from the first cell, through the second, to the third.
    Sweep(Cell, Cell, Cell),
    Press(Control),
    Type(char),
    Tap(NamedKey),
    /// The key for the switch of this name.
    Shortcut(char, &'static str),
}

/// Some gestures, and the marks that they should leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The cell that reports name.
    pub cell: Cell,
    /// What reports call the mark that is left there.
    pub name: String,
    pub gestures: Vec<Gesture>,
    pub leaves: Vec<(Cell, Mark)>,
}

impl Gesture {
    /// How many clicks and keys it takes.
    pub fn events(self) -> u32 {
        if let Self::Click(_, _, times) = self { times.into() } else { 1 }
    }

    /// The cells that the pointer goes to, in order.
    pub fn path(self) -> Vec<Cell> {
        match self {
            Self::Click(cell, ..) | Self::Select(cell) => vec![cell],
            Self::Drag(from, to) | Self::Trace(from, to) => vec![from, to],
            Self::Sweep(from, through, to) => vec![from, through, to],
            Self::Press(_) | Self::Type(_) | Self::Tap(_) | Self::Shortcut(..) => Vec::new(),
        }
    }

    /// The cell that it clicks, or starts from.
    pub fn cell(self) -> Option<Cell> {
        self.path().first().copied()
    }

    pub fn is_drag(self) -> bool {
        self.path().len() > 1
    }

    pub fn needs_keyboard(self) -> bool {
        matches!(self, Self::Type(_) | Self::Tap(_) | Self::Shortcut(..))
    }
}

impl Move {
    /// A move that changes one cell.
    pub fn on(cell: Cell, mark: Mark, name: impl Into<String>, gestures: Vec<Gesture>) -> Self {
        Self { cell, name: name.into(), gestures, leaves: vec![(cell, mark)] }
    }

    /// How many clicks and keys it takes.
    pub fn events(&self) -> u32 {
        self.gestures.iter().map(|gesture| gesture.events()).sum()
    }

    pub fn changes(&self, cell: Cell) -> bool {
        self.leaves.iter().any(|&(changed, _)| changed == cell)
    }

    fn actions(&self) -> Vec<String> {
        self.gestures.iter().map(Gesture::to_string).collect()
    }
}

impl Display for Gesture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Click(_, button, times) => {
                f.write_str(if button == Button::Right { "right-click" } else { "click" })?;
                if times > 1 { write!(f, " x{times}") } else { Ok(()) }
            }
            Self::Select(_) => f.write_str("click"),
            Self::Drag(_, to) | Self::Trace(_, to) => write!(f, "drag to {to}"),
            Self::Press(Control::Key(character)) => write!(f, "press {character}"),
            Self::Press(Control::Switch(name)) => write!(f, "press {name}"),
            Self::Sweep(_, through, to) => write!(f, "drag through {through} to {to}"),
            Self::Type(character) | Self::Shortcut(character, _) => write!(f, "type {character}"),
            Self::Tap(key) => write!(f, "type {key:?}"),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({})", self.cell, self.name, self.actions().join(", "))
    }
}

/// As an object with the keys `cell`, `mark` and `actions`.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("cell", &self.cell)?;
        map.serialize_entry("mark", &self.name)?;
        map.serialize_entry("actions", &self.actions())?;
        map.end()
    }
}
