//! This process: its signals and its memory.

use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

/// A run stops within milliseconds. Only a wait on the desktop itself, such as a portal's dialog, takes this long, and
/// nothing is pressed during one.
const TIME_TO_END: Duration = Duration::from_secs(5);

/// Calls `wind_down` at Ctrl+C or a request to terminate, and ends the process if that has not done so in time.
pub fn on_termination(wind_down: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
    on_interrupt(move || {
        wind_down();
        std::thread::sleep(TIME_TO_END);
        std::process::exit(1);
    })
}

/// Calls `handler` at Ctrl+C or a request to terminate.
pub fn on_interrupt(handler: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
    // `nohup` has a hang-up ignored, and ctrlc would undo that.
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    #[cfg(unix)]
    let was_ignored = ignore_hang_up();
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// The signal that waits for `HeldSignals` to be dropped, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// While this lives, Ctrl+Z and Ctrl+\\ wait, since they would leave a held button down.
pub struct HeldSignals {
    /// Each signal, and how it was handled before.
    #[cfg(unix)]
    before: [(i32, libc::sighandler_t); 2],
}

impl HeldSignals {
    pub fn hold() -> Self {
        #[cfg(unix)]
        extern "C" fn note(signal: i32) {
            PENDING.store(signal, Ordering::Relaxed);
        }
        Self {
            #[cfg(unix)]
            // SAFETY: the handler only stores an integer.
            before: [libc::SIGTSTP, libc::SIGQUIT].map(|signal| (signal, unsafe { libc::signal(signal, note as *const () as _) })),
        }
    }

    pub fn is_pending(&self) -> bool {
        PENDING.load(Ordering::Relaxed) != 0
    }
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        for (signal, handler) in self.before {
            // SAFETY: the handler is the one that was there before, and raising a signal takes a plain integer.
            unsafe {
                libc::signal(signal, handler);
                if PENDING.compare_exchange(signal, 0, Ordering::Relaxed, Ordering::Relaxed).is_ok() {
                    libc::raise(signal);
                }
            }
        }
    }
}

/// The identifier of the macOS bundle and launch agent, and of the desktop entry on Linux.
pub const APP_ID: &str = "app.queensbot.daemon";

/// Whether a window can be opened. Only Linux runs without a desktop.
pub fn has_display() -> bool {
    let has = |variable: &str| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || has("DISPLAY") || has("WAYLAND_DISPLAY")
}

/// Hands freed memory back to the system. glibc would keep a few screens' worth for as long as the daemon idles.
pub fn release_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes a plain integer.
    unsafe {
        libc::malloc_trim(0);
    }
}
