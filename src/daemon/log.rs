//! Telling the user what happened: the log, and desktop notifications.

use std::fs::File;
use std::io::{IsTerminal, Write};
use std::sync::{Arc, Once};
use std::time::SystemTime;

use super::{DaemonError, Reply};
use crate::desktop;
use crate::printable::one_line;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Log {
    file: Option<Arc<File>>,
    notifications: bool,
}

impl Log {
    pub fn open(settings: &Settings) -> Result<Self, DaemonError> {
        let file = settings.folders.log.as_ref().map(|folder| open_in(&folder.0)).transpose()?;
        Ok(Self { file, notifications: settings.daemon.notifications })
    }

    /// Writes a line to standard error, and to the log file if there is one. A full disk does not stop the daemon.
    pub fn write(&self, text: &str) {
        let line = stamped(text);
        let _ = std::io::stderr().write_all(line.as_bytes());
        self.keep(&line);
    }

    fn keep(&self, line: &str) {
        let _ = self.file.as_deref().map(|mut file| file.write_all(line.as_bytes()));
    }

    /// Logs an outcome, and shows it without holding up the next job.
    pub fn announce(&self, subject: &'static str, Reply { text, is_seen, .. }: &Reply) {
        static NO_SERVICE: Once = Once::new();
        self.write(&format!("{subject}: {text}"));
        if self.notifications && !is_seen {
            let (log, text) = (self.clone(), text.to_owned());
            let _ = std::thread::Builder::new().spawn(move || {
                if let Err(error) = desktop::notify(&format!("queensbot {subject}"), &text) {
                    NO_SERVICE.call_once(|| log.write(&format!("outcomes are only logged: {error}")));
                }
            });
        }
    }

    /// The caller prints the error, so it goes only to the file.
    pub fn could_not_start(&self, error: &DaemonError) {
        self.keep(&stamped(&error.to_string()));
    }
}

/// At login nobody sees standard error, so a daemon that cannot start shows why. `is_watched` if a person started it.
pub fn show_failure(error: &dyn std::fmt::Display, is_watched: bool) {
    if !std::io::stderr().is_terminal() {
        // The error is printed too, so a missing service loses nothing. A script must not be held up by a dialog.
        let show = if is_watched { desktop::tell } else { desktop::notify };
        let _ = show("queensbot did not start", &error.to_string());
    }
}

fn stamped(text: &str) -> String {
    format!("{} {}\n", humantime::format_rfc3339_seconds(SystemTime::now()), one_line(text))
}

fn open_in(folder: &std::path::Path) -> Result<Arc<File>, DaemonError> {
    let path = folder.join("queensbot.log");
    let file = std::fs::create_dir_all(folder).and_then(|()| File::options().create(true).append(true).open(&path));
    file.map(Arc::new).map_err(|source| DaemonError::Log { path, source })
}
