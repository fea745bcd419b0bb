//! A Tango board: its givens, and the signs between its cells.

use crate::puzzle::{Cell, Mark, Side};

pub const SUN: Mark = Mark::Symbol(1);
pub const MOON: Mark = Mark::Symbol(2);
/// The sides that a board may have.
pub const SIZES: [usize; 6] = [4, 6, 8, 10, 12, 14];

/// An `=` or an `x` on the side between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sign {
    pub side: Side,
    pub is_equal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) size: usize,
    /// A sun, a moon or nothing in each cell, row by row.
    pub(super) givens: Vec<Mark>,
    /// In order, and at most one a side.
    pub(super) signs: Vec<Sign>,
}

/// A row or a column.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub is_row: bool,
    pub index: usize,
}

impl Sign {
    pub fn symbol(self) -> char {
        if self.is_equal { '=' } else { 'x' }
    }

    /// The mark that it demands across from `mark`.
    pub fn demands(self, mark: Mark) -> Mark {
        if self.is_equal { mark } else { opposite(mark) }
    }
}

impl Board {
    pub fn new(size: usize, givens: Vec<Mark>, mut signs: Vec<Sign>) -> Result<Self, String> {
        Self::check_size(size)?;
        signs.sort_unstable();
        signs.dedup();
        if let Some(Side { first, second }) =
            signs.windows(2).find(|pair| pair[0].side == pair[1].side).map(|pair| pair[0].side)
        {
            return Err(format!("there is both an = and an x between {first} and {second}; take one out"));
        }
        Ok(Self { size, givens, signs })
    }

    pub fn check_size(size: usize) -> Result<(), String> {
        let mistake = format!(
            "a Tango board has an even number of cells a side, from 4 to 14, and this one has {size}; check the rows"
        );
        if SIZES.contains(&size) { Ok(()) } else { Err(mistake) }
    }

    pub fn signs(&self) -> &[Sign] {
        &self.signs
    }

    pub(super) fn sign_between(&self, a: Cell, b: Cell) -> Option<Sign> {
        let side = Side::between(a, b)?;
        self.signs.binary_search_by_key(&side, |sign| sign.side).ok().map(|index| self.signs[index])
    }

    /// The first rule that `marks` break, as a clause, and the cells that show it.
    pub(super) fn broken_rule(&self, marks: &[Mark]) -> Option<(String, Vec<Cell>)> {
        let mark = |cell: Cell| marks[cell.index(self.size)];
        for sign in &self.signs {
            let Side { first, second } = sign.side;
            if is_symbol(mark(first)) && mark(second) == opposite(sign.demands(mark(first))) {
                return Some((
                    format!("the {} between {first} and {second} is broken", sign.symbol()),
                    vec![first, second],
                ));
            }
        }
        for (line, symbol) in Line::all(self.size).flat_map(|line| [(line, SUN), (line, MOON)]) {
            let cells = line.cells(self.size);
            if let Some(three) = cells.windows(3).find(|three| three.iter().all(|&cell| mark(cell) == symbol)) {
                return Some((format!("{line} has three {}s together", name(symbol)), three.to_vec()));
            }
            if cells.iter().filter(|&&cell| mark(cell) == symbol).count() > self.size / 2 {
                return Some((format!("{line} has too many {}s", name(symbol)), cells));
            }
        }
        None
    }
}

impl Line {
    /// The rows, and then the columns.
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        [true, false].into_iter().flat_map(move |is_row| (0..size).map(move |index| Self { is_row, index }))
    }

    pub fn cells(self, size: usize) -> Vec<Cell> {
        (0..size)
            .map(|along| if self.is_row { Cell::new(self.index, along) } else { Cell::new(along, self.index) })
            .collect()
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", if self.is_row { "row" } else { "column" }, self.index + 1)
    }
}

pub fn is_symbol(mark: Mark) -> bool {
    mark == SUN || mark == MOON
}

pub fn opposite(mark: Mark) -> Mark {
    if mark == SUN { MOON } else { SUN }
}

pub fn name(mark: Mark) -> &'static str {
    match mark {
        SUN => "sun",
        MOON => "moon",
        _ => "empty",
    }
}

pub fn letter(mark: Mark) -> char {
    match mark {
        SUN => 'S',
        MOON => 'M',
        _ => '.',
    }
}
