//! What the theme and settings files share: where they live, their version, and how a mistake is reported.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::printable::one_line;

/// Nobody edits a file of this size by hand; a larger one is some other file.
const MAX_BYTES: u64 = 1 << 20;

/// A mistake in a TOML file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{}: {message}", .key.as_ref().map(|key| format!(", key `{key}`")).unwrap_or_default())]
pub struct FileError {
    pub line: usize,
    pub key: Option<String>,
    pub message: String,
}

impl FileError {
    /// A mistake at byte `offset` of `text`.
    pub fn at(text: &str, offset: usize, message: &str) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let line = before.iter().filter(|&&byte| byte == b'\n').count();
        let key = text.lines().nth(line).and_then(|source| source.split_once('='));
        Self { line: line + 1, key: key.map(|(key, _)| one_line(key)), message: one_line(message) }
    }
}

/// The user's folder of settings and themes. `QUEENSBOT_CONFIG_DIR` overrides the platform's.
pub fn folder() -> Option<PathBuf> {
    match std::env::var_os("QUEENSBOT_CONFIG_DIR") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => Some(dirs::config_dir()?.join("queensbot")),
    }
}

/// Reads a settings or theme file.
pub fn read_text(path: &Path) -> std::io::Result<String> {
    let mut text = String::new();
    std::fs::File::open(path)?.take(MAX_BYTES + 1).read_to_string(&mut text)?;
    if text.len() as u64 > MAX_BYTES {
        return Err(std::io::Error::other("the file is over 1 MB"));
    }
    Ok(text)
}

/// Parses a file whose top-level `version` must be between 1 and `newest`.
///
/// The version is judged first, so that a newer file is refused for being newer and not for its new keys.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, FileError> {
    #[derive(serde::Deserialize)]
    struct Header {
        version: Option<toml::Spanned<u32>>,
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let locate =
        |error: toml::de::Error| FileError::at(text, error.span().map_or(0, |span| span.start), error.message());
    match toml::from_str::<Header>(text).map_err(locate)?.version {
        None => Err(FileError {
            line: 1,
            key: Some("version".into()),
            message: format!("the format version is missing; start the file with `version = {newest}`"),
        }),
        Some(version) if !(1..=newest).contains(version.get_ref()) => Err(FileError::at(
            text,
            version.span().start,
            &format!("this release reads versions up to {newest}; update queensbot or correct the number"),
        )),
        Some(_) => toml::from_str(text).map_err(locate),
    }
}
