//! Reads a Zip board: a number in some cells, a wall on some sides, and the path so far.

use std::sync::Arc;

use super::board::{Board, SIZES, sides};
use super::{Zip, solver};
use crate::game::{AnyBoard, Blank, Clues, Look, Sight, Verdict};
use crate::puzzle::{Cell, Mark, Side, links};
use crate::vision::classes::{Choice, Classes, Content, Line, PLAIN};
use crate::vision::ocr::Ocr;
use crate::vision::{Reason, Refusal};

#[derive(Debug)]
struct ZipLook {
    board: AnyBoard,
    blank: Blank,
    /// The solution that play follows.
    solution: Vec<Cell>,
}

pub fn read(sight: Sight) -> Verdict {
    let (classes, size) = (sight.classes, sight.classes.size());
    if !SIZES.contains(&size) {
        let cause = format!("this board has {size} cells a side, and Zip has 3 to 12");
        return Verdict::unsure(&Zip, sight.grid(), Refusal::new(Reason::Variant, cause));
    }
    let numbers: Vec<Choice<usize>> = Cell::all(size).map(|cell| number(classes, cell)).collect();
    // Only the last number can go unseen and leave no gap.
    let next = numbers.iter().filter(|number| number.best() > 0).count() + 1;
    let walls = Side::all(size).map(|side| classes.line(side).map(|line| line == Line::Heavy)).collect();
    let clues = Clues::new(numbers, walls).or_hidden(classes, 0, next);
    let marks = marks(classes);
    let decoded = clues.decode(|numbers, walls| {
        let walls = Side::all(size).zip(walls).filter(|(_, is_wall)| **is_wall).map(|(side, _)| side);
        let board = Board::new(size, in_order(numbers)?, walls.collect());
        let board = board.map_err(|_| Refusal::new(Reason::Digits, "fewer than two numbers could be read"))?;
        Ok((Arc::new(board), marks.clone()))
    });
    let solution = |board: &Board| solver::solve(board, &board.path(&marks)).ok()?.into_first();
    let look = |board: &AnyBoard| ZipLook {
        board: Arc::clone(board),
        blank: Blank::of(sight),
        solution: board.downcast().and_then(solution).unwrap_or_default(),
    };
    sight.verdict(&Zip, decoded, look)
}

/// A cell's number, or 0. Anything else that is drawn there may be a number that cannot be read.
fn number(classes: &Classes, cell: Cell) -> Choice<usize> {
    let is_blank = classes.content(cell).map(|content| content == Content::Blank);
    let print = || classes.number(cell, 99).map(|number| number.max(1));
    is_blank.and_then(|is_blank| if is_blank { Choice::only(0) } else { print() })
}

/// The cells of 1, 2 and so on, if each number is there once.
fn in_order(numbers: &[usize]) -> Result<Vec<Cell>, Refusal> {
    let holding = |number: usize| Cell::all(numbers.len().isqrt()).zip(numbers).filter(move |(_, own)| **own == number);
    let cell_of = |number: usize| match holding(number).map(|(cell, _)| cell).collect::<Vec<_>>()[..] {
        [cell] => Ok(cell),
        [] => Err(Refusal::new(Reason::Digits, format!("the number {number} could not be found"))),
        ref cells => {
            Err(Refusal::new(Reason::Digits, format!("several cells read as {number}")).at(cells.iter().copied()))
        }
    };
    (1..=numbers.iter().filter(|&&number| number > 0).count()).map(cell_of).collect()
}

/// The path's links. No path forks.
fn marks(classes: &Classes) -> Vec<Mark> {
    let joined = Side::all(classes.size()).filter(|&side| classes.line(side).best() == Line::Joined);
    let is_fork = |mark: Mark| links::ways(mark).iter().filter(|&&is_joined| is_joined).count() > 2;
    let marks = links::marks(classes.size(), [], joined).into_iter();
    marks.map(|mark| if is_fork(mark) { Mark::Unclear } else { mark }).collect()
}

impl ZipLook {
    /// The start of the solution, if the path is on just those cells and no link says otherwise. Some pages draw none.
    fn filled(&self, sight: Sight) -> Option<&[Cell]> {
        let (classes, is_taken) = (sight.classes, |cell: &Cell| self.blank.is_taken(sight, *cell));
        let count = Cell::all(classes.size()).filter(is_taken).count();
        let path = self.solution.get(..count).filter(|path| path.iter().all(is_taken))?;
        let is_link = |&side: &Side| classes.line(side).map(|line| line == Line::Joined).cost(false) > PLAIN;
        let shown: Vec<usize> = sides(path).enumerate().filter(|(_, side)| is_link(side)).map(|(at, _)| at).collect();
        // Where most links show, the path ends with the last of them.
        let end = shown.last().filter(|_| 2 * shown.len() > count).map_or(count, |last| last + 2);
        (count > 1 && Side::all(classes.size()).filter(is_link).count() == shown.len()).then_some(&path[..end])
    }
}

impl Look for ZipLook {
    fn glance(&self, sight: Sight, _: &mut Ocr) -> Option<Vec<Mark>> {
        // A win takes the lines and the walls away, so it is the numbers that show which board this is.
        let (classes, board) = (sight.classes, self.board.downcast::<Board>()?);
        let shows = |cell: Cell| number(classes, cell).cost(board.number_at(cell).unwrap_or(0));
        let mut marks = self.filled(sight).map_or_else(|| marks(classes), |path| board.marks(path));
        // Where the path shows, only the pointer can be in the way.
        let lost = classes.lost_clues(&board.numbers, shows)?.into_iter().filter(|&cell| classes.taken(cell) < 0.0);
        lost.for_each(|cell| marks[cell.index(board.size)] = Mark::Unclear);
        Some(marks)
    }
}
