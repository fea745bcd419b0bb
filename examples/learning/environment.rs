//! A reset-and-step environment in the Gym style: a full Sudoku with one cell hidden, and a digit to guess.

use std::hash::{DefaultHasher, Hash, Hasher};

use queensbot::unstable::puzzle::Random;

/// One grid in this many is kept out of training.
const HELD_OUT: u64 = 4;

/// Which grids an environment deals. No grid is in both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Training,
    HeldOut,
}

/// The digits row by row, with 0 in the hidden cell.
pub type Observation = Vec<u8>;

pub struct Outcome {
    /// 1 if the digit fits, and otherwise -1.
    pub reward: f32,
    /// The digit fitted, or there have been as many guesses as there are digits.
    pub done: bool,
}

pub struct Environment {
    box_side: usize,
    split: Split,
    random: Random,
    hidden_digit: u8,
    guesses: usize,
    /// How often each digit has been chosen, 1 first.
    pub action_counts: Vec<u64>,
}

impl Environment {
    pub fn new(box_side: usize, split: Split, seed: u64) -> Self {
        let action_counts = vec![0; box_side * box_side];
        Self { box_side, split, random: Random::new(seed), hidden_digit: 0, guesses: 0, action_counts }
    }

    pub fn reset(&mut self) -> Observation {
        let mut grid = self.deal();
        let hidden = self.random.below(grid.len());
        (self.hidden_digit, self.guesses) = (std::mem::take(&mut grid[hidden]), 0);
        grid
    }

    /// A wrong digit leaves the board, and so the observation, as it was.
    pub fn step(&mut self, digit: u8) -> Outcome {
        self.action_counts[usize::from(digit - 1)] += 1;
        self.guesses += 1;
        let fits = digit == self.hidden_digit;
        Outcome { reward: if fits { 1.0 } else { -1.0 }, done: fits || self.guesses == self.action_counts.len() }
    }

    /// A full grid of this environment's split.
    pub fn deal(&mut self) -> Vec<u8> {
        loop {
            let (grid, mut hasher) = (self.shuffled_grid(), DefaultHasher::new());
            grid.hash(&mut hasher);
            if hasher.finish().is_multiple_of(HELD_OUT) == (self.split == Split::HeldOut) {
                return grid;
            }
        }
    }

    /// One fixed grid, with its digits, its bands, and the lines within each band shuffled.
    fn shuffled_grid(&mut self) -> Vec<u8> {
        let (band, size) = (self.box_side, self.box_side * self.box_side);
        let digits = self.random.shuffled(1..=size as u8);
        let [rows, columns]: [Vec<usize>; 2] = [(); 2].map(|()| {
            let bands = self.random.shuffled(0..band);
            bands.into_iter().flat_map(|at| self.random.shuffled(at * band..(at + 1) * band)).collect()
        });
        let digit = |row: usize, column: usize| digits[(row % band * band + row / band + column) % size];
        rows.iter().flat_map(|&row| columns.iter().map(move |&column| digit(row, column))).collect()
    }
}
