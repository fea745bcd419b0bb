//! The solvers beside OR-Tools CP-SAT (Queens) and qqwing (9×9 Sudoku), one thread each, uniqueness check included.
//!
//! `cargo bench --bench solvers -- [FILE]...` takes puzzles, or JSON lines with only a `regions` key. Without a file it
//! makes its own puzzles. It needs `pip install ortools` and `qqwing`, and fails if a rival counts other solutions.

use std::error::Error;
use std::hint::black_box;
use std::io::{Seek, Write};
use std::process::Command;
use std::time::Instant;

use queensbot::unstable::explain::Difficulty;
use queensbot::unstable::game::AnyBoard;
use queensbot::unstable::game::AnyGame;
use queensbot::unstable::game::Generator;
use queensbot::unstable::games::queens::Queens;
use queensbot::unstable::games::queens::QueensBoard;
use queensbot::unstable::games::sudoku::Sudoku;
use queensbot::unstable::games::wend;
use queensbot::unstable::games::{queens, text};
use queensbot::unstable::puzzle::Solutions;

/// Times are the median of this many runs.
const RUNS: usize = 5;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let files: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let began = std::time::Instant::now();
    black_box(wend::words::Words::with_users().find("QUEEN").is_some());
    println!("opening Wend's word list, and the first look-up: {:.3} ms", 1e3 * began.elapsed().as_secs_f64());
    if files.is_empty() {
        let boards = queens::GENERATED_SIZES.map(|size| made(&Queens, size, None, 20));
        compare("generated Queens, 5 to 14 a side", &boards.collect::<Fallible<Vec<_>>>()?.concat())?;
        compare("generated hard Sudoku", &made(&Sudoku, 9, Some(Difficulty::Hard), 1000)?)?;
    }
    files.iter().try_for_each(|file| compare(file, &read(file)?))
}

fn made(game: AnyGame, size: usize, difficulty: Option<Difficulty>, count: usize) -> Fallible<Vec<AnyBoard>> {
    let mut generator = Generator::new(game, size, difficulty, 1);
    Ok((0..count).map(|_| generator.make()).collect::<Result<_, _>>()?)
}

fn read(file: &str) -> Fallible<Vec<AnyBoard>> {
    #[derive(serde::Deserialize)]
    struct Level {
        regions: Vec<String>,
    }
    let mut text = std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
    if text.starts_with('{') && !text.contains("\"kind\"") {
        let board = |line| Ok(serde_json::from_str::<Level>(line)?.regions.join("\n") + "\n\n");
        text = text.lines().map(board).collect::<Fallible<_>>()?;
    }
    text::parse(&text, None).map(|parsed| Ok(parsed?.board)).collect()
}

fn compare(name: &str, puzzles: &[AnyBoard]) -> Fallible<()> {
    let (mut boards, mut lines, mut unrivalled) = (Vec::new(), String::new(), Vec::new());
    for puzzle in puzzles {
        match puzzle.downcast::<QueensBoard>() {
            Some(board) => boards.push(&board.regions),
            None if puzzle.game() == &Sudoku as AnyGame && puzzle.size() == 9 => lines += &puzzle.text(),
            None => unrivalled.push(solving_time(puzzle)?),
        }
    }
    println!("{name}: {} puzzles", puzzles.len());
    if let Some(slowest) = unrivalled.iter().copied().reduce(f64::max) {
        println!("  with no rival: median {:.3} ms, slowest {:.3} ms", 1e3 * median(&unrivalled), 1e3 * slowest);
    }
    if !boards.is_empty() {
        against_cp_sat(&boards)?;
    }
    if !lines.is_empty() {
        against_qqwing(&lines)?;
    }
    Ok(())
}

/// A board may remember its solution, so each run gets a copy of its own.
fn solving_time(puzzle: &AnyBoard) -> Fallible<f64> {
    let text = puzzle.text().repeat(RUNS);
    let mut copies = text::parse(&text, Some(puzzle.game())).collect::<Result<Vec<_>, _>>()?.into_iter();
    Ok(timed(|| Ok(black_box(copies.next().ok_or("too few copies")?).board.solve(&puzzle.givens())?))?.0)
}

/// The search alone on both sides.
fn against_cp_sat(boards: &[&queens::Board]) -> Fallible<()> {
    let input: String = boards.iter().map(|board| format!("{:?}\n", board.rows())).collect();
    let output = run("python3", &["-c", include_str!("cp_sat.py")], &input)?;
    let theirs: Vec<(usize, f64)> = output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let (mut our_times, mut our_counts) = (Vec::new(), Vec::new());
    for board in boards {
        let (seconds, found) = timed(|| Ok(black_box(board).solve()?))?;
        our_times.push(seconds);
        our_counts.push(match found {
            Solutions::None => 0,
            Solutions::One(_) => 1,
            Solutions::Several(_) => 2,
        });
    }
    agree(&our_counts, theirs.iter().map(|theirs| theirs.0))?;
    let their_times: Vec<f64> = theirs.iter().map(|theirs| theirs.1).collect();
    let slowest = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
    row("median board", median(&our_times), "CP-SAT", median(&their_times));
    row("slowest board", slowest(&our_times), "CP-SAT", slowest(&their_times));
    row("all boards", our_times.iter().sum(), "CP-SAT", their_times.iter().sum());
    Ok(())
}

/// Whole processes on both sides: start, read, solve and print.
fn against_qqwing(lines: &str) -> Fallible<()> {
    let (our_time, ours) =
        timed(|| run(env!("CARGO_BIN_EXE_queensbot"), &["solve", "--json", "--jobs=1", "-"], lines))?;
    let (their_time, theirs) = timed(|| run("qqwing", &["--solve", "--count-solutions", "--one-line"], lines))?;
    let our_count = |line: &str| -> Fallible<usize> {
        let unique = serde_json::from_str::<serde_json::Value>(line)?["unique"].as_bool();
        Ok(unique.map_or(0, |unique| if unique { 1 } else { 2 }))
    };
    let their_count = |line: &str| match line {
        _ if line.contains("is unique") => Some(1),
        _ if line.contains("are no solutions") || line.contains("not possible") => Some(0),
        _ => line.contains("solutions to the puzzle").then_some(2),
    };
    agree(&ours.lines().map(our_count).collect::<Fallible<Vec<_>>>()?, theirs.lines().filter_map(their_count))?;
    row("whole process", our_time, "qqwing", their_time);
    Ok(())
}

fn agree(ours: &[usize], theirs: impl Iterator<Item = usize>) -> Fallible<()> {
    if ours.iter().copied().eq(theirs) { Ok(()) } else { Err("the two solvers count different solutions".into()) }
}

fn row(what: &str, ours: f64, rival: &str, theirs: f64) {
    println!("  {what:14}{:10.3} ms   {rival}{:11.3} ms{:8.1}× as fast", 1e3 * ours, 1e3 * theirs, theirs / ours);
}

fn run(program: &str, arguments: &[&str], input: &str) -> Fallible<String> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let output = Command::new(program).args(arguments).stdin(file).output();
    let output = output.map_err(|error| format!("cannot run {program}: {error}; install it"))?;
    if output.stdout.is_empty() {
        return Err(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The median time in seconds, and the result.
fn timed<T>(mut work: impl FnMut() -> Fallible<T>) -> Fallible<(f64, T)> {
    let mut times = Vec::new();
    loop {
        let began = Instant::now();
        let result = work()?;
        times.push(began.elapsed().as_secs_f64());
        if times.len() == RUNS {
            return Ok((median(&times), result));
        }
    }
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
