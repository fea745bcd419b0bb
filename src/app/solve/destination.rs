//! Where the files of a request go: the one that `-o` names, or into that folder, and never over an input.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Inputs;
use crate::output::{OutputError, write_atomically};

/// Leaves room in a 255-byte file name for a number and a suffix.
const MAX_STEM_BYTES: usize = 200;

pub struct Destination {
    path: PathBuf,
    is_folder: bool,
    /// The real paths of the inputs.
    inputs: HashSet<PathBuf>,
    /// Files that look like an earlier run's results. They may be the user's own, so only their like replaces them.
    earlier: HashSet<PathBuf>,
    /// The names given out so far, in lower case, since some file systems ignore case.
    taken: HashSet<String>,
}

impl Destination {
    /// `path` is a folder if there are several inputs, if it is one already, or if it ends in a slash.
    pub fn new(path: &Path, inputs: &Inputs) -> Self {
        let mut destination = Self::apart_from_inputs(path, inputs.from_folder || inputs.count() > 1);
        destination.inputs = inputs.files().filter_map(|file| file.canonicalize().ok()).collect();
        destination
    }

    /// The same for files that end in `suffix`, of which those that an earlier run wrote are no inputs.
    pub fn for_results(path: &Path, inputs: &mut Inputs, suffix: &str) -> Self {
        let earlier = inputs.drop_results(path, suffix).into_iter().collect();
        Self { earlier, ..Self::new(path, inputs) }
    }

    /// For a request that reads nothing.
    pub fn apart_from_inputs(path: &Path, several: bool) -> Self {
        let is_folder = several || path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        Self { path: path.into(), is_folder, inputs: HashSet::new(), earlier: HashSet::new(), taken: HashSet::new() }
    }

    /// The same place, as a folder whatever the inputs are.
    pub fn into_folder(self) -> Self {
        Self { is_folder: true, ..self }
    }

    /// The file that a single puzzle would be written to, unless this is a folder.
    pub fn file(&self) -> Option<&Path> {
        (!self.is_folder).then_some(&self.path)
    }

    /// Writes the file of one puzzle. In a folder it is named after its input, its `number` there, and `suffix`.
    pub fn write(
        &mut self,
        input: &str,
        number: Option<usize>,
        suffix: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, OutputError> {
        let path = match self.file() {
            Some(file) if number.is_none() && self.is_input(file) => return Err(OutputError::IsInput(file.into())),
            Some(file) if number.is_none() => file.to_owned(),
            _ => self.free_name(input, number, suffix, bytes),
        };
        write_atomically(&path, bytes)?;
        Ok(path)
    }

    fn free_name(&mut self, input: &str, number: Option<usize>, suffix: &str, bytes: &[u8]) -> PathBuf {
        let stem =
            Path::new(if input == "-" { "stdin" } else { input }).file_stem().unwrap_or_default().to_string_lossy();
        let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
        let stem = number.map_or(stem.to_owned(), |number| format!("{stem}-{number}"));
        let mut name = format!("{stem}{suffix}");
        let mut copy = 1;
        let is_other = |path: PathBuf| {
            path.canonicalize().is_ok_and(|real| self.earlier.contains(&real))
                && std::fs::read(path).ok().as_deref() != Some(bytes)
        };
        while !self.taken.insert(name.to_lowercase())
            || self.is_input(&self.path.join(&name))
            || is_other(self.path.join(&name))
        {
            copy += 1;
            name = format!("{stem}~{copy}{suffix}");
        }
        self.path.join(name)
    }

    fn is_input(&self, path: &Path) -> bool {
        // Writing makes missing folders, after which `missing/../a.png` would be `a.png`.
        let mut real = PathBuf::new();
        for part in path.components() {
            real.push(part);
            match real.canonicalize() {
                Ok(known) => real = known,
                Err(_) if part == std::path::Component::ParentDir => _ = real.pop() && real.pop(),
                Err(_) => {}
            }
        }
        self.inputs.contains(&real) || real.canonicalize().is_ok_and(|real| self.inputs.contains(&real))
    }
}
