//! One program for both a terminal and a double click. It is a console program, so that a shell waits for it.

use std::io::IsTerminal;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use windows_sys::Win32::System::Console::GetConsoleProcessList;
use windows_sys::Win32::System::Threading::DETACHED_PROCESS;

/// Whether Windows opened a console for this process alone, as it does at a double click and at login.
fn has_own_console() -> bool {
    // SAFETY: the buffer holds the two entries that are announced.
    std::io::stderr().is_terminal() && unsafe { GetConsoleProcessList([0; 2].as_mut_ptr(), 2) } == 1
}

/// Whether nobody reads this process's output. From Windows 11 24H2 on, the manifest leaves it with no console at all.
pub fn opened_as_app() -> bool {
    has_own_console() || std::io::stderr().as_raw_handle().is_null()
}

/// Starts the same command again with no console, if it has one of its own. This process should then end, which closes
/// the window. `FreeConsole` would leave it open in Windows Terminal.
pub fn leave_console(arguments: &[std::ffi::OsString]) -> bool {
    let again = |program| {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command.creation_flags(DETACHED_PROCESS).spawn()
    };
    has_own_console() && std::env::current_exe().and_then(again).is_ok()
}
