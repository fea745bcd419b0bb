//! Where themes are found: embedded in the binary, in the user's folder, or in a named file.

use std::path::{Path, PathBuf};

use super::Theme;
use crate::config::{FileError, folder, read_text};
use crate::printable::steers;

const BUILT_IN: [(&str, &str); 3] = [
    (super::DEFAULT_NAME, include_str!("../../../calibration/default.toml")),
    ("linkedin-light", include_str!("../../../calibration/linkedin-light.toml")),
    ("linkedin-dark", include_str!("../../../calibration/linkedin-dark.toml")),
];

/// Long enough for any site's name, and short enough for any file system.
const MAX_NAME: usize = 48;

#[derive(Debug, thiserror::Error)]
pub enum ThemeError {
    #[error("there is no theme or theme file {0:?}; `queensbot themes` lists the themes")]
    Unknown(String),
    #[error("cannot read the theme {path:?}: {source}; check that it is a readable UTF-8 text file")]
    Unreadable { path: PathBuf, source: std::io::Error },
    #[error(
        "the theme {path:?} is broken at {source}; correct it, or delete it and make it again with `queensbot calibrate`"
    )]
    Broken { path: PathBuf, source: FileError },
    #[error("{0:?} cannot name a theme; use up to {MAX_NAME} letters, digits, `-` and `_`")]
    BadName(String),
    #[error("{0:?} is a built-in theme; choose another name")]
    BuiltIn(String),
    #[error("this account has no config folder; set QUEENSBOT_CONFIG_DIR, or name a file with -o")]
    NoFolder,
}

pub enum Origin {
    BuiltIn,
    File(PathBuf),
}

/// A theme that exists, whether or not it can be read.
pub struct ThemeEntry {
    pub name: String,
    pub origin: Origin,
    pub theme: Result<Theme, ThemeError>,
}

/// The built-in themes, then the user's.
pub fn list() -> Vec<ThemeEntry> {
    built_in().into_iter().chain(saved()).collect()
}

pub fn built_in() -> [ThemeEntry; 3] {
    BUILT_IN.map(|(name, text)| ThemeEntry {
        name: name.into(),
        origin: Origin::BuiltIn,
        theme: parse_named(Path::new(name), text),
    })
}

/// The user's themes, by name.
pub fn saved() -> Vec<ThemeEntry> {
    let entries = themes_folder().and_then(|folder| std::fs::read_dir(folder).ok());
    let mut paths: Vec<PathBuf> = entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml") && path.is_file());
    paths.sort();
    paths
        .into_iter()
        .map(|path| ThemeEntry { name: name_of(&path), theme: load(&path), origin: Origin::File(path) })
        .collect()
}

/// The built-in or saved theme of this name, or else the theme in this file.
pub fn find(name_or_file: &Path) -> Result<Theme, ThemeError> {
    let name = name_or_file.to_string_lossy();
    if let Some((_, text)) = BUILT_IN.iter().find(|(built_in, _)| *built_in == name) {
        return parse_named(name_or_file, text);
    }
    let in_folder = themes_folder().map(|folder| folder.join(format!("{name}.toml")));
    match in_folder.filter(|path| path.is_file()) {
        Some(path) => load(&path),
        None if name_or_file.exists() => load(name_or_file),
        None => Err(ThemeError::Unknown(name.into_owned())),
    }
}

/// Refuses a name that a new theme may not have.
pub fn check_name(name: &str) -> Result<(), ThemeError> {
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    if !plain || !(1..=MAX_NAME).contains(&name.chars().count()) {
        return Err(ThemeError::BadName(name.into()));
    }
    if BUILT_IN.iter().any(|(built_in, _)| built_in.eq_ignore_ascii_case(name)) {
        return Err(ThemeError::BuiltIn(name.into()));
    }
    Ok(())
}

/// Where the user's theme of this name belongs.
pub fn saved_path(name: &str) -> Result<PathBuf, ThemeError> {
    check_name(name)?;
    Ok(themes_folder().ok_or(ThemeError::NoFolder)?.join(format!("{name}.toml")))
}

fn themes_folder() -> Option<PathBuf> {
    Some(folder()?.join("themes"))
}

fn load(path: &Path) -> Result<Theme, ThemeError> {
    let text = read_text(path).map_err(|source| ThemeError::Unreadable { path: path.into(), source })?;
    parse_named(path, &text)
}

fn parse_named(path: &Path, text: &str) -> Result<Theme, ThemeError> {
    let theme = Theme::parse(text).map_err(|source| ThemeError::Broken { path: path.into(), source })?;
    Ok(Theme { name: name_of(path), ..theme })
}

/// A name ends up in terminals and notifications, so it holds no control characters.
fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().replace(steers, "\u{fffd}")
}
