//! The buttons of the mouse, and the keys that type nothing.

use std::cmp::Ordering;

use crate::puzzle::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Button {
    #[default]
    Left,
    Right,
}

impl Button {
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedKey {
    Escape,
    Left,
    Up,
    Right,
    Down,
    Enter,
}

impl NamedKey {
    /// The arrow that leads from a cell to its neighbour.
    pub fn towards(from: Cell, to: Cell) -> Self {
        match (to.row.cmp(&from.row), to.col < from.col) {
            (Ordering::Less, _) => Self::Up,
            (Ordering::Greater, _) => Self::Down,
            (_, true) => Self::Left,
            (_, false) => Self::Right,
        }
    }

    /// Its number in X11, which the portals use too.
    pub fn keysym(self) -> u32 {
        [0xff1b, 0xff51, 0xff52, 0xff53, 0xff54, 0xff0d][self as usize]
    }
}
