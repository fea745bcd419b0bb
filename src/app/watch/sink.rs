//! Where frames go: into a video file by `ffmpeg`, whole or not at all, or into a window by `ffplay`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};

use image::RgbImage;
use tempfile::TempPath;

use super::WatchError;
use crate::input::video::{Ffmpeg, VideoSource, file_argument, file_input};
use crate::output::OutputError;

pub struct Sink {
    /// Started at the first frame, when its size is known. It ends before the draft is deleted.
    running: Option<(ChildStdin, Ffmpeg)>,
    /// The draft, and the name that it gets when it is whole.
    file: Option<(TempPath, PathBuf)>,
    /// The file whose sound is kept.
    original: Option<PathBuf>,
    rate: f64,
}

impl Sink {
    pub fn new(source: &VideoSource, output: Option<PathBuf>, rate: f64) -> Result<Self, WatchError> {
        let original = if let VideoSource::File(path) = source { Some(path.clone()) } else { None };
        if output.is_none() && !crate::desktop::has_display() {
            return Err(WatchError::NoDisplay);
        }
        let file = output.map(|path| Ok::<_, WatchError>((draft(&path, original.as_deref())?, path))).transpose()?;
        Ok(Self { running: None, file, original, rate })
    }

    /// False once the window has been closed.
    pub fn write(&mut self, frame: &RgbImage) -> Result<bool, WatchError> {
        let running = match self.running.take() {
            Some(running) => running,
            None => self.start(frame)?,
        };
        let (pipe, ffmpeg) = self.running.insert(running);
        match pipe.write_all(frame) {
            Ok(()) => Ok(true),
            Err(_) => Ok(ffmpeg.finish().map(|()| false)?),
        }
    }

    fn start(&self, frame: &RgbImage) -> Result<(ChildStdin, Ffmpeg), WatchError> {
        let mut command = Ffmpeg::command(if self.file.is_some() { "ffmpeg" } else { "ffplay" });
        command.args(["-f", "rawvideo", "-pixel_format", "rgb24", "-framerate", &self.rate.to_string()]);
        command.args(["-video_size", &format!("{}x{}", frame.width(), frame.height()), "-i", "-"]);
        let what = match &self.file {
            Some((draft, path)) => {
                self.encode(&mut command, draft);
                format!("write {path:?}")
            }
            None => {
                command.args(["-window_title", "queensbot", "-autoexit"]);
                "open a window".into()
            }
        };
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        let mut ffmpeg = Ffmpeg::start(command, what)?;
        Ok((ffmpeg.take_input()?, ffmpeg))
    }

    fn encode(&self, command: &mut Command, draft: &Path) {
        if let Some(original) = &self.original {
            command.args(file_input(original)).args(["-map", "0:v"]);
            command.args(
                ["-map", "1:a:0?"].iter().filter(|_| draft.extension().is_some_and(|extension| extension != "gif")),
            );
        }
        // Players want even sides and 4:2:0. Each encoder has its own speed option, and ignores the other's.
        command.args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-preset", "superfast"]);
        command.args(["-deadline", "realtime", "-cpu-used", "8", "-y"]).arg(file_argument(draft));
    }

    pub fn was_interrupted(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, ffmpeg)| ffmpeg.interrupted)
    }

    pub fn finish(mut self) -> Result<(), WatchError> {
        let Some((pipe, mut ffmpeg)) = self.running.take() else { return Ok(()) };
        drop(pipe);
        ffmpeg.finish()?;
        match self.file {
            Some((draft, path)) => {
                Ok(draft.persist(&path).map_err(|failed| OutputError::Write { path, source: failed.error })?)
            }
            None => Ok(()),
        }
    }
}

/// An empty file beside `path`, with the extension from which ffmpeg takes the format.
fn draft(path: &Path, original: Option<&Path>) -> Result<TempPath, WatchError> {
    if original.is_some_and(|original| crate::output::is_same_file(original, path)) {
        return Err(OutputError::IsInput(path.into()).into());
    }
    let is_replaceable = !path.exists() || path.is_file();
    let extension = path.extension().filter(|_| is_replaceable).ok_or_else(|| WatchError::Format(path.into()))?;
    let draft = crate::output::draft_beside(path, &format!(".{}", extension.to_string_lossy()));
    Ok(draft.map_err(|source| OutputError::Write { path: path.into(), source })?.into_temp_path())
}
