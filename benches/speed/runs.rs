//! Whole runs of the program.

use std::path::{Path, PathBuf};
use std::process::Command;

use queensbot::unstable::games::sudoku;

use crate::measure::{by_turns, median, queensbot, quiet, succeeds, usage};
use crate::painter::{Scene, Sheet, photograph};
use crate::{Fallible, film, pictures};

fn solve(path: &Path) -> Command {
    let mut command = queensbot("solve");
    command.arg(path);
    command
}

pub fn against_qsolve(scratch: &Path, files: &[PathBuf]) -> Fallible {
    let crop =
        |seed: u64| pictures::saved(scratch, &seed.to_string(), &Scene::plain(7 + seed as usize % 4, seed).paint());
    let files = if files.is_empty() { (0..12).map(crop).collect::<Fallible<_>>()? } else { files.to_vec() };
    let mut times = Vec::new();
    for file in &files {
        let (mut ours, mut theirs) = (solve(file), quiet("qsolve"));
        theirs.args(["solve", "--clear"]).arg(file);
        if succeeds(&mut theirs)? && succeeds(&mut ours)? {
            times.push(by_turns(7, || ours.status(), || theirs.status()));
        }
    }
    let (ours, theirs) = (median(times.iter().map(|time| time.0)), median(times.iter().map(|time| time.1)));
    let ratio = median(times.iter().map(|(ours, theirs)| theirs / ours));
    println!(
        "  both solve {} of {}: queensbot {ours:.1} ms, qsolve {theirs:.1} ms; {ratio:.1}× as fast (target: 2.5)",
        times.len(),
        files.len()
    );
    Ok(())
}

pub fn batch(scratch: &Path, _: &[PathBuf]) -> Fallible {
    let originals = pictures::desktops(scratch, 1.0, 10)?;
    for count in [100, 1000] {
        let folder = scratch.join(count.to_string());
        std::fs::create_dir(&folder)?;
        for (number, original) in originals.iter().cycle().take(count).enumerate() {
            std::fs::hard_link(original, folder.join(format!("{number:04}.png")))?;
        }
        let (used, cores) = (usage(&mut solve(&folder))?, std::thread::available_parallelism()?);
        println!(
            "  {count} at 1080p: {:.2} s, {:.2} of {cores} cores busy, peak {:.0} MB",
            used.seconds, used.cores, used.peak_megabytes
        );
    }
    Ok(())
}

pub fn ten_times_the_pixels(scratch: &Path, _: &[PathBuf]) -> Fallible {
    let mut small = solve(&pictures::desktops(scratch, 1.0, 1)?[0]);
    let mut large = solve(&pictures::desktops(scratch, 10_f32.sqrt(), 1)?[0]);
    let (fast, slow) = by_turns(9, || small.status(), || large.status());
    let (less, more) = (usage(&mut small)?.peak_megabytes, usage(&mut large)?.peak_megabytes);
    println!(
        "  2.1 and 20.7 megapixels: {fast:.1} and {slow:.1} ms ({:.1}×), {less:.0} and {more:.0} MB ({:.1}×) (target: at most 10)",
        slow / fast,
        more / less
    );
    Ok(())
}

pub fn video(scratch: &Path, _: &[PathBuf]) -> Fallible {
    const FRAME: (u32, u32) = (1280, 720);
    const FRAMES: usize = 300;
    let page = Sheet { rule: [90; 3], ..Sheet::of(sudoku::generate(9, 1).ok_or("no such size")?) }.print();
    let path = scratch.join("in.mp4");
    film::encode(
        &path,
        FRAME,
        (0..FRAMES).map(|frame| photograph(&page, film::pose_at(frame, FRAME), 0.0, FRAME, frame as u64)),
    );
    let rate = |command: &mut Command| usage(command).map(|used| FRAMES as f64 / used.seconds);
    let plain = rate(quiet("ffmpeg").arg("-i").arg(&path).args(["-pix_fmt", "rgb24", "-f", "null", "-"]))?;
    let watched = rate(queensbot("watch").arg(&path).arg("-o").arg(scratch.join("out.mp4")))?;
    println!(
        "  720p: watch -o {watched:.0} frames a second (target: 30), ffmpeg's plain decode {plain:.0}; ratio {:.2}",
        watched / plain
    );
    Ok(())
}
