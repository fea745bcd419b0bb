//! The answer and the hints over the live board, judged from screenshots.

use std::collections::BTreeSet;

use queensbot::unstable::render::colours::OUT;
use queensbot::unstable::render::pen::{INK, WARM_INK};
use serde_json::Value;

use crate::rig::{Daemon, Mouse, Rig, Running, Session, until};

type Cells = BTreeSet<(u32, u32)>;

/// The report on the board, which also shows that another process reads it from under the overlay.
pub fn read(rig: &Rig, command: &str) -> Value {
    serde_json::from_str(&rig.bot(&format!("{command} --json --screen")).expect(0, "").out).unwrap()
}

pub fn numbers(list: &Value) -> Vec<u32> {
    list.as_array().unwrap().iter().map_while(|number| Some(number.as_u64()? as u32)).collect()
}

fn cells(list: &Value) -> Cells {
    list.as_array().unwrap().iter().map(numbers).map(|cell| (cell[0], cell[1])).collect()
}

/// The left, the top and a cell's side.
fn place(board: &Value) -> (u32, u32, f32) {
    let bbox = numbers(&board["bbox"]);
    (bbox[0], bbox[1], bbox[2] as f32 / board["size"].as_f64().unwrap() as f32)
}

pub fn middle(board: &Value, (row, col): (u32, u32)) -> (u32, u32) {
    let (left, top, pitch) = place(board);
    (left + ((col as f32 + 0.5) * pitch) as u32, top + ((row as f32 + 0.5) * pitch) as u32)
}

/// The cells that have some of this ink within `reach` cells of their middle.
fn marked(rig: &Rig, board: &Value, ink: [u8; 3], reach: f32) -> Cells {
    let (shot, size, reach) =
        (rig.screenshot(), board["size"].as_u64().unwrap() as u32, (reach * place(board).2) as u32);
    let is_marked = |&cell: &(u32, u32)| {
        let (x, y) = middle(board, cell);
        (y - reach..y + reach)
            .any(|y| (x - reach..x + reach).any(|x| shot.get_pixel_checked(x, y) == Some(&ink.into())))
    };
    (0..size).flat_map(|row| (0..size).map(move |col| (row, col))).filter(is_marked).collect()
}

fn follows_a_game(rig: &Rig, hotkey: &str) {
    let (mouse, _daemon) = (Mouse::plug_in(rig), Daemon::start(rig, "--quiet"));
    let board = read(rig, "solve");
    let mut to_do = cells(&board["solution"]);
    rig.run(hotkey);
    until("the queens' cells are marked", || marked(rig, &board, INK, 0.45) == to_do);
    assert_eq!(rig.record().clicks, 0);

    // Each click is on the overlay's own ink.
    let first = to_do.pop_first().unwrap();
    let ((x, y), shot) = (middle(&board, first), rig.screenshot());
    let inked = (x, (y..).find(|&y| shot[(x, y)].0 == INK).unwrap());
    mouse.click(inked);
    until("the cross is a mistake", || marked(rig, &board, OUT, 0.47) == [first].into());
    mouse.click(inked);
    until("the queen is no longer to do", || marked(rig, &board, INK, 0.45) == to_do && !rig.shows(OUT));
    assert_eq!(rig.record().clicks, 2);
    rig.browser.evaluate("window.blurs = 0; onblur = () => blurs++; 0");

    for script in ["scrollBy(0, 37)", "document.body.style.zoom = 0.8"] {
        let before = rig.screenshot();
        rig.browser.evaluate(&format!("document.body.style.paddingBottom = '100vh'; {script}; 0"));
        until("the page has moved", || rig.screenshot() != before);
        std::thread::sleep(std::time::Duration::from_millis(500));
        let moved = read(rig, "solve");
        assert_ne!(moved["bbox"], board["bbox"]);
        until("the overlay has followed", || marked(rig, &moved, INK, 0.45) == to_do);
    }
    assert_eq!(rig.browser.evaluate("document.hasFocus() && blurs == 0"), true);

    rig.run(hotkey);
    until("a second press hides it", || !rig.shows(INK));
    // On sway each press comes from a keyboard of its own, which blurs the window when it is unplugged.
    rig.browser.evaluate("blurs = 0");
    rig.bot("trigger show --wait").expect(0, "over the board");
    assert_eq!(rig.browser.evaluate("document.hasFocus() && blurs == 0"), true);
    rig.bot("trigger image --wait --json").expect(0, "\"output\"");
    rig.bot("play").expect(0, "won in");
    assert_eq!(rig.won().strays, 0);
    until("the win ends it", || rig.bot("status --json").out.contains("\"overlay\":false") && !rig.shows(INK));
}

#[test]
fn it_follows_a_game_on_x11() {
    follows_a_game(&Rig::open("size=8&results=600000"), "xdotool key ctrl+alt+a");
}

#[test]
fn it_follows_a_game_on_sway() {
    let config =
        "output HEADLESS-1 mode 1920x1350 scale 1.5\nbindsym --release Ctrl+Alt+a exec $queensbot trigger show";
    let rig = Rig::within(Session::sway(config), &["--ozone-platform=wayland"], "size=8&results=600000&dark");
    // No window has the focus unless a keyboard is plugged in.
    let _keyboard = Running::start(rig.command("wtype").args(["-k", "Shift_L", "-s", "600000"]));
    follows_a_game(&rig, "wtype -s 200 -M ctrl -M alt -k a -m alt -m ctrl");
}

#[test]
fn every_game_is_shown_and_hinted_and_then_won_under_it() {
    let rig = Rig::open("start");
    let _daemon = Daemon::start(&rig, "--quiet");
    for query in ["game=sudoku&dark", "game=tango", "game=zip&dark", "game=patches&size=6"] {
        rig.run("xdotool mousemove 30 500");
        rig.load(query);
        let board = read(&rig, "solve");
        rig.bot("trigger show --wait").expect(0, "over the board");
        let open: Option<Cells> = board["cells"].as_array().map(|rows| {
            let rows =
                (0..).zip(rows).map(|(row, text)| (0..).zip(text.as_str().unwrap().chars()).map(move |at| (row, at)));
            rows.flatten().filter(|(_, (_, shown))| *shown == '.').map(|(row, (col, _))| (row, col)).collect()
        });
        until("what is open is marked", || {
            match (&open, &marked(&rig, &board, INK, 0.48) | &marked(&rig, &board, WARM_INK, 0.48)) {
                (Some(open), marked) => marked == *open,
                (None, marked) => 2 * marked.len() as u64 > board["size"].as_u64().unwrap().pow(2),
            }
        });
        let step = read(&rig, "hint")["steps"][0].take();
        rig.bot("trigger hint --wait").expect(0, step["text"].as_str().unwrap());
        rig.bot("trigger play --wait").expect(0, "won in");
        assert_eq!(rig.won().strays, 0, "{query}");
        until("it has gone", || !rig.shows(INK));
    }
}

#[test]
fn a_hint_is_lit_and_the_next_goes_on_from_the_players_move() {
    let rig = Rig::open("game=sudoku");
    let (mouse, mut daemon) = (Mouse::plug_in(&rig), Daemon::start(&rig, "--quiet"));
    let mut texts = BTreeSet::new();
    for _ in 0..2 {
        let board = read(&rig, "hint");
        let step = &board["steps"][0];
        rig.run("xdotool key ctrl+alt+h");
        assert_eq!(daemon.next("hint: "), step["text"]);
        until("its digit is drawn", || marked(&rig, &board, INK, 0.3) == cells(&step["place"]));
        assert!(texts.insert(step["text"].to_string()));
        let entry = numbers(&step["place"][0]);
        mouse.click(middle(&board, (entry[0], entry[1])));
        rig.run(&format!("xdotool key {}", entry[2]));
        until("the step is done", || !rig.shows(INK));
    }
    for end in ["trigger hide --wait", ""] {
        rig.bot("trigger show --wait").expect(0, "over the board");
        until("it shows", || rig.shows(INK));
        match end {
            "" => drop(rig.browser.evaluate("document.body.replaceChildren()")),
            _ => drop(rig.bot(end).expect(0, "hidden")),
        }
        until("it has ended", || !rig.shows(INK) && !rig.bot("status").out.contains("overlay is showing"));
    }
    until("the daemon sleeps again", || daemon.wake_ups_in(std::time::Duration::from_secs(2)) == 0);
}
