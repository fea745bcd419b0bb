//! What the daemon costs to leave running: wake-ups while idle, and memory over many jobs.

use std::time::Duration;

use crate::rig::{Daemon, Rig};

const TRIGGERS: usize = 500;
const IDLE: Duration = Duration::from_secs(10);
/// Long enough for the threads of a notification to end.
const SETTLE: Duration = Duration::from_secs(2);

pub fn measure(rig: &Rig) {
    let daemon = Daemon::start(rig, "--wait 0");
    let memory = |when: &str| {
        std::thread::sleep(SETTLE);
        println!("  {when:<28} {:.1} MB", daemon.status("VmRSS")[0] as f64 / 1024.0);
    };
    let wake_ups = || println!("  wake-ups in {} idle seconds  {}", IDLE.as_secs(), daemon.wake_ups_in(IDLE));

    println!("The daemon at 1080p: resident memory (target: under 60 MB, and flat) and wake-ups (target: none)");
    memory("started");
    wake_ups();
    for nth in 0..TRIGGERS {
        // Every tenth job wins a fresh board, and the rest find it won.
        if nth % 10 == 0 {
            rig.load(&format!("size=9&results=600000&seed={nth}"));
        }
        rig.bot(["trigger play --wait", "trigger hint --wait", "trigger image --wait"][nth % 10 % 3]).expect(0, "");
        if [10, 100, 250, TRIGGERS].contains(&(nth + 1)) {
            memory(&format!("after {} triggers", nth + 1));
        }
    }
    rig.load("game=sudoku&size=9");
    rig.bot("trigger play --wait").expect(0, "won");
    memory("after a Sudoku");
    wake_ups();
}
