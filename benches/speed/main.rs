//! Reading, whole runs, batches and video, each beside a yardstick measured in the same run.
//!
//! `cargo bench --bench speed -- [read|dailies|process|batch|pixels|sudoku|video|everything]... [FOLDER]`. With a folder,
//! `read`, `dailies`, `process` and `sudoku` use its PNG files; otherwise every picture is made here. `process`
//! needs `cargo install qsolve`.

mod everything;
#[path = "../../tests/vision/film.rs"]
mod film;
mod measure;
#[path = "../../tests/painter/mod.rs"]
mod painter;
mod pictures;
mod reading;
mod runs;

use std::path::{Path, PathBuf};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Given a scratch folder, and the user's PNG files if there are any.
type Benchmark = fn(&Path, &[PathBuf]) -> Fallible;

const BENCHMARKS: [(&str, Benchmark); 8] = [
    ("read", reading::queens),
    ("dailies", reading::dailies),
    ("process", runs::against_qsolve),
    ("batch", runs::batch),
    ("pixels", runs::ten_times_the_pixels),
    ("sudoku", reading::sudoku),
    ("video", runs::video),
    ("everything", everything::commands_and_calls),
];

fn main() -> Fallible {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    let (named, folders): (Vec<String>, Vec<String>) =
        words.partition(|word| BENCHMARKS.iter().any(|(name, _)| name == word));
    let mut files = Vec::new();
    for folder in folders {
        let entries = std::fs::read_dir(&folder).map_err(|error| format!("{folder}: {error}"))?;
        files.extend(
            entries
                .flatten()
                .map(|entry| entry.path())
                .filter(|path| path.extension().is_some_and(|extension| extension == "png")),
        );
    }
    files.sort();
    for (name, run) in
        BENCHMARKS.into_iter().filter(|(name, _)| named.is_empty() || named.iter().any(|word| word == name))
    {
        println!("{name}");
        if let Err(error) = run(tempfile::tempdir()?.path(), &files) {
            println!("  not measured: {error}");
        }
    }
    Ok(())
}
