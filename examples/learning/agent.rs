//! Q-learning with a linear value function. The agent knows nothing of rows, columns or boxes: only the reward.

use queensbot::unstable::puzzle::Random;

use crate::environment::{Environment, Observation};

/// The share of each error that one update takes back.
const LEARNING_RATE: f32 = 0.1;
const DISCOUNT: f32 = 0.5;
/// The share of training guesses that are made at random.
const EXPLORE_ONE_IN: usize = 5;

/// How a board and a guess are shown to the agent.
#[derive(Clone, Copy, Debug)]
pub enum Representation {
    /// Each cell's digit as a magnitude, with separate weights for each guess.
    Magnitudes,
    /// For each cell, whether it holds the digit being considered, with the same weights for every guess.
    SameAsGuess,
}

pub struct Agent {
    representation: Representation,
    size: usize,
    /// A weight a cell and a bias, for each guess that has weights of its own.
    weights: Vec<Vec<f32>>,
    random: Random,
}

impl Agent {
    pub fn new(representation: Representation, size: usize, seed: u64) -> Self {
        Self { representation, size, weights: vec![vec![0.0; size * size + 1]; size], random: Random::new(seed) }
    }

    /// The digit that it values most.
    pub fn choose(&self, board: &Observation) -> u8 {
        let values = (1..=self.size as u8).map(|digit| (digit, self.value(board, digit)));
        values.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(digit, _)| digit)
    }

    pub fn train(&mut self, environment: &mut Environment, episodes: usize) {
        for _ in 0..episodes {
            let board = environment.reset();
            loop {
                let explore = self.random.below(EXPLORE_ONE_IN) == 0;
                let digit = if explore { 1 + self.random.below(self.size) as u8 } else { self.choose(&board) };
                let outcome = environment.step(digit);
                let future = if outcome.done { 0.0 } else { self.value(&board, self.choose(&board)) };
                self.learn(&board, digit, outcome.reward + DISCOUNT * future);
                if outcome.done {
                    break;
                }
            }
        }
    }

    fn learn(&mut self, board: &Observation, digit: u8, target: f32) {
        let features: Vec<f32> = self.features(board, digit).collect();
        let length: f32 = features.iter().map(|feature| feature * feature).sum();
        let step = LEARNING_RATE * (target - self.value(board, digit)) / length;
        let table = self.table(digit);
        self.weights[table].iter_mut().zip(features).for_each(|(weight, feature)| *weight += step * feature);
    }

    fn value(&self, board: &Observation, digit: u8) -> f32 {
        self.features(board, digit)
            .zip(&self.weights[self.table(digit)])
            .map(|(feature, weight)| feature * weight)
            .sum()
    }

    fn features(&self, board: &Observation, digit: u8) -> impl Iterator<Item = f32> {
        let feature = move |&cell: &u8| match self.representation {
            Representation::Magnitudes => f32::from(cell) / self.size as f32,
            Representation::SameAsGuess => f32::from(cell == digit),
        };
        board.iter().map(feature).chain([1.0])
    }

    fn table(&self, digit: u8) -> usize {
        match self.representation {
            Representation::Magnitudes => usize::from(digit - 1),
            Representation::SameAsGuess => 0,
        }
    }
}
