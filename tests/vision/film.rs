//! Films a sheet that moves and tilts.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use image::RgbImage;

use crate::painter::{Pose, pose};

/// Where the sheet is in a frame of this size, as a hand would hold it.
pub fn pose_at(frame: usize, (width, height): (u32, u32)) -> Pose {
    let (time, side) = (frame as f32 / 30.0, height as f32);
    let centre = (width as f32 / 2.0 + 0.2 * side * (1.7 * time).sin(), side / 2.0 + 0.03 * side * (2.3 * time).sin());
    pose(
        centre,
        side * (0.85 + 0.05 * (1.1 * time).sin()),
        0.2 * (1.3 * time + 0.4).sin(),
        0.06 + 0.06 * (2.0 * time).sin(),
    )
}

/// Encodes frames as H.264, at 30 a second.
pub fn encode(path: &Path, (width, height): (u32, u32), frames: impl Iterator<Item = RgbImage>) {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(
        format!("-v error -y -f rawvideo -pixel_format rgb24 -framerate 30 -video_size {width}x{height} -i -")
            .split(' '),
    );
    let mut child = ffmpeg
        .args(["-preset", "veryfast", "-pix_fmt", "yuv420p"])
        .arg(path)
        .stdin(Stdio::piped())
        .spawn()
        .expect("ffmpeg is needed");
    frames.for_each(|frame| child.stdin.as_mut().unwrap().write_all(&frame).unwrap());
    assert!(child.wait().unwrap().success());
}
