//! Windows: xcap, enigo and a message loop, all in physical pixels.

mod console;
mod event_loop;
mod hdr;
mod input;
mod overlay;

pub use console::{leave_console, opened_as_app};
pub use event_loop::{run_event_loop, wake_event_loop};
pub use input::pointer;
use tauri_winrt_notification::Toast;
use widestring::U16CString;
use windows_registry::{CURRENT_USER, Key, Type};
use windows_sys::Win32::System::RemoteDesktop::ProcessIdToSessionId;
use windows_sys::Win32::UI::HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONINFORMATION, MB_SETFOREGROUND, MessageBoxW};

use super::error::Blame;
pub use super::tray_icon::{Tray, check_tray};
use super::{Binding, Desktop, DesktopError, Hotkeys, Result, autostart, global_hotkeys};

/// Play, image, hint and show. Ctrl+Alt is AltGr here, and would take characters such as @ from many keyboards.
pub const DEFAULT_HOTKEYS: [&str; 4] = ["ctrl+shift+f9", "ctrl+shift+f8", "ctrl+shift+f7", "ctrl+shift+f6"];

const ENTRY: &str = "queensbot";
const RUN_KEY: &str = r"Software\Microsoft\Windows\CurrentVersion\Run";
/// Where Settings and Task Manager switch an entry of that key off.
const APPROVAL_KEY: &str = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run";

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

/// Where starting at login is recorded, and whether it is.
pub fn autostart_entry() -> Result<(String, bool)> {
    let value = |key| CURRENT_USER.open(key).and_then(|key| key.get_value(ENTRY));
    let is_off = value(APPROVAL_KEY).is_ok_and(|record| autostart::is_disapproved(&record));
    Ok((format!(r"HKCU\{RUN_KEY}"), value(RUN_KEY).is_ok() && !is_off))
}

/// Starts `command` at login, or with `None` nothing. Returns where that is recorded.
pub fn set_autostart(command: Option<&[String]>) -> Result<String> {
    let remove = |key: Key| if key.get_type(ENTRY).is_ok() { key.remove_value(ENTRY) } else { Ok(()) };
    let change = || {
        let run = CURRENT_USER.create(RUN_KEY)?;
        let Some(new) = command.map(autostart::run_key_value) else { return remove(run) };
        let value = autostart::renewed_command(&run.get_string(ENTRY).unwrap_or_default(), &new);
        match run.get_type(ENTRY) {
            Ok(Type::ExpandString) => run.set_expand_string(ENTRY, value)?,
            _ => run.set_string(ENTRY, value)?,
        }
        remove(CURRENT_USER.create(APPROVAL_KEY)?)
    };
    change().blame(DesktopError::Autostart)?;
    autostart_entry().map(|(place, _)| place)
}

/// Pipes are shared by the whole machine, and each user's desktop is a session.
pub fn session_name() -> String {
    let mut session = 0;
    // SAFETY: `session` is a live integer for the call to fill.
    unsafe { ProcessIdToSessionId(std::process::id(), &mut session) };
    format!("{}-{session}", std::env::var("USERNAME").unwrap_or_default())
}
