//! Why an input cannot be read. The caller names the input; these name the cause and the next step.

use std::io::ErrorKind;

use super::{MAX_DECODING_BYTES, MAX_FILE_BYTES, MAX_PIXELS, MAX_SIDE, MEGABYTE};

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("no such file or folder; check the path")]
    NotFound,
    #[error("cannot read it: {0}; check that it is a file and that you may read it")]
    Io(std::io::Error),
    #[error("the input is empty; give a screenshot or a text puzzle")]
    Empty,
    #[error("the folder is empty, or holds only hidden files; name a folder of screenshots or text puzzles")]
    EmptyFolder,
    #[error("this link is a loop: it leads back to a folder that holds it, so it was not followed; remove the link")]
    LinkLoop,
    #[error("it is a pipe, a socket or a device, not a file; name it by itself to read from it")]
    Special,
    #[error("the file is too large: the limit is {} MB; crop the picture or split the list", MAX_FILE_BYTES / MEGABYTE)]
    FileTooLarge,
    #[error(
        "the image is too large: {width}×{height} pixels, and the limit is {} megapixels; crop it or scale it down",
        MAX_PIXELS / 1_000_000
    )]
    TooManyPixels { width: u32, height: u32 },
    #[error("the image is too long: {width}×{height} pixels, and the limit is {MAX_SIDE} a side; crop it")]
    TooLong { width: u32, height: u32 },
    #[error(
        "the image is too large for its format: decoding it takes {} MB, and the limit is {} MB; crop it, or save it as an 8-bit PNG",
        .0 / MEGABYTE,
        MAX_DECODING_BYTES / MEGABYTE
    )]
    TooMuchMemory(u64),
    #[error("there is not enough free memory to read it; crop it, scale it down or close other programs")]
    OutOfMemory,
    #[error("the {0} image is truncated: the file ends early; save or download it again")]
    Truncated(&'static str),
    #[error("the {format} image is damaged or of a kind that cannot be decoded ({cause}); save it again as PNG")]
    Damaged { format: &'static str, cause: String },
    #[error("{format} files are not read; {advice}")]
    Unsupported { format: &'static str, advice: &'static str },
    #[error("it is not an image (PNG, JPEG, WebP, GIF, BMP or TIFF) and not text; give a screenshot or a text puzzle")]
    Unrecognised,
}

impl From<std::io::Error> for InputError {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::NotFound,
            ErrorKind::OutOfMemory => Self::OutOfMemory,
            _ => Self::Io(error),
        }
    }
}
