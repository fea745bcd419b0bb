//! The rules, with no pixels: solvers, generators, deductions and text forms.

mod corrections;
mod deductions;
mod dragged_forms;
mod generators;
mod other_forms;
mod patches;
mod shape;
mod solvers;
mod structured_forms;
mod tango;
mod text_forms;
mod wend;
mod zip;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
