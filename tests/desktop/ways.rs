//! Pages that take input in other ways, and tools that only show a board.

use rustix::process::Signal;

use crate::rig::{Rig, until};
use crate::win;

#[test]
fn each_way_of_input_is_found_without_a_theme() {
    let rig = Rig::open("start");
    for query in [
        "size=6&direct",
        "size=6&buttons",
        "game=tango&buttons",
        "game=zip&size=5&clicks",
        "game=patches&seed=2&sweep",
        "game=patches&seed=2&grow",
        "game=sudoku&padfirst",
        "game=sudoku&keyless&toggle",
    ] {
        rig.load(query);
        assert_eq!(win(&rig, "--small").undone, 0, "{query}");
    }
}

#[test]
fn clicks_are_kept_apart_on_a_page_that_takes_a_double_click_for_something_else() {
    let record = win(&Rig::open("size=8&double"), "");
    assert!(record.undone <= 2, "{record:?}");
}

#[test]
fn keys_go_to_a_board_that_has_not_answered_only_if_a_theme_says_so() {
    let rig = Rig::open("game=zip&size=5&arrows");
    rig.bot("play --small").expect(1, "did not answer");
    assert_eq!(rig.record().moves, 0);
    let theme = rig.write("arrows.toml", "version = 1\n[clicks]\nzip = \"arrows\"\n");
    win(&rig, &format!("--small --theme {theme}"));
}

#[test]
fn a_trial_that_leaves_a_wrong_digit_is_named() {
    let rig = Rig::open("game=sudoku&seed=2&padfirst&ratings");
    rig.bot("play").expect(1, "a wrong entry was left at row");
}

#[test]
fn a_picture_in_a_drawing_program_gets_one_dab_or_one_short_stroke() {
    let rig = Rig::open("start");
    for query in ["size=7&brush=8", "game=tango&brush=28", "game=zip&brush=34", "game=patches&brush=20"] {
        rig.load(query);
        rig.bot("play").expect(1, "drawing program");
        until("the button is up", || rig.record().buttons == 0);
        assert_eq!(rig.record().clicks, 1, "{query}");
    }
}

#[test]
fn a_map_is_hardly_moved_and_a_card_is_not_dropped() {
    let rig = Rig::open("start");
    for query in ["game=zip&map", "game=patches&still"] {
        rig.load(query);
        rig.bot("play").expect(1, "did not answer");
        let record = rig.record();
        assert!(record.clicks <= 3 && record.shifted <= 20.0 && record.drops == 0, "{query}: {record:?}");
    }
}

#[test]
fn a_dialog_that_dims_the_won_board_is_not_clicked() {
    let rig = Rig::open("start");
    for query in ["game=patches&seed=3&dim", "game=tango&dim"] {
        rig.load(query);
        win(&rig, "");
    }
}

#[test]
fn a_board_that_is_dimmed_around_a_bright_dialog_gets_no_more_clicks() {
    let rig = Rig::open("game=tango&prompt=5");
    rig.bot("play").expect(1, "covered");
    assert!(rig.record().strays <= 1, "{:?}", rig.record());
}

#[test]
fn the_terminals_other_signals_wait_until_the_button_is_up() {
    let rig = Rig::open("start");
    for signal in [Signal::TSTP, Signal::QUIT] {
        rig.load("game=zip&lag=400");
        let run = rig.start_bot("play", "play.log");
        until("the path is under way", || rig.record().moves > 1 && rig.record().buttons == 1);
        run.signal(signal);
        until("the button is up", || rig.record().buttons == 0);
        assert!(!rig.record().won);
        run.signal(Signal::KILL);
    }
}

#[test]
fn a_wrong_symbol_under_the_pointer_is_no_given() {
    let rig = Rig::open("game=tango&hover");
    let wrong = "(async () => { const deal = await (await fetch('/puzzle?game=tango&size=6&seed=1')).json();
        const at = deal.cells.indexOf(0), cell = document.querySelectorAll('#game .cell')[at];
        for (let times = 3 - deal.answer[at]; times > 0; times--) cell.click();
        const {x, y} = cell.getBoundingClientRect();
        window.place = `${x + 20 | 0} ${y + 20 + outerHeight - innerHeight + screenY | 0}` })()";
    rig.browser.evaluate(wrong);
    until("the wrong symbol is in", || rig.browser.evaluate("window.place ?? null").is_string());
    rig.run(&format!("xdotool mousemove --sync {}", rig.browser.evaluate("place").as_str().unwrap()));
    until("its cell is tinted", || rig.shows([0xe4, 0xe4, 0xe4]));
    rig.bot("solve --screen --json").expect(0, "\"solved\"");
    win(&rig, "");
}
