//! Reads a Tango board: two kinds of symbol, the signs between them, and which symbols are given.
//!
//! Icons change from site to site, so the two are told apart from each other and not from a fixed picture.

mod signs;

use std::sync::Arc;

use super::Tango;
use super::board::{Board, MOON, SIZES, SUN, Sign, is_symbol, opposite};
use crate::game::{AnyBoard, Clues, Look, Sight, Started, Unsettled, Verdict};
use crate::pixels::Rgb;
use crate::puzzle::{Cell, Mark, Side};
use crate::vision::classes::{Choice, Classes, Content, PLAIN};
use crate::vision::colour::{distance, luma, typical};
use crate::vision::ocr::Ocr;
use crate::vision::ring::{ALIKE, fills};
use crate::vision::stats::{median, quantile};
use crate::vision::{Reason, Refusal};

/// A given's shade is at least this many levels from a plain cell's fill, and this many times more than plain cells differ.
const SHADED: (f32, f32) = (5.0, 2.5);
/// Two symbols are never told apart by more than these log odds.
const UNLIKE: f32 = 8.0;

#[derive(Debug)]
struct TangoLook(AnyBoard);

/// Which cells have a fill of their own.
struct Shades {
    is_shaded: Vec<bool>,
    /// False where the light is so uneven that a shade may have been missed.
    are_clear: bool,
}

pub fn read(sight: Sight) -> Verdict {
    let (classes, size) = (sight.classes, sight.classes.size());
    if !SIZES.contains(&size) {
        let cause = format!("this board has {size} cells a side, and Tango has an even number from 4 to 14");
        return Verdict::unsure(&Tango, sight.grid(), Refusal::new(Reason::Variant, cause));
    }
    let cells = symbols(classes, sun_and_moon(sight));
    let likeliest: Vec<Mark> = cells.iter().map(Choice::best).collect();
    let shades = Shades::of(&fills(sight.picture, sight.grid()), &likeliest);
    let Some(signs) = signs::read(sight) else {
        return Verdict::unsure(&Tango, sight.grid(), Refusal::new(Reason::Symbols, "the signs cannot be made out"));
    };
    let clues = Clues::new(cells, signs);
    if likeliest.iter().all(|&mark| mark == Mark::Empty) && clues.sides.iter().all(|sign| sign.best().is_none()) {
        return Verdict::no_board("it holds no symbol and no sign");
    }
    let decode = |shades: &Shades| {
        let decoded = clues.decode(|marks, signs| {
            let signs = Side::all(size).zip(signs).filter_map(|(side, sign)| Some(Sign { side, is_equal: (*sign)? }));
            let board = Board::new(size, shades.givens(marks), signs.collect());
            Ok((Arc::new(board.map_err(|cause| Refusal::new(Reason::Symbols, cause))?), marks.to_vec()))
        });
        decoded.and_then(|started| shades.confirm(started, &classes.givens))
    };
    let decoded = decode(&shades).or_else(|unsettled| {
        // A lone shade may be the pointer's, and so may any that the pointer is known to be on.
        let mut shaded =
            Cell::all(size).filter(|cell| shades.is_shaded[cell.index(size)] && is_symbol(likeliest[cell.index(size)]));
        let is_lone = shaded.clone().count() == 1;
        let hovered = shaded.find(|&cell| is_lone || sight.is_under_pointer(cell));
        let without = hovered.and_then(|cell| {
            let mut is_shaded = shades.is_shaded.clone();
            is_shaded[cell.index(size)] = false;
            // Whether or not it was a given's, the answer is right if it is the only one, or keeps that symbol.
            decode(&Shades { is_shaded, ..shades })
                .ok()
                .filter(|(board, _)| board.only_solution().is_some() || is_lone && sight.is_under_pointer(cell))
        });
        without.ok_or(unsettled)
    });
    sight.verdict(&Tango, decoded, |board| TangoLook(Arc::clone(board)))
}

fn holds_symbol(classes: &Classes, cell: Cell) -> Choice<bool> {
    classes.content(cell).map(|content| !matches!(content, Content::Blank | Content::Notes))
}

/// A typical sun and a typical moon, as far as the board shows them.
fn sun_and_moon(sight: Sight) -> [Option<Cell>; 2] {
    let classes = sight.classes;
    let all: Vec<Cell> = Cell::all(classes.size()).filter(|&cell| holds_symbol(classes, cell).best()).collect();
    let Some(commonest) = classes.typical(&all) else { return [None; 2] };
    let (alike, others): (Vec<Cell>, Vec<Cell>) =
        all.into_iter().partition(|&cell| classes.likeness(cell, commonest) > 0.0);
    let [own, other] = [&alike, &others].map(|cells| median(cells.iter().map(|&cell| classes.sun(cell))));
    let other_one = classes.typical(&others);
    // Where neither is plainly the warmer, the lighter one is the sun.
    let light = |cell: Cell| {
        let (frame, place) = (sight.grid().frame(cell), |step: usize| step as f32 / 10.0 - 0.2);
        median(Cell::all(5).map(|at| luma(frame.pixel(sight.picture, place(at.col), place(at.row)))))
    };
    let step = other_one.filter(|_| (own - other).abs() < PLAIN).map(|other| light(commonest) - light(other));
    if step.filter(|step| step.abs() > f32::from(ALIKE)).unwrap_or(own - other) > 0.0 {
        [Some(commonest), other_one]
    } else {
        [other_one, Some(commonest)]
    }
}

fn symbols(classes: &Classes, [sun, moon]: [Option<Cell>; 2]) -> Vec<Choice<Mark>> {
    let symbol = |cell: Cell| {
        let odds = match [sun, moon].map(|known| known.map(|known| classes.likeness(cell, known).max(-UNLIKE))) {
            [Some(sun), Some(moon)] => (sun - moon) / 2.0,
            [Some(sun), None] => sun,
            [None, Some(moon)] => -moon,
            [None, None] => classes.sun(cell),
        };
        let which = Choice::of_logits([SUN, MOON], &[odds, 0.0]);
        holds_symbol(classes, cell).and_then(|holds| if holds { which.clone() } else { Choice::only(Mark::Empty) })
    };
    Cell::all(classes.size()).map(symbol).collect()
}

impl Shades {
    fn of(fills: &[Rgb], marks: &[Mark]) -> Self {
        let empty: Vec<Rgb> =
            fills.iter().zip(marks).filter(|(_, mark)| **mark == Mark::Empty).map(|(&fill, _)| fill).collect();
        // On a full board, the plain fill is the one further from grey: white, or nearly black.
        let extreme = fills.iter().copied().max_by_key(|&fill| (luma(fill) - 128.0).abs() as u8);
        let plain = if empty.len() > 2 { typical(&empty) } else { extreme.unwrap_or_default() };
        let apart = |a: Rgb, b: Rgb| f32::from(distance(a, b));
        let spread = SHADED.1 * quantile(&mut empty.iter().map(|&fill| apart(fill, plain)).collect::<Vec<_>>(), 0.45);
        let least = spread.max(SHADED.0);
        // A shade that empty cells have too says nothing. One of them may be under the pointer.
        let is_shaded = |&fill: &Rgb| {
            apart(fill, plain) >= least && empty.iter().filter(|&&other| apart(fill, other) < least / 2.0).count() <= 1
        };
        Self { is_shaded: fills.iter().map(is_shaded).collect(), are_clear: spread <= SHADED.0 }
    }

    fn shaded_symbols(&self, marks: &[Mark]) -> usize {
        marks.iter().zip(&self.is_shaded).filter(|&(&mark, &is_shaded)| is_shaded && is_symbol(mark)).count()
    }

    /// The symbols on a shaded fill, or all of them if none is.
    fn givens(&self, marks: &[Mark]) -> Vec<Mark> {
        let are_all_given = self.shaded_symbols(marks) == 0;
        marks
            .iter()
            .zip(&self.is_shaded)
            .map(|(&mark, &is_shaded)| if is_shaded || are_all_given { mark } else { Mark::Empty })
            .collect()
    }

    /// Refuses an answer that rests on a shade which may be the pointer's, or the light's. A theme may know a lone symbol for a given.
    fn confirm(&self, (board, marks): Started, known: &[Cell]) -> Result<Started, Unsettled> {
        let solutions = board.solve(&marks).ok();
        let answer = solutions.as_ref().and_then(|found| found.first()).map_or(&[][..], Vec::as_slice);
        let overruled = marks.iter().zip(answer).filter(|&(&mark, &right)| mark == opposite(right)).count();
        let is_unique = solutions.as_ref().is_some_and(|found| found.is_unique());
        let is_known = !known.is_empty() && marks.iter().filter(|&&mark| is_symbol(mark)).count() == 1;
        let cause = match self.shaded_symbols(&marks) {
            1 if !is_known && !is_unique || overruled > 0 => {
                "only one symbol is shaded, and that may be the pointer's doing"
            }
            _ if !self.are_clear && overruled > 0 => "the givens cannot be told from the player's symbols",
            _ => return Ok((board, marks)),
        };
        let reason = if self.are_clear { Reason::Ambiguous } else { Reason::Symbols };
        Err(Unsettled { refusal: Refusal::new(reason, cause), guess: Some((board, marks)) })
    }
}

impl Look for TangoLook {
    fn glance(&self, sight: Sight, _: &mut Ocr) -> Option<Vec<Mark>> {
        let (classes, board) = (sight.classes, self.0.downcast::<Board>()?);
        let in_view = |symbol: Mark| {
            let mut cells = symbol.cells_in(&board.givens);
            cells.retain(|&cell| classes.foreign(cell) < 0.0 && holds_symbol(classes, cell).best());
            classes.typical(&cells)
        };
        let symbols = symbols(classes, [SUN, MOON].map(in_view));
        let shows = |cell: Cell| {
            let given = Some(board.givens[cell.index(board.size)]).filter(|&given| is_symbol(given));
            let signs =
                board.signs.iter().filter(|known| known.side.first == cell && classes.foreign(known.side.second) < 0.0);
            let signs = signs.map(|known| signs::at(classes, known.side).cost(Some(known.is_equal)));
            signs.chain(given.map(|given| symbols[cell.index(board.size)].cost(given))).fold(0.0, f32::max)
        };
        let is_clue = |cell: &Cell| {
            is_symbol(board.givens[cell.index(board.size)]) || board.signs.iter().any(|sign| sign.side.first == *cell)
        };
        let lost = classes.lost_clues(&Cell::all(board.size).filter(is_clue).collect::<Vec<_>>(), shows)?;
        let marks: Vec<Mark> = symbols.iter().map(|symbol| symbol.if_clear().unwrap_or(Mark::Unclear)).collect();
        let has_changed = |cell: &Cell| {
            let (given, mark) = (board.givens[cell.index(board.size)], marks[cell.index(board.size)]);
            is_symbol(given) && mark != given && mark != Mark::Unclear
        };
        (!lost.iter().any(has_changed)).then_some(marks)
    }
}
