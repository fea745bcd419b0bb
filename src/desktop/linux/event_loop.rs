//! The main thread's sleep. On Linux the hotkeys and the tray have threads of their own.

use std::sync::{Condvar, Mutex, PoisonError};

static WOKEN: (Mutex<bool>, Condvar) = (Mutex::new(false), Condvar::new());

/// Calls `goes_on` now and after each `wake_event_loop`, until it says no.
pub fn run_event_loop(mut goes_on: impl FnMut() -> bool) {
    while goes_on() {
        let woken = WOKEN.0.lock().unwrap_or_else(PoisonError::into_inner);
        *WOKEN.1.wait_while(woken, |woken| !*woken).unwrap_or_else(PoisonError::into_inner) = false;
    }
}

pub fn wake_event_loop() {
    *WOKEN.0.lock().unwrap_or_else(PoisonError::into_inner) = true;
    WOKEN.1.notify_one();
}
