//! What the network says of a grid: of each cell, each side, each edge, and the whole.
//!
//! Every answer is a cost: minus the logarithm of its probability. `training/labels.py` has the same lists.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Grid;
use super::examples::{Holding, Meaning, Part};
use super::network::Network;
use super::stats::lowest;
use crate::pixels::Picture;
use crate::puzzle::{Cell, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    #[default]
    Blank,
    /// Pencil marks.
    Notes,
    Cross,
    /// A sun, a moon or any other picture.
    Icon,
    /// A number or a letter.
    Print,
    Handwriting,
    Crown,
}

/// The shape that a clue stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Badge {
    #[default]
    None,
    Square,
    Wide,
    Tall,
    Any,
}

/// What is on the side between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    Plain,
    /// A wall, or the border of a box or a region.
    Heavy,
    Equal,
    Cross,
    /// A path or a patch goes across it.
    Joined,
}

const CONTENTS: [Content; 7] = [
    Content::Blank,
    Content::Notes,
    Content::Cross,
    Content::Icon,
    Content::Print,
    Content::Handwriting,
    Content::Crown,
];
const BADGES: [Badge; 5] = [Badge::None, Badge::Square, Badge::Wide, Badge::Tall, Badge::Any];
const LINES: [Line; 5] = [Line::Plain, Line::Heavy, Line::Equal, Line::Cross, Line::Joined];

/// The network's outputs, in order.
#[derive(Clone, Copy)]
enum Head {
    Board,
    Foreign,
    Content,
    Badge,
    Tens,
    Units,
    Taken,
    Sun,
    Right,
    Down,
    Kind,
    Turn,
    Offset,
    Look,
}

/// The outputs of each head. The units are 0 to 9, A to G, and any other letter.
const WIDTHS: [usize; 14] = [2, 2, CONTENTS.len(), BADGES.len(), 10, 18, 2, 2, LINES.len(), LINES.len(), 10, 4, 2, 8];
/// The one kind of board whose cells are asked about their badges.
pub const WITH_BADGES: usize = 4;
/// An answer that leads by this margin is plain to see.
pub const PLAIN: f32 = 3.0;
/// Two cells are as likely as not to have one look at this squared distance.
const SAME_LOOK: f32 = 8.0;

impl Head {
    fn outputs(self) -> Range<usize> {
        let start = WIDTHS[..self as usize].iter().sum();
        start..start + WIDTHS[self as usize]
    }
}

/// The answers that one question may have, each with its cost, the likeliest first.
#[derive(Clone, Debug)]
pub struct Choice<T>(Vec<(T, f32)>);

impl<T: Copy + PartialEq> Choice<T> {
    /// From at least one answer with its cost. An answer that comes twice has the sum of its probabilities.
    pub fn new(costs: impl IntoIterator<Item = (T, f32)>) -> Self {
        let mut options: Vec<(T, f32)> = Vec::new();
        for (answer, cost) in costs {
            match options.iter_mut().find(|option| option.0 == answer) {
                Some(option) => option.1 = option.1.min(cost) - (-(option.1 - cost).abs()).exp().ln_1p(),
                None => options.push((answer, cost)),
            }
        }
        options.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self(options)
    }

    pub fn of_logits(answers: impl IntoIterator<Item = T>, logits: &[f32]) -> Self {
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let total = highest + logits.iter().map(|logit| (logit - highest).exp()).sum::<f32>().ln();
        Self::new(answers.into_iter().zip(logits.iter().map(|logit| total - logit)))
    }

    /// The same answers, with probabilities that add up to 1.
    #[must_use]
    pub fn normalised(&self) -> Self {
        Self::of_logits(
            self.0.iter().map(|option| option.0),
            &self.0.iter().map(|option| -option.1).collect::<Vec<_>>(),
        )
    }

    /// The same for what may be partly hidden: unless the likeliest leads by `margin`, no other is plainly ruled out.
    #[must_use]
    pub fn open_below(&self, margin: f32) -> Self {
        let most = if self.margin() < margin { self.0[0].1 + PLAIN } else { f32::INFINITY };
        Self(self.0.iter().map(|&(answer, cost)| (answer, cost.min(most))).collect())
    }

    /// The likeliest answer, unless another is nearly as likely.
    pub fn if_clear(&self) -> Option<T> {
        (self.margin() > 0.7).then(|| self.best())
    }

    pub fn options(&self) -> &[(T, f32)] {
        &self.0
    }

    pub fn best(&self) -> T {
        self.0[0].0
    }

    /// How much more the second answer costs than the first.
    pub fn margin(&self) -> f32 {
        self.0.get(1).map_or(f32::INFINITY, |second| second.1 - self.0[0].1)
    }

    pub fn cost(&self, answer: T) -> f32 {
        self.0.iter().find(|option| option.0 == answer).map_or(f32::INFINITY, |option| option.1)
    }

    /// The same question, with each answer given a meaning.
    pub fn map<U: Copy + PartialEq>(&self, meaning: impl Fn(T) -> U) -> Choice<U> {
        Choice::new(self.0.iter().map(|&(answer, cost)| (meaning(answer), cost)))
    }

    /// The same where an answer leads to a further question. Nothing further is asked of one that is all but impossible.
    pub fn and_then<U: Copy + PartialEq>(&self, next: impl Fn(T) -> Choice<U>) -> Choice<U> {
        const IMPOSSIBLE: f32 = 16.0;
        let possible = self.0.iter().filter(|option| option.1 <= self.0[0].1 + IMPOSSIBLE);
        let pairs = possible
            .flat_map(|&(first, cost)| next(first).0.into_iter().map(move |(second, more)| (second, cost + more)));
        Choice::new(pairs)
    }

    pub fn only(answer: T) -> Self {
        Self(vec![(answer, 0.0)])
    }
}

/// A grid, and the network's outputs for it.
#[derive(Clone, Debug)]
pub struct Classes {
    pub grid: Grid,
    /// A row for each tile, the ring's too.
    outputs: Vec<f32>,
    /// The cells that look like a theme's examples of givens.
    pub givens: Vec<Cell>,
}

impl Classes {
    pub fn of(network: &mut Network, picture: &Picture, grid: Grid) -> Self {
        Self { outputs: network.run(picture, &grid), grid, givens: Vec::new() }
    }

    pub fn at_a_glance(network: &mut Network, picture: &Picture, grid: &Grid) -> Self {
        Self { outputs: network.glance(picture, grid), grid: grid.clone(), givens: Vec::new() }
    }

    pub fn size(&self) -> usize {
        self.grid.size()
    }

    /// `tile` counts from the ring's corner.
    fn of_tile(&self, tile: Cell, head: Head) -> &[f32] {
        &self.outputs[tile.index(self.size() + 2) * Head::Look.outputs().end..][head.outputs()]
    }

    fn of_cell(&self, cell: Cell, head: Head) -> &[f32] {
        self.of_tile(Cell::new(cell.row + 1, cell.col + 1), head)
    }

    /// Makes a meaning likelier by these log odds, on a board of this kind.
    pub fn favour(&mut self, part: Part, meaning: Meaning, kind: usize, odds: f32) {
        let (Part::Cell(cell) | Part::Side(Side { first: cell, .. })) = part;
        let start = Cell::new(cell.row + 1, cell.col + 1).index(self.size() + 2) * Head::Look.outputs().end;
        let row = &mut self.outputs[start..];
        let mut favour = |head: Head, class: usize| row[head.outputs()].get_mut(class).map(|logit| *logit += odds);
        match (part, meaning) {
            (Part::Side(side), Meaning::Side(line)) => {
                favour(if side.is_vertical() { Head::Right } else { Head::Down }, line as usize);
            }
            (_, Meaning::Cell(Holding { content, badge, number, sun, taken, given })) => {
                let all = [(Head::Board, 1), (Head::Foreign, 0), (Head::Kind, kind), (Head::Turn, 0)];
                let own =
                    [(Head::Content, content as usize), (Head::Badge, badge as usize), (Head::Taken, taken.into())];
                let print = [(Head::Tens, number / 10), (Head::Units, number % 10), (Head::Sun, sun.into())];
                all.into_iter().chain(own).chain(print).for_each(|(head, class)| _ = favour(head, class));
                self.givens.extend((given && odds > PLAIN).then_some(cell));
            }
            _ => {}
        }
    }

    fn of_grid(&self, head: Head) -> Choice<usize> {
        let mean = |class: usize| {
            Cell::all(self.size()).map(|cell| self.of_cell(cell, head)[class]).sum::<f32>() / self.size().pow(2) as f32
        };
        Choice::of_logits(0.., &(0..head.outputs().len()).map(mean).collect::<Vec<_>>())
    }

    /// What kind of board it is. 0 is no known game, or a grid that is not on the board's own lines.
    pub fn kind(&self) -> Choice<usize> {
        self.of_grid(Head::Kind)
    }

    /// By how many quarter turns clockwise its print lies.
    pub fn turn(&self) -> Choice<usize> {
        self.of_grid(Head::Turn)
    }

    /// The log odds that a tile is a cell of the board. `tile` counts from the ring's corner.
    pub fn on_board(&self, tile: Cell) -> f32 {
        odds(self.of_tile(tile, Head::Board))
    }

    /// The log odds that something lies over a cell. A pointer does not count, and only makes other answers less sure.
    pub fn foreign(&self, cell: Cell) -> f32 {
        odds(self.of_cell(cell, Head::Foreign))
    }

    /// The cost that something lies over a cell, and hides a clue. Most covers hide none.
    pub fn hidden(&self, cell: Cell) -> f32 {
        (-self.foreign(cell)).exp().ln_1p() + 1.0
    }

    /// The cells that are foreign by more than these log odds.
    pub fn covered(&self, odds: f32) -> Vec<Cell> {
        Cell::all(self.size()).filter(|&cell| self.foreign(cell) > odds).collect()
    }

    /// The cells that no longer show what a known board has there, or `None` if those are over a quarter of its `clues`.
    /// `cost` gives the cost that a cell is as it was.
    pub fn lost_clues(&self, clues: &[Cell], cost: impl Fn(Cell) -> f32) -> Option<Vec<Cell>> {
        let lost: Vec<Cell> =
            Cell::all(self.size()).filter(|&cell| self.foreign(cell) < 0.0 && cost(cell) > PLAIN).collect();
        (4 * lost.len() <= clues.len().max(4)).then_some(lost)
    }

    /// The log odds that a path or a patch is on a cell.
    pub fn taken(&self, cell: Cell) -> f32 {
        odds(self.of_cell(cell, Head::Taken))
    }

    /// The log odds that a cell's icon is the warmer or the rounder of two.
    pub fn sun(&self, cell: Cell) -> f32 {
        odds(self.of_cell(cell, Head::Sun))
    }

    pub fn content(&self, cell: Cell) -> Choice<Content> {
        Choice::of_logits(CONTENTS, self.of_cell(cell, Head::Content))
    }

    pub fn badge(&self, cell: Cell) -> Choice<Badge> {
        Choice::of_logits(BADGES, self.of_cell(cell, Head::Badge))
    }

    /// The last character of a cell's print: 0 to 9, 10 to 16 for A to G, and 17 for any other letter.
    pub fn character(&self, cell: Cell) -> Choice<usize> {
        Choice::of_logits(0.., self.of_cell(cell, Head::Units))
    }

    /// A cell's print as a number up to `highest`, which is under 100. Letters are passed over.
    pub fn number(&self, cell: Cell, highest: usize) -> Choice<usize> {
        let tens = Choice::of_logits(0..=highest / 10, self.of_cell(cell, Head::Tens));
        let units = Choice::of_logits(0..10, &self.of_cell(cell, Head::Units)[..10]);
        tens.and_then(|tens| units.map(|units| 10 * tens + units))
    }

    pub fn line(&self, side: Side) -> Choice<Line> {
        Choice::of_logits(LINES, self.of_cell(side.first, if side.is_vertical() { Head::Right } else { Head::Down }))
    }

    /// The way from a cell's middle in the grid to its middle on the board: down and to the right, in cells.
    pub fn offset(&self, cell: Cell) -> (f32, f32) {
        let offset = self.of_cell(cell, Head::Offset);
        (offset[1], offset[0])
    }

    /// The log odds that two cells hold the same icon, or print of the same style.
    pub fn likeness(&self, a: Cell, b: Cell) -> f32 {
        let pairs = self.of_cell(a, Head::Look).iter().zip(self.of_cell(b, Head::Look));
        SAME_LOOK - pairs.map(|(a, b)| (a - b).powi(2)).sum::<f32>()
    }

    /// The one of some cells that the others are most like.
    pub fn typical(&self, cells: &[Cell]) -> Option<Cell> {
        let unlikeness = |&cell: &Cell| -cells.iter().map(|&other| self.likeness(cell, other).max(0.0)).sum::<f32>();
        lowest(cells.iter().copied(), unlikeness).map(|(cell, _)| cell)
    }
}

fn odds(logits: &[f32]) -> f32 {
    logits[1] - logits[0]
}
