//! How soon the overlay shows, beyond one capture and read, and what it costs while it does.

use std::time::{Duration, Instant};

use queensbot::unstable::desktop;
use queensbot::unstable::game::Verdict;
use queensbot::unstable::reader::{ReadOptions, Reader};
use queensbot::unstable::render::pen::INK;

use crate::hotkey::tap;
use crate::rig::{Daemon, Rig};

const ROUNDS: usize = 11;
const WATCHED: Duration = Duration::from_secs(10);

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

pub fn measure(rig: &Rig) {
    let mut daemon = Daemon::start(rig, "--quiet");
    let (mut desktop, mut reader) = (desktop::open().unwrap(), Reader::new(ReadOptions::default()));
    println!("The overlay at 1080p (targets: within 100 ms beyond a capture and read; under 5% of a core)");
    for query in ["size=9", "game=sudoku&size=9", "game=tango", "game=zip", "game=patches&size=6"] {
        rig.run("xdotool mousemove 100 600");
        rig.load(query);
        let (mut floors, mut shown) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            rig.bot("trigger hide --wait").expect(0, "");
            std::thread::sleep(Duration::from_millis(300));
            let start = Instant::now();
            let shot = desktop.capture.screens().unwrap().remove(0);
            let Ok(Verdict::Sure(reading)) = reader.read_upright(&shot.picture) else { panic!("{query} is not read") };
            floors.push(start.elapsed());

            tap('a');
            let (start, board) = (Instant::now(), reading.grid.bbox());
            loop {
                let picture = desktop.capture.region(&shot.screen, board).unwrap();
                if (0..board.height).step_by(3).any(|y| (0..board.width).any(|x| picture.pixel(x, y) == INK)) {
                    break shown.push(start.elapsed());
                }
                std::thread::sleep(Duration::from_millis(3));
            }
            daemon.next("show: ");
        }
        let (floor, shown, before) = (median(floors), median(shown), daemon.processor_time());
        std::thread::sleep(WATCHED);
        let share = 100.0 * (daemon.processor_time() - before).as_secs_f64() / WATCHED.as_secs_f64();
        println!("  {query:<20} {shown:.0} ms, {:.0} beyond a capture and read; {share:.1}% of a core", shown - floor);
    }
    rig.bot("trigger hide --wait").expect(0, "hidden");
    std::thread::sleep(Duration::from_secs(2));
    let (wake_ups, memory) = (daemon.wake_ups_in(WATCHED), daemon.status("VmRSS")[0] as f64 / 1024.0);
    println!("  once hidden: {wake_ups} wake-ups in {} s, and {memory:.1} MB", WATCHED.as_secs());
}
