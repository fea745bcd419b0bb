//! A running `ffmpeg` or `ffplay`: found on the path, never left behind, and quoted when it fails.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

#[derive(Debug, thiserror::Error)]
pub enum VideoError {
    #[error("video needs the {0} program, which was not found; install it with `{install}`", install = install())]
    Missing(String),
    #[error("cannot run {0}: {1}; check that it is installed properly")]
    Start(String, std::io::Error),
    #[error("cannot open {0:?}: {1}; check the path")]
    File(PathBuf, std::io::Error),
    #[error(
        "{0:?} holds no video that ffmpeg can read; check that the file is whole, or use `queensbot solve` for a picture"
    )]
    NotVideo(PathBuf),
    #[error("the frames are {0}×{1}, which is over the limit of 128 megapixels; scale the video down")]
    TooLarge(usize, usize),
    #[error("no camera was found; connect one, or name it with --camera=DEVICE")]
    NoCamera,
    #[error("ffmpeg could not {what}: {said}; mend that and try again")]
    Failed { what: String, said: String },
}

fn install() -> &'static str {
    match std::env::consts::OS {
        "windows" => "winget install Gyan.FFmpeg",
        "macos" => "brew install ffmpeg",
        _ => "sudo apt install ffmpeg",
    }
}

/// A path that ffmpeg cannot take for an option or an address.
pub fn file_argument(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

/// A frame is a hundred times the size of a pipe's usual buffer, and each refill makes two processes take turns.
#[cfg(target_os = "linux")]
fn widen(pipe: &impl std::os::fd::AsRawFd) {
    // SAFETY: the pipe is open, and the call only takes a number. If it is refused, the pipe stays as it was.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

#[cfg(not(target_os = "linux"))]
fn widen<T>(_: &T) {}

pub struct Ffmpeg {
    child: Child,
    /// Its standard error. A file, because a pipe that nobody reads would stall it.
    log: std::fs::File,
    /// What it was asked to do.
    what: String,
    /// Whether it was seen to end early, by a signal.
    pub interrupted: bool,
}

impl Ffmpeg {
    pub fn command(program: &str) -> Command {
        let mut command = Command::new(program);
        command.args(["-hide_banner", "-loglevel", "error"]);
        command
    }

    pub fn start(mut command: Command, what: String) -> Result<Self, VideoError> {
        let mut start = || {
            let log = tempfile::tempfile().map_err(std::io::Error::other)?;
            Ok((command.stderr(log.try_clone()?).spawn()?, log))
        };
        let (child, log) = start().map_err(|error| not_started(&command, error))?;
        Ok(Self { child, log, what, interrupted: false })
    }

    /// What ffmpeg has to say about an input.
    pub(super) fn ask(arguments: Vec<OsString>) -> Result<String, VideoError> {
        let mut command = Command::new("ffmpeg");
        let output = command.args(["-hide_banner", "-nostdin"]).args(arguments).stdin(Stdio::null()).output();
        Ok(String::from_utf8_lossy(&output.map_err(|error| not_started(&command, error))?.stderr).into_owned())
    }

    pub fn take_input(&mut self) -> Result<ChildStdin, VideoError> {
        self.child.stdin.take().inspect(widen).ok_or_else(|| self.failure())
    }

    pub fn take_output(&mut self) -> Result<ChildStdout, VideoError> {
        self.child.stdout.take().inspect(widen).ok_or_else(|| self.failure())
    }

    /// Waits for it to end.
    pub fn finish(&mut self) -> Result<(), VideoError> {
        // When it was interrupted and has closed its files properly, ffmpeg exits with 255, and ffplay with 123.
        match self.child.wait().map(|status| status.code()) {
            Ok(Some(code @ (0 | 123 | 255))) => {
                self.interrupted = code != 0;
                Ok(())
            }
            _ => Err(self.failure()),
        }
    }

    /// The error, with the first thing that the program said.
    pub fn failure(&mut self) -> VideoError {
        let mut log = Vec::new();
        // With no log there is still an error to give.
        let _ = self.log.rewind().and_then(|()| (&self.log).take(4096).read_to_end(&mut log));
        let said = String::from_utf8_lossy(&log)
            .lines()
            .find(|line| !line.trim().is_empty())
            .unwrap_or("it gave no reason")
            .trim()
            .into();
        VideoError::Failed { what: self.what.clone(), said }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Either fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn not_started(command: &Command, error: std::io::Error) -> VideoError {
    let program = command.get_program().to_string_lossy().into_owned();
    if error.kind() == ErrorKind::NotFound { VideoError::Missing(program) } else { VideoError::Start(program, error) }
}

/// Runs the programs that video needs, and says which there are.
pub fn check_programs() -> Result<String, VideoError> {
    for program in ["ffmpeg", "ffplay"] {
        let mut command = Command::new(program);
        command.arg("-version").stdin(Stdio::null()).output().map_err(|error| not_started(&command, error))?;
    }
    Ok("ffmpeg and ffplay run".into())
}
