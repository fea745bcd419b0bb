//! Reads a candidate grid as a Zip board: discs and their numbers, walls, the path so far, and then the solver's word.

mod discs;
mod order;
mod strokes;

use std::sync::Arc;

use discs::Discs;
use strokes::Stroke;

use super::Zip;
use super::board::Board;
use crate::config::theme::Theme;
use crate::game::{Look, Reading, Verdict};
use crate::pixels::{Picture, Rgb};
use crate::puzzle::{Cell, Mark, Side, links};
use crate::vision::colour::{distance, typical};
use crate::vision::edges::Edges;
use crate::vision::locate::Candidate;
use crate::vision::ocr::Ocr;
use crate::vision::{CellFrame, Grid, Reason, Refusal, covers};

/// The smallest daily board.
const DAILY: usize = 6;
/// Where a cell's fill shows, in cells from its middle: outside the path, and further in between thick walls.
const CORNERS: [f32; 2] = [0.345, 0.3];
/// A middle this many levels from its cell's fill holds something, and a fill this far from the board's is tinted.
const DRAWN: u8 = 30;
/// A disc that lies askew in its cell still covers this share of the middle, which a pointer does not.
const A_DISC: f32 = 0.3;

#[derive(Debug)]
struct ZipLook {
    board: Arc<Board>,
    discs: Discs,
    /// The fill of a cell that the path has not reached.
    plain: Rgb,
}

/// The colours of one cell.
#[derive(Clone, Copy)]
struct Colours {
    fill: Rgb,
    middle: Rgb,
}

pub fn read(picture: &Picture, candidate: &Candidate, theme: &Arc<Theme>) -> Verdict {
    let (grid, size) = (&candidate.grid, candidate.grid.size());
    let mut colours = colours(picture, grid);
    let Some(discs) = Discs::find(picture, grid, &colours) else {
        return Verdict::no_board("no numbered discs for Zip");
    };
    discs.show_through(picture, grid, &mut colours);
    let cells: Vec<Cell> = Cell::all(size).filter(|cell| discs.is_one(colours[cell.index(size)])).collect();
    let numbers: Vec<_> = cells.iter().map(|&cell| discs.number(picture, grid, cell)).collect();
    if !order::look_like_numbers(&numbers) {
        return Verdict::no_board("the discs hold no run of numbers for Zip");
    }
    let refuse = |refusal: Refusal| Verdict::unsure(&Zip, grid, refusal);
    if let Some(refusal) = Edges::against_a_board(picture, candidate, DAILY) {
        return refuse(refusal);
    }
    let strokes: Vec<(Side, Stroke)> =
        Side::all(size).map(|side| (side, Stroke::of(picture, grid, side, &colours, &discs))).collect();
    let with = |wanted: Stroke| strokes.iter().filter(move |(_, stroke)| *stroke == wanted).map(|&(side, _)| side);
    let plain = plain_fill(&colours, &discs);
    let marks =
        marks(picture, grid, &colours, &discs, plain, with(Stroke::Path), &with(Stroke::Wall).collect::<Vec<_>>());
    let covered = [Mark::Unclear.cells_in(&marks), covers::faintly_unruled(picture, grid, |_| false)].concat();
    let smudged: Vec<Cell> = with(Stroke::Unclear).flat_map(|side| [side.first, side.second]).collect();
    let numbers = match order::of(&cells, &numbers) {
        _ if !covered.is_empty() => return refuse(Refusal::covered(covered)),
        Ok(numbers) => numbers,
        Err(refusal) => return refuse(refusal),
    };
    let Ok(board) = Board::new(size, numbers, with(Stroke::Wall).collect()).map(Arc::new) else {
        return refuse(Refusal::new(
            Reason::Variant,
            format!("this board has {size} cells a side, and Zip has 3 to 12"),
        ));
    };
    let against =
        (!smudged.is_empty()).then(|| Refusal::new(Reason::Symbols, "a wall cannot be told from a line").at(smudged));
    let look = Arc::new(ZipLook { board: Arc::clone(&board), discs, plain });
    Reading { grid: grid.clone(), board, marks, theme: Arc::clone(theme), look }.confirmed(against)
}

fn colours(picture: &Picture, grid: &Grid) -> Vec<Colours> {
    let frames: Vec<CellFrame> = Cell::all(grid.size()).map(|cell| grid.frame(cell)).collect();
    let fills: Vec<Rgb> = frames.iter().map(|frame| frame.corner_colour(picture, CORNERS[0])).collect();
    let usual = typical(&fills);
    let of = |(frame, fill): (&CellFrame, Rgb)| {
        let inner = (distance(fill, usual) >= DRAWN).then(|| frame.corner_colour(picture, CORNERS[1]));
        let fill = inner.filter(|&inner| distance(inner, usual) < distance(fill, usual)).unwrap_or(fill);
        Colours { fill, middle: frame.circle_colour(picture, discs::AROUND_NUMBER) }
    };
    frames.iter().zip(fills).map(of).collect()
}

/// The usual fill of the cells that hold nothing or, if the path is everywhere, of all.
fn plain_fill(colours: &[Colours], discs: &Discs) -> Rgb {
    let is_bare = |cell: &&Colours| distance(cell.middle, cell.fill) < DRAWN && !discs.is_one(**cell);
    let bare: Vec<Rgb> = colours.iter().filter(is_bare).map(|cell| cell.fill).collect();
    typical(&if bare.is_empty() { colours.iter().map(|cell| cell.fill).collect() } else { bare })
}

/// The path's links, of those that `crossed` offers. A cell that is neither bare, a disc nor on the path is unclear.
fn marks(
    picture: &Picture,
    grid: &Grid,
    colours: &[Colours],
    discs: &Discs,
    plain: Rgb,
    crossed: impl Iterator<Item = Side>,
    walls: &[Side],
) -> Vec<Mark> {
    let size = grid.size();
    let is_drawn = |index: usize| distance(colours[index].middle, colours[index].fill) >= DRAWN;
    let joined: Vec<Side> = crossed.filter(|side| side.indices(size).into_iter().all(is_drawn)).collect();
    let mut marks = links::marks(size, [], joined.iter().copied());
    let mut edges = covers::crossed(picture, grid);
    edges.retain(|&cell| walls.iter().all(|wall| wall.first != cell && wall.second != cell));
    for (index, cell) in Cell::all(size).enumerate() {
        let has_disc = || grid.frame(cell).share(picture, |colour| discs.is_like(colour)) >= A_DISC;
        let is_strange = match joined.iter().filter(|side| side.first == cell || side.second == cell).count() {
            0 if edges.contains(&cell) => true,
            0 if discs.is_one(colours[index]) => false,
            0 => is_drawn(index) || distance(colours[index].fill, plain) > 2 * DRAWN || has_disc(),
            links => links > 2 || !discs.is_one(colours[index]) && has_disc(),
        };
        if is_strange {
            marks[index] = Mark::Unclear;
        }
    }
    marks
}

impl Look for ZipLook {
    fn glance(&self, picture: &Picture, grid: &Grid, _: &mut Ocr) -> Option<Vec<Mark>> {
        // A win takes the lines away, so it is the discs that show the board to be in place.
        let moved: Vec<Cell> =
            self.board.numbers.iter().copied().filter(|&cell| !self.discs.is_in_place(picture, grid, cell)).collect();
        let mut colours = colours(picture, grid);
        self.discs.show_through(picture, grid, &mut colours);
        let is_veiled = colours.iter().all(|cell| distance(cell.fill, self.plain) > 2 * DRAWN);
        if 3 * moved.len() > self.board.numbers.len() || is_veiled {
            return None;
        }
        let open = Side::all(grid.size()).filter(|side| self.board.walls.binary_search(side).is_err());
        let crossed = open.filter(|&side| Stroke::of(picture, grid, side, &colours, &self.discs) == Stroke::Path);
        let mut marks = marks(picture, grid, &colours, &self.discs, self.plain, crossed, &self.board.walls);
        let is_hidden = |cell: &&Cell| !self.discs.is_one(colours[cell.index(grid.size())]);
        moved.iter().filter(is_hidden).for_each(|cell| marks[cell.index(grid.size())] = Mark::Unclear);
        let is_on_path = |side: Side| side.indices(grid.size()).iter().any(|&index| marks[index].number() != 0);
        let unruled = covers::faintly_unruled(picture, grid, is_on_path);
        unruled.into_iter().for_each(|cell| marks[cell.index(grid.size())] = Mark::Unclear);
        Some(marks)
    }
}
