//! The inputs of a request: paths, the screen and the clipboard, in that order.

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
    pub fn gather(paths: &[PathBuf], screen: bool, clipboard: bool) -> Self {
        let mut list: Vec<Input> = paths.iter().flat_map(|path| input::expand(path)).map(Input::Stored).collect();
        if screen {
            list.push(Input::Taken("screen", live::capture_screens().map(Content::Pictures)));
        }
        if clipboard {
            let content = live::clipboard().map(|clip| match clip {
                Clip::Picture(picture) => Content::Pictures(vec![picture]),
                Clip::Text(text) => Content::Text(text),
            });
            list.push(Input::Taken("clipboard", content));
        }
        Self { list, from_folder: paths.iter().any(|path| path.is_dir()) }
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
