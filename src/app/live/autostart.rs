//! Starting the daemon at login.

use crate::desktop::{self, DesktopError};

/// Turns starting this program as a daemon at login on or off. Returns where that is recorded.
pub fn set_autostart(on: bool) -> Result<String, DesktopError> {
    if !on {
        return desktop::set_autostart(None);
    }
    let program = std::env::current_exe().map_err(|error| DesktopError::Autostart(error.to_string()))?;
    let program = program.into_os_string().into_string().map_err(|path| {
        DesktopError::Autostart(format!("the program's path, {path:?}, is not Unicode; install it elsewhere"))
    })?;
    // macOS runs a downloaded app from a new random folder each time, until the app has been moved.
    if program.contains("/AppTranslocation/") {
        return Err(DesktopError::Autostart("move queensbot.app to Applications first, and open it there".into()));
    }
    desktop::set_autostart(Some(&[program, "daemon".into()]))
}
