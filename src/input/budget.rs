//! The memory that the threads of a batch share.
//!
//! Inputs are served in the order in which they joined. Results leave in that order too, so the input whose result is
//! due next never waits for memory that a later one holds.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::MEGABYTE;

/// Leaves room in a gigabyte for the program, Tesseract and the results that wait to be printed.
const DEFAULT_BYTES: u64 = 512 * MEGABYTE;

pub struct MemoryBudget {
    bytes: u64,
    usage: Mutex<Usage>,
    changed: Condvar,
}

#[derive(Default)]
struct Usage {
    joined: u64,
    waiting: BTreeSet<u64>,
    used: u64,
}

/// A place in the queue, and then a share of the budget, until it is dropped.
pub struct Ticket<'a> {
    budget: &'a MemoryBudget,
    number: u64,
    held: Option<u64>,
}

impl Default for MemoryBudget {
    fn default() -> Self {
        Self::new(DEFAULT_BYTES)
    }
}

impl MemoryBudget {
    pub fn new(bytes: u64) -> Self {
        Self { bytes, usage: Mutex::default(), changed: Condvar::new() }
    }

    pub fn join(&self) -> Ticket<'_> {
        let mut usage = self.usage();
        let number = usage.joined;
        usage.joined += 1;
        usage.waiting.insert(number);
        Ticket { budget: self, number, held: None }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket<'_> {
    /// Waits until `bytes` are free. More than the budget means all of it. Only a ticket's first call counts.
    pub fn reserve(&mut self, bytes: u64) {
        if self.held.is_some() {
            return;
        }
        let budget = self.budget;
        let bytes = bytes.min(budget.bytes);
        let must_wait =
            |usage: &mut Usage| usage.waiting.first() != Some(&self.number) || usage.used + bytes > budget.bytes;
        let mut usage = budget.changed.wait_while(budget.usage(), must_wait).unwrap_or_else(PoisonError::into_inner);
        usage.waiting.remove(&self.number);
        usage.used += bytes;
        self.held = Some(bytes);
        budget.changed.notify_all();
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut usage = self.budget.usage();
        usage.waiting.remove(&self.number);
        usage.used -= self.held.unwrap_or(0);
        self.budget.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn threads_never_hold_more_than_the_budget_and_an_oversized_request_runs_alone() {
        let budget = MemoryBudget::new(100);
        let (held, most) = (&AtomicU64::new(0), &AtomicU64::new(0));
        std::thread::scope(|scope| {
            for bytes in [60, 60, 30, 5_000, 0, 70, 40].repeat(5) {
                let mut ticket = budget.join();
                scope.spawn(move || {
                    if bytes > 0 {
                        ticket.reserve(bytes);
                        most.fetch_max(held.fetch_add(bytes.min(100), SeqCst) + bytes.min(100), SeqCst);
                        std::thread::sleep(std::time::Duration::from_millis(1));
                        held.fetch_sub(bytes.min(100), SeqCst);
                    }
                    drop(ticket);
                });
            }
        });
        assert_eq!(most.load(SeqCst), 100);
    }
}
