//! The play loop and the real reader against a simulated desktop, with seeded random faults.
//!
//! Time is simulated, so every run is the same on any machine, and a failure names the seed that repeats it.

mod page;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use page::Page;
use queensbot::unstable::app::live::Verdict;
use queensbot::unstable::play::{Ending, Stop};
use queensbot::unstable::puzzle::Random;
use world::{Faults, HOME, Incident, Simulation, ms};

/// Each fault about one time in three, so that most runs have several.
fn faults(random: &mut Random) -> Faults {
    let mut sometimes = |most: usize| if random.below(3) == 0 { 1 + random.below(most) } else { 0 };
    Faults {
        drop: sometimes(25),
        swallow: sometimes(1) > 0,
        quick: ms(sometimes(400)),
        lag: ms(sometimes(600)),
        jitter: sometimes(250),
        hold: ms(sometimes(30)),
        results: Some(ms(2000 - 2000 * sometimes(1))),
        incident: None,
    }
}

/// Plays `page`, which must end won with the pointer back home.
#[track_caller]
fn win(page: Page, faults: Faults, seed: u64) -> Simulation {
    let simulation = Simulation::new(page, faults, seed);
    let verdict = simulation.play().unwrap().verdict;
    let world = simulation.0.borrow();
    assert!(matches!(verdict, Verdict::Finished(_)) && world.page.is_won(), "seed {seed}: {verdict:?} {faults:?}");
    assert_eq!(world.pointer, HOME, "seed {seed}");
    simulation.clone()
}

#[test]
fn queens_is_won_under_any_mix_of_faults_and_no_right_queen_is_undone() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let faults = faults(random);
        let simulation = win(Page::started_queens(random, seed), faults, seed);
        let world = simulation.0.borrow();
        assert_eq!((world.page.undone, world.strays), (0, 0), "seed {seed}: {faults:?}");
    }
}

#[test]
fn sudoku_is_won_under_any_mix_of_faults() {
    for seed in 0..10 {
        let faults = faults(&mut Random::new(seed));
        assert_eq!(win(Page::sudoku(6, seed), faults, seed).0.borrow().strays, 0, "seed {seed}");
    }
}

#[test]
fn a_board_that_scrolls_is_found_again() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        // 90 pixels is exactly one cell.
        let by = [90, -90, 7, 130, -45][random.below(5)];
        let faults = Faults { incident: Some((1 + random.below(15), Incident::Scroll(by))), ..faults(random) };
        assert!(win(Page::queens(8, seed), faults, seed).0.borrow().strays <= 2, "seed {seed}");
    }
}

#[test]
fn a_cover_or_escape_stops_it_within_the_move_in_flight() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let (incident, stop) =
            [(Incident::Cover, Stop::Covered), (Incident::Escape, Stop::Escape)][random.below(2)].clone();
        let faults = Faults { incident: Some((1 + random.below(12), incident)), ..faults(random) };
        let simulation =
            Simulation::new(if seed < 16 { Page::queens(8, seed) } else { Page::sudoku(6, seed) }, faults, seed);
        assert_eq!(simulation.play().unwrap().verdict, Verdict::Stopped(stop), "seed {seed}");
        let world = simulation.0.borrow();
        assert!(world.events_after <= 1 && world.pointer == HOME, "seed {seed}: {}", world.events_after);
    }
}

#[test]
fn a_steady_pull_on_the_mouse_stops_it_though_no_step_is_large() {
    let faults = Faults { incident: Some((2, Incident::Mouse(5))), lag: ms(25), ..Faults::default() };
    let simulation = Simulation::new(Page::queens(10, 1), faults, 1);
    assert_eq!(simulation.play().unwrap().verdict, Verdict::Stopped(Stop::MouseMoved));
    assert_ne!(simulation.0.borrow().pointer, HOME);
}

#[test]
fn the_pointer_goes_back_after_an_error_and_after_a_panic() {
    for incident in [Incident::InputFails, Incident::Panic] {
        let simulation =
            Simulation::new(Page::queens(6, 1), Faults { incident: Some((4, incident)), ..Faults::default() }, 1);
        match catch_unwind(AssertUnwindSafe(|| simulation.play())) {
            Ok(outcome) => assert_eq!(outcome.unwrap().message().split(':').next(), Some("not finished after 3 moves")),
            Err(_) => assert!(matches!(incident, Incident::Panic)),
        }
        assert_eq!(simulation.0.borrow().pointer, HOME);
    }
}

#[test]
fn a_page_that_keeps_up_is_never_kept_waiting() {
    let simulation = Simulation::new(Page::queens(9, 1), Faults::default(), 1);
    assert_eq!(simulation.play().unwrap().verdict, Verdict::Finished(Ending::Won));
    let world = simulation.0.borrow();
    // Simulated time: one hold to see the board at rest, and nine paints of 5 ms.
    assert_eq!((world.clicks, world.now), (18, ms(25 + 9 * 5)));
}

#[test]
fn a_page_that_takes_nothing_is_given_up_after_a_few_tries() {
    for page in [Page::queens(7, 1), Page::sudoku(6, 1)] {
        let simulation = Simulation::new(page, Faults { drop: 100, ..Faults::default() }, 1);
        assert!(matches!(simulation.play().unwrap().verdict, Verdict::Stopped(Stop::NoEffect { .. })));
        let world = simulation.0.borrow();
        assert!(world.clicks <= 7 && world.now < Duration::from_secs(15));
    }
}
