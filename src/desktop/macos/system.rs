//! The few Core Graphics calls that no dependency offers: permissions, the state of the real keys, and drags.

use std::ffi::c_void;

/// Ask about the hardware, and so not about the events that this program posts.
const HID_SYSTEM_STATE: i32 = 1;
const HID_EVENT_TAP: u32 = 0;
const LEFT_MOUSE_DRAGGED: u32 = 6;
const LEFT_BUTTON: u32 = 0;

#[repr(C)]
struct CGPoint {
    x: f64,
    y: f64,
}

// SAFETY: these are the signatures in CGWindow.h, CGEvent.h and CGEventSource.h. The safe ones take plain values.
#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGPreflightScreenCaptureAccess() -> bool;
    safe fn CGRequestScreenCaptureAccess() -> bool;
    safe fn CGPreflightPostEventAccess() -> bool;
    safe fn CGRequestPostEventAccess() -> bool;
    safe fn CGEventSourceKeyState(state: i32, key: u16) -> bool;
    safe fn CGEventSourceButtonState(state: i32, button: u32) -> bool;
    fn CGEventCreateMouseEvent(source: *const c_void, kind: u32, place: CGPoint, button: u32) -> *mut c_void;
    fn CGEventPost(tap: u32, event: *mut c_void);
}

// SAFETY: this is the signature in CFBase.h.
#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFRelease(object: *const c_void);
}

/// Moves the pointer with the left button down. False if no event could be made.
pub fn drag_to(x: f64, y: f64) -> bool {
    // SAFETY: the source may be null. The event is ours, is used only if it is not null, and is released once.
    unsafe {
        let event = CGEventCreateMouseEvent(std::ptr::null(), LEFT_MOUSE_DRAGGED, CGPoint { x, y }, LEFT_BUTTON);
        if !event.is_null() {
            CGEventPost(HID_EVENT_TAP, event);
            CFRelease(event);
        }
        !event.is_null()
    }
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
