//! An agent learns, from the reward alone, which digit fits the one hidden cell of a Sudoku.
//!
//! Run it with `cargo run --release --example learning`.

mod agent;
mod environment;

use std::time::Instant;

use agent::{Agent, Representation};
use environment::{Environment, Observation, Split};
use queensbot::unstable::puzzle::Random;

const TRAINING_EPISODES: usize = 50_000;
const TEST_EPISODES: usize = 10_000;

fn main() {
    println!("First guesses that fit, on {TEST_EPISODES} boards from grids never seen in training.\n");
    println!("{:7}{:14}{:>9}{:>11}  first guesses of each digit", "board", "agent", "right", "training");
    for box_side in [2, 3] {
        let size = box_side * box_side;
        let report = |name: &str, seconds: f64, (share, counts): (f64, Vec<u64>)| {
            println!("{:7}{name:14}{:8.2}%{seconds:9.2} s  {counts:?}", format!("{size}×{size}"), 100.0 * share);
        };
        let mut random = Random::new(1);
        report("Random", 0.0, accuracy(box_side, |_| 1 + random.below(size) as u8));
        for representation in [Representation::Magnitudes, Representation::SameAsGuess] {
            let began = Instant::now();
            let agent = trained(representation, box_side);
            let seconds = began.elapsed().as_secs_f64();
            report(&format!("{representation:?}"), seconds, accuracy(box_side, |board| agent.choose(board)));
        }
    }
}

fn trained(representation: Representation, box_side: usize) -> Agent {
    let mut agent = Agent::new(representation, box_side * box_side, 2);
    agent.train(&mut Environment::new(box_side, Split::Training, 3), TRAINING_EPISODES);
    agent
}

/// The share of held-out boards whose first guess fits, and how often each digit was guessed.
fn accuracy(box_side: usize, mut choose: impl FnMut(&Observation) -> u8) -> (f64, Vec<u64>) {
    let mut environment = Environment::new(box_side, Split::HeldOut, 4);
    let fits = |_: &usize| {
        let digit = choose(&environment.reset());
        environment.step(digit).reward > 0.0
    };
    let right = (0..TEST_EPISODES).filter(fits).count();
    (right as f64 / TEST_EPISODES as f64, environment.action_counts)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use queensbot::unstable::games::sudoku::{Board, Shape};

    use super::*;

    #[test]
    fn grids_keep_the_rules_and_none_is_in_both_splits() {
        for box_side in [2, 3] {
            let [training, held_out] = [Split::Training, Split::HeldOut].map(|split| {
                let mut environment = Environment::new(box_side, split, 1);
                (0..500).map(|_| environment.deal()).collect::<HashSet<_>>()
            });
            assert!(training.is_disjoint(&held_out) && held_out.len() > 10);
            for grid in training.into_iter().chain(held_out) {
                assert!(!grid.contains(&0));
                assert_eq!(Board::new(Shape::new(box_side, box_side).unwrap(), grid).unwrap().conflicts(), []);
            }
        }
    }

    #[test]
    fn training_takes_the_agent_from_chance_to_99_percent_on_unseen_boards() {
        for box_side in [2, 3] {
            let untrained = Agent::new(Representation::SameAsGuess, box_side * box_side, 2);
            assert!(accuracy(box_side, |board| untrained.choose(board)).0 < 0.35);
            let agent = trained(Representation::SameAsGuess, box_side);
            let (share, counts) = accuracy(box_side, |board| agent.choose(board));
            assert!(share >= 0.99, "{share}");
            assert_eq!(counts.iter().sum::<u64>(), TEST_EPISODES as u64);
            assert_eq!(counts.iter().filter(|&&count| count > 0).count(), box_side * box_side, "{counts:?}");
        }
    }
}
