//! A Patches board, its clues, and the rectangles on it.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use crate::game::check_size;
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark, Side, links};

pub const SIZES: RangeInclusive<usize> = 3..=12;

/// The shape that a clue asks for. A square is neither wide nor tall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Square,
    Wide,
    Tall,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub cell: Cell,
    pub form: Form,
    pub area: Option<usize>,
    /// Its badge's colour, if it came from a picture.
    pub colour: Option<Rgb>,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch {
    /// Its top left cell.
    pub corner: Cell,
    pub height: usize,
    pub width: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) size: usize,
    /// In the order of their cells.
    pub(super) clues: Vec<Clue>,
}

impl Form {
    pub fn word(self) -> &'static str {
        ["square", "wide", "tall", "any"][self as usize]
    }
}

impl Clue {
    /// Whether a patch has the shape and the area that this asks for.
    pub fn fits(&self, patch: Patch) -> bool {
        [Form::Any, patch.form()].contains(&self.form) && self.area.is_none_or(|area| area == patch.area())
    }
}

/// As "the wide 6 at row 1, column 2".
impl Display for Clue {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let form = if self.form == Form::Any { String::new() } else { format!("{} ", self.form.word()) };
        write!(f, "the {form}{} at {}", self.area.map_or("clue".into(), |area| area.to_string()), self.cell)
    }
}

impl Patch {
    /// The patch with these opposite corners.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        let corner = Cell::new(a.row.min(b.row), a.col.min(b.col));
        Self { corner, height: a.row.abs_diff(b.row) + 1, width: a.col.abs_diff(b.col) + 1 }
    }

    /// Its bottom right cell.
    pub fn last(self) -> Cell {
        Cell::new(self.corner.row + self.height - 1, self.corner.col + self.width - 1)
    }

    pub fn area(self) -> usize {
        self.height * self.width
    }

    pub fn form(self) -> Form {
        match self.width.cmp(&self.height) {
            std::cmp::Ordering::Equal => Form::Square,
            std::cmp::Ordering::Greater => Form::Wide,
            std::cmp::Ordering::Less => Form::Tall,
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.corner.row) < self.height && cell.col.wrapping_sub(self.corner.col) < self.width
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(move |at| Cell::new(self.corner.row + at / self.width, self.corner.col + at % self.width))
    }

    /// Its row, column, height and width.
    pub fn numbers(self) -> [usize; 4] {
        [self.corner.row, self.corner.col, self.height, self.width]
    }

    /// The patches that `marks` show, in the order of their corners. Joined cells that are no rectangle are left out.
    pub fn all_in(marks: &[Mark]) -> Vec<Self> {
        let size = marks.len().isqrt();
        let groups = Side::components(size, links::joined(marks));
        let mut patches = Vec::new();
        for (first, group) in groups.iter().enumerate().filter(|&(at, _)| marks[at].number() != 0) {
            let last = groups.iter().rposition(|other| other == group).unwrap_or(first);
            let patch = Self::spanning(Cell::at(first, size), Cell::at(last, size));
            if groups.iter().filter(|&other| other == group).count() == patch.area()
                && patch.cells().all(|cell| groups[cell.index(size)] == *group)
            {
                patches.push(patch);
            }
        }
        patches
    }

    /// The marks that some patches leave on a board.
    pub fn marks(size: usize, patches: &[Self]) -> Vec<Mark> {
        let is_inner =
            |side: &Side| patches.iter().any(|patch| patch.contains(side.first) && patch.contains(side.second));
        links::marks(size, patches.iter().flat_map(|patch| patch.cells()), Side::all(size).filter(is_inner))
    }
}

/// As "rows 1 to 2, column 3".
impl Display for Patch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", span("row", self.corner.row, self.height), span("column", self.corner.col, self.width))
    }
}

fn span(line: &str, first: usize, count: usize) -> String {
    if count == 1 { format!("{line} {}", first + 1) } else { format!("{line}s {} to {}", first + 1, first + count) }
}

impl Board {
    /// A mistake says the cause and the next step.
    pub fn new(size: usize, mut clues: Vec<Clue>) -> Result<Self, String> {
        check_size("Patches", SIZES, size)?;
        clues.sort_by_key(|clue| clue.cell);
        for (at, &Clue { cell, area, .. }) in clues.iter().enumerate() {
            if cell.row >= size || cell.col >= size {
                return Err(format!("{cell} is off a board of {size} a side; check the clues"));
            } else if at > 0 && clues[at - 1].cell == cell {
                return Err(format!("{cell} has two clues; give each a cell of its own"));
            } else if let Some(area) = area.filter(|area| !(1..=size * size).contains(area)) {
                return Err(format!("the clue at {cell} asks for {area} cells; write 1 to {}", size * size));
            }
        }
        if clues.is_empty() {
            return Err("a Patches board needs at least one clue; add them".into());
        }
        Ok(Self { size, clues })
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The clues in a patch, by their place among all.
    pub fn clues_in(&self, patch: Patch) -> impl Iterator<Item = usize> {
        (0..self.clues.len()).filter(move |&clue| patch.contains(self.clues[clue].cell))
    }

    /// Every patch that fits a clue and holds no other.
    pub fn placements(&self, clue: &Clue) -> Vec<Patch> {
        let Cell { row, col } = clue.cell;
        let corners = Patch::spanning(Cell::new(0, 0), clue.cell).cells();
        let lasts = Patch::spanning(Cell::new(row, col), Cell::new(self.size - 1, self.size - 1)).cells();
        let patches = corners.flat_map(|corner| lasts.clone().map(move |last| Patch::spanning(corner, last)));
        patches.filter(|&patch| clue.fits(patch) && self.clues_in(patch).nth(1).is_none()).collect()
    }
}
