//! The entries that start a command at login, as text. Each platform installs its own.

/// A freedesktop.org entry, for autostart or for the list of applications.
#[cfg(any(target_os = "linux", test))]
pub fn desktop_entry(command: &[String]) -> String {
    let quote = |word: &String| {
        // Quoting escapes four characters; then the file's own string syntax doubles every backslash.
        let quoted = word.replace('\\', r"\\").replace('"', "\\\"").replace('`', r"\`").replace('$', r"\$");
        format!("\"{}\"", quoted.replace('\\', r"\\").replace('\n', r"\n").replace('%', "%%"))
    };
    let exec = command.iter().map(quote).collect::<Vec<_>>().join(" ");
    format!(
        "[Desktop Entry]\nType=Application\nName=queensbot\nComment=Solves the puzzle on screen at a hotkey\n\
         Exec={exec}\nIcon={}\nTerminal=false\n",
        super::APP_ID
    )
}

/// A launchd agent.
#[cfg(any(target_os = "macos", test))]
pub fn launch_agent(label: &str, command: &[String]) -> String {
    let escape = |word: &String| word.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let words: String = command.iter().map(|word| format!("<string>{}</string>", escape(word))).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n\
         <key>Label</key><string>{label}</string>\n<key>ProgramArguments</key><array>{words}</array>\n\
         <key>RunAtLoad</key><true/>\n<key>ProcessType</key><string>Interactive</string>\n\
         <key>LimitLoadToSessionType</key><string>Aqua</string>\n</dict></plist>\n"
    )
}

/// A command line for the Windows registry's Run key. Windows paths cannot hold quotes.
#[cfg(any(windows, test))]
pub fn run_key_value(command: &[String]) -> String {
    command.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" ")
}

/// Replaces the file at `path` in one step, or with no `text` removes it. Returns the path, for people.
#[cfg(unix)]
pub fn set_file(path: &std::path::Path, text: Option<String>) -> super::Result<String> {
    let changed = match text {
        Some(text) => crate::output::write_atomically(path, text.as_bytes()).map_err(|error| error.to_string()),
        None if path.symlink_metadata().is_ok() => {
            std::fs::remove_file(path).map_err(|error| format!("{path:?}: {error}"))
        }
        None => Ok(()),
    };
    changed.map(|()| path.display().to_string()).map_err(super::DesktopError::Autostart)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_paths_stay_one_word() {
        let command = ["/R&D 100%/$q".to_string(), "daemon".to_string()];
        assert!(desktop_entry(&command).contains("Exec=\"/R&D 100%%/\\\\$q\" \"daemon\"\n"));
        assert!(launch_agent("q", &command).contains("<string>/R&amp;D 100%/$q</string><string>daemon</string>"));
        assert_eq!(run_key_value(&command), "\"/R&D 100%/$q\" \"daemon\"");
    }
}
