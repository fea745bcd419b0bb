//! macOS: xcap, enigo and AppKit's event loop. The pointer counts points, and captures count pixels.

mod input;
mod system;

use std::process::Command;

use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSApplicationActivationPolicy};

use super::error::Blame;
use super::xcap_capture::XcapCapture;
use super::{APP_ID, Binding, Desktop, DesktopError, Hotkeys, Result, autostart, global_hotkeys};

/// Play, image and hint.
pub const DEFAULT_HOTKEYS: [&str; 3] = ["ctrl+alt+q", "ctrl+alt+i", "ctrl+alt+h"];

fn not_allowed(permission: &str) -> DesktopError {
    DesktopError::Permission(format!(
        "macOS has not given the {permission} permission. Open System Settings > Privacy & Security > {permission}, \
         turn on queensbot (or the terminal that runs it), and start it again"
    ))
}

pub fn open() -> Result<Desktop> {
    // Without the permission a capture succeeds, and shows only the wallpaper.
    if !system::may_capture() {
        return Err(not_allowed("Screen Recording"));
    }
    Ok(Desktop {
        name: "macOS",
        limits: &[
            "macOS shows only the keys that are down now: play waits for modifiers and buttons, and can miss a very brief tap of Escape.",
        ],
        capture: Box::new(XcapCapture::default()),
        take_input: Box::new(|| match system::may_send_input() {
            true => Ok(Box::new(input::MacInput::connect()?)),
            false => Err(not_allowed("Accessibility")),
        }),
    })
}

fn application() -> Result<objc2::rc::Retained<NSApplication>> {
    let main = MainThreadMarker::new().ok_or_else(|| DesktopError::Hotkeys("they need the main thread".into()))?;
    Ok(NSApplication::sharedApplication(main))
}

pub fn register_hotkeys(bindings: &[Binding]) -> Result<Box<dyn Hotkeys>> {
    // No Dock icon, and never the focus.
    application()?.setActivationPolicy(NSApplicationActivationPolicy::Prohibited);
    global_hotkeys::register(bindings, || match application() {
        Ok(application) => {
            application.run();
            DesktopError::NoDisplay("the session has ended".into())
        }
        Err(error) => error,
    })
}

pub fn notify(title: &str, body: &str) -> Result<()> {
    // The words travel as arguments, so they are never read as script.
    let script = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run";
    let output = Command::new("/usr/bin/osascript").args(["-e", script, "--", title, body]).output();
    let output = output.blame(DesktopError::Notification)?;
    if output.status.success() {
        Ok(())
    } else {
        Err(DesktopError::Notification(String::from_utf8_lossy(&output.stderr).trim().into()))
    }
}

/// Starts `command` at login, or with `None` nothing. Returns where that is recorded.
pub fn set_autostart(command: Option<&[String]>) -> Result<String> {
    let home = dirs::home_dir().ok_or_else(|| DesktopError::Autostart("HOME is not set".into()))?;
    let path = home.join(format!("Library/LaunchAgents/{APP_ID}.plist"));
    autostart::set_file(&path, command.map(|command| autostart::launch_agent(APP_ID, command)))
}

/// Only Windows opens a console of its own accord.
pub fn leave_console() {}

/// A user has one desktop.
pub fn session_name() -> String {
    "desktop".into()
}
