//! Showing why the latest request failed.

use std::error::Error;
use std::path::{Path, PathBuf};

use super::Live;
use super::show::fresh_path;
use crate::{debug, output};

impl Live {
    pub fn can_explain_failure(&self) -> bool {
        self.failed_on.is_some()
    }

    pub fn forget_failure(&mut self) {
        self.failed_on = None;
    }

    /// Saves the reader's pictures of the capture that it failed on, in a new folder inside `folder`.
    pub fn explain_failure(&mut self, folder: Option<&Path>) -> Result<PathBuf, Box<dyn Error>> {
        let picture = self.failed_on.as_ref().ok_or("the latest job left no capture to show")?;
        let (verdict, trace) = self.reader.read_traced(picture)?;
        let folder = fresh_path(folder, "-why")?;
        for (name, image) in debug::pictures(picture, &verdict, &trace, &self.reader) {
            output::save_image(&folder.join(name).with_extension("png"), &image)?;
        }
        Ok(folder)
    }
}
