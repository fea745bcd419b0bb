//! Reads a Wend board: a letter or a wall in each cell, the words that are drawn, and the slots under it.

mod slots;

use std::sync::Arc;

use super::Wend;
use super::board::{self, Board, Path, SIZES};
use super::solver::words::Words;
use crate::game::{AnyBoard, Clues, Look, Sight, Verdict};
use crate::puzzle::{Cell, Mark, Side, links};
use crate::vision::classes::{Choice, Line, PLAIN};
use crate::vision::letters::Letters;
use crate::vision::ocr::Ocr;
use crate::vision::{Reason, Refusal};

#[derive(Debug)]
struct WendLook(AnyBoard);

pub fn read(sight: Sight) -> Verdict {
    let size = sight.classes.size();
    if !SIZES.contains(&size) {
        let cause = format!("this board has {size} cells a side, and Wend has 3 to 10");
        return Verdict::unsure(&Wend, sight.grid(), Refusal::new(Reason::Variant, cause));
    }
    let seen = Letters::of(sight.picture, sight.grid());
    let letters: Vec<Choice<Option<u8>>> = Cell::all(size).map(|cell| seen.letter(cell)).collect();
    let likeliest: Vec<Option<u8>> = letters.iter().map(Choice::best).collect();
    let lengths = slots::lengths(sight.picture, sight.grid(), likeliest.iter().flatten().count());
    let write = |letters: &[Option<u8>], _: &[bool]| {
        let board = Board::new(letters.to_vec(), lengths.clone());
        let board = board.map_err(|_| Refusal::new(Reason::Symbols, "the letters could not be made out"))?;
        let marks = marks(sight, &seen, &board);
        Ok((Arc::new(board) as AnyBoard, marks))
    };
    let is_plain = letters.iter().all(|letter| letter.margin() > PLAIN);
    let mut decoded = Clues::new(letters, Vec::new()).with_one_solution().decode(write);
    // With every letter plain to see, it is the word list that has no answer, and it says why.
    if let Err(unsettled) = &mut decoded
        && let Some((board, marks)) = unsettled.guess.clone().filter(|_| is_plain)
    {
        match board.tie() {
            Some(refusal) => unsettled.refusal = refusal,
            None if board.only_solution().is_none() && lengths.is_some() => decoded = Ok((board, marks)),
            None if board.only_solution().is_none() => {
                let refusal = Refusal::new(Reason::Conflict, "no known words cover these letters");
                unsettled.refusal =
                    refusal.with_cure("if this is Wend, scroll until all the slots under the board show");
            }
            None => {}
        }
    }
    sight.verdict(&Wend, decoded, |board| WendLook(Arc::clone(board)))
}

/// The words that are drawn. No word forks or makes a ring.
fn marks(sight: Sight, seen: &Letters, board: &Board) -> Vec<Mark> {
    let (classes, size) = (sight.classes, board.size);
    let has_letters = |side: &Side| board.letter(side.first).is_some() && board.letter(side.second).is_some();
    let joined: Vec<Side> =
        Side::all(size).filter(has_letters).filter(|&side| classes.line(side).best() == Line::Joined).collect();
    let links = |cell: Cell| joined.iter().filter(|side| side.first == cell || side.second == cell).count();
    let is_begun = |cell: Cell| links(cell) == 0 && seen.start(cell) > 0.0 && board.letter(cell).is_some();
    let chains =
        Cell::all(size).filter(|&cell| links(cell) == 1 || is_begun(cell)).map(|end| links::follow(end, size, &joined));
    let whole = chains.filter(|path| path[0] <= path[path.len() - 1] && links(path[path.len() - 1]) <= 1);
    let mut marks = board::marks(size, &whole.map(|path| directed(path, seen, board)).collect::<Vec<_>>());
    for (cell, mark) in Cell::all(size).zip(&mut marks) {
        *mark = if links(cell) > 0 && *mark == Mark::Empty { Mark::Unclear } else { *mark };
    }
    marks
}

/// A word runs from its ring. Where neither end plainly has one, it runs the way that spells something.
fn directed(path: Path, seen: &Letters, board: &Board) -> Path {
    let (words, backwards) = (Words::built_in(), path.iter().rev().copied().collect::<Path>());
    let odds = |path: &Path| {
        let spelled = words.find(&board.word(path)).map_or(0, |prefix| 1 + u8::from(prefix.rarity().is_some()));
        seen.start(path[0]) + PLAIN / 2.0 * f32::from(spelled)
    };
    if odds(&backwards) > odds(&path) { backwards } else { path }
}

impl Look for WendLook {
    fn glance(&self, sight: Sight, _: &mut Ocr) -> Option<Vec<Mark>> {
        let (board, seen) = (self.0.downcast::<Board>()?, Letters::of(sight.picture, sight.grid()));
        let letters: Vec<Cell> = Cell::all(board.size).filter(|&cell| board.letter(cell).is_some()).collect();
        let mut marks = marks(sight, &seen, board);
        let lost = sight.classes.lost_clues(&letters, |cell| seen.letter(cell).cost(board.letter(cell)))?;
        // Where a word shows, only the pointer can be in the way.
        for mark in lost.into_iter().map(|cell| cell.index(board.size)) {
            marks[mark] = if marks[mark] == Mark::Empty { Mark::Unclear } else { marks[mark] };
        }
        Some(marks)
    }
}
