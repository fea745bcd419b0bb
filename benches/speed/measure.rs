//! Clocks and memory.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Fallible;

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// The median milliseconds of each of two jobs, run by turns so that both meet the same load.
pub fn by_turns<A, B>(runs: usize, mut first: impl FnMut() -> A, mut second: impl FnMut() -> B) -> (f64, f64) {
    let (firsts, seconds): (Vec<f64>, Vec<f64>) =
        (0..runs).map(|_| (milliseconds(&mut first), milliseconds(&mut second))).unzip();
    (median(firsts), median(seconds))
}

pub fn milliseconds<T>(job: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(job());
    began.elapsed().as_secs_f64() * 1e3
}

pub fn queensbot(subcommand: &str) -> Command {
    let mut command = quiet(env!("CARGO_BIN_EXE_queensbot"));
    command.arg(subcommand);
    command
}

pub fn quiet(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

pub fn succeeds(command: &mut Command) -> Fallible<bool> {
    Ok(command.status().map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?.success())
}

pub struct Usage {
    pub seconds: f64,
    /// The cores that were busy, on average.
    pub cores: f64,
    pub peak_megabytes: f64,
}

/// Runs a command that must succeed. The figures come from Linux's `/proc`.
pub fn usage(command: &mut Command) -> Fallible<Usage> {
    const TICKS_A_SECOND: f64 = 100.0;
    let (began, mut child) = (Instant::now(), command.spawn()?);
    let (mut peak, mut ticks) = (f64::NAN, f64::NAN);
    while child.try_wait()?.is_none() {
        let read = |name: &str| std::fs::read_to_string(format!("/proc/{}/{name}", child.id())).unwrap_or_default();
        let field = |text: &str, index: usize| text.split_whitespace().nth(index)?.parse::<f64>().ok();
        peak = read("status").lines().find_map(|line| field(line.strip_prefix("VmHWM:")?, 0)).unwrap_or(peak);
        let stat = read("stat");
        ticks = field(&stat, 13).zip(field(&stat, 14)).map_or(ticks, |(user, system)| user + system);
        std::thread::sleep(Duration::from_micros(500));
    }
    if !child.wait()?.success() {
        return Err(format!("{:?} failed", command.get_program()).into());
    }
    let seconds = began.elapsed().as_secs_f64();
    Ok(Usage { seconds, cores: ticks / TICKS_A_SECOND / seconds, peak_megabytes: peak / 1024.0 })
}
