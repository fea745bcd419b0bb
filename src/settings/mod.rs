//! The user's settings: hotkeys, pacing and folders. This file is the format. Every key but `version` may be left out.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use crate::config::theme::Pacing;
use crate::config::{FileError, parse_versioned, read_text};
use crate::explain::Help;
use crate::game::AnyGame;
use crate::games;
use crate::hotkey::Hotkey;

/// The newest format version that is read.
const VERSION: u32 = 1;
/// A day: far beyond any use, and far below what overflows a clock.
const LONGEST_WAIT: f64 = 86_400.0;

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("cannot read the settings in {path:?}: {source}")]
    Read { path: PathBuf, source: std::io::Error },
    #[error("the settings in {path:?} have a mistake at {source}")]
    Mistake { path: PathBuf, source: FileError },
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub hotkeys: Hotkeys,
    pub pacing: Pacing,
    pub folders: Folders,
    pub daemon: Daemon,
    pub reading: Reading,
}

/// What `play` and the daemon read, where no flag says.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    pub game: GameChoice,
    /// A theme's name, or its file.
    pub theme: Option<PathBuf>,
}

/// One game, or none for `auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct GameChoice(pub Option<AnyGame>);

impl TryFrom<String> for GameChoice {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        match games::named(&word) {
            None if word != "auto" => {
                Err(format!("{word:?} is no game; write auto, {}", games::names("or").to_lowercase()))
            }
            game => Ok(Self(game)),
        }
    }
}

/// One that is left out is the platform's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hotkeys {
    pub play: Option<Hotkey>,
    pub image: Option<Hotkey>,
    pub hint: Option<Hotkey>,
    pub show: Option<Hotkey>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Folders {
    /// Where solution images go. Without it, the user's pictures folder.
    pub pictures: Option<FullPath>,
    /// Where the daemon keeps a copy of its log. Without it, nowhere.
    pub log: Option<FullPath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Daemon {
    /// How long a hotkey waits for a board to appear.
    pub wait_seconds: Seconds,
    /// Whether boards under 6 a side are played.
    pub small_boards: bool,
    /// How much the hint hotkey gives away.
    pub hint: Help,
    pub notifications: bool,
    pub tray: bool,
}

impl Default for Daemon {
    fn default() -> Self {
        // Time to press the hotkey, reach for Start, and see the board fade in.
        let wait_seconds = Seconds(Duration::from_secs(5));
        Self { wait_seconds, small_boards: false, hint: Help::Step, notifications: true, tray: true }
    }
}

/// Every key as a comment, with this system's hotkeys.
fn template() -> String {
    let [play, image, hint, show] = crate::desktop::DEFAULT_HOTKEYS;
    format!(include_str!("settings.toml"), play = play, image = image, hint = hint, show = show)
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self, FileError> {
        parse_versioned(text, VERSION)
    }

    /// Where the user's settings belong.
    pub fn usual_path() -> Option<PathBuf> {
        Some(crate::config::folder()?.join("settings.toml"))
    }

    /// The user's file, which is first made, with every key as a comment, if there is none.
    pub fn file_to_edit() -> Result<PathBuf, Box<dyn std::error::Error>> {
        let path = Self::usual_path().ok_or("there is no folder for settings; name one with QUEENSBOT_CONFIG_DIR")?;
        if path.symlink_metadata().is_err() {
            crate::output::write_atomically(&path, template().as_bytes())?;
        }
        Ok(path)
    }

    /// The settings in `named`, which must exist, or else the user's, which need not.
    pub fn load(named: Option<&Path>) -> Result<Self, SettingsError> {
        let Some(path) = named.map(PathBuf::from).or_else(Self::usual_path) else { return Ok(Self::default()) };
        match read_text(&path) {
            Ok(text) => Self::parse(&text).map_err(|source| SettingsError::Mistake { path, source }),
            Err(error) if named.is_none() && error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(source) => Err(SettingsError::Read { path, source }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let fits = (0.0..=LONGEST_WAIT).contains(&seconds);
        fits.then(|| Self(Duration::from_secs_f64(seconds))).ok_or(format!("give from 0 to {LONGEST_WAIT} seconds"))
    }
}

impl std::str::FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<f64>().map_err(|_| "give a number of seconds, such as 2.5")?.try_into()
    }
}

/// A path that does not depend on where the daemon was started. `~` is the user's home.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "PathBuf")]
pub struct FullPath(pub PathBuf);

impl TryFrom<PathBuf> for FullPath {
    type Error = &'static str;

    fn try_from(path: PathBuf) -> Result<Self, Self::Error> {
        let at_home = path.strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
        let path = at_home.unwrap_or(path);
        if path.has_root() { Ok(Self(path)) } else { Err("give a full path, or one that starts with ~/") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_format_always_loads() {
        let settings = Settings::parse(include_str!("../../tests/fixtures/settings-v1.toml")).unwrap();
        let hotkeys = [settings.hotkeys.play, settings.hotkeys.image, settings.hotkeys.hint];
        assert_eq!(hotkeys.map(|hotkey| hotkey.unwrap().to_string()), ["ctrl+alt+p", "shift+super+s", "F9"]);
        assert_eq!(settings.pacing, Pacing { click_gap_ms: 30, move_gap_ms: 140 });
        assert_eq!(settings.folders.pictures.unwrap().0, dirs::home_dir().unwrap().join("Pictures/Puzzles"));
        assert_eq!(settings.folders.log.unwrap().0, Path::new("/var/tmp"));
        let wait_seconds = Seconds(Duration::from_millis(2500));
        assert_eq!(
            settings.daemon,
            Daemon { wait_seconds, small_boards: true, notifications: false, ..Daemon::default() }
        );
    }

    #[test]
    fn a_mistake_is_reported_with_its_line_and_key() {
        for (table, line, word) in [
            ("hotkeys", "play = \"ctl+q\"", "modifier"),
            ("hotkeys", "paly = \"ctrl+q\"", "unknown"),
            ("pacing", "move_gap_ms = -1", "-1"),
            ("folders", "pictures = \"here\"", "full path"),
            ("reading", "game = \"chess\"", "no game"),
            ("daemon", "wait_seconds = nan", "seconds"),
        ] {
            let error = Settings::parse(&format!("version = 1\n\n[{table}]\n{line}\n")).unwrap_err();
            assert_eq!((error.line, error.key.as_deref()), (4, line.split(' ').next()), "{error}");
            assert!(error.message.contains(word), "{error}");
        }
    }

    #[test]
    fn the_template_changes_nothing_and_each_of_its_keys_exists() {
        assert_eq!(Settings::parse(&template()).unwrap(), Settings { version: 1, ..Settings::default() });
        assert!(Settings::parse(&template().replace("\n# ", "\n")).unwrap().hotkeys.show.is_some());
    }

    #[test]
    fn whole_seconds_need_no_decimal_point() {
        let settings = Settings::parse("version = 1\ndaemon.wait_seconds = 3").unwrap();
        assert_eq!(settings.daemon.wait_seconds.0, Duration::from_secs(3));
    }
}
