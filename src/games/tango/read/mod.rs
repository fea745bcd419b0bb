//! Reads a candidate grid as a Tango board: symbols, signs, which symbols are given, and then the solver's word.

mod signs;
mod symbols;

use std::sync::Arc;

pub use symbols::REACH;
use symbols::{Icons, Seen};

use super::Tango;
use super::board::{Board, SIZES, is_symbol};
use crate::config::theme::Theme;
use crate::game::{self, Look, Reading, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Side};
use crate::vision::colour::{distance, luma};
use crate::vision::edges::Edges;
use crate::vision::locate::{self, Candidate};
use crate::vision::ocr::Ocr;
use crate::vision::ring::{CellView, Ring};
use crate::vision::{Grid, Reason, Refusal, colour, covers, sides};

/// A given's shade is at least this many levels from a plain cell's fill.
const SHADED: u8 = 6;
/// It is also no more than this many. Further apart, the fills are some other game's colours.
const MAX_SHADE: u8 = 60;
/// The tint under the pointer stays within this many.
const HOVER: u8 = 36;
/// The side of the daily boards. Any other that touches the picture's edge may be a part of one.
const DAILY: usize = 6;

#[derive(Debug)]
struct TangoLook {
    board: Arc<Board>,
    icons: Icons,
    fills: Vec<Rgb>,
    lines: Vec<sides::Stroke>,
}

pub fn read(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>) -> Verdict {
    let (grid, size) = (&candidate.grid, candidate.grid.size());
    let fills = fills(picture, grid);
    let usual = usual_fill(&fills);
    if 4 * fills.iter().filter(|&&fill| distance(fill, usual) > MAX_SHADE).count() > fills.len() {
        return Verdict::no_board("too many colours for Tango");
    }
    let seen: Vec<Seen> =
        Cell::all(size).zip(&fills).map(|(cell, &fill)| Seen::of(picture, grid, cell, fill)).collect();
    let icons = Icons::of(&seen);
    let marks: Vec<Mark> = seen.iter().map(|seen| icons.mark(seen)).collect();
    let symbols = marks.iter().filter(|&&mark| is_symbol(mark)).count();
    let mut unclear = Mark::Unclear.cells_in(&marks);
    if unclear.len() > size.max(symbols) {
        return Verdict::no_board("the cells hold other things than two kinds of symbol");
    }
    let is_striped = |cell: Cell| symbols::is_striped(picture, grid, cell, fills[cell.index(size)]);
    let ((signs, smudged), crossed) = (signs::read(picture, grid, is_striped), covers::crossed(picture, grid));
    let is_in_the_open = |side: &&Side| !crossed.contains(&side.first) && !crossed.contains(&side.second);
    if signs.len() < 2 * smudged.iter().filter(is_in_the_open).count() || signs.len() + symbols < 3 {
        return Verdict::no_board("too few symbols and signs for Tango");
    }
    if signs.len() < 2 && !icons.are_coloured() {
        return Verdict::no_board("no signs and no coloured symbols for Tango");
    }
    // Without signs, only one solution is evidence of Tango: two kinds of disc are many games' pieces.
    let is_tango = signs.len() >= 2 && symbols > 2 * unclear.len() || signs.len() >= 4 && symbols > 0;
    // Every second line of a Sudoku makes a small grid with digits for signs.
    let is_tango = is_tango && (candidate.whole || size > SIZES[0]);
    let refuse = |refusal: Refusal| Verdict::unsure(&Tango, grid, refusal).if_claimed(is_tango);
    if let Some(refusal) =
        Edges::against_a_board(picture, candidate, if SIZES.contains(&size) { DAILY } else { usize::MAX })
    {
        return refuse(refusal);
    }
    let board = match Board::new(size, givens(&marks, &fills), signs) {
        Ok(board) => Arc::new(board),
        Err(_) if size % 2 == 1 && size < DAILY => return refuse(Refusal::covered([])),
        Err(_) => {
            return refuse(Refusal::new(
                Reason::Variant,
                format!("this board has {size} cells a side, and Tango has an even number from 4 to 14"),
            ));
        }
    };
    let covered = [crossed, unruled(picture, grid, &board)].concat();
    unclear.extend(smudged.iter().flat_map(|side| [side.first, side.second]));
    // A pointer hides little. An answer that the other clues fix is right whatever lies under it.
    let is_small =
        unclear.iter().all(|a| unclear.iter().all(|b| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= 1));
    let is_harmless = unclear.is_empty() || is_small && (&*board as &dyn game::Board).only_solution().is_some();
    let refusal = match (covered.is_empty(), is_harmless) {
        (false, _) => Some(Refusal::covered(covered)),
        (true, false) => Some(Refusal::new(Reason::Symbols, "a symbol or a sign cannot be made out").at(unclear)),
        (true, true) => None,
    };
    let look = Arc::new(TangoLook { board: Arc::clone(&board), icons, fills, lines: sides::strokes(picture, grid) });
    Reading { grid: grid.clone(), board, marks, theme: Arc::clone(theme), look }.confirmed(refusal).if_claimed(is_tango)
}

/// The cells whose lines are hidden. Between two givens there may be none.
fn unruled(picture: &Picture, grid: &Grid, board: &Board) -> Vec<Cell> {
    let are_given = |side: Side| side.indices(board.size).iter().all(|&index| is_symbol(board.givens[index]));
    covers::faintly_unruled(picture, grid, are_given)
}

fn fills(picture: &Picture, grid: &Grid) -> Vec<Rgb> {
    let fill = |cell: Cell| colour::bytes(Ring::of(&CellView { picture, frame: grid.frame(cell), blur: 1 }).prevailing);
    Cell::all(grid.size()).map(fill).collect()
}

fn usual_fill(fills: &[Rgb]) -> Rgb {
    let mut sorted = fills.to_vec();
    sorted.sort_by(|a, b| luma(*a).total_cmp(&luma(*b)));
    sorted[sorted.len() / 2]
}

/// The symbols on a shaded fill, or all of them if none is. A shade that empty cells have too says nothing.
fn givens(marks: &[Mark], fills: &[Rgb]) -> Vec<Mark> {
    let empty: Vec<Rgb> =
        fills.iter().zip(marks).filter(|(_, mark)| **mark == Mark::Empty).map(|(&fill, _)| fill).collect();
    // On a full board, the plain fill is the one further from grey: white, or nearly black.
    let extreme = fills.iter().copied().max_by_key(|&fill| (luma(fill) - 128.0).abs() as u8);
    let plain = if empty.is_empty() { extreme.unwrap_or_default() } else { usual_fill(&empty) };
    // One empty cell may be under the pointer.
    let is_shaded = |fill: Rgb| {
        distance(fill, plain) >= SHADED
            && empty.iter().filter(|&&other| distance(fill, other) < SHADED / 2).count() <= 1
    };
    let shaded: Vec<Mark> = marks
        .iter()
        .zip(fills)
        .map(|(&mark, &fill)| if is_symbol(mark) && is_shaded(fill) { mark } else { Mark::Empty })
        .collect();
    if shaded.iter().any(|&mark| is_symbol(mark)) {
        shaded
    } else {
        marks.iter().map(|&mark| if is_symbol(mark) { mark } else { Mark::Empty }).collect()
    }
}

impl Look for TangoLook {
    fn glance(&self, picture: &Picture, grid: &Grid, _: &mut Ocr) -> Option<Vec<Mark>> {
        let (size, fills) = (grid.size(), fills(picture, grid));
        let is_changed = |cell: &Cell| distance(fills[cell.index(size)], self.fills[cell.index(size)]) > HOVER;
        let mark = |cell: Cell| self.icons.mark(&Seen::of(picture, grid, cell, fills[cell.index(size)]));
        let mut marks: Vec<Mark> = Cell::all(size).map(mark).collect();
        // The lines are too faint to go by, so it is the givens and the signs that show the board to be in place.
        let Board { givens, signs, .. } = &*self.board;
        let has_moved = |(given, mark): (&Mark, &Mark)| is_symbol(*given) && given != mark && *mark != Mark::Unclear;
        let lost: Vec<Side> =
            signs.iter().map(|sign| sign.side).filter(|&side| !signs::is_inked(picture, grid, side)).collect();
        let changed: Vec<Cell> = Cell::all(size).filter(is_changed).collect();
        let is_adrift = Mark::Unclear.cells_in(&marks).len()
            > size.min(givens.iter().filter(|&&given| is_symbol(given)).count() / 2).max(2)
            && covers::crossed(picture, grid).is_empty();
        let is_lost = 4 * changed.len() > fills.len() || 4 * lost.len() > signs.len() || is_adrift;
        if is_lost || givens.iter().zip(&marks).any(has_moved) || locate::unruled(picture, grid).len() > size * size {
            return None;
        }
        // A mistake may be striped, but an empty cell keeps its fill.
        let tinted: Vec<Cell> = changed.into_iter().filter(|cell| marks[cell.index(size)] == Mark::Empty).collect();
        let erased = sides::vanished(size, &self.lines, &sides::strokes(picture, grid));
        let erased = erased.into_iter().flat_map(|side| [side.first, side.second]).collect();
        let hidden = [tinted, erased, covers::crossed(picture, grid), unruled(picture, grid, &self.board)].concat();
        hidden.into_iter().for_each(|cell| marks[cell.index(size)] = Mark::Unclear);
        Some(marks)
    }
}
