//! How ffmpeg names a camera on each system.

use std::ffi::OsString;

use super::{Ffmpeg, VideoError};

pub fn input(device: Option<&str>) -> Result<Vec<OsString>, VideoError> {
    let arguments: [&str; 6] = match std::env::consts::OS {
        "windows" => {
            let name = device.map(String::from).map_or_else(first_on_windows, Ok)?;
            return Ok(["-f", "dshow", "-i", &format!("video={name}")].map(OsString::from).into());
        }
        "macos" => ["-f", "avfoundation", "-framerate", "30", "-i", device.unwrap_or("0")],
        // The driver gives the nearest size that it has.
        _ => ["-f", "v4l2", "-video_size", "1280x720", "-i", device.unwrap_or("/dev/video0")],
    };
    Ok(arguments.map(OsString::from).into())
}

fn first_on_windows() -> Result<String, VideoError> {
    let list = Ffmpeg::ask(["-list_devices", "true", "-f", "dshow", "-i", "none"].map(OsString::from).into())?;
    let name = list.lines().filter(|line| line.contains("(video)")).find_map(|line| line.split('"').nth(1));
    name.map(String::from).ok_or(VideoError::NoCamera)
}
