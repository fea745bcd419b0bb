//! The main thread's message loop, which the hotkeys and the tray need.

use std::sync::atomic::{AtomicU32, Ordering};

use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    DispatchMessageW, GetMessageW, MSG, PostThreadMessageW, TranslateMessage, WM_NULL,
};

static THREAD: AtomicU32 = AtomicU32::new(0);

/// Calls `goes_on` now and after each message or `wake_event_loop`, until it says no.
pub fn run_event_loop(mut goes_on: impl FnMut() -> bool) {
    let mut message = MSG::default();
    // SAFETY: `message` is a live MSG, which the first call fills and the others read.
    unsafe {
        THREAD.store(GetCurrentThreadId(), Ordering::SeqCst);
        while goes_on() && GetMessageW(&mut message, std::ptr::null_mut(), 0, 0) > 0 {
            TranslateMessage(&message);
            DispatchMessageW(&message);
        }
    }
}

pub fn wake_event_loop() {
    // SAFETY: the call takes plain integers. It fails, harmlessly, before the loop has begun.
    unsafe { PostThreadMessageW(THREAD.load(Ordering::SeqCst), WM_NULL, 0, 0) };
}
