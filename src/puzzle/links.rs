//! Paths, and marks for games in which cells are joined: a cell's symbol is the set of sides by which it joins its neighbours.

use super::{Cell, Mark, Random, Side};

/// Set in every symbol, so that a cell may be taken and yet join nothing.
const TAKEN: u8 = 16;

/// How often the path is rerouted, for each cell, to forget the rows that it started as.
const SHUFFLES: usize = 20;
/// Each way on, as it is printed and as it is typed, with the rows and columns that it moves by.
const ARROWS: [(char, char, isize, isize); 4] =
    [('↑', '^', -1, 0), ('←', '<', 0, -1), ('→', '>', 0, 1), ('↓', 'v', 1, 0)];

/// The bits that a side has in its first cell's symbol and in its second's.
fn bits(side: Side) -> [u8; 2] {
    if side.is_vertical() { [1, 2] } else { [4, 8] }
}

/// The marks of a board on which these cells are taken and these sides joined.
pub fn marks(size: usize, taken: impl IntoIterator<Item = Cell>, joined: impl IntoIterator<Item = Side>) -> Vec<Mark> {
    let mut numbers = vec![0; size * size];
    taken.into_iter().for_each(|cell| numbers[cell.index(size)] = TAKEN);
    for side in joined {
        side.indices(size).into_iter().zip(bits(side)).for_each(|(index, bit)| numbers[index] |= TAKEN | bit);
    }
    numbers.into_iter().map(Mark::numbered).collect()
}

/// The sides that the marks on both hands say are joined.
pub fn joined(marks: &[Mark]) -> impl Iterator<Item = Side> + Clone {
    let size = marks.len().isqrt();
    Side::all(size).filter(move |&side| {
        side.indices(size).into_iter().zip(bits(side)).all(|(index, bit)| marks[index].number() & bit != 0)
    })
}

/// Whether a cell is joined to the right, to the left, down and up.
pub fn ways(mark: Mark) -> [bool; 4] {
    [1, 2, 4, 8].map(|bit| mark.number() & bit != 0)
}

/// The sides that a path crosses.
pub fn sides(path: &[Cell]) -> impl Iterator<Item = Side> {
    path.windows(2).filter_map(|pair| Side::between(pair[0], pair[1]))
}

/// The path from `start` along some sides, which are in rising order, as far as it goes without a fork.
pub fn follow(start: Cell, size: usize, joined: &[Side]) -> Vec<Cell> {
    let mut path = vec![start];
    loop {
        let head = path[path.len() - 1];
        let is_joined =
            |&next: &Cell| Side::between(head, next).is_some_and(|side| joined.binary_search(&side).is_ok());
        match head.neighbours(size).filter(|next| !path.contains(next)).filter(is_joined).collect::<Vec<_>>()[..] {
            [next] => path.push(next),
            _ => return path,
        }
    }
}

/// How many steps a path takes before it first turns.
pub fn straight(path: &[Cell]) -> usize {
    path[1..].iter().take_while(|cell| cell.row == path[0].row).count()
        + path[1..].iter().take_while(|cell| cell.col == path[0].col).count()
}

/// The rows and columns that an arrow moves by.
pub fn arrow(symbol: char) -> Option<(isize, isize)> {
    ARROWS
        .iter()
        .find(|arrow| [arrow.0, arrow.1].contains(&symbol.to_ascii_lowercase()))
        .map(|arrow| (arrow.2, arrow.3))
}

pub fn arrow_between(from: Cell, to: Cell) -> char {
    let way = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
    ARROWS.iter().find(|arrow| (arrow.2, arrow.3) == way).map_or(' ', |arrow| arrow.0)
}

/// Joins an end to one of its neighbours and cuts the loop that this makes, many times over.
pub fn random_path(size: usize, random: &mut Random) -> Vec<Cell> {
    let snake = |cell: Cell| if cell.row % 2 == 1 { Cell::new(cell.row, size - 1 - cell.col) } else { cell };
    let mut path: Vec<Cell> = Cell::all(size).map(snake).collect();
    for _ in 0..SHUFFLES * size * size {
        if random.below(2) == 0 {
            path.reverse();
        }
        let neighbour = random.pick(&path[0].neighbours(size).collect::<Vec<_>>());
        let joint = path.iter().position(|&cell| Some(cell) == neighbour).unwrap_or(0);
        path[..joint].reverse();
    }
    path
}
