//! From the paths that were given to the files that they stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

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
    // Links can lead to one folder in exponentially many ways, so each is entered once.
    let mut entered = HashSet::new();
    let wanted = |entry: &DirEntry| {
        let repeated =
            entry.file_type().is_dir() && entry.path().canonicalize().is_ok_and(|real| !entered.insert(real));
        !repeated && (entry.depth() == 0 || !is_hidden(entry))
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(wanted);
    let sources: Vec<Source> = entries.filter_map(|entry| source_of(entry, path)).collect();
    if sources.is_empty() { vec![Source::Refused(path.into(), InputError::EmptyFolder)] } else { sources }
}

fn source_of(entry: Result<DirEntry, walkdir::Error>, folder: &Path) -> Option<Source> {
    match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if entry.file_type().is_file() => Some(Source::File(entry.into_path())),
        // Opening a pipe that nobody writes to would wait for ever.
        Ok(entry) => Some(Source::Refused(entry.into_path(), InputError::Special)),
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            Some(Source::Refused(path, error.into_io_error().map_or(InputError::LinkLoop, InputError::from)))
        }
    }
}

/// What a file manager does not show either.
fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    name.as_encoded_bytes().starts_with(b".")
        || ["Thumbs.db", "desktop.ini", "__MACOSX"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
}
