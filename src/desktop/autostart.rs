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

/// Whether a line switches a freedesktop.org entry off, as the desktops' own settings do.
#[cfg(any(target_os = "linux", test))]
pub fn switches_off(line: &str) -> bool {
    let setting = line.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
    matches!(setting, Some(("Hidden", "true") | ("X-GNOME-Autostart-enabled", "false")))
}

/// The entry `old`, switched on, with the program of the entry `new`. All else that the user wrote stays.
#[cfg(any(target_os = "linux", test))]
pub fn renewed_entry(old: &str, new: &str) -> String {
    let command = |line| Some(str::split_once(line, '=').filter(|(key, _)| key.trim() == "Exec")?.1.trim());
    let (Some(old_command), Some(new_command)) = (old.lines().find_map(command), new.lines().find_map(command)) else {
        return new.into();
    };
    let kept: String = old.split_inclusive('\n').filter(|line| !switches_off(line)).collect();
    kept.replace(old_command, &renewed_command(old_command, new_command))
}

/// The command line `old` with the program of `new`, unless it starts something else first, such as `env`.
#[cfg(any(target_os = "linux", windows, test))]
pub fn renewed_command(old: &str, new: &str) -> String {
    let length = |command: &str| match command.strip_prefix('"') {
        Some(rest) => rest.find("\" ").map_or(command.len(), |end| end + 2),
        None => command.find(' ').unwrap_or(command.len()),
    };
    let (program, flags) = old.split_at(length(old));
    if program.contains("queensbot") { format!("{}{flags}", &new[..length(new)]) } else { old.into() }
}

/// The same for a launchd agent.
#[cfg(any(target_os = "macos", test))]
pub fn renewed_agent(old: &str, new: &str) -> String {
    let program = |agent| {
        let (_, arguments) = str::split_once(agent, "ProgramArguments")?;
        Some(arguments.split_once("<string>")?.1.split_once("</string>")?.0)
    };
    match (program(old), program(new)) {
        (Some(before), Some(now)) if before.contains("queensbot") => {
            old.replace(&format!(">{before}<"), &format!(">{now}<"))
        }
        (Some(_), _) => old.into(),
        (None, _) => new.into(),
    }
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

/// Whether a listing of an entry's approval says that it is switched off: its first byte is then odd.
#[cfg(any(windows, test))]
pub fn is_disapproved(listing: &str) -> bool {
    let first = listing.split_once("REG_BINARY").and_then(|(_, bytes)| bytes.trim().get(..2));
    first.and_then(|byte| u8::from_str_radix(byte, 16).ok()).is_some_and(|byte| byte % 2 == 1)
}

/// Writes `text` at `path`, or what `renewed` makes of the file that is there and `text`. With no `text` it removes the
/// file. Returns the path, for people.
#[cfg(unix)]
pub fn set_file(
    path: &std::path::Path,
    text: Option<String>,
    renewed: fn(&str, &str) -> String,
) -> super::Result<String> {
    let changed = match text {
        Some(text) => {
            let text = match crate::config::read_text(path) {
                Ok(old) => Ok(renewed(&old, &text)),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(text),
                Err(error) => Err(format!("{path:?} cannot be read, and was left as it is: {error}")),
            };
            text.and_then(|text| {
                crate::output::write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())
            })
        }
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
    fn an_entry_gets_the_new_program_and_keeps_the_users_flags() {
        let words = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<_>>();
        let (old, new) = (words(&["/old one/queensbot", "daemon", "--quiet"]), words(&["/new/queensbot", "daemon"]));
        let both = words(&["/new/queensbot", "daemon", "--quiet"]);
        let edited = desktop_entry(&old) + "Hidden = true\n# mine\n";
        assert_eq!(renewed_entry(&edited, &desktop_entry(&new)), desktop_entry(&both) + "# mine\n");
        assert_eq!(renewed_agent(&launch_agent("q", &old), &launch_agent("q", &new)), launch_agent("q", &both));
        assert_eq!(renewed_command(&run_key_value(&old), &run_key_value(&new)), run_key_value(&both));
        assert_eq!(renewed_command("env A=1 queensbot daemon", &run_key_value(&new)), "env A=1 queensbot daemon");
    }

    #[test]
    fn an_entry_that_task_manager_has_switched_off_is_off() {
        let listings =
            ["", "  queensbot  REG_BINARY  020000000000000000000000", "  queensbot  REG_BINARY  03000000A1B2C3D4"];
        assert_eq!(listings.map(is_disapproved), [false, false, true]);
    }

    #[test]
    fn awkward_paths_stay_one_word() {
        let command = ["/R&D 100%/$q".to_string(), "daemon".to_string()];
        assert!(desktop_entry(&command).contains("Exec=\"/R&D 100%%/\\\\$q\" \"daemon\"\n"));
        assert!(launch_agent("q", &command).contains("<string>/R&amp;D 100%/$q</string><string>daemon</string>"));
        assert_eq!(run_key_value(&command), "\"/R&D 100%/$q\" \"daemon\"");
    }
}
