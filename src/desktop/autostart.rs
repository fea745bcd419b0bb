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
    let Some(new_command) = old.lines().find_map(command).and(new.lines().find_map(command)) else { return new.into() };
    let renewed = |line| {
        let Some(old_command) = command(line) else { return line.into() };
        let (start, ending) = line.split_at(line.trim_end().len());
        [&start[..start.len() - old_command.len()], &renewed_command(old_command, new_command), ending].concat()
    };
    old.split_inclusive('\n').filter(|line| !switches_off(line)).map(renewed).collect()
}

/// Whether the program in an entry is an earlier copy of this one. Any other is the user's own way to start it.
fn is_earlier_copy(program: &str) -> bool {
    let path = std::path::Path::new(program);
    program.rsplit(['/', '\\']).next().is_some_and(|name| name.contains("queensbot"))
        || path.is_absolute() && !path.exists()
}

/// The words of a command line, with their quotes.
#[cfg(any(target_os = "linux", windows, test))]
fn words(command: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_gap = |letter| {
        is_quoted ^= letter == '"';
        letter == ' ' && !is_quoted
    };
    command.split(is_gap).collect()
}

/// The command line `old`, with the program of `new` before its word `daemon`.
#[cfg(any(target_os = "linux", windows, test))]
pub fn renewed_command(old: &str, new: &str) -> String {
    let mut all = words(if old.is_empty() { new } else { old });
    let daemon = all.iter().position(|word| word.trim_matches('"') == "daemon").unwrap_or(0);
    let program = all[..daemon].iter_mut().rfind(|word| !word.is_empty());
    program.filter(|word| is_earlier_copy(word.trim_matches('"'))).into_iter().for_each(|word| *word = words(new)[0]);
    all.join(" ")
}

/// The same for a launchd agent.
#[cfg(any(target_os = "macos", test))]
pub fn renewed_agent(old: &str, new: &str) -> String {
    let program = |agent| {
        let (_, arguments) = str::split_once(agent, "ProgramArguments")?;
        Some(arguments.split_once("<string>")?.1.split_once("</string>")?.0)
    };
    match (program(old), program(new)) {
        (Some(before), Some(now)) if is_earlier_copy(before) => {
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

/// Whether an entry's record of approval says that it is switched off.
#[cfg(any(windows, test))]
pub fn is_disapproved(record: &[u8]) -> bool {
    record.first().is_some_and(|byte| byte % 2 == 1)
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
    }

    #[test]
    fn only_an_earlier_copy_of_the_program_is_replaced() {
        let entry = |command: &str| format!("[Desktop Entry]\r\nName=queensbot daemon\r\nExec = {command}\r\n");
        let new = desktop_entry(&["/new/bot".into(), "daemon".into()]);
        for (old, renewed) in [
            ("queensbot daemon", r#""/new/bot" daemon"#),
            ("env A=1 /old/queensbot  daemon -q", r#"env A=1 "/new/bot"  daemon -q"#),
            (r#""/renamed and gone/qb" "daemon""#, r#""/new/bot" "daemon""#),
            ("/bin/sh daemon", "/bin/sh daemon"),
            ("/opt/start-queensbot.sh", "/opt/start-queensbot.sh"),
            (r#"sh -c "sleep 5; queensbot daemon""#, r#"sh -c "sleep 5; queensbot daemon""#),
        ] {
            assert_eq!(renewed_entry(&entry(old), &new), entry(renewed));
        }
        assert_eq!(renewed_entry("# mine\nExec=\n", &new), "# mine\nExec=\"/new/bot\" \"daemon\"\n");
    }

    #[test]
    fn an_entry_that_task_manager_has_switched_off_is_off() {
        assert_eq!([&[][..], &[2, 0, 0, 0], &[3, 0, 0, 0, 0xA1]].map(is_disapproved), [false, false, true]);
    }

    #[test]
    fn awkward_paths_stay_one_word() {
        let command = ["/R&D 100%/$q".to_string(), "daemon".to_string()];
        assert!(desktop_entry(&command).contains("Exec=\"/R&D 100%%/\\\\$q\" \"daemon\"\n"));
        assert!(launch_agent("q", &command).contains("<string>/R&amp;D 100%/$q</string><string>daemon</string>"));
        assert_eq!(run_key_value(&command), "\"/R&D 100%/$q\" \"daemon\"");
    }
}
