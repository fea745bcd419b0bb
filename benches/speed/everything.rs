//! Every command and every call of the library, for each game at its daily size and at its largest.

use std::path::{Path, PathBuf};

use image::{DynamicImage, RgbImage, imageops};
use queensbot::Solver;
use queensbot::unstable::game::{AnyBoard, AnyGame};
use queensbot::unstable::games;

use crate::measure::{median, milliseconds, queensbot, succeeds};
use crate::{Fallible, film, pictures};

const FRAMES: usize = 30;
/// A name, and a command line in which `@` stands for the scratch folder.
const COMMANDS: [(&str, &str); 11] = [
    ("solve text", "solve @/board.txt"),
    ("solve picture", "solve @/board.png"),
    ("redrawn image", "solve @/board.png -o @/out.png"),
    ("overlay image", "solve @/board.png --style overlay -o @/out.png"),
    ("hint", "hint @/board.png"),
    ("explain", "explain @/board.txt"),
    ("explain HTML", "explain @/board.txt -o @/out.html"),
    ("explain GIF", "explain @/board.txt -o @/out.gif"),
    ("generate", "generate GAME --size SIZE --seed SEED"),
    ("calibrate", "calibrate @/board.png --board @/board.txt --name bench --force -o @/out.toml"),
    ("watch 30 frames", "watch @/board.mp4 -o @/out.mp4"),
];

/// A board on a 1080p page.
fn screenshot(board: &AnyBoard) -> RgbImage {
    let mut page = RgbImage::from_pixel(1920, 1080, [255; 3].into());
    imageops::replace(&mut page, &board.image(&board.givens()), 500, 100);
    page
}

/// The milliseconds of each command and call on one generated puzzle, and of decoding its picture. A failure has none.
fn times(scratch: &Path, game: AnyGame, size: usize, seed: u64) -> Fallible<Vec<(&'static str, Option<f64>)>> {
    let board = game.generate(size, seed).ok_or("no such size")?;
    let (page, text) = (screenshot(&board), board.text());
    let picture = pictures::saved(scratch, "board", &page)?;
    std::fs::write(scratch.join("board.txt"), &text)?;
    std::fs::remove_file(scratch.join("board.mp4")).ok();
    film::encode(&scratch.join("board.mp4"), page.dimensions(), std::iter::repeat_n(page.clone(), FRAMES));
    let mut times = vec![("decode the PNG", Some(milliseconds(|| image::open(&picture))))];
    for (name, line) in COMMANDS {
        let line =
            line.replace("GAME", &game.id()).replace("SIZE", &size.to_string()).replace("SEED", &seed.to_string());
        let mut words = line.split(' ').map(|word| word.replace('@', &scratch.to_string_lossy()));
        let (mut command, mut worked) = (queensbot(&words.next().unwrap_or_default()), false);
        let time = milliseconds(|| worked = succeeds(command.args(words)).unwrap_or(false));
        times.push((name, worked.then_some(time)));
    }
    let (page, mut solver) = (DynamicImage::from(page), Solver::new());
    let answer = solver.solve_image(&page).or_else(|_| solver.solve_text(&text))?;
    let calls = [
        ("solve_text()", milliseconds(|| Solver::new().solve_text(&text))),
        ("solve_image()", milliseconds(|| Solver::new().solve_image(&page))),
        ("hint()", milliseconds(|| answer.hint())),
        ("steps()", milliseconds(|| answer.steps())),
        ("image()", milliseconds(|| answer.image())),
        ("draw_on()", milliseconds(|| answer.draw_on(&page))),
        ("generate()", milliseconds(|| queensbot::generate(game.variant(), size, None, seed))),
    ];
    times.extend(calls.map(|(name, time)| (name, Some(time))));
    Ok(times)
}

pub fn commands_and_calls(scratch: &Path, _: &[PathBuf]) -> Fallible {
    let (mut heading, mut rows, mut worst) = (format!("  {:16}", "median ms"), Vec::<String>::new(), Vec::new());
    for &game in games::ALL {
        let sizes = game.generated_sizes();
        let largest = sizes.all.last().copied().filter(|&largest| largest != sizes.usual);
        for size in std::iter::once(sizes.usual).chain(largest) {
            let title = format!("{} {size}", game.name());
            let runs = (1..=3).map(|seed| times(scratch, game, size, seed)).collect::<Fallible<Vec<_>>>()?;
            heading += &format!("{title:>11}");
            rows.resize_with(runs[0].len(), String::new);
            for (nth, row) in rows.iter_mut().enumerate() {
                let (name, all) = (runs[0][nth].0, runs.iter().filter_map(|run| run[nth].1));
                *row = format!(
                    "{:18}{:11.1}",
                    if row.is_empty() { format!("  {name}") } else { row.clone() },
                    median(all.clone())
                );
                let ratios = runs.iter().filter_map(|run| Some(run[nth].1? / run[0].1?));
                worst.push((all.fold(0.0, f64::max), ratios.fold(0.0, f64::max), format!("{name}, {title}")));
            }
        }
    }
    println!("{heading}\n{}\n  The slowest single runs:", rows.join("\n"));
    worst.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (time, ratio, name) in &worst[..12] {
        println!("  {time:8.0} ms, {ratio:5.0}× the decoding: {name}");
    }
    Ok(())
}
