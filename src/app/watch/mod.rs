//! Watching a video: the answer is drawn into each frame that shows the puzzle.

mod sink;
mod tracker;
mod vote;

use std::ops::ControlFlow;
use std::path::PathBuf;

use image::RgbImage;

use super::solve::Solved;
use crate::input::video::{Frames, VideoError, VideoSource};
use crate::output::OutputError;
use crate::reader::ReadOptions;
use crate::vision::ocr::ReadError;
use sink::Sink;
pub use tracker::{Change, Tracker};

pub struct Watch {
    pub source: VideoSource,
    /// Without one, the frames go to a window.
    pub output: Option<PathBuf>,
    pub options: ReadOptions,
}

#[derive(Debug, thiserror::Error)]
pub enum WatchError {
    #[error(transparent)]
    Video(#[from] VideoError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("there is no display to open a window on; write a video with -o")]
    NoDisplay,
    #[error("cannot tell what kind of video {0:?} should be; end the name in .mp4, .mkv, .mov or .webm")]
    Format(PathBuf),
}

/// What happened in one frame.
pub struct Progress<'a> {
    /// Counted from 1.
    pub frame: u64,
    pub expected: Option<u64>,
    pub seconds: f64,
    pub change: Option<Change>,
    pub notes: Vec<String>,
    /// The puzzle that is followed, or was last.
    pub solved: Option<&'a Solved>,
}

#[derive(Default)]
pub struct Summary {
    pub frames: u64,
    /// The frames that the answer was drawn into.
    pub answered: u64,
    /// Whether a file was left unfinished, so that nothing was written.
    pub abandoned: bool,
}

impl Watch {
    /// Runs until the video ends, the window is closed, or `report` breaks.
    pub fn run(self, mut report: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Summary, WatchError> {
        let mut frames = Frames::open(&self.source)?;
        let mut sink = Sink::new(&self.source, self.output, frames.rate)?;
        let mut tracker = Tracker::new(self.options, frames.rate);
        let (mut summary, mut buffer) = (Summary::default(), Vec::new());
        while let Some(picture) = frames.next(buffer)? {
            let change = tracker.see(&picture)?;
            let (width, height) = (picture.width() as u32, picture.height() as u32);
            let mut image = RgbImage::from_raw(width, height, picture.into_bytes()).unwrap_or_default();
            if let (Some(grid), Some(solved)) = (tracker.grid(), tracker.solved()) {
                solved.board.overlay(&mut image, grid, &solved.marks, &solved.answer);
                summary.answered += 1;
            }
            summary.frames += 1;
            let seconds = (summary.frames - 1) as f64 / frames.rate;
            let progress = Progress {
                frame: summary.frames,
                expected: frames.expected,
                seconds,
                change,
                notes: tracker.take_notes(),
                solved: tracker.solved(),
            };
            if report(progress).is_break() {
                // An interrupt is how a camera's recording ends.
                summary.abandoned = matches!(self.source, VideoSource::File(_));
                break;
            }
            if !sink.write(&image)? {
                break;
            }
            buffer = image.into_raw();
        }
        // An interrupt reaches ffmpeg too, which may end first.
        summary.abandoned |=
            matches!(self.source, VideoSource::File(_)) && (frames.was_interrupted() || sink.was_interrupted());
        if let (0, VideoSource::File(path)) = (summary.frames, self.source) {
            return Err(VideoError::NotVideo(path).into());
        }
        if !summary.abandoned {
            sink.finish()?;
        }
        Ok(summary)
    }
}
