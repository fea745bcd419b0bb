//! Windows: xcap, enigo and a message loop, all in physical pixels.

mod input;

use std::os::windows::process::CommandExt;
use std::process::Command;

use tauri_winrt_notification::Toast;
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::RemoteDesktop::ProcessIdToSessionId;
use windows_sys::Win32::UI::HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext};
use windows_sys::Win32::UI::WindowsAndMessaging::{DispatchMessageW, GetMessageW, MSG};

use super::error::Blame;
use super::xcap_capture::XcapCapture;
use super::{Binding, Desktop, DesktopError, Hotkeys, Result, autostart, global_hotkeys};

/// Play, image and hint. Ctrl+Alt is AltGr here, and would take characters such as @ from many keyboards.
pub const DEFAULT_HOTKEYS: [&str; 3] = ["ctrl+shift+f9", "ctrl+shift+f8", "ctrl+shift+f7"];

const RUN_KEY: &str = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run";
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Without this, Windows reports scaled coordinates that match no capture.
fn use_physical_pixels() {
    // SAFETY: the call takes a constant. It fails, harmlessly, when it has been made before.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}

pub fn open() -> Result<Desktop> {
    use_physical_pixels();
    Ok(Desktop {
        name: "Windows",
        limits: &["A browser that runs as administrator ignores input from a program that does not."],
        capture: Box::new(XcapCapture::default()),
        take_input: Box::new(|| Ok(Box::new(input::WindowsInput::connect()?))),
    })
}

pub fn register_hotkeys(bindings: &[Binding]) -> Result<Box<dyn Hotkeys>> {
    // Registering makes a window, after which the awareness cannot be changed.
    use_physical_pixels();
    global_hotkeys::register(bindings, message_loop)
}

fn message_loop() -> DesktopError {
    let mut message = MSG::default();
    // SAFETY: `message` is a live MSG, which the first call fills and the second reads.
    unsafe {
        while GetMessageW(&mut message, std::ptr::null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
    DesktopError::NoDisplay("the session has ended".into())
}

pub fn notify(title: &str, body: &str) -> Result<()> {
    // Only an installed app has an identity of its own to show toasts under.
    Toast::new(Toast::POWERSHELL_APP_ID).title(title).text1(body).sound(None).show().blame(DesktopError::Notification)
}

/// Starts `command` at login, or with `None` nothing. Returns where that is recorded.
pub fn set_autostart(command: Option<&[String]>) -> Result<String> {
    let reg = |verb: &str, more: &[&str]| {
        let mut reg = Command::new("reg.exe");
        reg.args([verb, RUN_KEY, "/v", "queensbot"]).args(more).creation_flags(CREATE_NO_WINDOW);
        reg.output().blame(DesktopError::Autostart)
    };
    let output = match command {
        Some(command) => reg("add", &["/t", "REG_SZ", "/d", &autostart::run_key_value(command), "/f"])?,
        None if reg("query", &[])?.status.success() => reg("delete", &["/f"])?,
        None => return Ok(RUN_KEY.into()),
    };
    if output.status.success() {
        Ok(RUN_KEY.into())
    } else {
        Err(DesktopError::Autostart(String::from_utf8_lossy(&output.stderr).trim().into()))
    }
}

/// Closes the console window that Windows opened for this process alone, as it does at login. A terminal is kept.
pub fn leave_console() {
    let mut processes = [0; 2];
    // SAFETY: the buffer holds the two entries that are announced, and `FreeConsole` takes nothing.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}

/// Pipes are shared by the whole machine, and each user's desktop is a session.
pub fn session_name() -> String {
    let mut session = 0;
    // SAFETY: `session` is a live integer for the call to fill.
    unsafe { ProcessIdToSessionId(std::process::id(), &mut session) };
    format!("{}-{session}", std::env::var("USERNAME").unwrap_or_default())
}
