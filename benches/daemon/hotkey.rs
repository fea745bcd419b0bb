//! Hotkey release to last click, against the least that any bot must do: one capture, and the same clicks at known
//! positions, waiting for the board's answer to the first click and for each queen to be painted. The page's own
//! clock times the last click of both.

use std::time::{Duration, SystemTime};

use enigo::{Direction, Enigo, Key, Keyboard};
use queensbot::unstable::config::theme::Theme;
use queensbot::unstable::desktop::{self, Button, Input, ScreenPoint};
use queensbot::unstable::game::Verdict;
use queensbot::unstable::pixels::{ImageRect, Picture};
use queensbot::unstable::play::moves_to_win;
use queensbot::unstable::reader::{ReadOptions, Reader};

use crate::rig::{Daemon, Rig};

const ROUNDS: usize = 21;
const TARGET: f64 = 1.25;
/// A crown covers over half of the middle of its cell, and a cross under a tenth.
const CROWN_SHARE: f32 = 0.3;
const POLL: Duration = Duration::from_micros(500);

/// In milliseconds since 1970, as the page counts.
fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1000.0
}

fn since(rig: &Rig, start: f64) -> f64 {
    assert_eq!(rig.won().clicks, 18);
    rig.browser.evaluate("record.clickedAt").as_f64().unwrap() - start
}

fn arrive(input: &mut dyn Input, point: ScreenPoint) {
    input.move_to(point).unwrap();
    while input.controls().unwrap().unwrap().pointer != point {}
}

/// Marks are black, or gold at the win: either has little blue, and every fill has more.
fn ink_share(picture: &Picture) -> f32 {
    let ink = picture.to_rgb().pixels().filter(|pixel| pixel[2] < 30).count();
    ink as f32 / (picture.width() * picture.height()) as f32
}

fn floor(rig: &Rig) -> f64 {
    let mut desktop = desktop::open().unwrap();
    let mut input = (desktop.take_input)().unwrap();
    let shot = desktop.capture.screens().unwrap().remove(0);
    let mut reader = Reader::new(ReadOptions { theme: Some(Theme::default()), ..ReadOptions::default() });
    let Ok(Verdict::Sure(reading)) = reader.read_upright(&shot.picture) else { panic!("the board is not read") };
    let centres: Vec<_> = moves_to_win(&reading).unwrap().iter().map(|each| reading.grid.centre(each.cell)).collect();
    let home = input.controls().unwrap().unwrap().pointer;
    let side = (reading.grid.pitch() / 2.0) as i32;

    let start = now();
    desktop.capture.screens().unwrap();
    for (nth, centre) in centres.into_iter().enumerate() {
        let point = shot.screen.pointer_at(centre);
        let middle =
            ImageRect { x: centre.x as i32 - side / 2, y: centre.y as i32 - side / 2, width: side, height: side };
        let steps: &[(u8, f32)] = if nth == 0 { &[(1, 0.0), (1, CROWN_SHARE)] } else { &[(2, CROWN_SHARE)] };
        for &(clicks, share) in steps {
            arrive(input.as_mut(), point);
            (0..clicks).for_each(|_| input.click(Button::Left).unwrap());
            arrive(input.as_mut(), ScreenPoint::new(point.x + 1, point.y));
            while ink_share(&desktop.capture.region(&shot.screen, middle).unwrap()) <= share {
                std::thread::sleep(POLL);
            }
        }
    }
    arrive(input.as_mut(), home);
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
    // Asleep, so as not to take a core from the run.
    std::thread::sleep(Duration::from_millis(600));
    assert_eq!(daemon.next("play: "), "won in 9 moves");
    since(rig, start)
}

pub fn measure(rig: &Rig) {
    let mut daemon = Daemon::start(rig, "--quiet");
    rig.run("xdotool mousemove 100 600");
    let fresh = |seed: usize| {
        rig.load(&format!("size=9&seed={seed}"));
        std::thread::sleep(Duration::from_millis(300));
    };
    let (mut floors, mut bots) = (Vec::new(), Vec::new());
    for seed in 0..ROUNDS {
        fresh(seed);
        floors.push(floor(rig));
        fresh(seed);
        bots.push(bot(rig, &mut daemon));
    }
    println!("Hotkey release to last click, 9×9 at 1080p, {ROUNDS} boards each, taking turns");
    let [floor, bot] = [("floor", floors), ("queensbot", bots)].map(|(name, mut times)| {
        times.sort_by(f64::total_cmp);
        println!("  {name:<10} median {:.0} ms, from {:.0} to {:.0}", times[ROUNDS / 2], times[0], times[ROUNDS - 1]);
        times[ROUNDS / 2]
    });
    println!("  ratio      {:.2} (target: at most {TARGET})", bot / floor);
}
