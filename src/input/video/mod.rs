//! Video files and cameras as frames, through the `ffmpeg` program.

mod camera;
mod ffmpeg;

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Stdio};

use super::MAX_PIXELS;
use crate::pixels::{Layout, Picture};
pub use ffmpeg::{Ffmpeg, VideoError, check_programs, file_argument};

/// Frames a second, where a file does not say or a camera is asked.
const USUAL_RATE: f64 = 30.0;

pub enum VideoSource {
    File(PathBuf),
    /// The device, or the system's first.
    Camera(Option<String>),
}

pub struct Frames {
    ffmpeg: Ffmpeg,
    pipe: BufReader<ChildStdout>,
    /// Frames a second.
    pub rate: f64,
    /// About how many frames there will be.
    pub expected: Option<u64>,
}

impl Frames {
    pub fn open(source: &VideoSource) -> Result<Self, VideoError> {
        let (arguments, what, (rate, seconds)) = match source {
            VideoSource::File(path) => (file_input(path), format!("read {path:?} as a video"), probe(path)?),
            VideoSource::Camera(device) => {
                (camera::input(device.as_deref())?, "open the camera".into(), (USUAL_RATE, None))
            }
        };
        let mut command = Ffmpeg::command("ffmpeg");
        // Each frame comes with its size, as it is after any rotation.
        command.arg("-nostdin").args(arguments).args(["-map", "0:v:0", "-r", &rate.to_string()]);
        command
            .args(["-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe", "-"])
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let mut ffmpeg = Ffmpeg::start(command, what)?;
        let pipe = BufReader::new(ffmpeg.take_output()?);
        Ok(Self { ffmpeg, pipe, rate, expected: seconds.map(|seconds| (seconds * rate).round() as u64) })
    }

    pub fn was_interrupted(&self) -> bool {
        self.ffmpeg.interrupted
    }

    /// The next frame, in `buffer`. `None` at the end.
    pub fn next(&mut self, mut buffer: Vec<u8>) -> Result<Option<Picture>, VideoError> {
        let mut header = String::new();
        for _ in 0..3 {
            self.pipe.by_ref().take(32).read_line(&mut header).unwrap_or(0);
        }
        let sides: Vec<usize> = header.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        if let [width, height, 255] = sides[..] {
            if (width as u64).saturating_mul(height as u64) > MAX_PIXELS {
                return Err(VideoError::TooLarge(width, height));
            }
            buffer.resize(width * height * 3, 0);
            if self.pipe.read_exact(&mut buffer).is_ok() {
                return Ok(Picture::new(width, height, Layout::Rgb, buffer));
            }
        }
        self.ffmpeg.finish().map(|()| None)
    }
}

/// A playlist may name an address, and this program never uses the network.
pub fn file_input(path: &Path) -> Vec<std::ffi::OsString> {
    vec!["-protocol_whitelist".into(), "file".into(), "-i".into(), file_argument(path)]
}

/// A file's frame rate, and its length in seconds.
fn probe(path: &Path) -> Result<(f64, Option<f64>), VideoError> {
    std::fs::File::open(path).map_err(|source| VideoError::File(path.into(), source))?;
    let report = Ffmpeg::ask(file_input(path))?;
    let stream = report.lines().find(|line| line.contains("Stream #") && line.contains("Video:"));
    let stream = stream.ok_or_else(|| VideoError::NotVideo(path.into()))?;
    let rate = stream.split(", ").find_map(|field| field.strip_suffix(" fps")?.parse().ok());
    let clock = report.split_once("Duration: ").and_then(|(_, rest)| rest.split(',').next());
    let seconds = clock
        .and_then(|clock| clock.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?)));
    Ok((rate.filter(|rate| (0.1..=240.0).contains(rate)).unwrap_or(USUAL_RATE), seconds))
}
