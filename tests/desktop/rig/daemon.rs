//! A running daemon, followed through its log.

use std::path::PathBuf;
use std::time::Duration;

use super::{Running, Session, eventually};

const LOG: &str = "daemon.log";

pub struct Daemon {
    pub process: Running,
    log: PathBuf,
    lines_read: usize,
}

impl Daemon {
    pub fn start(session: &Session, flags: &str) -> Self {
        let process = session.start_bot(&format!("daemon {flags}"), LOG);
        let mut daemon = Self { process, log: session.path(LOG), lines_read: 0 };
        daemon.next("ready: ");
        daemon
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// For each thread, the sum of the figures in its status file whose names have `field`.
    pub fn status(&self, field: &str) -> Vec<u64> {
        let of_thread = |folder: std::fs::DirEntry| {
            let text = std::fs::read_to_string(folder.path().join("status")).unwrap_or_default();
            let values = text.lines().filter_map(|line| line.split_once(':').filter(|(name, _)| name.contains(field)));
            values.map(|(_, value)| value.trim().trim_end_matches(" kB").parse::<u64>().unwrap()).sum()
        };
        std::fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap().flatten().map(of_thread).collect()
    }

    /// What its threads have used.
    #[allow(dead_code, reason = "only the benchmark asks")]
    pub fn processor_time(&self) -> Duration {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap().flatten();
        let times = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        times.map(|text| Duration::from_nanos(text.split(' ').next().unwrap().parse().unwrap())).sum()
    }

    pub fn wake_ups_in(&self, time: Duration) -> u64 {
        let switches = || self.status("ctxt_switches").iter().sum::<u64>();
        let before = switches();
        std::thread::sleep(time);
        switches().abs_diff(before)
    }

    /// Waits for the next line of the log that has `words`, and returns what follows them.
    #[track_caller]
    pub fn next(&mut self, words: &str) -> String {
        eventually(&format!("the daemon logs {words:?}"), || {
            let (ended, log) = (self.process.0.try_wait().unwrap(), self.log());
            let mut unread = log.lines().enumerate().skip(self.lines_read);
            let found = unread.find_map(|(nth, line)| Some((nth, line.split_once(words)?.1)));
            assert!(found.is_some() || ended.is_none(), "the daemon has ended");
            let (nth, rest) = found?;
            self.lines_read = nth + 1;
            Some(rest.to_owned())
        })
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The daemon's log:\n{}", std::fs::read_to_string(&self.log).unwrap_or_default());
        }
    }
}
