//! A Wend board, and words on it.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::solver::{self, Tilings, words};
use crate::game::check_size;
use crate::puzzle::{Cell, Mark, SearchLimit, Side, links};

pub const SIZES: RangeInclusive<usize> = 3..=10;
/// Set in the symbol of a word's first cell, beside its links.
const START: u8 = 32;

/// A word's cells, from its first letter.
pub type Path = Vec<Cell>;

#[derive(Clone, Debug)]
pub struct Board {
    pub(super) size: usize,
    /// A capital a cell, row by row, or `None` for a wall.
    pub(super) letters: Vec<Option<u8>>,
    /// The words' lengths, if they are known.
    pub(super) lengths: Option<Vec<usize>>,
    tilings: OnceLock<Result<Tilings, SearchLimit>>,
}

impl Board {
    /// A mistake says the cause and the next step.
    pub fn new(letters: Vec<Option<u8>>, lengths: Option<Vec<usize>>) -> Result<Self, String> {
        let (size, count) = (letters.len().isqrt(), letters.iter().flatten().count());
        check_size("Wend", SIZES, size)?;
        let (shortest, longest) = words::LENGTHS.into_inner();
        if count < shortest {
            return Err("this board has too few letters for a word; fill them in".into());
        } else if let Some(length) = lengths.iter().flatten().find(|length| !words::LENGTHS.contains(length)) {
            return Err(format!(
                "words have {shortest} to {longest} letters, and one here has {length}; check the lengths"
            ));
        } else if let Some(sum) = lengths.as_ref().map(|all| all.iter().sum::<usize>()).filter(|&sum| sum != count) {
            return Err(format!("the lengths add up to {sum}, and the board has {count} letters; check both"));
        }
        Ok(Self { size, letters, lengths, tilings: OnceLock::new() })
    }

    pub(super) fn letter(&self, cell: Cell) -> Option<u8> {
        self.letters[cell.index(self.size)]
    }

    pub fn word(&self, path: &[Cell]) -> String {
        path.iter().filter_map(|&cell| self.letter(cell)).map(char::from).collect()
    }

    /// As in "CATS and DOGS".
    pub(super) fn listed(&self, paths: &[Path]) -> String {
        crate::words::list(paths.iter().map(|path| self.word(path)), "and")
    }

    pub(super) fn tilings(&self) -> Result<&Tilings, SearchLimit> {
        self.tilings.get_or_init(|| solver::solve(self)).as_ref().map_err(|&limit| limit)
    }

    /// The tiling that is clearly the best.
    pub(super) fn answer(&self) -> Option<&[Path]> {
        Some(self.tilings().ok().filter(|found| found.is_clear)?.best.first()?)
    }

    /// The words on a board in the order of the lengths, or else the shortest first.
    pub(super) fn in_order(&self, answer: &[Mark]) -> Vec<Path> {
        let mut rest = paths(answer);
        rest.sort_by_key(Vec::len);
        let take = |&length: &usize| rest.iter().position(|path| path.len() == length).map(|at| rest.remove(at));
        let listed: Vec<Path> = self.lengths.iter().flatten().filter_map(take).collect();
        [listed, rest].concat()
    }

    /// Checks that some paths could have been drawn, right or not.
    pub(super) fn check_paths(&self, paths: &[Path]) -> Result<(), String> {
        let cells = paths.concat();
        let mut steps = paths.iter().flat_map(|path| path.windows(2));
        if let Some(cell) = cells.iter().find(|&&cell| self.letter(cell).is_none()) {
            Err(format!("a drawn word runs through the wall at {cell}; correct it"))
        } else if let Some((_, cell)) = cells.iter().enumerate().find(|&(at, cell)| cells[..at].contains(cell)) {
            Err(format!("{cell} is drawn over twice; take one out"))
        } else if let Some(pair) = steps.find(|pair| Side::between(pair[0], pair[1]).is_none()) {
            Err(format!("a drawn word jumps from {} to {}; give every cell on its way", pair[0], pair[1]))
        } else {
            Ok(())
        }
    }
}

/// The marks that some words leave.
pub fn marks(size: usize, paths: &[Path]) -> Vec<Mark> {
    let mut marks = links::marks(size, paths.concat(), paths.iter().flat_map(|path| links::sides(path)));
    for first in paths.iter().filter_map(|path| path.first()).map(|cell| cell.index(size)) {
        marks[first] = Mark::Symbol(marks[first].number() | START);
    }
    marks
}

/// The words that `marks` show, each as far as it can be followed from its first letter.
pub fn paths(marks: &[Mark]) -> Vec<Path> {
    let (size, joined) = (marks.len().isqrt(), links::joined(marks).collect::<Vec<_>>());
    let starts = Cell::all(size).filter(|cell| marks[cell.index(size)].number() & START != 0);
    starts.map(|start| links::follow(start, size, &joined)).collect()
}

/// Whether a drawn word is the whole or the beginning of one of the answer's.
pub fn is_right(drawn: &[Cell], answer: &[Path]) -> bool {
    answer.iter().any(|word| word.starts_with(drawn))
}
