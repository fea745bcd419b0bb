//! Time, and being told to stop. Every wait goes through a [`Clock`], so any wait can end a run, and a test can skip it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Result, Stop};

/// The longest that a request to stop goes unnoticed.
const TICK: Duration = Duration::from_millis(5);

pub trait Clock {
    /// The time since some fixed start.
    fn now(&self) -> Duration;

    /// Sleeps, and then says whether to go on.
    fn nap(&mut self, length: Duration) -> Result<()>;

    /// Releases a button that play is holding, since no long wait may pass with one down.
    fn let_go(&mut self) -> Result<()> {
        Ok(())
    }

    /// Sleeps until `time`, unless told to stop. That is checked at least once.
    fn wait_until(&mut self, time: Duration) -> Result<()> {
        loop {
            self.nap(time.saturating_sub(self.now()).min(TICK))?;
            if self.now() >= time {
                return Ok(());
            }
        }
    }

    fn wait(&mut self, length: Duration) -> Result<()> {
        self.wait_until(self.now() + length)
    }
}

/// A request to stop, which another thread can make.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct RealClock {
    start: Instant,
    cancel: Cancel,
}

impl RealClock {
    pub fn new(cancel: &Cancel) -> Self {
        Self { start: Instant::now(), cancel: cancel.clone() }
    }
}

impl Clock for RealClock {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn nap(&mut self, length: Duration) -> Result<()> {
        std::thread::sleep(length);
        if self.cancel.is_requested() { Err(Stop::Cancelled.into()) } else { Ok(()) }
    }
}
