//! A player who follows the hints by hand, goes wrong on the way, and leaves the mouse where it falls.

use std::sync::atomic::{AtomicBool, Ordering};

use queensbot::unstable::render::pen::{INK, WARM_INK};
use serde_json::Value;

use crate::overlay::{middle, numbers, read};
use crate::rig::{Daemon, Rig, until, x11_screenshot};

type Cell = (u32, u32);

struct Player<'a> {
    rig: &'a Rig,
    board: Value,
}

impl Player<'_> {
    /// Does something at a cell, and stays there.
    fn at(&self, cell: Cell, then: &str) {
        let (x, y) = middle(&self.board, cell);
        self.rig.run(&format!("xdotool mousemove {x} {y} sleep 0.05 {then} sleep 0.05").replace("  ", " "));
    }

    fn click(&self, cell: Cell, times: usize) {
        self.at(cell, &format!("click --repeat {times} --delay 30 1"));
    }

    fn drag(&self, cells: &[Cell]) {
        self.at(cells[0], "mousedown 1");
        cells[1..].iter().for_each(|&cell| self.at(cell, ""));
        self.rig.run("xdotool mouseup 1");
    }

    fn await_paint(&self) {
        let painted =
            "window.painted = false; requestAnimationFrame(() => requestAnimationFrame(() => painted = true))";
        self.rig.browser.evaluate(painted);
        until("the page is painted", || self.rig.browser.evaluate("painted") == true);
    }

    fn hint(&self) -> Value {
        self.await_paint();
        let reply = self.rig.bot("trigger hint --wait --json").expect(0, "\"steps\"");
        serde_json::from_str::<Value>(&reply.out).unwrap()["steps"][0].take()
    }

    /// Waits for the hotkey, and then the command, to name the mistake while the pointer rests on it.
    fn is_told_of(&self, cell: Cell) {
        let names = |step: &Value| step["rule"] == "mistake" && numbers(&step["evidence"][0]) == [cell.0, cell.1];
        until("the hotkey names the mistake", || names(&self.hint()));
        let step = read(self.rig, "hint")["steps"][0].take();
        assert!(names(&step), "{step}");
    }

    /// Enters what each hint places, and nothing of what it rules out, until the page is won. Returns how many it took.
    fn follow(&self, mut enter: impl FnMut(&[Value])) -> usize {
        let hints = (1..100).find(|_| {
            let step = self.hint();
            assert!(!["mistake", "stuck"].contains(&step["rule"].as_str().unwrap()), "{step}");
            step["place"].as_array().into_iter().filter(|place| !place.is_empty()).for_each(|place| enter(place));
            // A won board may show no puzzle, so the page must have taken the move before it is asked for more.
            self.await_paint();
            self.rig.record().won
        });
        hints.expect("the hints lead to no win")
    }
}

fn cell(entry: &Value) -> Cell {
    (numbers(entry)[0], numbers(entry)[1])
}

fn playing(query: &str, play: impl FnOnce(&Player)) {
    let rig = Rig::open(&format!("{query}&results=600000"));
    let _daemon = Daemon::start(&rig, "--quiet");
    rig.run("xdotool mousemove 30 500");
    play(&Player { rig: &rig, board: read(&rig, "solve") });
}

#[test]
fn queens_is_won_by_hints_without_a_cross() {
    playing("size=7", |player| {
        let wrong = (0, (cell(&player.board["solution"][0]).1 + 1) % 7);
        player.click(wrong, 2);
        player.is_told_of(wrong);
        player.click(wrong, 1);
        player.follow(|place| player.click(cell(&place[0]), 2));
    });
}

#[test]
fn tango_is_won_by_hints() {
    playing("game=tango&hover", |player| {
        let clicks = |entry: &Value| if entry[2] == "S" { 1 } else { 2 };
        let first = player.hint()["place"][0].take();
        player.click(cell(&first), 3 - clicks(&first));
        player.is_told_of(cell(&first));
        player.click(cell(&first), clicks(&first));
        player.follow(|place| player.click(cell(&place[0]), clicks(&place[0])));
    });
}

#[test]
fn sudoku_is_won_by_hints() {
    playing("game=sudoku", |player| {
        let first = player.hint()["place"][0].take();
        player.at(cell(&first), &format!("click 1 key {}", numbers(&first)[2] % 6 + 1));
        player.is_told_of(cell(&first));
        player.at(cell(&first), "key BackSpace");
        player.follow(|place| player.at(cell(&place[0]), &format!("click 1 key {}", place[0][2])));
    });
}

#[test]
fn zip_is_won_by_hints_that_go_on_from_the_head() {
    playing("game=zip&size=6&started", |player| {
        let path: Vec<Cell> = player.board["path"].as_array().unwrap().iter().map(cell).collect();
        player.at(path[path.len() - 1], "");
        let mut head = cell(&player.hint()["evidence"][0]);
        player.is_told_of(head);
        player.click(head, 1);
        let hints = player.follow(|links| {
            let mut stretch = vec![head];
            for link in links.iter().map(numbers) {
                let ends = [(link[0], link[1]), (link[2], link[3])];
                head = ends[1 - ends.iter().position(|&end| end == head).expect("it goes on from the head")];
                stretch.push(head);
            }
            player.drag(&stretch);
        });
        assert!(hints <= 36);
    });
}

#[test]
fn patches_is_won_by_hints() {
    playing("game=patches&size=6&started", |player| {
        while let Some(wrong) = Some(player.hint()).filter(|step| step["rule"] == "mistake") {
            player.is_told_of(cell(&wrong["evidence"][0]));
            player.click(cell(&wrong["evidence"][0]), 1);
        }
        player.follow(|place| {
            let [row, col, height, width] = numbers(&place[0])[..] else { panic!() };
            player.drag(&[(row, col), (row + height - 1, col + width - 1)]);
        });
    });
}

#[test]
fn the_daemon_knows_unshaded_givens_from_when_it_first_saw_them() {
    playing("game=tango&unshaded&hover", |player| {
        let first = player.hint()["place"][0].take();
        player.click(cell(&first), if first[2] == "S" { 2 } else { 1 });
        until("the mistake is named", || {
            let step = player.hint();
            step["rule"] == "mistake" && cell(&step["evidence"][0]) == cell(&first)
        });
        let alone = player.rig.bot("solve --screen --json").out;
        assert!(!alone.contains("\"solved\"") || alone.contains(&player.board["solution"].to_string()), "{alone}");
    });
}

#[test]
fn the_overlay_has_no_gap_through_fifteen_moves() {
    playing("game=tango", |player| {
        let (rig, shown) = (player.rig, |key: &str, (row, col): Cell| {
            player.board[key][row as usize].as_str().unwrap().as_bytes()[col as usize]
        });
        let open: Vec<Cell> = (0..36).map(|at| (at / 6, at % 6)).filter(|&cell| shown("cells", cell) == b'.').collect();
        let board = &player.board;
        let is_inked = |shot: &image::RgbImage, cell: Cell| {
            let (x, y) = middle(board, cell);
            (y - 25..y + 25).any(|y| (x - 25..x + 25).any(|x| [INK, WARM_INK].contains(&shot[(x, y)].0)))
        };
        let (last, display, is_over) = (open[open.len() - 1], rig.display().unwrap(), AtomicBool::new(false));
        rig.bot("trigger show --wait").expect(0, "over the board");
        until("it shows", || is_inked(&rig.screenshot(), last));
        let looks: Vec<bool> = std::thread::scope(|scope| {
            let look = || (!is_over.load(Ordering::Relaxed)).then(|| is_inked(&x11_screenshot(display), last));
            let watcher = scope.spawn(move || std::iter::from_fn(look).collect());
            let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                for &cell in &open[..15] {
                    player.click(cell, if shown("solution", cell) == b'S' { 1 } else { 2 });
                    until("the move is no longer to do", || !is_inked(&rig.screenshot(), cell));
                }
            }));
            is_over.store(true, Ordering::Relaxed);
            played.unwrap();
            watcher.join().unwrap()
        });
        assert!(looks.len() > 15 && !looks.contains(&false), "{looks:?}");
    });
}

#[test]
fn an_old_answer_does_not_outlast_its_puzzle_or_swallow_a_press() {
    playing("game=zip&size=6", |player| {
        let rig = player.rig;
        rig.bot("trigger show --wait").expect(0, "over the board");
        rig.browser.load("game=zip&size=6&seed=2");
        until("it has gone", || rig.bot("status --json").out.contains("\"overlay\":false") && !rig.shows(INK));
        rig.bot("trigger show --wait").expect(0, "Zip 6×6");
        rig.browser.load("game=sudoku");
        until("the new game is on screen", || rig.bot("solve --screen --json").out.contains("sudoku"));
        rig.bot("trigger show --wait").expect(0, "Sudoku 6×6");
    });
}
