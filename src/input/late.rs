//! A large file that the program has built in, and that the web page fetches only when a puzzle needs it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

static FILE: OnceLock<Vec<u8>> = OnceLock::new();
static WAS_WANTED: AtomicBool = AtomicBool::new(false);

/// `None` until it is supplied. Whatever was worked out without it must then be done again.
pub fn file() -> Option<&'static [u8]> {
    WAS_WANTED.store(true, Ordering::Relaxed);
    FILE.get().map(Vec::as_slice)
}

pub fn is_missed() -> bool {
    WAS_WANTED.swap(false, Ordering::Relaxed) && FILE.get().is_none()
}

pub fn supply(bytes: Vec<u8>) {
    FILE.get_or_init(|| bytes);
}
