//! Zip, Patches and Wend: what is kept, what is mended, and that the button always comes up.

use std::panic::{AssertUnwindSafe, catch_unwind};

use queensbot::unstable::app::live::Conclusion;
use queensbot::unstable::game::Stop;
use queensbot::unstable::play::Ending;
use queensbot::unstable::puzzle::Random;

use crate::faults::{Faults, Incident, ms};
use crate::game::Game;
use crate::patches::Patches;
use crate::simulation::Simulation;
use crate::wend::Wend;
use crate::win;
use crate::world::HOME;
use crate::zip::{Habits, Zip};

fn both() -> [Box<dyn Game>; 2] {
    [Zip::fresh(6, 1), Patches::fresh(6, 1)]
}

#[test]
fn both_are_won_under_any_mix_of_faults() {
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let game: Box<dyn Game> = if seed % 2 == 0 { Zip::any(random, seed) } else { Patches::any(random, seed) };
        let faults = Faults::of_timing(random).with_drag_faults(random);
        assert_eq!(win(game, faults, seed).0.borrow().record.strays, 0, "seed {seed}");
    }
}

#[test]
fn wend_is_won_under_any_mix_of_faults() {
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let (game, faults) = (Wend::any(random, seed), Faults::of_timing(random).with_drag_faults(random));
        assert_eq!(win(game, faults, seed).0.borrow().record.strays, 0, "seed {seed}");
    }
}

#[test]
fn a_fresh_zip_takes_one_press_and_its_win_is_seen_after_the_tilt() {
    let simulation = Simulation::new(Zip::fresh(7, 1), Faults { tilt: ms(700), ..Faults::default() }, 1);
    assert_eq!(simulation.play().conclusion, Conclusion::Finished(Ending::Won));
    let world = simulation.0.borrow();
    assert_eq!((world.record.clicks, world.record.cells_dragged, world.is_button_down), (1, 48, false));
    assert!(world.record.longest_step <= 10, "{:?}", world.record);
}

#[test]
fn a_wrong_path_is_taken_back_on_every_kind_of_page_and_the_right_part_kept_where_it_can_be() {
    for kind in 0..8 {
        let (mut game, habits) = (Zip::fresh(6, 2).started(8, 5, &mut Random::new(3)), Habits::of_kind(kind));
        game.habits = habits;
        assert!(game.open_cells().len() > 36 - 13, "the path is not wrong");
        let undone = win(game, Faults::default(), 1).0.borrow().game.undone();
        assert_eq!(undone == 0, habits.resumes && (habits.click_takes_back || habits.drag_takes_back), "{habits:?}");
    }
}

#[test]
fn right_patches_are_kept() {
    for seed in 0..6 {
        assert_eq!(win(Patches::any(&mut Random::new(seed), seed), Faults::default(), 1).0.borrow().game.undone(), 0);
    }
}

#[test]
fn a_picture_gets_three_short_drags() {
    for game in both() {
        let simulation = Simulation::new(game, Faults { still: true, ..Faults::default() }, 1);
        assert_eq!(simulation.play().conclusion, Conclusion::Stopped(Stop::NoAnswer));
        let record = simulation.0.borrow().record;
        assert!(record.clicks == 3 && record.early_doubles == 0 && record.cells_dragged <= 6, "{record:?}");
    }
}

#[test]
fn the_button_comes_up_on_every_way_out() {
    use Incident::{Cancel, Escape, InputFails, Mouse, Panic, Replace};
    for incident in [Escape, Cancel, Replace, Mouse(30), InputFails, Panic] {
        for game in both() {
            let simulation = Simulation::new(game, Faults { incident: Some((6, incident)), ..Faults::default() }, 1);
            let outcome = catch_unwind(AssertUnwindSafe(|| simulation.play()));
            assert_eq!(outcome.is_err(), incident == Panic);
            let world = simulation.0.borrow();
            assert!(!world.is_button_down && !world.is_won(), "{incident:?}");
            assert!(world.record.dragged_after_incident <= 3, "{incident:?} {:?}", world.record);
            assert!(world.pointer == HOME || ![Escape, Cancel, Replace].contains(&incident), "{incident:?}");
        }
    }
}

#[test]
fn a_patch_that_is_cut_short_is_reported() {
    let faults = Faults { incident: Some((1, Incident::Escape)), ..Faults::default() };
    let [zip, patches] = both().map(|game| Simulation::new(game, faults, 1).play());
    assert!(patches.message().contains("was cut short"), "{}", patches.message());
    assert!(serde_json::to_value(patches.report()).unwrap()["cut_short"].is_array());
    assert_eq!((zip.conclusion, zip.cut_short), (Conclusion::Stopped(Stop::Escape), None));
}

#[test]
fn a_board_that_scrolls_during_a_drag_is_won() {
    for (step, by) in [(2, 36), (5, -18), (9, 7)] {
        for game in both() {
            win(game, Faults { incident: Some((step, Incident::Scroll(by))), ..Faults::default() }, 1);
        }
    }
}
