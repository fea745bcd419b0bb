//! From the paths that were given to the files that they stand for.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::InputError;

/// One thing to read.
#[derive(Debug)]
pub enum Source {
    Stdin,
    File(PathBuf),
    /// Something in a folder that cannot be read. It keeps its place, so that it is reported in order.
    Refused(PathBuf, InputError),
}

impl Source {
    /// `-` is standard input.
    pub fn named(path: &Path) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path.into()) }
    }

    /// The path as given.
    pub fn path(&self) -> &Path {
        match self {
            Self::Stdin => Path::new("-"),
            Self::File(path) | Self::Refused(path, _) => path,
        }
    }
}

/// What a path stands for: itself, or for a folder every file under it that is not hidden, by name.
pub fn expand(path: &Path) -> Vec<Source> {
    let source = Source::named(path);
    if matches!(source, Source::Stdin) || !path.is_dir() {
        return vec![source];
    }
    let found = walk(path);
    if found.is_empty() { vec![Source::Refused(path.into(), InputError::EmptyFolder)] } else { found }
}

fn walk(folder: &Path) -> Vec<Source> {
    let top = folder.canonicalize().unwrap_or_default();
    // Links can lead to one folder in exponentially many ways, so each is entered once.
    let (mut found, mut entered) = (Vec::new(), HashSet::new());
    let all = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let mut entries = all.into_iter().filter_entry(|entry| !is_hidden(entry.file_name()));
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_file() => found.push(Source::File(entry.into_path())),
            Ok(entry) if entry.file_type().is_dir() => {
                let real = entry.path().canonicalize().unwrap_or_else(|_| entry.path().into());
                let holds_the_top = top.starts_with(&real);
                found.extend(holds_the_top.then(|| Source::Refused(entry.into_path(), InputError::LinkLoop)));
                if holds_the_top || !entered.insert(real) {
                    entries.skip_current_dir();
                }
            }
            // Opening a pipe that nobody writes to would wait for ever.
            Ok(entry) => found.push(Source::Refused(entry.into_path(), InputError::Special)),
            Err(error) if error.depth() > 0 && error.path().and_then(Path::file_name).is_some_and(is_hidden) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).into();
                found.push(Source::Refused(path, error.into_io_error().map_or(InputError::LinkLoop, Into::into)));
            }
        }
    }
    found
}

/// What a file manager does not show either.
fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["Thumbs.db", "desktop.ini", "__MACOSX"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
}
