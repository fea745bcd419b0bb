//! Windows: xcap, enigo and a message loop, all in physical pixels.

mod console;
mod event_loop;
mod hdr;
mod input;
mod overlay;

use std::os::windows::process::CommandExt;
use std::process::{Command, Output};

pub use console::{leave_console, opened_as_app};
pub use event_loop::{run_event_loop, wake_event_loop};
pub use input::pointer;
use tauri_winrt_notification::Toast;
use widestring::U16CString;
use windows_sys::Win32::System::RemoteDesktop::ProcessIdToSessionId;
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
use windows_sys::Win32::UI::HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONINFORMATION, MB_SETFOREGROUND, MessageBoxW};

use super::error::Blame;
pub use super::tray_icon::{Tray, check_tray};
use super::{Binding, Desktop, DesktopError, Hotkeys, Result, autostart, global_hotkeys};

/// Play, image, hint and show. Ctrl+Alt is AltGr here, and would take characters such as @ from many keyboards.
pub const DEFAULT_HOTKEYS: [&str; 4] = ["ctrl+shift+f9", "ctrl+shift+f8", "ctrl+shift+f7", "ctrl+shift+f6"];

const RUN_KEY: &str = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run";
/// Where Settings and Task Manager switch an entry of that key off.
const APPROVAL_KEY: &str = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run";

/// Without this, Windows reports scaled coordinates that match no capture.
fn use_physical_pixels() {
    // SAFETY: the call takes a constant. It fails, harmlessly, when it has been made before.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}

pub fn open() -> Result<Desktop> {
    use_physical_pixels();
    Ok(Desktop {
        name: "Windows",
        limits: &[
            "A browser that runs as administrator ignores input from a program that does not.",
            "A monitor that is turned and has HDR on is captured too bright: Win+Alt+B switches HDR off.",
        ],
        capture: Box::new(hdr::HdrCapture::default()),
        take_input: Box::new(|| Ok(Box::new(input::WindowsInput::connect()?))),
        asks_consent: false,
        open_overlay: || Ok(Box::new(overlay::LayeredOverlay::default())),
    })
}

pub fn register_hotkeys(bindings: &[Binding]) -> Result<Hotkeys> {
    // Registering makes a window, after which the awareness cannot be changed.
    use_physical_pixels();
    global_hotkeys::register(bindings, |hotkey| hotkey.to_string())
}

pub fn notify(title: &str, body: &str) -> Result<()> {
    // Only an installed app has an identity of its own to show toasts under.
    Toast::new(Toast::POWERSHELL_APP_ID).title(title).text1(body).sound(None).show().blame(DesktopError::Notification)
}

/// The clipboard's bitmap as Windows itself converts it. It takes layouts that arboard's decoder does not.
pub fn clipboard_bitmap() -> Option<image::RgbImage> {
    let file: Vec<u8> = clipboard_win::get_clipboard(clipboard_win::formats::Bitmap).ok()?;
    Some(image::load_from_memory(&file).ok()?.into_rgb8())
}

/// Says what the user must not miss, and returns once it has been seen. Notifications may be switched off.
pub fn tell(title: &str, body: &str) -> Result<()> {
    let [title, body] = [title, body].map(U16CString::from_str_truncate);
    // SAFETY: both strings end in a nul and outlive the call.
    unsafe { MessageBoxW(std::ptr::null_mut(), body.as_ptr(), title.as_ptr(), MB_ICONINFORMATION | MB_SETFOREGROUND) };
    Ok(())
}

fn reg(verb: &str, key: &str, more: &[&str]) -> Result<Output> {
    let mut reg = Command::new("reg.exe");
    reg.args([verb, key, "/v", "queensbot"]).args(more).creation_flags(CREATE_NO_WINDOW);
    reg.output().blame(DesktopError::Autostart)
}

/// Where starting at login is recorded, and whether it is.
pub fn autostart_entry() -> Result<(String, bool)> {
    let is_off = autostart::is_disapproved(&String::from_utf8_lossy(&reg("query", APPROVAL_KEY, &[])?.stdout));
    Ok((RUN_KEY.into(), reg("query", RUN_KEY, &[])?.status.success() && !is_off))
}

/// Starts `command` at login, or with `None` nothing. Returns where that is recorded.
pub fn set_autostart(command: Option<&[String]>) -> Result<String> {
    let output = match command {
        Some(command) => {
            reg("delete", APPROVAL_KEY, &["/f"])?;
            let (listing, new) = (reg("query", RUN_KEY, &[])?.stdout, autostart::run_key_value(command));
            let listing = String::from_utf8_lossy(&listing);
            let value = listing.split_once("REG_SZ").map(|(_, old)| autostart::renewed_command(old.trim(), &new));
            reg("add", RUN_KEY, &["/t", "REG_SZ", "/d", &value.unwrap_or(new), "/f"])?
        }
        None if reg("query", RUN_KEY, &[])?.status.success() => reg("delete", RUN_KEY, &["/f"])?,
        None => return Ok(RUN_KEY.into()),
    };
    if output.status.success() {
        Ok(RUN_KEY.into())
    } else {
        Err(DesktopError::Autostart(String::from_utf8_lossy(&output.stderr).trim().into()))
    }
}

/// Pipes are shared by the whole machine, and each user's desktop is a session.
pub fn session_name() -> String {
    let mut session = 0;
    // SAFETY: `session` is a live integer for the call to fill.
    unsafe { ProcessIdToSessionId(std::process::id(), &mut session) };
    format!("{}-{session}", std::env::var("USERNAME").unwrap_or_default())
}
