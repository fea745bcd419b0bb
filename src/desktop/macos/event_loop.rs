//! AppKit's event loop on the main thread, which the hotkeys, the tray and the overlay need.

use objc2::MainThreadMarker;
use objc2::rc::{Retained, autoreleasepool};
use objc2_app_kit::{
    NSApplication, NSApplicationActivationPolicy, NSEvent, NSEventMask, NSEventModifierFlags, NSEventType,
};
use objc2_foundation::{NSDate, NSDefaultRunLoopMode, NSPoint};

/// The application, which may show panels and has no Dock icon.
pub fn application(main: MainThreadMarker) -> Retained<NSApplication> {
    let application = NSApplication::sharedApplication(main);
    application.setActivationPolicy(NSApplicationActivationPolicy::Accessory);
    application
}

/// Calls `goes_on` now and after each event or `wake_event_loop`, until it says no.
pub fn run_event_loop(mut goes_on: impl FnMut() -> bool) {
    let Some(application) = MainThreadMarker::new().map(application) else { return };
    application.finishLaunching();
    // SAFETY: the name is a constant of Foundation's.
    let (mode, never) = (unsafe { NSDefaultRunLoopMode }, NSDate::distantFuture());
    while autoreleasepool(|_| goes_on()) {
        autoreleasepool(|_| {
            let event =
                application.nextEventMatchingMask_untilDate_inMode_dequeue(NSEventMask::Any, Some(&never), mode, true);
            event.iter().for_each(|event| application.sendEvent(event));
        });
    }
}

pub fn wake_event_loop() {
    dispatch2::DispatchQueue::main().exec_async(|| {
        let (kind, flags) = (NSEventType::ApplicationDefined, NSEventModifierFlags::empty());
        let event =
            NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
                kind,
                NSPoint::ZERO,
                flags,
                0.0,
                0,
                None,
                0,
                0,
                0,
            );
        if let (Some(main), Some(event)) = (MainThreadMarker::new(), event) {
            NSApplication::sharedApplication(main).postEvent_atStart(&event, false);
        }
    });
}
