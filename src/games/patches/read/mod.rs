//! Reads a candidate grid as a Patches board: badges, their shapes and areas, the patches so far, and the solver's word.

mod badges;
mod drawn;

use std::sync::{Arc, OnceLock};

use badges::Badge;

use super::Patches;
use super::board::{Board, Clue};
use crate::config::theme::Theme;
use crate::game::{self, Look, Reading, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Side, links};
use crate::vision::colour::{distance, typical};
use crate::vision::digits::number::Number;
use crate::vision::edges::Edges;
use crate::vision::locate::Candidate;
use crate::vision::ocr::Ocr;
use crate::vision::{Grid, Reason, Refusal, covers, sides};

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
    lines: Vec<sides::Stroke>,
    /// The marks of the won board.
    answer: OnceLock<Option<Vec<Mark>>>,
}

pub fn read(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>) -> Verdict {
    let (grid, size) = (&candidate.grid, candidate.grid.size());
    let fills = fills(picture, grid);
    let badges: Vec<Badge> =
        Cell::all(size).filter_map(|cell| Badge::at(picture, grid, cell, fills[cell.index(size)])).collect();
    if !look_like_clues(&badges, size) {
        return Verdict::no_board("no badges of many colours for Patches");
    }
    // Without colour, only one solution is evidence of Patches: shaded cells in print look like badges too.
    let is_vivid = |badge: &&Badge| {
        let fill = fills[badge.cell.index(size)];
        let steps = [0, 1, 2].map(|channel| i32::from(badge.colour[channel]) - i32::from(fill[channel]));
        steps.iter().any(|a| steps.iter().any(|b| a - b >= VIVID))
    };
    let is_patches = grid.pitch() >= SMALL && 2 * badges.iter().filter(is_vivid).count() > badges.len();
    let refuse = |refusal: Refusal| Verdict::unsure(&Patches, grid, refusal).if_claimed(is_patches);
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
    let clues: Vec<Cell> = badges.iter().map(|badge| badge.cell).collect();
    mark_covers(picture, grid, &fills, plain, &clues, &mut marks);
    let covered = Mark::Unclear.cells_in(&marks);
    if !covered.is_empty() {
        return refuse(Refusal::covered(covered));
    }
    let numbers: Vec<Option<Number>> = badges.iter().map(|badge| badge.number(picture, grid)).collect();
    let (board, against) = match settled(size, &badges, &numbers) {
        Ok((board, against)) => (Arc::new(board), against),
        Err(refusal) => return refuse(refusal),
    };
    // A pointer is no reason to refuse, but it cannot be told from a small pop-up, which must not be pressed.
    mark_print(picture, grid, &fills, &clues, &mut marks);
    let mut lines = sides::strokes(picture, grid);
    // A patch's outline and stripes go when the patch is taken away, and no cover is to blame for that.
    let is_plain = |side: &Side| drawn::stripes(fills[side.first.index(size)]) == 0;
    let inner: Vec<Side> = links::joined(&marks).filter(is_plain).collect();
    let outlines = Side::all(size).zip(&mut lines).filter(|(side, _)| !is_bare(*side, &marks) && !inner.contains(side));
    outlines.for_each(|(_, line)| line.contrast = 0.0);
    let look = Arc::new(PatchesLook { board: Arc::clone(&board), plain, lines, answer: OnceLock::new() });
    Reading { grid: grid.clone(), board, marks, theme: Arc::clone(theme), look }
        .confirmed(against)
        .if_claimed(is_patches)
}

/// Whether no patch lies on either cell of a side.
fn is_bare(side: Side, marks: &[Mark]) -> bool {
    side.indices(marks.len().isqrt()).iter().all(|&index| marks[index].number() == 0)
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
    let is_patched = |side: Side| !is_bare(side, marks);
    let crossed = [covers::crossed(picture, grid), covers::faintly_unruled(picture, grid, is_patched)].concat();
    for cell in Mark::Empty.cells_in(marks).into_iter().filter(|cell| is_strange(cell) || crossed.contains(cell)) {
        marks[cell.index(size)] = Mark::Unclear;
    }
}

/// Makes unclear the open cells in which something is written, as on a pale notification that hides no line.
fn mark_print(picture: &Picture, grid: &Grid, fills: &[Rgb], clues: &[Cell], marks: &mut [Mark]) {
    let place = |step: usize| 0.06 * step as f32 - 0.3;
    for cell in Mark::Empty.cells_in(marks).into_iter().filter(|cell| !clues.contains(cell)) {
        let (frame, index) = (grid.frame(cell), cell.index(grid.size()));
        let is_ink =
            |at: &Cell| distance(frame.pixel(picture, place(at.col), place(at.row)), fills[index]) > 2 * STRANGE;
        if Cell::all(11).filter(is_ink).nth(1).is_some() {
            marks[index] = Mark::Unclear;
        }
    }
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
            let answer = self.answer.get_or_init(|| (&*self.board as &dyn game::Board).only_solution());
            return answer.clone().filter(|answer| *answer == marks);
        }
        let mut marks = drawn::marks(picture, grid, &fills, |_| false);
        mark_covers(picture, grid, &fills, self.plain, &clues, &mut marks);
        mark_print(picture, grid, &fills, &clues, &mut marks);
        let erased = sides::vanished(size, &self.lines, &sides::strokes(picture, grid));
        let hidden: Vec<usize> = lost
            .into_iter()
            .chain(erased.into_iter().filter(|&side| is_bare(side, &marks)).flat_map(|side| [side.first, side.second]))
            .map(|cell| cell.index(size))
            .filter(|&index| marks[index] == Mark::Empty)
            .collect();
        hidden.into_iter().for_each(|index| marks[index] = Mark::Unclear);
        (2 * Mark::Unclear.cells_in(&marks).len() < marks.len()).then_some(marks)
    }
}
