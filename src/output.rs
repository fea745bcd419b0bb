//! Writing files: whole, or not at all.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};

/// Keeps thin lines and flat fills clean enough to be read again.
const JPEG_QUALITY: u8 = 92;

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("cannot write {path:?}: {source}; check that the folder can be written to and that the disk has room")]
    Write { path: PathBuf, source: std::io::Error },
    #[error("cannot tell what kind of image {0:?} should be; end the name in .png, .jpg, .webp, .gif, .bmp or .tiff")]
    Format(PathBuf),
    #[error(
        "{0:?} is a kind of file that cannot be written; end the name in .png for a picture, or in .html for a page that a browser prints or saves as PDF"
    )]
    NeitherImageNorPage(PathBuf),
    #[error("cannot encode the image: {0}; write it as PNG")]
    Encode(#[from] image::ImageError),
    #[error("cannot encode the animation: {0}; write it as HTML")]
    Animation(#[from] gif::EncodingError),
    #[error("{0:?} is an input, and inputs are never overwritten; give -o another name")]
    IsInput(PathBuf),
    #[error("{0:?} is read-only, so it was left as it is; choose another name, or make it writable")]
    ReadOnly(PathBuf),
}

/// Writes a file, making its folder if need be. After a failure there is no new file, and an old one is as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
    // Renaming needs only the folder's permission.
    if path.metadata().is_ok_and(|old| old.is_file() && old.permissions().readonly()) {
        return Err(OutputError::ReadOnly(path.into()));
    }
    replace(path, bytes).map_err(|source| OutputError::Write { path: path.into(), source })
}

/// Writes an image in the format that its name asks for.
pub fn save_image(path: &Path, image: &RgbImage) -> Result<(), OutputError> {
    write_atomically(path, &encode(image, image_format(path)?)?)
}

/// The format that a name asks for. Without an extension it is PNG.
pub fn image_format(path: &Path) -> Result<ImageFormat, OutputError> {
    let Some(extension) = path.extension() else { return Ok(ImageFormat::Png) };
    let format = ImageFormat::from_extension(extension).filter(ImageFormat::writing_enabled);
    format.ok_or_else(|| OutputError::Format(path.into()))
}

pub fn encode(image: &RgbImage, format: ImageFormat) -> Result<Vec<u8>, OutputError> {
    let mut bytes = Cursor::new(Vec::new());
    match format {
        ImageFormat::Jpeg => image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?,
        _ => image.write_to(&mut bytes, format)?,
    }
    Ok(bytes.into_inner())
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// A new file in the folder of `path`, which is made if need be. It is deleted unless it is persisted.
pub fn draft_beside(path: &Path, suffix: &str) -> std::io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Created by hand, because a temporary file's own permissions would hide the result from other users.
    tempfile::Builder::new().prefix(".queensbot-").suffix(suffix).make_in(folder, |path| File::create_new(path))
}

fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming over a device or a pipe would destroy it.
        return File::options().write(true).open(path)?.write_all(bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let mut draft = draft_beside(&path, "")?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_data()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
