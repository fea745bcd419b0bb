//! The few Core Graphics calls that no dependency offers: permissions, and the state of the real keys.

/// Ask about the hardware, and so not about the events that this program posts.
const HID_SYSTEM_STATE: i32 = 1;

// SAFETY: these are the signatures in CGWindow.h, CGEvent.h and CGEventSource.h. They take and return plain values.
#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGPreflightScreenCaptureAccess() -> bool;
    safe fn CGRequestScreenCaptureAccess() -> bool;
    safe fn CGPreflightPostEventAccess() -> bool;
    safe fn CGRequestPostEventAccess() -> bool;
    safe fn CGEventSourceKeyState(state: i32, key: u16) -> bool;
    safe fn CGEventSourceButtonState(state: i32, button: u32) -> bool;
}

/// The first refusal also makes the system ask the user.
pub fn may_capture() -> bool {
    CGPreflightScreenCaptureAccess() || CGRequestScreenCaptureAccess()
}

/// The first refusal also makes the system ask the user.
pub fn may_send_input() -> bool {
    CGPreflightPostEventAccess() || CGRequestPostEventAccess()
}

pub fn key_is_down(key: u16) -> bool {
    CGEventSourceKeyState(HID_SYSTEM_STATE, key)
}

pub fn button_is_down(button: u32) -> bool {
    CGEventSourceButtonState(HID_SYSTEM_STATE, button)
}
