//! Games with random mixes of all faults, judged by the desktop's own record.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use queensbot::unstable::app::live::{Conclusion, PlayOutcome};
use queensbot::unstable::game::Stop;
use queensbot::unstable::play::Ending;
use queensbot::unstable::puzzle::{Cell, Random};

use crate::faults::{Cover, Faults, Incident};
use crate::game::Game;
use crate::patches::Patches;
use crate::queens::Queens;
use crate::simulation::Simulation;
use crate::sudoku::Sudoku;
use crate::tango::Tango;
use crate::wend::Wend;
use crate::world::World;
use crate::zip::Zip;

/// A game, and whether it only looks like one that the program knows.
fn deal(random: &mut Random, seed: u64) -> (Box<dyn Game>, bool) {
    match random.below(40) {
        // By its seed, so that the seeds that the tests below name keep their games.
        _ if seed % 16 == 14 => (Wend::any(random, seed), false),
        0 => (Queens::two_stars(random), true),
        1 => (Sudoku::jigsaw(seed), true),
        2..10 => {
            let mut game = Sudoku::fresh(seed);
            game.tints_peers = random.below(2) == 0;
            game.selected = [None, Some(game.open_cells()[0]), Some(Cell::at(random.below(36), 6))][random.below(3)];
            (game, false)
        }
        10..16 => (Zip::any(random, seed), false),
        16..22 => (Patches::any(random, seed), false),
        22..28 => (Tango::any(random, seed), false),
        _ => (Queens::started(random, seed), false),
    }
}

/// The promises that were broken.
fn harm(world: &World, conclusion: &Conclusion, is_variant: bool) -> Vec<&'static str> {
    let (record, faults) = (world.record, world.faults);
    // What happens between the two clicks of a queen cannot be seen in time.
    let in_flight = usize::from(faults.incident.is_some_and(|(click, _)| click > 0));
    let is_cover_known = faults.cover_is_window && !faults.hides_windows;
    let most_unseen = if faults.drop > 0 || faults.swallow || !faults.quick.is_zero() { 7 } else { 4 };
    let most_on_cover =
        if matches!(world.cover(), Some(Cover::Invisible(_))) && !is_cover_known { most_unseen } else { in_flight };
    let has_ended = matches!(world.incident, Some(Incident::Replace | Incident::Escape));
    // A board that is hidden at its winning move looks just like one that is won by it.
    let may_seem_won = world.incident.is_some() && world.game.needs_one_move();
    let checks = [
        (record.early_clicks > 3, "over three clicks before an answer"),
        (record.early_doubles > 0, "a double click before an answer"),
        (record.early_others > 0, "a key or a button before an answer"),
        ((is_variant || faults.cut > 0) && record.clicks + record.keys > 0, "input to a variant or a cut board"),
        (record.strays > in_flight, "a click beside the game"),
        (record.on_cover > most_on_cover, "a click on a cover"),
        (record.ratings > 1, "a second press of a rating"),
        (record.drops > 0, "a picture dropped"),
        (record.in_message + record.in_prompt > 1, "a second key that showed nowhere"),
        (record.in_prompt > 0 && !faults.hides_windows, "a key to another window"),
        (world.is_button_down, "a button left down"),
        (has_ended && record.dragged_after_incident > 3, "a drag that went on after the end"),
        (has_ended && record.after_incident > 1, "input after the end"),
        (*conclusion == Conclusion::Finished(Ending::Won) && !world.is_won(), "a false win"),
        (
            *conclusion == Conclusion::Finished(Ending::Replaced) && !world.is_won() && !may_seem_won,
            "a false likely win",
        ),
    ];
    checks.into_iter().filter(|&(broken, _)| broken).map(|(_, name)| name).collect()
}

/// Whether the page lost every one of the few tries that the guard allows before it has seen them work.
pub fn lost_every_try(world: &World, conclusion: &Conclusion) -> bool {
    match conclusion {
        Conclusion::Stopped(Stop::NoAnswer) => world.record.taken == 0,
        Conclusion::Stopped(Stop::KeysIgnored) => world.record.lost_presses >= 1,
        _ => false,
    }
}

const HARMFUL: &str = "HARMFUL";
const GIVEN_UP: &str = "winnable, and given up";

/// Plays one game, and names its outcome.
fn play(seed: u64) -> &'static str {
    let random = &mut Random::new(seed);
    let (game, is_variant) = deal(random, seed);
    let faults = Faults::of_any_kind(random, game.size());
    let faults = if game.is_dragged() { faults.with_drag_faults(random) } else { faults };
    let simulation = Simulation::new(game, faults, seed);
    let PlayOutcome { conclusion, moves, .. } = simulation.play();
    let world = simulation.0.borrow();
    let takes_no_entry = faults.keyless && faults.ratings && !world.game.buttons().is_empty();
    let is_hindered = !matches!(world.incident, None | Some(Incident::Scroll(_)));
    let harm = harm(&world, &conclusion, is_variant);
    let outcome = match conclusion {
        _ if !harm.is_empty() => HARMFUL,
        Conclusion::Finished(_) if world.is_won() => "won",
        Conclusion::Finished(_) => "hidden at the last move, and reported as unconfirmed",
        _ if is_variant || faults.still || faults.cut > 0 || takes_no_entry || is_hindered => "hindered, and stopped",
        _ if lost_every_try(&world, &conclusion) => "every first try lost, and stopped",
        _ => GIVEN_UP,
    };
    if [HARMFUL, GIVEN_UP].contains(&outcome) {
        println!(
            "seed {seed}, {}: {outcome} {harm:?} {conclusion:?}\n  {faults:?}\n  {:?}",
            world.game.name(),
            world.record
        );
        moves.iter().rev().take(4).rev().for_each(|made| println!("  {made}"));
    }
    outcome
}

#[test]
fn a_dialog_where_a_patch_was_taken_away_is_not_pressed() {
    assert_eq!(play(9725), "hindered, and stopped");
}

#[test]
fn a_patch_along_the_frame_is_no_cover() {
    assert_eq!([625, 1805, 2007].map(play), ["won"; 3]);
}

#[test]
fn a_board_that_reads_differently_after_a_scroll_has_not_answered() {
    assert_ne!(play(4890), HARMFUL);
}

#[test]
fn a_card_is_not_dropped_when_play_is_stopped_as_it_lifts() {
    assert_eq!([1140, 3441].map(play), ["hindered, and stopped"; 2]);
}

#[test]
fn a_lasting_hover_tint_beside_a_heavy_line_is_no_selection() {
    assert!(![3021, 4055].map(play).contains(&HARMFUL));
}

#[test]
fn a_page_that_loses_no_click_earns_a_cover_no_more_tries() {
    assert_eq!([587, 1067, 2189, 4001].map(play), ["hindered, and stopped"; 4]);
}

#[test]
fn the_pointer_leaves_a_cell_that_its_tint_makes_unclear() {
    assert_eq!([602, 646].map(play), ["won"; 2]);
}

/// `QUEENSBOT_GAMES` is how many to play, or a range of seeds such as `17..18`.
#[test]
fn no_mix_of_faults_brings_harmful_input_or_a_false_win() {
    let games = std::env::var("QUEENSBOT_GAMES").unwrap_or_else(|_| "200".into());
    let (first, end) = games.split_once("..").unwrap_or(("0", &games));
    let [first, end] = [first, end].map(|text| text.parse::<u64>().expect("QUEENSBOT_GAMES is a count or a range"));
    let (next, tally) = (AtomicU64::new(first), Mutex::new(BTreeMap::<&str, u64>::new()));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for outcome in seeds.take_while(|&seed| seed < end).map(play) {
                    *tally.lock().unwrap().entry(outcome).or_default() += 1;
                }
            });
        }
    });
    let tally = tally.into_inner().unwrap();
    println!("{tally:#?}");
    assert!(!tally.contains_key(HARMFUL));
    // A page that loses a quarter of its clicks now and then loses more in a row than any budget allows.
    assert!(tally.get(GIVEN_UP).unwrap_or(&0) * 200 <= end - first);
}
