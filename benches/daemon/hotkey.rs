//! Hotkey release to the win, against the least that any bot must do: one capture, and the same gestures at known
//! positions, each followed by a wait for its paint. The page's own clock times the win of both.

use std::time::{Duration, SystemTime};

use enigo::{Direction, Enigo, Key, Keyboard};
use queensbot::unstable::config::theme::Theme;
use queensbot::unstable::desktop::{self, Button, Capture, Input, ScreenPoint, Shot};
use queensbot::unstable::game::player::Effect;
use queensbot::unstable::game::{Gesture, Reading, Verdict};
use queensbot::unstable::pixels::{ImageRect, Picture};
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::reader::{ReadOptions, Reader};
use queensbot::unstable::vision::Grid;
use queensbot::unstable::vision::colour::distance;

use crate::rig::{Daemon, Rig};

const ROUNDS: usize = 9;
/// Each page, and the most that play may take, as a multiple of its floor.
const PAGES: [(&str, f64); 6] = [
    ("game=queens&size=9", 1.1),
    ("game=tango&size=6", 1.25),
    ("game=zip&size=7", 1.25),
    ("game=patches&size=6", 1.25),
    ("game=sudoku&size=6", 1.25),
    ("game=sudoku&size=9", 1.25),
];
/// A mark changes some pixel by more levels than a hover tint does.
const HOVER_TINT: u8 = 60;
const POLL: Duration = Duration::from_micros(500);
/// A drag goes at play's own pace, at which a browser reports every cell.
const STEPS_A_CELL: f32 = 5.0;
const STEP: Duration = Duration::from_millis(5);

/// In milliseconds since 1970, as the page counts.
fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1000.0
}

fn since(rig: &Rig, start: f64) -> f64 {
    rig.won();
    rig.browser.evaluate("record.wonAt").as_f64().unwrap() - start
}

/// Sends gestures without reading the board or guarding it.
struct Blind<'a> {
    input: Box<dyn Input>,
    capture: &'a mut dyn Capture,
    shot: &'a Shot,
    grid: &'a Grid,
    is_holding: bool,
}

impl Blind<'_> {
    fn point(&self, cell: Cell) -> ScreenPoint {
        self.shot.screen.pointer_at(self.grid.centre(cell))
    }

    fn arrive(&mut self, point: ScreenPoint) {
        self.input.move_to(point).unwrap();
        while self.input.controls().unwrap().unwrap().pointer != point {}
    }

    fn look(&mut self, cell: Cell) -> Picture {
        let centre = self.grid.centre(cell);
        let middle = ImageRect { x: centre.x as i32, y: centre.y as i32, width: 1, height: 1 };
        self.capture.region(&self.shot.screen, middle.grown((0.4 * self.grid.pitch()) as i32)).unwrap()
    }

    fn click(&mut self, cell: Cell, button: Button, times: u8) {
        let point = self.point(cell);
        self.arrive(point);
        (0..times).for_each(|_| self.input.click(button).unwrap());
        self.arrive(ScreenPoint::new(point.x + 1, point.y));
    }

    fn hold(&mut self, down: bool) {
        if std::mem::replace(&mut self.is_holding, down) != down {
            self.input.hold_button(down).unwrap();
        }
    }

    fn slide(&mut self, from: Cell, to: Cell) {
        let [from, to] = [from, to].map(|cell| self.grid.centre(cell));
        self.arrive(self.shot.screen.pointer_at(from));
        self.hold(true);
        let steps = (from.distance(to) / self.grid.pitch() * STEPS_A_CELL).round();
        for step in 1..=steps as usize {
            std::thread::sleep(STEP);
            self.arrive(self.shot.screen.pointer_at(from.towards(to, step as f32 / steps)));
        }
    }

    /// Sends a gesture of a move at `cell`, and waits for its paint.
    fn send(&mut self, gesture: Gesture, cell: Cell) {
        let cell = gesture.path().pop().unwrap_or(cell);
        let before = self.look(cell);
        match gesture {
            Gesture::Click(_, button, times) => self.click(cell, button, times),
            Gesture::Select(_) => self.click(cell, Button::Left, 1),
            Gesture::Type(character) => self.input.type_key(character).unwrap(),
            Gesture::Trace(from, to) => self.slide(from, to),
            Gesture::Drag(from, to) => {
                self.slide(from, to);
                self.hold(false);
            }
            _ => panic!("the practice page needs no {gesture}"),
        }
        let least = if matches!(gesture, Gesture::Click(..)) { HOVER_TINT } else { 0 };
        let (width, height) = (before.width() as i32, before.height() as i32);
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let shows = |now: Picture| places.clone().any(|(x, y)| distance(before.pixel(x, y), now.pixel(x, y)) > least);
        while !shows(self.look(cell)) {
            std::thread::sleep(POLL);
        }
    }

    /// Makes the moves that the game's player plans, and takes each to have landed. The first click goes alone.
    fn win(&mut self, reading: &Reading) {
        let mut player = reading.board.player(&reading.marks, &reading.theme).unwrap();
        let (mut marks, size, mut is_first) = (reading.marks.clone(), self.grid.size(), true);
        while let Some(next) = player.plan(&marks, !std::mem::take(&mut is_first)).into_iter().next() {
            next.gestures.iter().for_each(|&gesture| self.send(gesture, next.cell));
            let before = marks[next.cell.index(size)];
            next.leaves.iter().for_each(|&(cell, mark)| marks[cell.index(size)] = mark);
            let (sent, after) = (next.gestures.last().copied(), marks[next.cell.index(size)]);
            player.landed(&Effect { cell: next.cell, sent, before, after, ..Effect::default() });
        }
        self.hold(false);
    }
}

fn floor(rig: &Rig) -> f64 {
    let mut desktop = desktop::open().unwrap();
    let mut input = (desktop.take_input)().unwrap();
    let shot = desktop.capture.screens().unwrap().remove(0);
    let mut reader = Reader::new(ReadOptions { theme: Some(Theme::default()), ..ReadOptions::default() });
    let Ok(Verdict::Sure(reading)) = reader.read_upright(&shot.picture) else { panic!("the board is not read") };
    let home = input.controls().unwrap().unwrap().pointer;

    let start = now();
    desktop.capture.screens().unwrap();
    let (capture, grid) = (desktop.capture.as_mut(), &reading.grid);
    let mut blind = Blind { input, capture, shot: &shot, grid, is_holding: false };
    blind.win(&reading);
    blind.arrive(home);
    since(rig, start)
}

/// The keys are let go at once, so that no reading hides in the time that a person would hold them.
pub fn tap(letter: char) {
    let mut keyboard = Enigo::new(&enigo::Settings { linux_delay: 0, ..Default::default() }).unwrap();
    let keys = [Key::Control, Key::Alt, Key::Unicode(letter)];
    keys.iter().for_each(|&key| keyboard.key(key, Direction::Press).unwrap());
    keys.iter().rev().for_each(|&key| keyboard.key(key, Direction::Release).unwrap());
}

fn bot(rig: &Rig, daemon: &mut Daemon) -> f64 {
    tap('q');
    let start = now();
    daemon.next("play: won in");
    since(rig, start)
}

pub fn measure(rig: &Rig) {
    let mut daemon = Daemon::start(rig, "--quiet");
    rig.run("xdotool mousemove 100 600");
    println!("Hotkey release to the win at 1080p, on {ROUNDS} boards each, taking turns");
    for (query, target) in PAGES {
        let timed = |seed: usize, play: &mut dyn FnMut() -> f64| {
            rig.load(&format!("{query}&seed={seed}"));
            std::thread::sleep(Duration::from_millis(300));
            play()
        };
        let pair = |seed: usize| [timed(seed, &mut || floor(rig)), timed(seed, &mut || bot(rig, &mut daemon))];
        let times: Vec<[f64; 2]> = (0..ROUNDS).map(pair).collect();
        let median = |of: fn(&[f64; 2]) -> f64| {
            let mut values: Vec<f64> = times.iter().map(of).collect();
            values.sort_by(f64::total_cmp);
            values[ROUNDS / 2]
        };
        let (floor, bot, ratio) = (median(|pair| pair[0]), median(|pair| pair[1]), median(|pair| pair[1] / pair[0]));
        println!(
            "  {query:<20} {bot:.0} ms, against a floor of {floor:.0}; ratio {ratio:.2} (target: at most {target})"
        );
    }
}
