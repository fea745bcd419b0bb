//! How ffmpeg names a camera on each system.

use std::ffi::OsString;

use super::{Ffmpeg, VideoError};

pub fn input(device: Option<&str>) -> Result<Vec<OsString>, VideoError> {
    let arguments: [&str; 6] = match std::env::consts::OS {
        "windows" => {
            let name = device.map(String::from).map_or_else(first_on_windows, Ok)?;
            return Ok(["-f", "dshow", "-i", &format!("video={name}")].map(OsString::from).into());
        }
        "macos" => return on_macos(device.unwrap_or("0")),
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

/// AVFoundation takes only a size and a rate that the camera has exactly. Asked for another, it lists those.
fn on_macos(device: &str) -> Result<Vec<OsString>, VideoError> {
    let arguments = |size: &str, rate: &str| -> Vec<OsString> {
        ["-f", "avfoundation", "-video_size", size, "-framerate", rate, "-i", device].map(OsString::from).into()
    };
    let list = Ffmpeg::ask(arguments("2x2", "1"))?;
    let (size, rate) = best_mode(&list).unwrap_or(("1280x720", "30"));
    Ok(arguments(size, rate))
}

/// Of modes written as `1280x720@[1.000000 29.970030]fps`, the one nearest to 720p, and then to 30 frames a second.
fn best_mode(list: &str) -> Option<(&str, &str)> {
    let modes = list.lines().filter_map(|line| {
        let (before, rates) = line.trim_end().strip_suffix("]fps")?.split_once("@[")?;
        let (size, rate) = (before.rsplit(' ').next()?, rates.rsplit(' ').next()?);
        let (width, height) = size.split_once('x')?;
        let off = width.parse::<u32>().ok()?.abs_diff(1280) + height.parse::<u32>().ok()?.abs_diff(720);
        Some((off, (rate.parse::<f32>().ok()? - 30.0).abs() as u32, size, rate))
    });
    modes.min().map(|(.., size, rate)| (size, rate))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mode_is_one_that_the_camera_lists() {
        let modes =
            ["1080x1920@[15.000000 30.000000]", "1280x720@[60.000240 60.000240]", "1280x720@[1.000000 29.970030]"];
        let list: String = modes.map(|mode| format!("[avfoundation @ 0x7f]   {mode}fps\n")).concat();
        assert_eq!(best_mode(&format!("Supported modes:\n{list}")), Some(("1280x720", "29.970030")));
        assert_eq!(best_mode("Input/output error"), None);
    }
}
