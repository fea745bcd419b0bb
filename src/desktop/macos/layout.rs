//! The user's keyboard layout, which only the main thread may ask for.

use std::ffi::{c_ulong, c_void};
use std::ptr::NonNull;

use objc2::MainThreadMarker;
use objc2_core_foundation::{CFData, CFRetained, CFString, CFType};

use crate::desktop::mac_events::{KEY_CODES, Stroke};

const KEY_DOWN: u16 = 0;
const SHIFT: u32 = 2;
const NO_DEAD_KEYS: u32 = 1;

// SAFETY: these are the signatures in TextInputSources.h, Events.h and UnicodeUtilities.h.
#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: &'static CFString;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> Option<NonNull<CFType>>;
    fn TISGetInputSourceProperty(source: &CFType, key: &CFString) -> *const CFData;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const c_void,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_keys: &mut u32,
        room: c_ulong,
        length: &mut c_ulong,
        text: &mut u16,
    ) -> i32;
}

/// What each key types, with and without Shift. It is empty if the system does not tell.
pub fn current(_: MainThreadMarker) -> Vec<(Stroke, char)> {
    // SAFETY: the source is ours to release, and its layout lives as long as it does. There is room for one unit of text.
    unsafe {
        let Some(source) = TISCopyCurrentKeyboardLayoutInputSource().map(|source| CFRetained::from_raw(source)) else {
            return Vec::new();
        };
        let data = TISGetInputSourceProperty(&source, kTISPropertyUnicodeKeyLayoutData).as_ref();
        let typed = |stroke: Stroke| {
            let (layout, modifiers) = (data?.byte_ptr().cast(), if stroke.shift { SHIFT } else { 0 });
            let (keyboard, mut length, mut text) = (LMGetKbdType().into(), 0, 0);
            UCKeyTranslate(
                layout,
                stroke.code,
                KEY_DOWN,
                modifiers,
                keyboard,
                NO_DEAD_KEYS,
                &mut 0,
                1,
                &mut length,
                &mut text,
            );
            Some((stroke, char::from_u32(text.into()).filter(|_| length == 1)?))
        };
        KEY_CODES.flat_map(|code| [false, true].map(|shift| Stroke { code, shift })).filter_map(typed).collect()
    }
}
