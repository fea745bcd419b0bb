//! A theme: how one site's boards look, and how they take clicks.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theme {
    pub name: String,
    pub clicks: Clicks,
    pub pacing: Pacing,
}

/// How a page takes clicks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clicks {
    pub cycle: Cycle,
    /// The button that steps a cell through the cycle.
    pub button: Button,
}

/// What an empty cell becomes, click after click, before it is empty again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cycle {
    #[default]
    CrossQueen,
    QueenCross,
    Queen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Button {
    #[default]
    Left,
    Right,
}

/// The least time that a page needs, in milliseconds. Play starts here, and slows down if it must.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pacing {
    /// Between two clicks on one cell.
    pub click_gap_ms: u16,
    /// Between two moves.
    pub move_gap_ms: u16,
}

#[derive(Debug, thiserror::Error)]
#[error("no such theme")]
pub struct ThemeError;
