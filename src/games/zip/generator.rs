//! Fresh Zip boards. A random path comes first, and then discs and walls until no other path fits.

use super::Board;
use super::board::{SIZES, sides};
use super::solver::{self, Pieces};
use crate::puzzle::{Cell, Random, Side, links};

/// As many as the real game has had. Walls do the rest.
const MOST_DISCS: usize = 25;
/// A board whose check needs more steps gets another clue instead.
const CHECK_STEPS: u64 = 400;

/// A board with exactly one solution. The same seed gives the same board.
pub fn generate(size: usize, seed: u64) -> Option<Board> {
    if !SIZES.contains(&size) {
        return None;
    }
    let mut random = Random::new(seed);
    let path = links::random_path(size, &mut random);
    let discs = size.min(3 + random.below(size));
    let numbers = (0..discs).map(|disc| path[disc * (path.len() - 1) / (discs - 1)]).collect();
    let board = Board::new(size, numbers, Vec::new()).ok()?;
    let mut draft = Draft { board, path, wall_quarters: random.below(4), random };
    while let Some(rival) = draft.rival() {
        draft.add_clue(&rival);
    }
    // One board in three gets clues until no trial is needed.
    if draft.random.below(3) == 0 {
        while let Some(undecided) = draft.undecided() {
            draft.add_clue(&undecided);
        }
    }
    Some(draft.board)
}

struct Draft {
    board: Board,
    path: Vec<Cell>,
    /// How many clues in four are walls.
    wall_quarters: usize,
    random: Random,
}

impl Draft {
    /// The sides that another solution crosses, or all that are undecided if the search for one is too long.
    fn rival(&self) -> Option<Vec<Side>> {
        match solver::search(&self.board, &[], CHECK_STEPS) {
            Ok(found) => found.iter().find(|&other| *other != self.path).map(|other| sides(other).collect()),
            Err(_) => self.undecided(),
        }
    }

    /// The sides that forced links leave open, if there are any.
    fn undecided(&self) -> Option<Vec<Side>> {
        let (mut pieces, size) = (Pieces::new(&self.board), self.board.size);
        pieces.settle();
        let open = Side::all(size).filter(|side| pieces.is_open(side.first.index(size), side.second.index(size)));
        (!pieces.is_finished()).then(|| open.collect())
    }

    /// Puts a wall on one of the `suspects` that the path does not cross, or a disc beside it.
    fn add_clue(&mut self, suspects: &[Side]) {
        let crossed: Vec<Side> = sides(&self.path).collect();
        let wrong: Vec<Side> = suspects.iter().copied().filter(|side| !crossed.contains(side)).collect();
        let Some(side) = self.random.pick(&wrong) else { return };
        let Board { numbers, walls, .. } = &mut self.board;
        let wants_disc = numbers.len() < MOST_DISCS && self.random.below(4) >= self.wall_quarters;
        match [side.first, side.second].into_iter().find(|cell| wants_disc && !numbers.contains(cell)) {
            Some(disc) => *numbers = self.path.iter().copied().filter(|c| *c == disc || numbers.contains(c)).collect(),
            None => walls.insert(walls.partition_point(|&wall| wall < side), side),
        }
    }
}
