//! The inputs of a request: paths, the screen and the clipboard, in that order.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::app::live::{self, Clip};
use crate::desktop::DesktopError;
use crate::input::{self, InputError, Payload, Source, Ticket};
use crate::pixels::Picture;

pub struct Inputs {
    pub(super) list: Vec<Input>,
    /// Whether a folder was named, even one with a single file.
    pub(super) from_folder: bool,
}

pub(super) enum Input {
    Stored(Source),
    /// Taken at the start, on the main thread, where the desktop wants to be asked.
    Taken(&'static str, Result<Content, DesktopError>),
}

pub(super) enum Content {
    /// A picture, or one of each monitor.
    Pictures(Vec<Picture>),
    Text(String),
}

impl Inputs {
    /// `screen` has the one monitor to look at, if there is one.
    pub fn gather(paths: &[PathBuf], screen: Option<Option<NonZeroUsize>>, clipboard: bool) -> Self {
        let mut list: Vec<Input> = paths.iter().flat_map(|path| input::expand(path)).map(Input::Stored).collect();
        if let Some(monitor) = screen {
            list.push(Input::Taken("screen", live::capture_screens(monitor).map(Content::Pictures)));
        }
        if clipboard {
            let taken = |content| Input::Taken("clipboard", content);
            match live::clipboard() {
                Ok(Clip::Files(files)) => {
                    list.extend(files.iter().flat_map(|file| input::expand(file)).map(Input::Stored))
                }
                Ok(Clip::Picture(picture)) => list.push(taken(Ok(Content::Pictures(vec![picture])))),
                Ok(Clip::Text(text)) => list.push(taken(Ok(Content::Text(text)))),
                Err(error) => list.push(taken(Err(error))),
            }
        }
        Self { list, from_folder: paths.iter().any(|path| path.is_dir()) }
    }

    /// Drops what an earlier run wrote into `folder` for the other inputs, and returns it. Its names end in `suffix`.
    pub(super) fn drop_results(&mut self, folder: &Path, suffix: &str) -> Vec<PathBuf> {
        let Some(folder) = folder.canonicalize().ok().filter(|_| self.from_folder) else { return Vec::new() };
        let stems: HashSet<String> =
            self.files().filter_map(|file| Some(file.file_stem()?.to_string_lossy().into())).collect();
        let result = |input: &Input| {
            let Input::Stored(Source::File(path)) = input else { return None };
            let named_after = path.file_name()?.to_str()?.strip_suffix(suffix)?;
            // A number and a copy's number may follow the input's name.
            let mut names =
                named_after.rmatch_indices(['-', '~']).take(2).map(|(at, _)| &named_after[..at]).chain([named_after]);
            let real = names.any(|name| stems.contains(name)).then(|| path.canonicalize().ok())??;
            (real.parent() == Some(&folder)).then_some(real)
        };
        self.list.extract_if(.., |input| result(input).is_some()).filter_map(|input| result(&input)).collect()
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The files that will be read. Standard input may be one too.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.list.iter().filter_map(|input| match input {
            Input::Stored(Source::Stdin) => Some(Path::new("/dev/stdin")),
            Input::Stored(source) => Some(source.path()),
            Input::Taken(..) => None,
        })
    }
}

impl Content {
    fn check_limits(&self) -> Result<(), InputError> {
        match self {
            Self::Pictures(all) => {
                all.iter().try_for_each(|each| input::check_size(each.width() as u32, each.height() as u32))
            }
            Self::Text(text) if text.len() as u64 > input::MAX_FILE_BYTES => Err(InputError::FileTooLarge),
            Self::Text(_) => Ok(()),
        }
    }
}

impl Input {
    pub fn name(&self) -> String {
        match self {
            Self::Stored(source) => source.path().to_string_lossy().into_owned(),
            Self::Taken(name, _) => (*name).into(),
        }
    }

    pub fn load(self, ticket: &mut Ticket) -> Result<Content, Box<dyn std::error::Error>> {
        match self {
            Self::Stored(source) => Ok(match input::load(source, ticket)? {
                Payload::Picture(picture) => Content::Pictures(vec![picture]),
                Payload::Text(text) => Content::Text(text),
            }),
            Self::Taken(_, content) => {
                ticket.reserve(0);
                let content = content?;
                content.check_limits()?;
                Ok(content)
            }
        }
    }
}
