//! From the paths that were given to the files that they stand for.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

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
    let mut walk = Walk::default();
    walk.visit(path);
    if walk.found.is_empty() { vec![Source::Refused(path.into(), InputError::EmptyFolder)] } else { walk.found }
}

#[derive(Default)]
struct Walk {
    found: Vec<Source>,
    /// The real paths of the folders above the place being visited.
    above: Vec<PathBuf>,
    /// Links can lead to one folder in exponentially many ways, so each is entered once.
    entered: HashSet<PathBuf>,
}

impl Walk {
    fn visit(&mut self, path: &Path) {
        if let Err(error) = self.try_visit(path) {
            self.found.push(Source::Refused(path.into(), error));
        }
    }

    fn try_visit(&mut self, path: &Path) -> Result<(), InputError> {
        let metadata = path.metadata()?;
        if metadata.is_file() {
            self.found.push(Source::File(path.into()));
            return Ok(());
        }
        // Opening a pipe that nobody writes to would wait for ever.
        let real = if metadata.is_dir() { path.canonicalize()? } else { return Err(InputError::Special) };
        if self.above.iter().any(|above| above.starts_with(&real)) {
            return Err(InputError::LinkLoop);
        }
        if self.entered.insert(real.clone()) {
            let mut names =
                path.read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()?;
            names.sort();
            self.above.push(real);
            names.iter().filter(|name| !is_hidden(name)).for_each(|name| self.visit(&path.join(name)));
            self.above.pop();
        }
        Ok(())
    }
}

/// What a file manager does not show either.
fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["Thumbs.db", "desktop.ini", "__MACOSX"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
}
