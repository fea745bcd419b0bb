//! Each thing that is not a live, uncovered board, and how little input it gets.

use queensbot::unstable::app::Exit;
use queensbot::unstable::app::live::{Conclusion, PlayOptions, ShowOptions};
use queensbot::unstable::game::Stop;
use queensbot::unstable::play::{Rank, SMALLEST_REAL_BOARD};
use queensbot::unstable::puzzle::Cell;
use serde_json::{Value, json};

use crate::faults::{Cover, Faults, Hover, Incident, ms};
use crate::game::Game;
use crate::queens::Queens;
use crate::simulation::Simulation;
use crate::sudoku::Sudoku;
use crate::world::Record;

#[track_caller]
fn stops(game: Box<dyn Game>, faults: Faults, stop: Stop) -> Record {
    let simulation = Simulation::new(game, faults, 1);
    assert_eq!(simulation.play().conclusion, Conclusion::Stopped(stop), "{faults:?}");
    simulation.0.borrow().record
}

fn report(game: Box<dyn Game>, faults: Faults) -> Value {
    serde_json::to_value(Simulation::new(game, faults, 1).play().report()).unwrap()
}

#[test]
fn a_picture_gets_three_single_clicks_however_it_tints_or_dims() {
    for (late, stay, fade, dims) in [(0, 0, 0, true), (500, 0, 0, false), (0, 900, 0, false), (200, 200, 3000, true)] {
        let hover = Some(Hover { late: ms(late), stay: ms(stay), fade: ms(fade) });
        for game in [Queens::fresh(7, 1) as Box<dyn Game>, Sudoku::fresh(1)] {
            let record = stops(game, Faults { still: true, hover, dims, ..Faults::default() }, Stop::NoAnswer);
            assert_eq!((record.clicks, record.early_doubles, record.early_others), (3, 0, 0));
        }
    }
}

#[test]
fn a_cell_that_is_selected_already_is_no_answer_and_no_obstacle() {
    let selected = || {
        let mut game = Sudoku::fresh(1);
        game.selected = Some(game.open_cells()[0]);
        game
    };
    assert_eq!(stops(selected(), Faults { still: true, ..Faults::default() }, Stop::NoAnswer).keys, 0);
    crate::win(selected(), Faults::default(), 1);
}

#[test]
fn rating_buttons_and_a_message_box_get_one_digit_each() {
    let faults = Faults { keyless: true, ratings: true, ..Faults::default() };
    let record = stops(Sudoku::fresh(1), faults, Stop::KeysIgnored);
    assert_eq!((record.ratings, record.in_message), (1, 1));
}

#[test]
fn a_window_that_holds_the_keyboard_gets_no_key() {
    let faults = Faults { incident: Some((3, Incident::Prompt)), ..Faults::default() };
    assert_eq!(stops(Sudoku::fresh(1), faults, Stop::NoKeyboard).in_prompt, 0);
    let hidden = Faults { hides_windows: true, ..faults };
    assert_eq!(crate::win(Sudoku::fresh(1), hidden, 1).0.borrow().record.keys, 0);
    assert_eq!(stops(Sudoku::fresh(1), Faults { ratings: true, ..hidden }, Stop::KeysIgnored).in_prompt, 1);
}

#[test]
fn a_pop_up_that_looks_like_an_empty_cell_gets_a_few_clicks_and_no_digit() {
    let open = Sudoku::fresh(1).open_cells();
    let faults = Faults { incident: Some((0, Incident::Cover(Cover::Invisible(open[3])))), ..Faults::default() };
    let record = stops(Sudoku::fresh(1), faults, Stop::NoEffect { cell: open[3], tries: 3 });
    assert_eq!((record.on_cover, record.keys), (3, open.len() - 1));
    assert_eq!(stops(Sudoku::fresh(1), Faults { cover_is_window: true, ..faults }, Stop::OtherWindow).on_cover, 0);
}

#[test]
fn a_wrong_queen_under_a_pop_up_is_no_win() {
    let mut game = Queens::fresh(8, 1);
    let wrong = Cell::all(8).skip(18).find(|cell| !game.open_cells().contains(cell)).unwrap();
    game.put_queen(wrong);
    let faults = Faults { incident: Some((0, Incident::Cover(Cover::PopUp(wrong)))), ..Faults::default() };
    assert_eq!(report(game, faults)["played"], "stopped");
}

#[test]
fn the_report_says_what_was_seen() {
    let keys = |faults| {
        let report = report(Queens::fresh(7, 1), faults);
        json!([report["played"], report["confirmed"], report["reason"], report["message"].is_string()])
    };
    assert_eq!(keys(Faults::default()), json!(["won", true, null, false]));
    assert_eq!(keys(Faults { results: Some(ms(0)), ..Faults::default() }), json!(["won", false, null, true]));
    assert_eq!(keys(Faults { still: true, ..Faults::default() }), json!(["stopped", null, "no-answer", true]));
}

#[test]
fn a_variant_is_refused_without_waiting_out_the_time() {
    let simulation = Simulation::new(Sudoku::jigsaw(1), Faults::default(), 1);
    let options = PlayOptions { wait: ms(5000), ..PlayOptions::default() };
    let outcome = simulation.run(|live, clock| live.play(options, clock)).unwrap();
    assert_eq!(serde_json::to_value(outcome.report()).unwrap()["reason"], "variant");
    assert!(simulation.0.borrow().now < ms(1000));
}

#[test]
fn of_several_monitors_an_open_board_comes_before_a_larger_won_one_and_an_example_last() {
    let mut won = Queens::fresh(9, 1);
    won.open_cells().into_iter().for_each(|cell| won.put_queen(cell));
    let ranks = [Queens::fresh(5, 1), won, Queens::fresh(7, 1), Queens::fresh(8, 1)].map(|game| {
        Simulation::new(game, Faults::default(), 1).run(|live, _| {
            let shots = live.desktop.capture.screens().unwrap();
            Rank::of(&live.reader.read(&shots[0].picture).unwrap(), SMALLEST_REAL_BOARD)
        })
    });
    assert!(ranks.is_sorted_by(|a, b| a < b), "{ranks:?}");
}

#[test]
fn a_hint_passes_over_an_example_unless_small_boards_are_allowed() {
    for (small_boards, exit) in [(false, Exit::NoAnswer), (true, Exit::Done)] {
        let simulation = Simulation::new(Queens::fresh(5, 1), Faults::default(), 1);
        let reply = simulation
            .run(|live, clock| live.hint(ShowOptions { wait: ms(300), small_boards }, Default::default(), clock));
        assert_eq!(reply.unwrap().exit, exit);
    }
}

#[test]
fn a_lasting_hover_tint_does_not_pass_for_a_click_that_was_too_quick() {
    for (quick, stay) in [(261, 493), (198, 551)] {
        let hover = Some(Hover { stay: ms(stay), ..Hover::default() });
        let game = Sudoku::fresh(257);
        let digits = game.open_cells().len();
        let faults = Faults { quick: ms(quick), lag: ms(54), hover, ..Faults::default() };
        assert_eq!(crate::win(game, faults, 1).0.borrow().record.keys, digits);
    }
}
