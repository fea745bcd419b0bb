//! Reads a candidate grid as a Patches board: badges, their shapes and areas, the patches so far, and the solver's word.

mod badges;
mod drawn;

use std::sync::Arc;

use badges::Badge;

use super::Patches;
use super::board::{Board, Clue, SIZES};
use crate::config::theme::Theme;
use crate::game::{self, Look, Reading, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Side, links};
use crate::vision::colour::{distance, typical};
use crate::vision::digits::number::Number;
use crate::vision::edges::Edges;
use crate::vision::locate::Candidate;
use crate::vision::ocr::Ocr;
use crate::vision::{Grid, Reason, Refusal, covers};

/// A board that is smaller than the largest daily one may be a part of one.
const LARGEST_DAILY: usize = 8;
/// In smaller cells than this, in pixels, any coloured cell between dark lines looks like a badge.
const SMALL: f32 = 28.0;
/// A coloured badge changes one channel of its fill by this many levels more than another.
const VIVID: i32 = 36;
/// Where a cell's fill shows, in cells from its middle: outside a badge, inside a patch's outline.
const CORNER: f32 = 0.345;
/// Badges this many levels apart are of different colours.
const OTHER_COLOUR: u8 = 20;
/// A fill this many levels from the board's is a patch's, or something else's.
const STRANGE: u8 = 40;
/// An area this probable is read. A less clear one is left to the solver, whose area must then be possible.
const SURE: f32 = 0.98;
const POSSIBLE: f32 = 0.05;

#[derive(Debug)]
struct PatchesLook {
    board: Arc<Board>,
    /// The fill of a cell with no patch on it, if the board showed one.
    plain: Option<Rgb>,
}

pub fn read(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>) -> Verdict {
    let (grid, size) = (&candidate.grid, candidate.grid.size());
    if !SIZES.contains(&size) {
        return Verdict::no_board("Patches has 3 to 12 cells a side");
    }
    let fills = fills(picture, grid);
    let badges: Vec<Badge> =
        Cell::all(size).filter_map(|cell| Badge::at(picture, grid, cell, fills[cell.index(size)])).collect();
    if !look_like_clues(&badges, size) {
        return Verdict::no_board("no badges of many colours for Patches");
    }
    let numbers: Vec<Option<Number>> = badges.iter().map(|badge| badge.number(picture, grid)).collect();
    // Without colour, only one solution is evidence of Patches: shaded cells in print look like badges too.
    let is_vivid = |badge: &&Badge| {
        let fill = fills[badge.cell.index(size)];
        let steps = [0, 1, 2].map(|channel| i32::from(badge.colour[channel]) - i32::from(fill[channel]));
        steps.iter().any(|a| steps.iter().any(|b| a - b >= VIVID))
    };
    let is_patches = grid.pitch() >= SMALL && 2 * badges.iter().filter(is_vivid).count() > badges.len();
    let refuse = |refusal: Refusal| {
        if is_patches { Verdict::unsure(&Patches, grid, refusal) } else { Verdict::NoBoard(refusal.cause) }
    };
    if let Some(refusal) = Edges::against_a_board(picture, candidate, LARGEST_DAILY) {
        return refuse(refusal);
    }
    let mut marks = drawn::marks(picture, grid, &fills, |_| false);
    let bare: Vec<Rgb> = Mark::Empty
        .cells_in(&marks)
        .into_iter()
        .filter(|&cell| badges.iter().all(|badge| badge.cell != cell))
        .map(|cell| fills[cell.index(size)])
        .collect();
    let plain = (!bare.is_empty()).then(|| typical(&bare));
    mark_covers(picture, grid, &fills, plain, &badges.iter().map(|badge| badge.cell).collect::<Vec<_>>(), &mut marks);
    let covered = Mark::Unclear.cells_in(&marks);
    if !covered.is_empty() {
        return refuse(Refusal::covered(covered));
    }
    let (board, against) = match settled(size, &badges, &numbers) {
        Ok((board, against)) => (Arc::new(board), against),
        Err(refusal) => return refuse(refusal),
    };
    let look = Arc::new(PatchesLook { board: Arc::clone(&board), plain });
    match (Reading { grid: grid.clone(), board, marks, theme: Arc::clone(theme), look }).confirmed(against) {
        Verdict::Unsure(doubt) if !is_patches => Verdict::NoBoard(doubt.refusal.cause),
        verdict => verdict,
    }
}

fn fills(picture: &Picture, grid: &Grid) -> Vec<Rgb> {
    Cell::all(grid.size()).map(|cell| grid.frame(cell).corner_colour(picture, CORNER)).collect()
}

/// Each clue has a colour of its own, where other games' pieces come in one or two.
fn look_like_clues(badges: &[Badge], size: usize) -> bool {
    let shaped: Vec<Rgb> = badges.iter().filter(|badge| badge.form.is_some()).map(|badge| badge.colour).collect();
    let is_new = |&at: &usize| shaped[..at].iter().all(|&earlier| distance(earlier, shaped[at]) >= OTHER_COLOUR);
    let colours = (0..shaped.len()).filter(is_new).count();
    colours >= 3.max(shaped.len() / 3) && 4 * shaped.len() >= 3 * badges.len() && 3 * badges.len() <= 2 * size * size
}

/// The board, and what speaks against it.
fn settled(size: usize, badges: &[Badge], numbers: &[Option<Number>]) -> Result<(Board, Option<Refusal>), Refusal> {
    let area = |number: &Number| {
        Some(number.likeliest())
            .filter(|&(area, probability)| probability >= SURE && area <= size * size)
            .map(|(area, _)| area)
    };
    let clue = |(badge, number): (&Badge, &Option<Number>)| {
        let form = badge
            .form
            .ok_or_else(|| Refusal::new(Reason::Symbols, "the shape of a clue cannot be made out").at([badge.cell]))?;
        Ok(Clue { cell: badge.cell, form, area: number.as_ref().and_then(area), colour: Some(badge.colour) })
    };
    let clues = badges.iter().zip(numbers).map(clue).collect::<Result<Vec<Clue>, Refusal>>()?;
    let mut board = Board::new(size, clues).map_err(|_| {
        Refusal::new(Reason::Variant, format!("this board has {size} cells a side, and Patches has 3 to 12"))
    })?;
    let unclear: Vec<(usize, &Number)> = (0..badges.len())
        .filter(|&at| board.clues[at].area.is_none())
        .filter_map(|at| Some((at, numbers[at].as_ref()?)))
        .collect();
    if unclear.is_empty() {
        return Ok((board, None));
    }
    let patches =
        (&board as &dyn game::Board).only_solution().map(|answer| Side::components(size, links::joined(&answer)));
    let mut doubted = Vec::new();
    for (at, number) in unclear {
        let clue = &mut board.clues[at];
        let area = patches
            .as_ref()
            .map(|patches| patches.iter().filter(|&&patch| patch == patches[clue.cell.index(size)]).count());
        clue.area = area.filter(|&area| number.probability(area) >= POSSIBLE);
        doubted.extend(clue.area.is_none().then_some(clue.cell));
    }
    Ok((
        board,
        (!doubted.is_empty())
            .then(|| Refusal::new(Reason::Digits, "the number on a clue cannot be made out").at(doubted)),
    ))
}

/// Takes the patches of one cell, and makes unclear the cells that something lies on.
/// Older boards tint the cells of `clues`.
fn mark_covers(picture: &Picture, grid: &Grid, fills: &[Rgb], plain: Option<Rgb>, clues: &[Cell], marks: &mut [Mark]) {
    let size = grid.size();
    let is_strange = |cell: &Cell| {
        !clues.contains(cell) && plain.is_some_and(|plain| distance(fills[cell.index(size)], plain) > STRANGE)
    };
    for cell in Mark::Empty.cells_in(marks) {
        if plain.is_some_and(|plain| drawn::is_alone(picture, grid, cell, fills[cell.index(size)], plain)) {
            marks[cell.index(size)] = links::marks(size, [cell], [])[cell.index(size)];
        }
    }
    // A patch has straight edges of its own. What lies on one breaks its outline, and then it is no patch.
    let is_patched = |side: Side| side.indices(size).iter().any(|&index| marks[index] != Mark::Empty);
    let crossed = [covers::crossed(picture, grid), covers::faintly_unruled(picture, grid, is_patched)].concat();
    for cell in Mark::Empty.cells_in(marks).into_iter().filter(|cell| is_strange(cell) || crossed.contains(cell)) {
        marks[cell.index(size)] = Mark::Unclear;
    }
}

/// Whether something is written in a cell, as it is on a pale notification that hides no line of its own.
fn has_print(picture: &Picture, grid: &Grid, cell: Cell, fill: Rgb) -> bool {
    let (frame, place) = (grid.frame(cell), |step: usize| 0.06 * step as f32 - 0.3);
    let is_ink = |at: &Cell| distance(frame.pixel(picture, place(at.col), place(at.row)), fill) > 2 * STRANGE;
    Cell::all(11).filter(is_ink).nth(1).is_some()
}

impl Look for PatchesLook {
    fn glance(&self, picture: &Picture, grid: &Grid, _: &mut Ocr) -> Option<Vec<Mark>> {
        let (size, fills) = (grid.size(), fills(picture, grid));
        let clues: Vec<Cell> = self.board.clues.iter().map(|clue| clue.cell).collect();
        let is_lost = |&cell: &Cell| {
            Badge::at(picture, grid, cell, fills[cell.index(size)]).is_none_or(|badge| !badge.is_in_place())
        };
        let lost: Vec<Cell> = clues.iter().copied().filter(is_lost).collect();
        if 3 * lost.len() > clues.len() {
            // A win takes the clues away. The board is then all patches, with one where each clue was.
            let marks = drawn::marks(picture, grid, &fills, |patch| {
                patch.iter().filter(|cell| clues.contains(cell)).count() == 1
            });
            return Some(marks)
                .filter(|marks| Some(marks) == (&*self.board as &dyn game::Board).only_solution().as_ref());
        }
        let mut marks = drawn::marks(picture, grid, &fills, |_| false);
        mark_covers(picture, grid, &fills, self.plain, &clues, &mut marks);
        let printed =
            Cell::all(size).filter(|c| !clues.contains(c) && has_print(picture, grid, *c, fills[c.index(size)]));
        let hidden: Vec<usize> = lost
            .into_iter()
            .chain(printed)
            .map(|cell| cell.index(size))
            .filter(|&index| marks[index] == Mark::Empty)
            .collect();
        hidden.into_iter().for_each(|index| marks[index] = Mark::Unclear);
        (2 * Mark::Unclear.cells_in(&marks).len() < marks.len()).then_some(marks)
    }
}
