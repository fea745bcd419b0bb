//! The play loop and the real reader against a simulated desktop, with seeded random faults.
//!
//! Time is simulated, so every run is the same on any machine, and a failure names the seed that repeats it.

mod dragging;
mod faults;
mod game;
mod guard;
mod mixes;
#[path = "../painter/mod.rs"]
mod painter;
mod patches;
mod queens;
mod screen;
mod simulation;
mod sudoku;
mod tango;
mod wend;
mod world;
mod zip;

use std::panic::{AssertUnwindSafe, catch_unwind};

use faults::{Faults, Incident, ms};
use game::Game;
use queens::Queens;
use queensbot::unstable::app::live::Conclusion;
use queensbot::unstable::game::Stop;
use queensbot::unstable::play::Ending;
use queensbot::unstable::puzzle::Random;
use simulation::Simulation;
use sudoku::Sudoku;
use world::HOME;

/// Plays `game`, which must end won, unless the page lost every try that the guard allows, with the pointer back home.
#[track_caller]
fn win(game: Box<dyn Game>, faults: Faults, seed: u64) -> Simulation {
    let simulation = Simulation::new(game, faults, seed);
    let conclusion = simulation.play().conclusion;
    let world = simulation.0.borrow();
    let is_won = matches!(conclusion, Conclusion::Finished(_)) && world.is_won();
    assert!(
        is_won || faults.drop > 0 && mixes::lost_every_try(&world, &conclusion),
        "seed {seed}: {conclusion:?} {faults:?}"
    );
    assert_eq!((world.pointer, world.is_button_down), (HOME, false), "seed {seed}");
    simulation.clone()
}

#[test]
fn queens_is_won_under_any_mix_of_faults_and_no_right_queen_is_undone() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let faults = Faults::of_timing(random);
        let simulation = win(Queens::started(random, seed), faults, seed);
        let world = simulation.0.borrow();
        assert_eq!((world.game.undone(), world.record.strays), (0, 0), "seed {seed}: {faults:?}");
    }
}

#[test]
fn sudoku_is_won_under_any_mix_of_faults() {
    for seed in 0..10 {
        let faults = Faults { keyless: seed % 3 == 0, ..Faults::of_timing(&mut Random::new(seed)) };
        assert_eq!(win(Sudoku::fresh(seed), faults, seed).0.borrow().record.strays, 0, "seed {seed}");
    }
}

#[test]
fn a_board_that_scrolls_is_found_again() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        // 36 pixels is exactly one cell.
        let by = [36, -36, 7, 52, -18][random.below(5)];
        let faults =
            Faults { incident: Some((1 + random.below(15), Incident::Scroll(by))), ..Faults::of_timing(random) };
        assert!(win(Queens::fresh(8, seed), faults, seed).0.borrow().record.strays <= 2, "seed {seed}");
    }
}

#[test]
fn a_cover_or_escape_stops_it_within_the_move_in_flight() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let (incident, stop) =
            [(Incident::Replace, Stop::Covered), (Incident::Escape, Stop::Escape)][random.below(2)].clone();
        let faults = Faults { incident: Some((1 + random.below(12), incident)), ..Faults::of_timing(random) };
        let simulation =
            Simulation::new(if seed < 16 { Queens::fresh(8, seed) } else { Sudoku::fresh(seed) }, faults, seed);
        assert_eq!(simulation.play().conclusion, Conclusion::Stopped(stop), "seed {seed}");
        let world = simulation.0.borrow();
        assert!(
            world.record.after_incident <= 1 && world.pointer == HOME,
            "seed {seed}: {}",
            world.record.after_incident
        );
    }
}

#[test]
fn a_steady_pull_on_the_mouse_stops_it_though_no_step_is_large() {
    let faults = Faults { incident: Some((2, Incident::Mouse(5))), lag: ms(25), ..Faults::default() };
    let simulation = Simulation::new(Queens::fresh(10, 1), faults, 1);
    assert_eq!(simulation.play().conclusion, Conclusion::Stopped(Stop::MouseMoved));
    assert_ne!(simulation.0.borrow().pointer, HOME);
}

#[test]
fn the_pointer_goes_back_after_an_error_and_after_a_panic() {
    for incident in [Incident::InputFails, Incident::Panic] {
        let simulation =
            Simulation::new(Queens::fresh(6, 1), Faults { incident: Some((4, incident)), ..Faults::default() }, 1);
        match catch_unwind(AssertUnwindSafe(|| simulation.play())) {
            Ok(outcome) => assert_eq!(outcome.message().split(':').next(), Some("not finished after 3 moves")),
            Err(_) => assert!(matches!(incident, Incident::Panic)),
        }
        assert_eq!(simulation.0.borrow().pointer, HOME);
    }
}

#[test]
fn a_page_that_keeps_up_is_never_kept_waiting() {
    let simulation = Simulation::new(Queens::fresh(9, 1), Faults::default(), 1);
    assert_eq!(simulation.play().conclusion, Conclusion::Finished(Ending::Won));
    let world = simulation.0.borrow();
    // Simulated time: one hold to see the board at rest, the first answer, and nine paints of 5 ms.
    assert_eq!((world.record.clicks, world.now), (18, ms(25 + 10 * 5)));
}
