//! The blocks of a page, found by cutting it along its blank gutters again and again: the XY cut.
//!
//! The boards of a sheet often stand a whole number of cells apart, so that their lines make one lattice.

use std::ops::Range;

use super::{MIN_CELLS, MIN_PITCH, faint, rank, upright};
use crate::pixels::{ImageRect, Picture};
use crate::vision::Grid;

/// The page is seen as squares of this many pixels a side, each blank or inked.
const TILE: usize = 4;
/// A tile is inked if its brightness varies by more than this.
const INK: u8 = 10;
/// A board with its caption is no longer than this many times its width.
const LONGEST: f32 = 1.35;
/// Each block is copied, so none has more pixels than this.
const LARGEST: i64 = 16_000_000;
/// Blocks within blocks are followed no deeper than this.
const MAX_DEPTH: usize = 8;
/// The first grids of a block that are proposed.
const GRIDS: usize = 2;
/// More than any printed page holds.
pub const MAX_BLOCKS: usize = 48;

/// The upright grids of each block that has any. A page that is one block has none.
pub fn in_blocks(picture: &Picture) -> Vec<Vec<Grid>> {
    let grids_in = |area: ImageRect| {
        let area = area.clipped(picture.width(), picture.height())?;
        let block = picture.crop(area)?;
        let mut faint = faint(&block);
        rank(&mut faint);
        let grids = upright(&block).into_iter().chain(faint).filter(Grid::may_be_square).take(GRIDS);
        Some(grids.map(|grid| grid.relative_to(-area.x, -area.y)).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    let mut blocks = blocks(picture);
    blocks.truncate(if blocks.len() > 1 { MAX_BLOCKS } else { 0 });
    blocks.into_iter().filter_map(grids_in).collect()
}

/// The blocks that are about square and have room for a board, the largest first, each with some page around it.
fn blocks(picture: &Picture) -> Vec<ImageRect> {
    let (ink, across) = (inked(picture), picture.width() / TILE);
    let (mut open, mut blocks) = (vec![(0..across, 0..picture.height() / TILE, 0)], Vec::new());
    while let Some((columns, rows, depth)) = open.pop() {
        let (short, long) = (columns.len().min(rows.len()) as f32, columns.len().max(rows.len()) as f32);
        if short * (TILE as f32) < MIN_CELLS as f32 * MIN_PITCH || depth > MAX_DEPTH {
            continue;
        }
        let bands = runs(rows.clone(), |y| ink[y * across..][columns.clone()].contains(&true));
        let strips = runs(columns.clone(), |x| rows.clone().any(|y| ink[y * across + x]));
        if bands != [rows.clone()] || strips != [columns.clone()] {
            open.extend(
                bands.iter().flat_map(|band| strips.iter().map(|strip| (strip.clone(), band.clone(), depth + 1))),
            );
        } else if long <= LONGEST * short {
            let [x, y, width, height] =
                [columns.start, rows.start, columns.len(), rows.len()].map(|tiles| (tiles * TILE) as i32);
            blocks.push(ImageRect { x, y, width, height }.grown(TILE as i32));
        }
    }
    blocks.retain(|block| block.area() <= LARGEST);
    blocks.sort_by_key(|block| std::cmp::Reverse(block.area()));
    blocks
}

/// The stretches of a range in which every place has ink.
fn runs(range: Range<usize>, has_ink: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let inked: Vec<usize> = range.filter(|&at| has_ink(at)).collect();
    inked.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

/// For each tile, row by row, whether its green varies along its diagonal. Every upright edge crosses that.
fn inked(picture: &Picture) -> Vec<bool> {
    let (bytes, last) = (picture.layout().bytes(), picture.width() - 1);
    let row_of_tiles = |top: usize| {
        let rows: [&[u8]; TILE + 1] = std::array::from_fn(|y| picture.row((top + y).min(picture.height() - 1)));
        (0..picture.width() / TILE).map(move |tile| {
            let greens = (0..=TILE).map(|step| rows[step][(tile * TILE + step).min(last) * bytes + 1]);
            let (low, high) = greens.fold((u8::MAX, 0), |(low, high), green| (green.min(low), green.max(high)));
            high - low > INK
        })
    };
    (0..picture.height() / TILE).flat_map(|row| row_of_tiles(row * TILE)).collect()
}
