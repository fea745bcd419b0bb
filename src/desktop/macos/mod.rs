//! macOS: ScreenCaptureKit, Core Graphics events and AppKit's event loop. The pointer counts points, and captures pixels.

mod capture;
mod event_loop;
mod input;
mod layout;
mod overlay;

use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

pub use event_loop::{run_event_loop, wake_event_loop};
pub use input::pointer;
use objc2::MainThreadMarker;
use objc2_core_graphics::{
    CGPreflightPostEventAccess, CGPreflightScreenCaptureAccess, CGRequestPostEventAccess, CGRequestScreenCaptureAccess,
};
use objc2_foundation::{NSActivityOptions, NSProcessInfo, NSString};
#[allow(deprecated, reason = "see `notify`")]
use objc2_foundation::{NSUserNotification, NSUserNotificationCenter};

use super::error::Blame;
pub use super::tray_icon::{Tray, check_tray};
use super::xcap_capture::XcapCapture;
use super::{APP_ID, Binding, Desktop, DesktopError, Hotkeys, Result, autostart, global_hotkeys, mac_events};

/// Play, image, hint and show. Ctrl+Alt+I is a preset of the window manager Rectangle.
pub const DEFAULT_HOTKEYS: [&str; 4] = ["ctrl+alt+q", "ctrl+alt+p", "ctrl+alt+h", "ctrl+alt+a"];

/// `service` is the permission's name for `tccutil`. The system asks only once, so the app opens the pane itself.
fn not_allowed(pane: &str, service: &str) -> DesktopError {
    if opened_as_app() {
        // The message names the pane too.
        let _ = open::that(format!("x-apple.systempreferences:com.apple.preference.security?Privacy_{service}"));
    }
    DesktopError::Permission(format!(
        "macOS has not allowed this yet. Open System Settings > Privacy & Security > {pane}, turn on queensbot (or the \
         terminal that runs it), and try again. If it is on already, as after an update, first run \
         `tccutil reset {service} {APP_ID}`"
    ))
}

/// App Nap would stretch the timers of play and the overlay. An idle daemon has none, so the activity need never end.
fn prevent_app_nap() {
    static BEGUN: Once = Once::new();
    BEGUN.call_once(|| {
        let (kind, reason) = (NSActivityOptions::UserInitiatedAllowingIdleSystemSleep, NSString::from_str("hotkeys"));
        std::mem::forget(NSProcessInfo::processInfo().beginActivityWithOptions_reason(kind, &reason));
    });
}

pub fn open() -> Result<Desktop> {
    prevent_app_nap();
    // Without the permission a capture succeeds, and shows only the wallpaper. The request makes the system ask, once.
    if !CGPreflightScreenCaptureAccess() && !CGRequestScreenCaptureAccess() {
        return Err(not_allowed("Screen Recording", "ScreenCapture"));
    }
    Ok(Desktop {
        name: "macOS",
        limits: &[
            "macOS shows only the keys that are down now: play waits for modifiers and buttons, and can miss a very brief tap of Escape.",
        ],
        capture: match objc2::available!(macos = 14.0) {
            true => Box::new(capture::KitCapture::default()),
            false => Box::new(XcapCapture::default()),
        },
        take_input: Box::new(|| match CGPreflightPostEventAccess() || CGRequestPostEventAccess() {
            true => Ok(Box::new(input::MacInput::new())),
            false if objc2::available!(macos = 27.0) => {
                Err(not_allowed("Device Control and Data Access", "Accessibility"))
            }
            false => Err(not_allowed("Accessibility", "Accessibility")),
        }),
        asks_consent: false,
        open_overlay: || Ok(Box::new(overlay::PanelOverlay::default())),
    })
}

pub fn register_hotkeys(bindings: &[Binding]) -> Result<Hotkeys> {
    let main = MainThreadMarker::new().ok_or_else(|| DesktopError::Hotkeys("they need the main thread".into()))?;
    event_loop::application(main);
    let layout = layout::current(main);
    global_hotkeys::register(bindings, |hotkey| mac_events::by_position(hotkey, &layout))
}

/// A script's notification counts as Script Editor's, and is dropped unless that is allowed. So the app posts its own.
#[allow(deprecated, reason = "it needs no consent first, unlike its successor")]
pub fn notify(title: &str, body: &str) -> Result<()> {
    if !opened_as_app() {
        return run_script("display notification (item 2 of argv) with title (item 1 of argv)", title, body);
    }
    let notification = NSUserNotification::new();
    notification.setTitle(Some(&NSString::from_str(title)));
    notification.setInformativeText(Some(&NSString::from_str(body)));
    NSUserNotificationCenter::defaultUserNotificationCenter().deliverNotification(&notification);
    Ok(())
}

/// Says what the user must not miss, in an alert, which needs no permission.
pub fn tell(title: &str, body: &str) -> Result<()> {
    run_script("display alert (item 1 of argv) message (item 2 of argv)", title, body)
}

/// The words travel as arguments, so they are never read as script.
fn run_script(line: &str, title: &str, body: &str) -> Result<()> {
    let script = format!("on run argv\n{line}\nend run");
    let output = Command::new("/usr/bin/osascript").args(["-e", &script, "--", title, body]).output();
    let output = output.blame(DesktopError::Notification)?;
    if output.status.success() {
        Ok(())
    } else {
        Err(DesktopError::Notification(String::from_utf8_lossy(&output.stderr).trim().into()))
    }
}

fn agent_file() -> Result<PathBuf> {
    let home = dirs::home_dir().ok_or_else(|| DesktopError::Autostart("HOME is not set".into()))?;
    Ok(home.join(format!("Library/LaunchAgents/{APP_ID}.plist")))
}

/// Starts `command` at login, or with `None` nothing. Returns where that is recorded.
pub fn set_autostart(command: Option<&[String]>) -> Result<String> {
    autostart::set_file(
        &agent_file()?,
        command.map(|command| autostart::launch_agent(APP_ID, command)),
        autostart::renewed_agent,
    )
}

/// Where starting at login is recorded, and whether it is.
pub fn autostart_entry() -> Result<(String, bool)> {
    agent_file().map(|path| (path.display().to_string(), path.exists()))
}

/// Only Windows opens a console of its own accord.
pub fn leave_console(_arguments: &[std::ffi::OsString]) -> bool {
    false
}

/// Whether this process was started as its own app bundle, which gives it no arguments.
pub fn opened_as_app() -> bool {
    std::env::var_os("__CFBundleIdentifier").is_some_and(|id| id == APP_ID)
}

/// A user has one desktop.
pub fn session_name() -> String {
    "desktop".into()
}
