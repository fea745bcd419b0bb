//! The system clipboard.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use image::RgbImage;
use image::buffer::ConvertBuffer;

use super::error::Blame;
use super::{DesktopError, Result};
use crate::pixels::Picture;

/// What was on the clipboard.
pub enum Clip {
    Picture(Picture),
    Text(String),
    /// Copied in a file manager.
    Files(Vec<std::path::PathBuf>),
}

/// On Linux a program serves what it copied, so that stays available only while this lives.
pub struct Clipboard(arboard::Clipboard);

impl Clipboard {
    pub fn open() -> Result<Self> {
        arboard::Clipboard::new().map(Self).blame(DesktopError::Clipboard)
    }

    /// Files if there are any, since Finder offers their icon too. Otherwise the picture, or else the text.
    pub fn paste(&mut self) -> Result<Clip> {
        if let Some(files) = self.0.get().file_list().ok().filter(|files| files.iter().any(|file| file.exists())) {
            return Ok(Clip::Files(files));
        }
        let no_picture = match self.0.get_image() {
            Ok(image) => {
                let picture = Picture::on_white(image.width, image.height, image.bytes.into_owned());
                return picture.map(Clip::Picture).ok_or(DesktopError::EmptyClipboard);
            }
            Err(error) => error,
        };
        #[cfg(windows)]
        if let Some(picture) = super::platform::clipboard_bitmap().and_then(Picture::from_rgb) {
            return Ok(Clip::Picture(picture));
        }
        match (self.0.get_text(), no_picture) {
            (Ok(text), _) if !text.is_empty() => Ok(Clip::Text(text)),
            (_, arboard::Error::ContentNotAvailable) => Err(DesktopError::EmptyClipboard),
            (_, error) => Err(DesktopError::Clipboard(error.to_string())),
        }
    }

    pub fn copy(&mut self, image: &RgbImage) -> Result<()> {
        self.0.set_image(image_data(image)).blame(DesktopError::Clipboard)
    }
}

fn image_data(image: &RgbImage) -> arboard::ImageData<'static> {
    let rgba: image::RgbaImage = image.convert();
    arboard::ImageData { width: image.width() as usize, height: image.height() as usize, bytes: rgba.into_raw().into() }
}

/// The hidden subcommand that runs [`keep_on_clipboard`].
pub const KEEPER: &str = "keep-on-clipboard";

/// Copies for a process that is about to end. On Linux another stays to serve the image, until something else is copied.
pub fn copy_and_leave(image: &RgbImage) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Clipboard::open()?.copy(image);
    }
    let bytes = crate::output::encode(image, image::ImageFormat::Png).blame(DesktopError::Clipboard)?;
    let hand_over = || {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(KEEPER).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // A group of its own lets it outlive Ctrl+C and the terminal.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut keeper = command.spawn()?;
        keeper.stdin.take().map(|mut input| input.write_all(&bytes)).transpose()?;
        keeper.stdout.take().and_then(|output| BufReader::new(output).lines().next()).transpose()
    };
    match hand_over().blame(DesktopError::Clipboard)? {
        Some(failure) if failure.is_empty() => Ok(()),
        failure => {
            Err(DesktopError::Clipboard(format!("{}. Write the image with -o instead", failure.unwrap_or_default())))
        }
    }
}

/// Copies the image on standard input, prints an empty line or the failure, and serves it for as long as it is wanted.
pub fn keep_on_clipboard() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    std::io::copy(&mut std::io::stdin(), &mut bytes)?;
    let data = image_data(&image::load_from_memory(&bytes)?.into_rgb8());
    let copied =
        arboard::Clipboard::new().and_then(|mut clipboard| clipboard.set_image(data.clone()).map(|()| clipboard));
    writeln!(std::io::stdout(), "{}", copied.as_ref().err().map(ToString::to_string).unwrap_or_default())?;
    #[cfg(target_os = "linux")]
    {
        // On X11, arboard would go on waiting after the user has logged out.
        let is_x11 = std::env::var_os("WAYLAND_DISPLAY").is_none();
        std::thread::spawn(move || (is_x11 && super::platform::await_end_of_x11()).then(|| std::process::exit(0)));
        arboard::SetExtLinux::wait(copied?.set()).image(data)?;
    }
    Ok(())
}
